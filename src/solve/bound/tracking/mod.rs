//! Where each crate can get to, and what that gives the player.
//!
//! A crate that is disturbed gets a chart of its own, as a body that cannot jump and that anything
//! may push. The player may stand on it wherever it can rest. A falling body is no ground, and it
//! slows only one that has fallen further, so the two are mere brakes to each other in the air.

mod cornered;
mod holding;
mod places;

use super::allowance::{Allowance, Halt};
use super::cast::{Cast, Presence};
use super::chart::{Chart, ZonePiece};
use super::envelope::{Descent, length};
use super::flight::{Abilities, tilt_pull, weight};
use super::footing::plain_brake;
use super::model;
use super::outset::Outset;
use super::zones::{Zone, ZoneRole, inside};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Acts, Kind};
use crate::sim::state::Body;
use crate::sim::{Key, World};
use crate::solve::mechanics::{Mechanic, Mechanics};
use crate::solve::scale::{point, touching};
use places::{beside, joined, on_top, piled_up_to, without_spare_brakes};

/// With more disturbed crates than this, following each takes too long.
const MOST_CRATES: usize = 24;
/// The boxes that stand for a fall that slows the player, and for one that slows a crate.
const SLICES: [u32; 2] = [6, 3];

/// One disturbed crate.
struct TrackedCrate {
    key: Key,
    size: Vec2,
    /// Whether it is at rest, and has no drive.
    is_inert: bool,
    is_cornered: bool,
    chart: Chart,
    scenery: Vec<Zone>,
    /// What other bodies were to it when it was last charted.
    company: Option<Vec<Zone>>,
    /// The pieces that it gets to, with those joined that the cells have cut apart.
    reached: Vec<ZonePiece>,
}

impl TrackedCrate {
    /// Where it may be ground, each with the number of crates under it and whether it is carried.
    fn rests(&self) -> impl Iterator<Item = (Rect, u32, bool)> {
        self.reached.iter().filter_map(|piece| match piece.role {
            ZoneRole::Start(_) | ZoneRole::Ground => Some((piece.rect, 0, false)),
            ZoneRole::Mover | ZoneRole::Slope => Some((piece.rect, 0, true)),
            ZoneRole::OnCrate { depth, is_carried } => Some((piece.rect, depth, is_carried)),
            _ => None,
        })
    }

    fn places(&self) -> impl Iterator<Item = &ZonePiece> {
        self.reached.iter().filter(|it| !it.role.is_sought())
    }

    fn gets_to(&self, is_it: impl Fn(ZoneRole) -> bool) -> bool {
        self.reached.iter().any(|piece| is_it(piece.role))
    }

    fn is_held(role: ZoneRole) -> bool {
        matches!(role, ZoneRole::Brake(_) | ZoneRole::Crates)
    }
}

pub struct CrateTracking<'a> {
    world: &'a World,
    cast: &'a Cast,
    /// The player's.
    size: Vec2,
    abilities: Abilities,
    /// Every crate's.
    falling: Abilities,
    bottom: Fixed,
    sleepers: Vec<&'a Body>,
    waking: Vec<&'a Body>,
    cornered: Vec<Key>,
    tracked_crates: Vec<TrackedCrate>,
}

