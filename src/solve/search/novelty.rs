//! Whether a state is new, judged at ever finer grains.

use super::changes::{ChangeWatch, ruins};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::sim::Run;
use crate::sim::identity::Pose;
use crate::solve::hashed::{Set, mix, mix_all};
use crate::solve::mechanics::{Mechanic, Mechanics};
use crate::solve::question::Aim;
use crate::solve::scale::Scale;
use crate::solve::terms::Visited;

/// How closely two states are compared.
struct Grain {
    /// Into how many parts a place is cut for the player, and for things in motion. As powers of 2.
    position: u32,
    things: u32,
    /// Likewise the speeds of running and jumping. `None` ignores velocity.
    velocity: Option<u32>,
    /// Whether crates count wherever they are, or only near the player. With them, so does which
    /// switches gave the signals their values.
    all_crates: bool,
    /// How much dearer than at the coarsest grain it is to try such a state.
    price: u32,
}

const GRAINS: [Grain; 6] = [
    Grain { position: 0, things: 0, velocity: None, all_crates: false, price: 1 },
    Grain { position: 1, things: 1, velocity: Some(0), all_crates: false, price: 3 },
    Grain { position: 0, things: 0, velocity: None, all_crates: true, price: 4 },
    Grain { position: 2, things: 2, velocity: Some(2), all_crates: true, price: 6 },
    Grain { position: 4, things: 4, velocity: Some(4), all_crates: true, price: 10 },
    Grain { position: FINEST, things: FINEST, velocity: Some(FINEST), all_crates: true, price: 16 },
];
/// The grains from this one on have more states than could be kept.
pub const FIRST_FINE: usize = 3;
const FINEST: u32 = 12;
/// The grain at which the last chance to jump is told from another, though it counts as coarse.
const BRINK: usize = 4;

pub fn price(grain: usize) -> u32 {
    GRAINS[grain].price
}

/// Whether a press of Jump is worth a try. The simulation decides what comes of it.
pub fn may_jump(pose: &Pose) -> bool {
    pose.in_grace || pose.air_jumps_left > 0 || pose.agility.at_wall || pose.agility.swims
}

/// States of one place compete for the search's attention.
#[derive(Clone, Copy)]
pub struct Place {
    pub key: u64,
    pub has_footing: bool,
    pub can_jump: bool,
    /// Whether a crate is at hand.
    pub has_crate: bool,
}

/// What one state looks like.
#[derive(Clone, Copy)]
pub struct Glimpse {
    pub place: Place,
    pub tick: u64,
    keys: [u64; GRAINS.len()],
}

pub struct Novelty {
    scale: Scale,
    /// Positions are counted from here, so that a level behaves alike wherever it lies.
    origin: Vec2,
    /// What turns millionths into the finest parts, for positions and for velocities.
    per_length: [f64; 2],
    per_speed: [f64; 2],
    /// When the aim is to last, time is a dimension like the others: ticks in one place.
    slice: Option<u64>,
    keeps_time: bool,
    /// Whether speed may be so slow to gain that it counts at every grain.
    has_ice: bool,
    player: Option<u32>,
    /// If the run has any logic.
    changes: Option<ChangeWatch>,
    pub minds_ruins: bool,
    seen: Set<u64>,
}

fn parts(value: Vec2, factors: [f64; 2]) -> [i64; 2] {
    [(value.x, factors[0]), (value.y, factors[1])]
        .map(|(it, by)| (it.millionths() as f64 * by) as i64)
}

fn coarsened(parts: [i64; 2], grain: u32) -> [i64; 2] {
    parts.map(|part| part >> (FINEST - grain))
}

