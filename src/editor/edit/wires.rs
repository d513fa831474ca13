//! Joining switches to objects, and changing those joins.

use super::conditions::{AnyOrAll, add_term, is_negated, retain_terms, terms_mut};
use super::signals::{COIN, SignalNamer, change_condition};
use super::{Edit, Objection};
use crate::explain::Influence;
use crate::geometry::{Fixed, Vec2};
use crate::level::condition::{Demand, Term, is_signal_name};
use crate::level::field::{Field, Value};
use crate::level::{Kind, Object};
use crate::scene::Piece;
use crate::sim::Key;

/// How long a gate stays down, in seconds: longer than any run.
const GATE_WAIT: Fixed = Fixed::whole(99_999);

/// Where the wires of one signal end: its terms in one condition of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WireEnd {
    pub key: Key,
    pub influence: Influence,
    pub signal: String,
}

#[derive(Clone, Debug)]
pub enum Rewiring {
    Connect {
        switch: Key,
        target: Key,
    },
    /// Gives the signal another effect on that object.
    Recast(WireEnd, Influence, Demand),
    Invert(WireEnd),
    /// How many of the signal's switches must be active.
    Count(WireEnd, u32),
    Remove(WireEnd),
    Join(Key, Influence, AnyOrAll),
}

/// Whether a wire can start at it.
pub fn can_signal(object: &Object) -> bool {
    Field::Signal.applies_to(object)
}

/// What is in motion is started, a solid or a cactus is taken away, and all else is brought in.
fn usual_term(target: &Object) -> (Influence, Demand) {
    match target.kind {
        kind if !kind.is_body() && target.may_move() => (Influence::Motion, Demand::On),
        Kind::Solid | Kind::Cactus => (Influence::Presence, Demand::Off),
        _ => (Influence::Presence, Demand::On),
    }
}