impl<'a> CrateTracking<'a> {
    /// `None` where crates move in ways that it does not follow.
    pub fn new(
        (outset, mechanics): (&'a Outset, &Mechanics),
        cast: &'a Cast,
        abilities: &Abilities,
        universe: Rect,
    ) -> Option<Self> {
        let (world, settings) = (outset.world(), outset.world().settings());
        let falling =
            Abilities::passive(settings, abilities.top_speed, weight(settings, Fixed::ONE));
        let Descent { falling: pull, max_fall, creep, .. } = falling.descent;
        let others =
            [Mechanic::Zones, Mechanic::Belts, Mechanic::CarryingCrates, Mechanic::Wrapping];
        if others.into_iter().any(|it| mechanics.uses(it))
            || tilt_pull(settings) != Vec2::ZERO
            || abilities.speeds.contains(&f64::INFINITY)
            || abilities.is_weightless()
            || pull <= 0.0
            || max_fall <= creep
        {
            return None;
        }
        let (sleepers, waking) = outset.crates(cast).partition(|it| outset.sleeps_on(it, cast));
        let tallest = outset.crates(cast).map(|it| it.rect.h).max().unwrap_or_default();
        let (size, bottom, tracked_crates) =
            (outset.player.rect.size(), universe.y - tallest, Vec::new());
        let cornered = outset.crates(cast).filter(|it| cornered::is_cornered(it, outset, cast));
        let (cornered, mut abilities) = (cornered.map(|it| it.key).collect(), abilities.clone());
        abilities.meet_crates();
        Some(Self {
            world,
            cast,
            size,
            abilities,
            falling,
            bottom,
            sleepers,
            waking,
            cornered,
            tracked_crates,
        })
    }

    pub fn is_any_awake(&self) -> bool {
        !self.tracked_crates.is_empty()
    }

    /// Whether the player may fall more slowly than a crate that has fallen as far, and whether faster.
    fn is_lighter(&self) -> bool {
        let movement = &self.world.settings().movement;
        self.abilities.has_second_wind()
            || movement.wall_jump.is_some()
            || self.abilities.descent.falling < self.falling.descent.falling
    }

    fn is_heavier(&self) -> bool {
        let movement = &self.world.settings().movement;
        self.abilities.descent.falling > self.falling.descent.falling
            || movement.dash_aims && !movement.dash_speed.is_zero()
    }

    /// Whether what is in that piece may be carried upwards.
    fn lifts(&self, piece: &ZonePiece) -> bool {
        matches!(piece.role, ZoneRole::Mover | ZoneRole::Slope) && !self.is_level(piece.keys[0])
    }

    /// Whether a lift or a slope may take it up, or a crate that it is on.
    fn may_rise(&self, tracked: &TrackedCrate) -> bool {
        let is_lifted = |tracked: &TrackedCrate| tracked.places().any(|it| self.lifts(it));
        is_lifted(tracked)
            || tracked.gets_to(|it| matches!(it, ZoneRole::OnCrate { is_carried: true, .. }))
                && self.tracked_crates.iter().any(is_lifted)
    }

    /// A crate that has just left a ledge is still ground, and may have gone a tick's way on.
    fn stride(&self) -> Vec2 {
        Vec2::new(length(self.falling.top_speed * self.falling.descent.tick), 0)
    }

    /// Adds what one crate is to another body, which falls from no higher than `highest`.
    /// `rest` says what it is at rest, at that depth.
    fn offer(
        &self,
        tracked: &TrackedCrate,
        (key, size, highest): (Key, Vec2, Fixed),
        rest: impl Fn(u32, bool) -> Option<ZoneRole>,
        zones: &mut Vec<Zone>,
    ) {
        let is_player = self.world.at(key).kind == Kind::Player;
        let slip =
            if is_player { self.world.settings().movement.edge_correction } else { Fixed::ZERO };
        let pile =
            self.pile(key, |other, at| other.key != tracked.key && at.keys.contains(&tracked.key));
        let pile = if is_player { pile } else { pile + self.size };
        let summit = if is_player { self.summit(tracked.key) } else { length(f64::INFINITY) };
        let slices = SLICES[usize::from(!is_player)];
        let Descent { falling, tick, .. } = self.falling.descent;
        let slows_all = is_player && self.is_heavier();
        let fall = |from: Rect, zones: &mut Vec<Zone>| {
            let least = from.y + tracked.size.y - length(2.0 * falling * tick.powi(2));
            if least > highest {
                return;
            }
            let role = if slows_all { plain_brake() } else { ZoneRole::Brake(least) };
            let flight = self.falling.flight(ZoneRole::Ground);
            let cone = flight.cone(from, self.falling.top_speed, self.bottom, slices);
            let tops = cone.map(|it| piled_up_to(on_top(it, tracked.size, size), pile, summit));
            zones.extend(tops.map(|rect| Zone { rect, role, key: tracked.key }));
        };
        let may_rise = self.may_rise(tracked);
        for (mut corners, depth, is_carried) in tracked.rests() {
            let sides = beside(corners, tracked.size, size).grown(Vec2::new(slip + pile.x, slip));
            fall(corners, zones);
            if is_carried && !may_rise && !is_player {
                // It rests only at the top of what carries it, and lifts nothing that it pushes.
                let rect = sides.grown(self.stride());
                zones.push(Zone { rect, role: plain_brake(), key: tracked.key });
                corners = Rect { y: corners.top(), h: Fixed::ZERO, ..corners };
            }
            let rect = match is_carried && (may_rise || is_player) {
                true => sides,
                false => on_top(corners, tracked.size, size),
            };
            let is_still = is_player && self.is_still_under_foot(tracked, corners);
            let rect = if is_still { rect } else { rect.grown(self.stride()) };
            zones.extend(rest(depth, is_carried).map(|role| Zone { rect, role, key: tracked.key }));
        }
        // Else the player is never the faster of the two once it has held the crate up.
        let held = tracked.reached.iter().filter(|it| slows_all && TrackedCrate::is_held(it.role));
        held.for_each(|piece| fall(piece.rect, zones));
    }

    fn sleeper_zones(&self, size: Vec2) -> impl Iterator<Item = Zone> {
        let zone = move |it: &&Body| Zone {
            rect: touching(it.rect, size),
            role: ZoneRole::Sleeper,
            key: it.key,
        };
        self.sleepers.iter().map(zone)
    }

    /// What the crates are to the player.
    pub fn zones(&self, player: Key) -> Vec<Zone> {
        let mut zones: Vec<_> = self.sleeper_zones(self.size).collect();
        let rest =
            |_, is_carried| Some(if is_carried { ZoneRole::Mover } else { ZoneRole::Ground });
        self.tracked_crates.iter().for_each(|tracked| {
            self.offer(tracked, (player, self.size, length(f64::INFINITY)), rest, &mut zones)
        });
        without_spare_brakes(zones)
    }

    /// Around all that each disturbed crate may cover.
    pub fn extents(&self) -> impl Iterator<Item = Rect> {
        self.tracked_crates.iter().filter_map(|tracked| self.extent_of(tracked))
    }

    fn extent_of(&self, tracked: &TrackedCrate) -> Option<Rect> {
        let places = tracked.places().map(|it| it.rect).reduce(Rect::union)?;
        let flight = self.falling.flight(ZoneRole::Ground);
        let all = flight.cone(places, self.falling.top_speed, self.bottom, 1).next()?;
        Some(Rect::at(all.corner(), all.size() + tracked.size))
    }

    /// For each, around the places from which the player's head may meet it on the way up.
    pub fn overhangs(&self) -> Vec<Rect> {
        let overhang = |(tracked, extent): (&TrackedCrate, Rect)| {
            let flights = self.abilities.flights(ZoneRole::Mover);
            let depth = (self.bottom - extent.top()).to_f64();
            let seconds = flights.fold(0.0, |most, it| it.latest_at(depth).max(most));
            let sunk = match self.is_lighter() {
                true => f64::INFINITY,
                false => self.abilities.sinking(ZoneRole::Ladder),
            };
            let h = extent.h - tracked.size.y - self.size.y + length(sunk);
            let way = length(seconds * self.falling.top_speed) + self.size.x;
            Rect { h: h.max(Fixed::ZERO), ..extent }.grown(Vec2::new(way, 0))
        };
        self.tracked_crates.iter().zip(self.extents()).map(overhang).collect()
    }

    /// The plates that a crate may get onto.
    pub fn plates(&self) -> impl Iterator<Item = Key> {
        self.tracked_crates.iter().flat_map(|tracked| &tracked.reached).filter_map(|piece| {
            match piece.role {
                ZoneRole::Switch(key) => Some(key),
                _ => None,
            }
        })
    }

    fn wake(&mut self, touched: &[ZonePiece]) {
        let touched = touched.iter().filter(|it| it.role == ZoneRole::Sleeper);
        for key in touched.flat_map(|it| it.keys) {
            self.waking.extend(self.sleepers.extract_if(.., |it| it.key == key));
        }
    }

    async fn track(
        &self,
        body: &Body,
        allowance: &mut Allowance<'_>,
    ) -> Result<TrackedCrate, Halt> {
        let (world, key, size) = (self.world, body.key, body.rect.size());
        let (chart, mut scenery, _) =
            model::passive(world, self.cast, self.falling.clone(), body.rect, allowance).await?;
        let is_cornered = self.cornered.contains(&key);
        scenery.retain(|_| !is_cornered);
        scenery.push(Zone {
            rect: point(body.rect.corner()),
            role: ZoneRole::Start(body.velocity.y),
            key,
        });
        for &key in &world.switchboard().plates {
            let is_plate = world.at(key).logic_or_default().acts == Acts::Hold;
            let rect = inside(
                self.cast.range_of(world, key).0,
                size,
                -Vec2::new(1, 1).map(|it| it / 1000),
            );
            let is_there = is_plate && self.cast.presence(key) != Presence::Never;
            scenery.extend(is_there.then_some(Zone { rect, role: ZoneRole::Switch(key), key }));
        }
        let is_inert =
            body.is_standing() && body.velocity == Vec2::ZERO && world.at(key).drive.is_none();
        Ok(TrackedCrate {
            key,
            size,
            is_inert,
            is_cornered,
            chart,
            scenery,
            company: None,
            reached: Vec::new(),
        })
    }

    /// Charts the crates again, for a player that gets to those pieces, until none gets further.
    /// Says whether that worked: a crate that may be thrown, or stuck on a steep slope, is not followed.
    pub async fn follow(
        &mut self,
        player: &[ZonePiece],
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Halt> {
        let player = &joined(player.iter().copied());
        self.wake(player);
        loop {
            while let Some(body) = self.waking.pop() {
                let is_plain = body.velocity.y <= Fixed::ZERO
                    && self.world.at(body.key).gravity_scale == Fixed::ONE;
                if !is_plain
                    || self.tracked_crates.len() == MOST_CRATES
                    || self.is_lighter() && self.is_heavier()
                {
                    return Ok(false);
                }
                let tracked = self.track(body, allowance).await?;
                self.tracked_crates.push(tracked);
            }
            let mut is_settled = true;
            for index in 0..self.tracked_crates.len() {
                let company = self.company_of(&self.tracked_crates[index], player);
                allowance.spend(player.len() + company.len()).await?;
                let tracked = &mut self.tracked_crates[index];
                if tracked.company.as_ref() == Some(&company) {
                    continue;
                }
                let zones = [&tracked.scenery[..], &company].concat();
                let has_room = tracked.chart.flood(&zones, false, allowance).await?;
                let reached = joined(tracked.chart.reached_parts());
                let is_thrown = |piece: &ZonePiece| {
                    let objects = piece.keys.map(|key| self.world.at(key));
                    match piece.role {
                        ZoneRole::Spring(_) | ZoneRole::Mover => {
                            objects.iter().any(|it| !it.bounce.is_zero())
                        }
                        role => {
                            role == plain_brake() && objects.iter().any(|it| it.kind == Kind::Slope)
                        }
                    }
                };
                if !has_room || reached.iter().any(is_thrown) {
                    return Ok(false);
                }
                (tracked.company, tracked.reached, is_settled) =
                    (Some(company), reached.clone(), false);
                self.wake(&reached);
            }
            if is_settled {
                return Ok(true);
            }
        }
    }

    fn company_of(&self, tracked: &TrackedCrate, player: &[ZonePiece]) -> Vec<Zone> {
        if tracked.is_cornered {
            return Vec::new();
        }
        let mut zones: Vec<_> = self.sleeper_zones(tracked.size).collect();
        // Each crate of a stack but the lowest has got onto another.
        let is_on_crate = |role| matches!(role, ZoneRole::OnCrate { .. });
        let climbers =
            self.tracked_crates.iter().filter(|it| it.gets_to(is_on_crate)).count() as u32;
        let deepest = climbers.max(1).min(self.tracked_crates.len() as u32 - 1);
        let rest = |depth, is_carried| {
            (depth < deepest).then_some(ZoneRole::OnCrate { depth: depth + 1, is_carried })
        };
        let highest = tracked.chart.highest_fall();
        for other in self.tracked_crates.iter().filter(|it| it.key != tracked.key) {
            self.offer(other, (tracked.key, tracked.size, highest), rest, &mut zones);
        }
        self.offer_player(tracked, player, &mut zones);
        without_spare_brakes(zones)
    }
}
