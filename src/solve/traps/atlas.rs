//! Where exploring has had footing, how it got there, and what leads to what. It only picks the
//! states that are worth a proof, so nothing here can make a trap wrong.

use super::changes::LevelChanges;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::Status;
use crate::sim::Run;
use crate::sim::identity::Pose;
use crate::solve::hashed::{Map, Set, mix, mix_all};

/// In choosing the way to a spot, a change of buttons costs as much as this many ticks.
const PRESS: u32 = 6;

/// A square of a grid, as a hash. It is as large as the player, so no wall runs through one.
pub type Patch = u64;

/// The best that is known of what follows a spot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outlook {
    #[default]
    Suspect,
    /// It leads to a state of which nothing could be proved.
    Unproved,
    Wins,
}

/// A tick of one run that was played.
#[derive(Clone, Copy, Debug, Default)]
pub struct TrailPoint {
    pub leg: u32,
    pub tick: u64,
}

/// A stretch of a run with the same buttons, and the same last spot.
#[derive(Clone, Copy, Default)]
struct TrailLeg {
    before: u32,
    /// The ticks that had passed when it began.
    since: u32,
    held: Buttons,
    spot: u32,
    presses: u32,
}

/// All the states with footing in one patch, and with the same changes to the level.
pub struct FootingSpot {
    pub patch: Patch,
    /// See [`LevelChanges::size`].
    pub changes: u32,
    pub outlook: Outlook,
    /// The simplest way here that was seen, and what it costs.
    pub arrival: TrailPoint,
    pub cost: u64,
    sources: Vec<u32>,
}

pub struct Atlas {
    /// The size of a patch.
    grid: Vec2,
    floats: bool,
    /// The first is the start, with footing or without.
    pub spots: Vec<FootingSpot>,
    by_key: Map<u64, u32>,
    links: Set<u64>,
    /// The best outlook of each patch's spots.
    patches: Map<Patch, Outlook>,
    legs: Vec<TrailLeg>,
}

impl Atlas {
    pub fn new(start: &Run, player: Rect) -> Self {
        let mut atlas = Self {
            grid: player.size(),
            floats: start.world().settings().physics.gravity <= Fixed::ZERO,
            spots: Vec::new(),
            by_key: Map::default(),
            links: Set::default(),
            patches: Map::default(),
            legs: vec![TrailLeg::default()],
        };
        atlas.spot_of(start, player);
        atlas.spots[0].cost = 0;
        atlas
    }

    pub fn has_footing(&self, pose: &Pose) -> bool {
        pose.support.is_some() || pose.agility.swims || self.floats
    }

    pub fn patch_count(&self) -> usize {
        self.patches.len()
    }

    pub fn outlook_of(&self, patch: Patch) -> Outlook {
        self.patches.get(&patch).copied().unwrap_or_default()
    }

    /// The last spot of a run that is on that leg.
    pub fn spot_on(&self, leg: u32) -> u32 {
        self.legs[leg as usize].spot
    }

    pub fn at(&self, spot: u32) -> &FootingSpot {
        &self.spots[spot as usize]
    }

    fn spot_of(&mut self, run: &Run, player: Rect) -> u32 {
        let line = |at: Fixed, side: Fixed| at.millionths().div_euclid(side.millionths().max(1));
        let patch = mix_all(0, [line(player.x, self.grid.x), line(player.y, self.grid.y)]);
        let changes = LevelChanges::of(run, self.grid);
        *self.by_key.entry(mix(patch, changes.hash.cast_signed())).or_insert_with(|| {
            let (outlook, arrival, sources) = Default::default();
            self.patches.entry(patch).or_default();
            self.spots.push(FootingSpot {
                patch,
                changes: changes.size,
                outlook,
                arrival,
                cost: u64::MAX,
                sources,
            });
            self.spots.len() as u32 - 1
        })
    }

