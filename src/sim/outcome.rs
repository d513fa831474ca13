use std::fmt;

use super::Run;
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
    lethal_overlap: Fixed,
    /// What a squeezed body was pressed against.
    anvil: Id,
}

/// A clause such as "`thorn` covered 14.2% of `hero`; it kills above 10%".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (body, object) = (&self.body, self.object.clone().unwrap_or_default());
        match self.cause {
            Cause::Goal => write!(f, "`{body}` reached `{object}`"),
            Cause::Cactus(percent) if self.lethal_overlap.is_zero() => {
                write!(f, "`{object}` covered {percent:.1}% of `{body}`; any overlap kills")
            }
            Cause::Cactus(percent) => {
                write!(
                    f,
                    "`{object}` covered {percent:.1}% of `{body}`; it kills above {}%",
                    self.lethal_overlap
                )
            }
            Cause::Squeezed { .. } => {
                write!(f, "`{body}` was squeezed by `{object}` against `{}`", self.anvil)
            }
            Cause::BelowBounds => write!(f, "`{body}` fell below the level's bounds"),
            Cause::BelowView => write!(f, "`{body}` fell out of the camera's view"),
        }
    }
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
            anvil: match ending.cause {
                Cause::Squeezed { against } => self.world.id_of(against),
                _ => Id::default(),
            },
        })
    }
}
