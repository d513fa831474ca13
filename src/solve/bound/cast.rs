//! What part each object plays in a chart, where conditions and giving way leave that open.

use super::signals::SignalRanges;
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Object};
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run, World};
use crate::solve::hashed::Map;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Always,
    /// It can be stood on, and blocks nothing. It never turns up around a body.
    Sometimes,
    /// The same, but it may.
    Sudden,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Casting {
    pub presence: Presence,
    /// Whether it stays where it is drawn, whatever motion it has.
    pub is_halted: bool,
}

/// The castings that differ from the default.
#[derive(Default, PartialEq)]
pub struct Cast(Map<Key, Casting>);

impl Cast {
    /// One that holds from that moment of a run on, for as long as no switch is thrown and nothing
    /// is made to give way but what `is_triggered`.
    pub fn ahead_of(run: &Run, is_triggered: &dyn Fn(Key) -> bool) -> Self {
        let (world, state) = (run.world(), run.state());
        let Some(memory) = &state.logic else { return Self::default() };
        let (signals, board) = (SignalRanges::ahead_of(run, is_triggered), world.switchboard());
        let casting = |key: Key, object: &Object| {
            let (handle, control) = (ThingHandle::placed(key), board.control(key));
            let is_off = state.off.binary_search(&handle).is_ok();
            let has_timer = memory.timers.iter().any(|timer| timer.thing == handle);
            let is_dismissed = match control.presence {
                Some(_) => memory.dismissed.binary_search(&handle).is_ok(),
                None => is_off,
            };
            let presence = control.presence.map_or(Presence::Always, |relay| {
                signals.presence(&board.relays[relay].condition, memory.relays[relay].holds)
            });
            let stays_home = |relay: usize| {
                memory.relays[relay].clock == 0 && !signals.may_hold(&board.relays[relay].condition)
            };
            let may_give_way = has_timer || gives_way(object) && is_triggered(key);
            Casting {
                presence: match presence {
                    _ if is_dismissed && !has_timer => Presence::Never,
                    Presence::Always if may_give_way => Presence::Sometimes,
                    presence => presence,
                },
                // An enemy that is held up still falls.
                is_halted: control.motion.is_some_and(stays_home)
                    && object.path_or_default().phase.is_zero()
                    && object.kind != Kind::Enemy,
            }
        };
        let logical = world.entries().filter(|(_, object)| object.logic.is_some());
        let castings = logical.map(|(key, object)| (key, casting(key, object)));
        Self(castings.filter(|(_, it)| *it != Casting::default()).collect())
    }

    /// The same with every goal there, so that a reason can name one.
    pub fn with_goals(mut self, world: &World) -> Self {
        let goals = self.0.iter_mut().filter(|(key, _)| world.at(**key).kind == Kind::Goal);
        goals.for_each(|(_, casting)| casting.presence = Presence::Always);
        self.0.retain(|_, casting| *casting != Casting::default());
        self
    }

    /// Asks about each object that has any logic.
    pub fn by(world: &World, casting: impl Fn(&Object) -> Casting) -> Self {
        let logical = world.entries().filter(|(_, object)| object.logic.is_some());
        let castings = logical.map(|(key, object)| (key, casting(object)));
        Self(castings.filter(|(_, it)| *it != Casting::default()).collect())
    }

    pub fn presence(&self, key: Key) -> Presence {
        self.0.get(&key).map_or(Presence::Always, |it| it.presence)
    }

    /// Around every place that an object gets to, and its longest move in one tick.
    pub fn range_of(&self, world: &World, key: Key) -> (Rect, Vec2) {
        match self.0.get(&key) {
            Some(casting) if casting.is_halted => (world.at(key).rect, Vec2::ZERO),
            _ => world.range_of(key),
        }
    }

    /// Those that are there at some times and not at others, in order.
    pub fn transients(&self) -> Vec<Key> {
        let is_transient =
            |it: &Casting| matches!(it.presence, Presence::Sometimes | Presence::Sudden);
        let transients = self.0.iter().filter(|(_, it)| is_transient(it));
        let mut keys: Vec<_> = transients.map(|(key, _)| *key).collect();
        keys.sort_unstable();
        keys
    }
}

pub fn gives_way(object: &Object) -> bool {
    let logic = object.logic_or_default();
    logic.crumbles.is_some() || logic.breaks
}