impl Edit<'_> {
    pub fn rewire(&mut self, rewiring: Rewiring) {
        match rewiring {
            Rewiring::Connect { switch, target } => {
                self.step("Wire", |edit| edit.connect(switch, target))
            }
            Rewiring::Recast(WireEnd { key, influence, signal }, new, demand) => {
                self.change_one("Change a wire", key, |object| {
                    change_condition(object, influence, |it| {
                        retain_terms(it, |term| term.signal != signal)
                    });
                    change_condition(object, new, |it| add_term(it, Term { signal, demand }));
                });
            }
            Rewiring::Invert(end) if self.counts(&end) => {
                self.outbox.warn("A count has no opposite. Set At least to 1 first".to_owned());
            }
            Rewiring::Invert(end) => self.change_demand("Invert a wire", &end, |demand| {
                if demand == Demand::Off { Demand::On } else { Demand::Off }
            }),
            Rewiring::Count(end, count) => self.change_demand("Change a count", &end, |_| {
                if count > 1 { Demand::AtLeast(count) } else { Demand::On }
            }),
            Rewiring::Remove(WireEnd { key, influence, signal }) => {
                self.change_one("Remove a wire", key, |object| {
                    change_condition(object, influence, |it| {
                        retain_terms(it, |term| term.signal != signal)
                    });
                    // The wire that made it a gate takes its motion away again.
                    if influence == Influence::Motion && influence.condition(object).is_none() {
                        object.path.take_if(|path| path.wait == GATE_WAIT);
                    }
                });
            }
            Rewiring::Join(key, influence, how_many) => {
                self.change_one("Join wires", key, |object| {
                    change_condition(object, influence, |condition| how_many.impose(condition));
                })
            }
        }
    }

    fn counts(&self, end: &WireEnd) -> bool {
        let is_count =
            |term: &Term| term.signal == end.signal && matches!(term.demand, Demand::AtLeast(2..));
        let condition = self.world().get(end.key).and_then(|it| end.influence.condition(it));
        condition.is_some_and(|it| it.terms().any(is_count))
    }

    fn change_one(&mut self, label: &str, key: Key, change: impl FnOnce(&mut Object)) {
        let Some(mut object) = self.world().get(key).cloned() else { return };
        change(&mut object);
        self.step(label, |edit| edit.put([(key, Some(object))]));
    }

    fn change_demand(&mut self, label: &str, end: &WireEnd, change: impl Fn(Demand) -> Demand) {
        self.change_one(label, end.key, |object| {
            change_condition(object, end.influence, |condition| {
                let terms = terms_mut(condition).filter(|term| term.signal == end.signal);
                terms.for_each(|term| term.demand = change(term.demand));
            });
        });
    }

    fn connect(&mut self, switch: Key, target: Key) -> Result<(), Objection> {
        let [Some(from), Some(mut to)] = [switch, target].map(|key| self.world().get(key).cloned())
        else {
            return Ok(());
        };
        if to.kind == Kind::Player {
            return Err("A signal cannot act on the player".into());
        }
        let signal = self.signal_of(switch, &from)?;
        let wiring = self.wiring();
        let coins = wiring.switches(&signal).iter().map(|key| self.world().at(*key));
        let coins = coins.filter(|it| Piece::of(it) == Some(Piece::Coin)).count() as u32;
        // No condition says "fewer than", so a door that counts is a gate that sinks.
        let is_gate = coins > 1 && to.kind == Kind::Solid && !to.may_move();
        if is_gate {
            let path = to.path.get_or_insert_default();
            (path.points, path.wait) =
                (vec![to.rect.corner() - Vec2::new(0, to.rect.h)], GATE_WAIT);
        }
        let (influence, usual) = usual_term(&to);
        let heeded = influence.condition(&to);
        if heeded.is_some_and(|it| it.terms().any(|term| term.signal == signal)) {
            return Err(format!("{} is wired to {signal} already", to.id));
        }
        // What was wired as a door, and has been given a path since, is now a lift.
        if to.kind != Kind::Enemy && to.logic_or_default().when == format!("!{signal}") {
            change_condition(&mut to, Influence::Presence, |it| retain_terms(it, |_| false));
        }
        let mut demand = usual;
        change_condition(&mut to, influence, |condition| {
            if !condition.alternatives.is_empty() {
                demand = if is_negated(condition) { Demand::Off } else { Demand::On };
            }
            if demand == Demand::On && coins > 1 {
                demand = Demand::AtLeast(coins);
            }
            // The new wire takes the place of an only one that leads nowhere.
            if condition.terms().count() == 1 {
                retain_terms(condition, |term| !wiring.switches(&term.signal).is_empty());
            }
            add_term(condition, Term { signal: signal.clone(), demand });
        });
        let deed = influence.deed(&to, demand).replace(" it", &format!(" {}", to.id));
        self.outbox.say(match demand {
            Demand::Off if coins > 1 => {
                format!("The first {signal} {deed}. Only a goal or what moves can count")
            }
            Demand::AtLeast(count) if is_gate => format!("Now {signal} × {count} sinks {}", to.id),
            Demand::AtLeast(count) => format!("Now {signal} × {count} {deed}"),
            _ => format!("Now {signal} {deed}"),
        });
        self.put([(target, Some(to))])?;
        self.select([target]);
        Ok(())
    }

    /// One that has no signal is given one.
    fn signal_of(&mut self, key: Key, switch: &Object) -> Result<String, Objection> {
        let own = &switch.logic_or_default().signal;
        if is_signal_name(own) {
            return Ok(own.clone());
        } else if !own.is_empty() {
            return Err(format!("No condition can name the signal \"{own}\". Rename it first"));
        }
        let name = match Piece::of(switch) {
            Some(Piece::Coin) => COIN.to_owned(),
            _ => SignalNamer::new(self.wiring()).colour(),
        };
        let mut switch = switch.clone();
        Field::Signal.set(&mut switch, Value::Text(name.clone()));
        self.put([(key, Some(switch))]).map(|()| name)
    }
}
