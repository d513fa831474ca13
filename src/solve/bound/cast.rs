//! What part each object plays in a chart, where conditions and giving way leave that open.

use std::sync::Arc;

use super::signals::SignalRanges;
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Object};
use crate::sim::rules::gives_way;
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

/// What a chart is to find out. The default is whether a goal can be reached.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartTarget {
    /// What is to be touched, in place of a goal.
    pub sought: Option<Key>,
    pub avoided: Arc<[Key]>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Cast {
    /// Those that differ from the default.
    castings: Map<Key, Casting>,
    target: ChartTarget,
}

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
        Self::of(castings)
    }

    fn of(castings: impl Iterator<Item = (Key, Casting)>) -> Self {
        let castings = castings.filter(|(_, it)| *it != Casting::default()).collect();
        Self { castings, target: ChartTarget::default() }
    }

    pub fn on(self, target: &ChartTarget) -> Self {
        Self { target: target.clone(), ..self }
    }

    /// The same with all there that is sought, so that a reason can name it.
    pub fn with_sought(mut self, world: &World) -> Self {
        let absent = self.castings.iter().filter(|(_, it)| it.presence == Presence::Never);
        let sought: Vec<_> =
            absent.map(|(key, _)| *key).filter(|it| self.seeks(world, *it)).collect();
        for key in sought {
            self.castings.entry(key).or_default().presence = Presence::Sometimes;
        }
        self
    }

    pub fn seeks(&self, world: &World, key: Key) -> bool {
        match self.target.sought {
            Some(sought) => sought == key,
            None => world.at(key).kind == Kind::Goal && !self.avoids(key),
        }
    }

    pub fn avoids(&self, key: Key) -> bool {
        self.target.avoided.contains(&key)
    }

    pub fn casting(&self, key: Key) -> Casting {
        self.castings.get(&key).copied().unwrap_or_default()
    }

    /// Whether it is there at some times and not at others.
    pub fn is_transient(&self, key: Key) -> bool {
        matches!(self.presence(key), Presence::Sometimes | Presence::Sudden)
    }

    /// Asks about each object that has any logic.
    pub fn by(world: &World, casting: impl Fn(&Object) -> Casting) -> Self {
        let logical = world.entries().filter(|(_, object)| object.logic.is_some());
        let castings = logical.map(|(key, object)| (key, casting(object)));
        Self::of(castings)
    }

    pub fn presence(&self, key: Key) -> Presence {
        self.casting(key).presence
    }

    /// Around every place that an object gets to, and its longest move in one tick.
    pub fn range_of(&self, world: &World, key: Key) -> (Rect, Vec2) {
        match self.castings.get(&key) {
            Some(casting) if casting.is_halted => (world.at(key).rect, Vec2::ZERO),
            _ => world.range_of(key),
        }
    }

    /// In order.
    pub fn transients(&self) -> Vec<Key> {
        let mut keys: Vec<_> =
            self.castings.keys().copied().filter(|key| self.is_transient(*key)).collect();
        keys.sort_unstable();
        keys
    }
}
