//! How close a run came to each cactus, and by how much it missed a ledge.

use std::collections::BTreeMap;
use std::fmt;

use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;
use crate::sim::{EventKind, Run};

/// An endless run passes cacti for ever.
const MOST_KEPT: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct NearMiss {
    pub tick: u64,
    pub object: Id,
    /// The player and the object at that tick.
    pub rects: [Rect; 2],
    pub margin: Margin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    /// The gap to a cactus, in units.
    Clear(Fixed),
    /// The percentage of the player that a cactus covered without killing it.
    Grazed(f64),
    /// How much further, and how much higher, the player had to be to stand on a ledge.
    Short(Vec2),
}

impl Margin {
    /// Lower is closer.
    fn distance(self) -> f64 {
        match self {
            Self::Clear(gap) => gap.to_f64(),
            Self::Grazed(percent) => -percent,
            Self::Short(by) => by.length().to_f64(),
        }
    }
}

impl fmt::Display for NearMiss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = &self.object;
        match self.margin {
            Margin::Clear(gap) => write!(f, "Cleared `{id}` by {:.1}", gap.to_f64()),
            Margin::Grazed(percent) => write!(f, "Grazed `{id}` by {percent:.1}%"),
            Margin::Short(by) => {
                let parts =
                    [(by.x, "short"), (by.y, "too low")].into_iter().filter(|it| !it.0.is_zero());
                let parts: Vec<_> =
                    parts.map(|(by, how)| format!("{:.1} {how}", by.to_f64())).collect();
                write!(f, "Missed `{id}`: {}", parts.join(", "))
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Approach {
    tick: u64,
    rects: [Rect; 2],
    margin: Margin,
}

/// Watches a run tick by tick. What is further away than the player is tall is no near miss.
#[derive(Default)]
pub struct Misses {
    closest: BTreeMap<ThingHandle, Approach>,
    /// The ledges of the flight under way.
    ledges: BTreeMap<ThingHandle, Approach>,
}

/// Footing that a jump is aimed at. A ladder is caught anywhere, not only at its top, and
/// a slope is landed on anywhere.
fn is_ledge(kind: Kind) -> bool {
    kind.is_footing() && !matches!(kind, Kind::Ladder | Kind::Slope | Kind::Player)
}

fn keep_closer(kept: &mut BTreeMap<ThingHandle, Approach>, handle: ThingHandle, new: Approach) {
    let is_closer = kept
        .get(&handle)
        .map_or(kept.len() < MOST_KEPT, |old| new.margin.distance() < old.margin.distance());
    if is_closer {
        kept.insert(handle, new);
    }
}

impl Misses {
    pub fn observe(&mut self, run: &Run) {
        let Some(player) = run.state().player else { return };
        let (body, tick) = (&run.state().bodies[player], run.tick());
        let (me, flies) = (body.rect, body.ground.is_none() && !run.state().pilot.climbing);
        run.situation().near(
            me.grown(Vec2::new(me.h, me.h)),
            |Thing { handle, kind, rect, .. }| {
                let gap = |axis| (-me.shared_length(rect, axis)).max(Fixed::ZERO);
                let approach = |margin| Approach { tick, rects: [me, rect], margin };
                let heads_away =
                    (rect.center().x - me.center().x).signum() * body.velocity.x.signum() < 0;
                if kind.is_lethal() {
                    let gap = Vec2::new(gap(Axis::X), gap(Axis::Y)).length();
                    keep_closer(&mut self.closest, handle, approach(Margin::Clear(gap)));
                } else if flies && is_ledge(kind) && (!heads_away || gap(Axis::X).is_zero()) {
                    let short = Vec2::new(gap(Axis::X), (rect.top() - me.y).max(Fixed::ZERO));
                    keep_closer(&mut self.ledges, handle, approach(Margin::Short(short)));
                }
            },
        );
        for touch in
            run.report().touches.iter().filter(|it| it.body == player && it.other.kind.is_lethal())
        {
            let (rects, margin) =
                ([touch.peak.body, touch.peak.other], Margin::Grazed(touch.peak.percent()));
            keep_closer(&mut self.closest, touch.other.handle, Approach { tick, rects, margin });
        }
        let stomps = run.report().happenings.iter().filter(|it| it.kind == EventKind::Stomp);
        let killer = run.state().ending.and_then(|ending| ending.object);
        for met in stomps.filter_map(|it| it.object).chain(killer) {
            self.closest.remove(&met);
        }
        if !flies || run.status() != Status::Running {
            self.end_flight(run, me);
        }
    }

    /// A ledge was missed if the flight ended below it, and there was room to stand on it.
    fn end_flight(&mut self, run: &Run, landed: Rect) {
        while let Some((handle, approach)) = self.ledges.pop_first() {
            let [me, ledge] = approach.rects;
            let standing =
                Rect { x: me.x.max(ledge.x).min(ledge.right() - me.w), y: ledge.top(), ..me };
            let is_in_the_way =
                |it: &Thing| matches!(it.kind, Kind::Solid | Kind::Slope) && it.overlaps(standing);
            let distance = approach.margin.distance();
            if landed.y < ledge.top()
                && distance > 0.0
                && distance <= me.h.to_f64()
                && run.situation().find(standing, is_in_the_way).is_none()
            {
                keep_closer(&mut self.closest, handle, approach);
            }
        }
    }

    /// By tick.
    pub fn list(&self, run: &Run) -> Vec<NearMiss> {
        let misses = self.closest.iter().map(|(handle, &Approach { tick, rects, margin })| {
            NearMiss { tick, object: run.world().id_of(*handle), rects, margin }
        });
        let mut misses: Vec<_> = misses.collect();
        misses.sort_by_key(|miss| miss.tick);
        misses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    fn misses(objects: &str, inputs: &str) -> Vec<String> {
        let level = format!(
            r#"Solid(rect: (-500, -32, 500, 32)), Solid(rect: (0, -32, 500, 32)), Player(rect: (-40, 0, 20, 32)), {objects}"#
        );
        let (mut run, script) = (world(&level).start(), inputs.parse::<crate::Script>().unwrap());
        let mut misses = Misses::default();
        for _ in 0..script.ticks() {
            run.step_script(&script);
            misses.observe(&run);
        }
        misses.list(&run).iter().map(NearMiss::to_string).collect()
    }

    #[test]
    fn the_closest_approach_to_a_cactus_is_kept() {
        assert_eq!(
            misses(r#"Cactus(id: "c", rect: (20, 35, 9, 9))"#, "40R"),
            ["Cleared `c` by 3.0"]
        );
        let low = r#"Cactus(id: "c", rect: (20, 0, 60, 2), lethal_overlap: 50)"#;
        assert_eq!(misses(low, "60R"), ["Grazed `c` by 6.2%"]);
    }

    #[test]
    fn an_enemy_is_cleared_as_a_cactus_is_unless_it_is_stomped() {
        let bat = r#"Enemy(id: "e", rect: (20, 35, 9, 9), velocity: (-1, 0))"#;
        assert_eq!(misses(bat, "40R"), ["Cleared `e` by 3.0"]);
        assert_eq!(misses("Enemy(rect: (10, 0, 200, 9), walk: 0)", "50RJ"), [""; 0]);
    }

    #[test]
    fn a_ledge_above_the_jump_is_missed_and_flat_ground_is_not() {
        let wall = r#"Solid(id: "wall", rect: (-20, 0, 40, 104))"#;
        assert_eq!(misses(wall, "50RJ"), ["Missed `wall`: 4.0 too low"]);
        assert_eq!(misses("Slope(rect: (0, 0, 200, 100))", "1R 45RJ"), [""; 0]);
        assert_eq!(misses("", "1R 50RJ"), [""; 0]);
    }
}
