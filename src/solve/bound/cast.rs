//! What part each object plays in a chart, where conditions and giving way leave that open.

use crate::geometry::{Rect, Vec2};
use crate::level::condition::{Condition, Demand, Term};
use crate::level::{Acts, Kind, Object};
use crate::sim::{Key, World};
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
#[derive(Default)]
pub struct Cast(Map<Key, Casting>);

impl Cast {
    /// One that holds in every run, and so may stand in a proof.
    pub fn of_all_runs(world: &World) -> Self {
        let signals = SignalRanges::of(world);
        Self::by(world, |object| {
            let logic = object.logic_or_default();
            let presence = logic.presence().map_or(Presence::Always, |it| signals.presence(&it));
            let never_moves = logic.motion().is_some_and(|it| !signals.may_hold(&it));
            Casting {
                presence: match presence {
                    // A reason has to name a goal.
                    _ if object.kind == Kind::Goal => Presence::Always,
                    Presence::Always if gives_way(object) => Presence::Sometimes,
                    presence => presence,
                },
                is_halted: never_moves && object.path_or_default().phase.is_zero(),
            }
        })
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

/// What a signal's value can do, wherever its switches lie.
#[derive(Clone, Copy, Default)]
struct SignalRange {
    most: u32,
    may_fall: bool,
}

struct SignalRanges<'a>(foldhash::HashMap<&'a str, SignalRange>);

impl<'a> SignalRanges<'a> {
    fn of(world: &'a World) -> Self {
        let mut ranges = foldhash::HashMap::<_, SignalRange>::default();
        for (object, logic) in world.objects().filter_map(|it| Some((it, it.logic.as_ref()?))) {
            let range = ranges.entry(logic.signal.as_str()).or_default();
            let is_spawner = object.kind == Kind::Spawner;
            range.most = if is_spawner { u32::MAX } else { range.most.saturating_add(1) };
            range.may_fall |= is_spawner
                || match logic.acts {
                    Acts::Pickup => false,
                    Acts::Toggle | Acts::Hold => true,
                };
        }
        Self(ranges)
    }

    fn range(&self, term: &Term) -> SignalRange {
        self.0.get(term.signal.as_str()).copied().unwrap_or_default()
    }

    /// Whether the term is met at the least value of its signal, and at the greatest. Every demand
    /// changes at most once between the two.
    fn ends(&self, term: &Term) -> [bool; 2] {
        match term.demand {
            Demand::On | Demand::Off | Demand::AtLeast(_) => {
                [0, self.range(term).most].map(|value| term.demand.is_met_by(value))
            }
        }
    }

    fn may_hold(&self, condition: &Condition) -> bool {
        let may_be_met = |term| self.ends(term).contains(&true);
        condition.alternatives.iter().any(|terms| terms.iter().all(may_be_met))
    }

    fn presence(&self, condition: &Condition) -> Presence {
        let is_always_met = |term| self.ends(term) == [true; 2];
        let may_become_met = |term| match self.ends(term) {
            [false, true] => true,
            [true, false] => self.range(term).may_fall,
            [true, true] | [false, false] => false,
        };
        if !self.may_hold(condition) {
            Presence::Never
        } else if condition.alternatives.iter().any(|terms| terms.iter().all(is_always_met)) {
            Presence::Always
        } else if condition.terms().any(may_become_met) {
            Presence::Sudden
        } else {
            Presence::Sometimes
        }
    }
}