    /// Takes in one more tick of a run that was on that leg, and gives the leg that it is on now.
    pub fn observe(&mut self, run: &Run, leg: u32) -> u32 {
        let last = self.legs[leg as usize];
        let Some(pose) = run.pose().filter(|_| run.status() == Status::Running) else {
            if run.status() == Status::Won {
                self.raise(last.spot, Outlook::Wins);
            }
            return leg;
        };
        let found = self.has_footing(&pose).then(|| self.spot_of(run, pose.rect));
        let (spot, held) = (found.unwrap_or(last.spot), pose.held);
        if spot != last.spot && self.links.insert(u64::from(last.spot) << 32 | u64::from(spot)) {
            self.spots[spot as usize].sources.push(last.spot);
            self.raise(last.spot, self.at(spot).outlook);
        }
        let presses = last.presses + u32::from(held != last.held);
        let mut now = leg;
        if (spot, held) != (last.spot, last.held) {
            now = self.legs.len() as u32;
            self.legs.push(TrailLeg {
                before: leg,
                since: run.tick() as u32 - 1,
                held,
                spot,
                presses,
            });
        }
        let cost = run.tick() + u64::from(presses * PRESS);
        if let Some(spot) = found.map(|it| &mut self.spots[it as usize]).filter(|it| cost < it.cost)
        {
            (spot.arrival, spot.cost) = (TrailPoint { leg: now, tick: run.tick() }, cost);
        }
        now
    }

    /// Gives a spot at least that outlook, and so all that lead to it.
    pub fn raise(&mut self, spot: u32, outlook: Outlook) {
        if self.at(spot).outlook >= outlook {
            return;
        }
        let mut waiting = vec![spot];
        while let Some(spot) = waiting.pop() {
            let spot = &mut self.spots[spot as usize];
            if spot.outlook < outlook {
                spot.outlook = outlook;
                let best = self.patches.entry(spot.patch).or_default();
                *best = outlook.max(*best);
                waiting.extend(&spot.sources);
            }
        }
    }

    /// The legs of a run, from the last to the first.
    fn legs_to(&self, leg: u32) -> impl Iterator<Item = (u32, TrailLeg)> {
        let earlier = |&leg: &u32| (leg != 0).then(|| self.legs[leg as usize].before);
        std::iter::successors(Some(leg), earlier).map(|leg| (leg, self.legs[leg as usize]))
    }

    /// The buttons of each tick from the start.
    pub fn buttons_to(&self, end: TrailPoint) -> Vec<Buttons> {
        let mut buttons = Vec::new();
        for (_, leg) in self.legs_to(end.leg) {
            buttons.resize((end.tick - u64::from(leg.since)) as usize, leg.held);
        }
        buttons.reverse();
        buttons
    }

    /// Where the run came to each of its spots, in order.
    pub fn arrivals_before(&self, end: TrailPoint) -> Vec<TrailPoint> {
        let arrives = |(_, leg): &(u32, TrailLeg)| leg.spot != self.spot_on(leg.before);
        let legs = self.legs_to(end.leg).filter(arrives);
        let mut arrivals: Vec<_> =
            legs.map(|(leg, it)| TrailPoint { leg, tick: u64::from(it.since) + 1 }).collect();
        arrivals.reverse();
        arrivals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::world;

    #[test]
    fn a_run_that_branches_off_another_is_told_from_the_start() {
        let mut run = world("Player(rect: (0, 0, 8, 8)), Solid(rect: (-99, -8, 400, 8))").start();
        let mut atlas = Atlas::new(&run, run.player_rect().unwrap());
        let mut play = |run: &mut Run, leg, buttons: &[Buttons]| {
            buttons.iter().fold(leg, |leg, &held| {
                run.step(held);
                atlas.observe(run, leg)
            })
        };
        let (stem, twig) = ([Buttons::NONE, Buttons::RIGHT], [Buttons::RIGHT, Buttons::LEFT]);
        let fork = play(&mut run, 0, &stem);
        play(&mut run.clone(), fork, &[Buttons::RIGHT; 9]);
        let leg = play(&mut run, fork, &twig);
        assert_eq!(atlas.buttons_to(TrailPoint { leg, tick: 4 }), [stem, twig].concat());
    }
}