impl Novelty {
    pub fn new(start: &Run, mechanics: &Mechanics, aim: Aim, scale: Scale) -> Self {
        let per =
            |unit: Vec2| [unit.x, unit.y].map(|it| f64::from(1 << FINEST) / it.millionths() as f64);
        Self {
            scale,
            origin: start.player_rect().unwrap_or_default().corner(),
            per_length: per(scale.place),
            per_speed: per(scale.speed),
            slice: (aim != Aim::Win).then(|| scale.ticks_in(0.25).into()),
            keeps_time: start.world().keeps_time(),
            has_ice: mechanics.uses(Mechanic::Grip),
            player: start.world().player(),
            changes: start.state().logic.as_ref().map(|_| ChangeWatch::new(start.world(), scale)),
            minds_ruins: false,
            seen: Set::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.seen.capacity() * size_of::<u64>()
    }

    pub fn forget(&mut self) {
        self.seen = Set::default();
    }

    pub fn look(&self, run: &Run, pose: &Pose, visited: Visited) -> Glimpse {
        let position = |rect: Rect| parts(rect.corner() - self.origin, self.per_length);
        // As far as a jump goes, and as something may come during one.
        let around = pose.rect.grown(Vec2::new(self.scale.place.x * 6, self.scale.place.y * 4));
        // Sums, so that the order of the objects does not matter.
        let mut things = [0_u64; GRAINS.len()];
        let mut add = |rect: Rect, heading: Vec2, is_near: bool| {
            let (at, heading) =
                (position(rect), mix_all(0, [heading.x, heading.y].map(Fixed::signum)));
            for (sum, grain) in
                things.iter_mut().zip(&GRAINS).filter(|(_, it)| is_near || it.all_crates)
            {
                *sum = sum.wrapping_add(mix_all(heading, coarsened(at, grain.things)));
            }
        };
        if self.keeps_time {
            run.scenery_in_motion(around, |rect, velocity| add(rect, velocity, true));
        }
        let (at_hand, mut handled) = (pose.rect.grown(self.scale.place), None);
        let crates = run.body_rects().filter(|(key, _)| Some(*key) != self.player);
        for rect in crates.filter_map(|(_, rect)| rect) {
            add(rect, Vec2::ZERO, rect.touches(around));
            handled = handled.or(rect.touches(at_hand).then_some(rect));
        }
        let mut era = 0;
        if visited != Visited::default() {
            era = mix(0, visited.0.cast_signed());
            things = things.map(|sum| mix(sum, era.cast_signed()));
        }
        if let Some((watch, logic)) = self.changes.as_ref().zip(run.state().logic.as_ref()) {
            let mut changes = watch.look(run, logic, around);
            if self.minds_ruins {
                changes.era = mix(changes.era, ruins(run, logic));
            }
            era ^= changes.era;
            for (sum, grain) in things.iter_mut().zip(&GRAINS) {
                let clocks = if grain.velocity.is_some() { changes.clocks } else { 0 };
                let switches = if grain.all_crates { changes.switches } else { 0 };
                *sum = mix_all(*sum, [era, changes.broken, clocks, switches].map(u64::cast_signed));
            }
        }

        let (at, velocity) = (position(pose.rect), parts(pose.velocity, self.per_speed));
        let slice = self.slice.map_or(0, |ticks| run.tick() / ticks).cast_signed();
        let flags = [pose.support.is_some(), pose.in_grace, pose.climbing, pose.at_ladder];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | i64::from(flag));
        let pace = if self.has_ice && pose.in_grace { coarsened(velocity, 2)[0] } else { 0 };
        let reserves = pace << 4 | i64::from(pose.agility.dashes_left.min(8));
        let flags = flags | i64::from(pose.agility.at_wall) << 4 | reserves << 5;
        // Two floors may share a place, and are still worlds apart.
        let floor = if pose.grounded { coarsened(at, 3)[1] } else { 0 };
        let stance = mix_all(0, [flags, pose.air_jumps_left.min(8).into(), slice, floor]);
        let mut keys = [0; GRAINS.len()];
        for (index, grain) in GRAINS.iter().enumerate() {
            let key = mix_all(stance ^ things[index], coarsened(at, grain.position));
            let key = match grain.velocity {
                Some(fineness) => {
                    let rounded = velocity.map(|part| part + (1 << (FINEST - fineness)) / 2);
                    mix(mix_all(key, coarsened(rounded, fineness)), pose.holding_jump.into())
                }
                None => key,
            };
            let is_exact = grain.position == FINEST && (self.keeps_time || self.slice.is_some());
            let tick = if is_exact { run.tick().cast_signed() } else { 0 };
            keys[index] = mix_all(key, [index as i64, tick]);
        }
        let can_jump = may_jump(pose);
        let footing = i64::from(can_jump) + i64::from(pose.support.is_some()) + 4 * reserves;
        let place = mix_all(mix_all(era, coarsened(at, 0)), [footing, slice]);
        // A place that has been searched in vain is fresh again once a crate is brought there.
        let key = handled.map_or(place, |rect| mix_all(place, coarsened(position(rect), 0)));
        let place = Place {
            key,
            has_footing: pose.support.is_some(),
            can_jump,
            has_crate: handled.is_some(),
        };
        Glimpse { place, tick: run.tick(), keys }
    }

    /// Forgets that a state was seen at one grain.
    pub fn unsee(&mut self, glimpse: &Glimpse, grain: usize) {
        self.seen.remove(&glimpse.keys[grain]);
    }

    /// The coarsest grain with room at which the state is new. It is remembered at that grain.
    #[inline]
    pub fn judge(
        &mut self,
        glimpse: &Glimpse,
        is_brink: bool,
        has_room: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if is_brink {
            let mut keys = [(0, 0), (BRINK, 1)].into_iter();
            return keys
                .find(|(key, _)| self.seen.insert(!glimpse.keys[*key]))
                .map(|(_, grain)| grain);
        }
        (0..GRAINS.len()).find(|&grain| has_room(grain) && self.seen.insert(glimpse.keys[grain]))
    }
}
