use super::run::Run;
use super::state::Cause;
use crate::geometry::Fixed;
use crate::id::Id;

/// When and why a run ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub tick: u64,
    pub body: Id,
    pub cause: Cause,
    pub object: Option<Id>,
    pub lethal_overlap: Fixed,
    /// Whether coming down on the enemy that killed would have been safe.
    pub could_stomp: bool,
    /// What a squeezed body was pressed against.
    pub anvil: Id,
}

impl Run {
    /// When and why the run ended.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.state.ending.map(|ending| Outcome {
            tick: ending.tick,
            body: self.world.at(self.state.bodies[ending.body].key).id.clone(),
            cause: ending.cause,
            object: ending.object.map(|handle| self.world.id_of(handle)),
            lethal_overlap: ending
                .object
                .and_then(|it| self.world.get(it.key))
                .map(|it| it.lethal_overlap)
                .unwrap_or_default(),
            could_stomp: self.state.player == Some(ending.body)
                && (ending.object.and_then(|it| self.world.get(it.key)))
                    .is_some_and(|it| !it.logic_or_default().stomp.is_zero()),
            anvil: match ending.cause {
                Cause::Squeezed { against } => self.world.id_of(against),
                _ => Id::default(),
            },
        })
    }
}
