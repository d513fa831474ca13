//! Which switches reach which objects, signal by signal.

use std::collections::BTreeMap;

use crate::level::condition::{Condition, Demand};
use crate::level::{Kind, Object};
use crate::sim::{Key, World};

/// What a condition decides about its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Influence {
    Presence,
    Motion,
}

impl Influence {
    pub const BOTH: [Self; 2] = [Self::Presence, Self::Motion];

    pub fn condition(self, object: &Object) -> Option<Condition> {
        match self {
            Self::Presence => object.logic_or_default().presence(),
            Self::Motion => object.logic_or_default().motion(),
        }
    }

    /// What a signal does to the object by coming on.
    pub fn deed(self, object: &Object, demand: Demand) -> &'static str {
        match (self, demand) {
            (Self::Presence, Demand::Off) if object.kind == Kind::Solid => "opens it",
            (Self::Presence, Demand::Off) => "takes it out",
            (Self::Presence, _) => "brings it in",
            (Self::Motion, Demand::Off) => "stops it",
            (Self::Motion, _) => "moves it",
        }
    }
}

/// One term of one object's condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    pub key: Key,
    pub influence: Influence,
    pub demand: Demand,
}

/// All that has to do with one signal, each list by id.
#[derive(Debug, Default)]
pub struct Net {
    pub switches: Vec<Key>,
    pub listeners: Vec<Listener>,
}

#[derive(Debug, Default)]
pub struct Wiring(BTreeMap<String, Net>);

impl Wiring {
    pub fn of(world: &World) -> Self {
        let mut nets = BTreeMap::<String, Net>::new();
        for (key, object) in world.logical().map(|key| (key, world.at(key))) {
            let signal = &object.logic_or_default().signal;
            if !signal.is_empty() {
                nets.entry(signal.clone()).or_default().switches.push(key);
            }
            for influence in Influence::BOTH {
                let terms = influence.condition(object).into_iter().flat_map(|it| it.alternatives);
                for term in terms.flatten() {
                    let listener = Listener { key, influence, demand: term.demand };
                    nets.entry(term.signal).or_default().listeners.push(listener);
                }
            }
        }
        nets.values_mut().for_each(|net| net.listeners.dedup());
        Self(nets)
    }

    /// By name.
    pub fn nets(&self) -> impl Iterator<Item = (&str, &Net)> {
        self.0.iter().map(|(name, net)| (name.as_str(), net))
    }

    pub fn net(&self, signal: &str) -> Option<&Net> {
        self.0.get(signal)
    }

    pub fn switches(&self, signal: &str) -> &[Key] {
        self.net(signal).map_or(&[], |net| &net.switches)
    }
}
