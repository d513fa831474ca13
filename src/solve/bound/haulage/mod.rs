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
struct Haul {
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

impl Haul {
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

pub struct Haulage<'a> {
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
    hauls: Vec<Haul>,
}

impl<'a> Haulage<'a> {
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
        let (size, bottom, hauls) = (outset.player.rect.size(), universe.y - tallest, Vec::new());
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
            hauls,
        })
    }

    pub fn is_any_awake(&self) -> bool {
        !self.hauls.is_empty()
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
    fn may_rise(&self, haul: &Haul) -> bool {
        let is_lifted = |haul: &Haul| haul.places().any(|it| self.lifts(it));
        is_lifted(haul)
            || haul.gets_to(|it| matches!(it, ZoneRole::OnCrate { is_carried: true, .. }))
                && self.hauls.iter().any(is_lifted)
    }

    /// A crate that has just left a ledge is still ground, and may have gone a tick's way on.
    fn stride(&self) -> Vec2 {
        Vec2::new(length(self.falling.top_speed * self.falling.descent.tick), 0)
    }

    /// Adds what one crate is to another body, which falls from no higher than `highest`.
    /// `rest` says what it is at rest, at that depth.
    fn offer(
        &self,
        haul: &Haul,
        (key, size, highest): (Key, Vec2, Fixed),
        rest: impl Fn(u32, bool) -> Option<ZoneRole>,
        zones: &mut Vec<Zone>,
    ) {
        let is_player = self.world.at(key).kind == Kind::Player;
        let slip =
            if is_player { self.world.settings().movement.edge_correction } else { Fixed::ZERO };
        let pile = self.pile(key, |other, at| other.key != haul.key && at.keys.contains(&haul.key));
        let pile = if is_player { pile } else { pile + self.size };
        let summit = if is_player { self.summit(haul.key) } else { length(f64::INFINITY) };
        let slices = SLICES[usize::from(!is_player)];
        let Descent { falling, tick, .. } = self.falling.descent;
        let slows_all = is_player && self.is_heavier();
        let fall = |from: Rect, zones: &mut Vec<Zone>| {
            let least = from.y + haul.size.y - length(2.0 * falling * tick.powi(2));
            if least > highest {
                return;
            }
            let role = if slows_all { plain_brake() } else { ZoneRole::Brake(least) };
            let flight = self.falling.flight(ZoneRole::Ground);
            let cone = flight.cone(from, self.falling.top_speed, self.bottom, slices);
            let tops = cone.map(|it| piled_up_to(on_top(it, haul.size, size), pile, summit));
            zones.extend(tops.map(|rect| Zone { rect, role, key: haul.key }));
        };
        let may_rise = self.may_rise(haul);
        for (mut corners, depth, is_carried) in haul.rests() {
            let sides = beside(corners, haul.size, size).grown(Vec2::new(slip + pile.x, slip));
            fall(corners, zones);
            if is_carried && !may_rise && !is_player {
                // It rests only at the top of what carries it, and lifts nothing that it pushes.
                let rect = sides.grown(self.stride());
                zones.push(Zone { rect, role: plain_brake(), key: haul.key });
                corners = Rect { y: corners.top(), h: Fixed::ZERO, ..corners };
            }
            let rect = match is_carried && (may_rise || is_player) {
                true => sides,
                false => on_top(corners, haul.size, size),
            };
            let is_still = is_player && self.is_still_under_foot(haul, corners);
            let rect = if is_still { rect } else { rect.grown(self.stride()) };
            zones.extend(rest(depth, is_carried).map(|role| Zone { rect, role, key: haul.key }));
        }
        // Else the player is never the faster of the two once it has held the crate up.
        let held = haul.reached.iter().filter(|it| slows_all && Haul::is_held(it.role));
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
        self.hauls.iter().for_each(|haul| {
            self.offer(haul, (player, self.size, length(f64::INFINITY)), rest, &mut zones)
        });
        without_spare_brakes(zones)
    }

    /// Around all that each disturbed crate may cover.
    pub fn extents(&self) -> impl Iterator<Item = Rect> {
        self.hauls.iter().filter_map(|haul| self.extent_of(haul))
    }

    fn extent_of(&self, haul: &Haul) -> Option<Rect> {
        let places = haul.places().map(|it| it.rect).reduce(Rect::union)?;
        let flight = self.falling.flight(ZoneRole::Ground);
        let all = flight.cone(places, self.falling.top_speed, self.bottom, 1).next()?;
        Some(Rect::at(all.corner(), all.size() + haul.size))
    }

    /// For each, around the places from which the player's head may meet it on the way up.
    pub fn overhangs(&self) -> Vec<Rect> {
        let overhang = |(haul, extent): (&Haul, Rect)| {
            let flights = self.abilities.flights(ZoneRole::Mover);
            let depth = (self.bottom - extent.top()).to_f64();
            let seconds = flights.fold(0.0, |most, it| it.latest_at(depth).max(most));
            let sunk = match self.is_lighter() {
                true => f64::INFINITY,
                false => self.abilities.sinking(ZoneRole::Ladder),
            };
            let h = extent.h - haul.size.y - self.size.y + length(sunk);
            let way = length(seconds * self.falling.top_speed) + self.size.x;
            Rect { h: h.max(Fixed::ZERO), ..extent }.grown(Vec2::new(way, 0))
        };
        self.hauls.iter().zip(self.extents()).map(overhang).collect()
    }

    /// The plates that a crate may get onto.
    pub fn plates(&self) -> impl Iterator<Item = Key> {
        self.hauls.iter().flat_map(|haul| &haul.reached).filter_map(|piece| match piece.role {
            ZoneRole::Switch(key) => Some(key),
            _ => None,
        })
    }

    fn wake(&mut self, touched: &[ZonePiece]) {
        let touched = touched.iter().filter(|it| it.role == ZoneRole::Sleeper);
        for key in touched.flat_map(|it| it.keys) {
            self.waking.extend(self.sleepers.extract_if(.., |it| it.key == key));
        }
    }

    async fn haul(&self, body: &Body, allowance: &mut Allowance<'_>) -> Result<Haul, Halt> {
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
        Ok(Haul {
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
                    || self.hauls.len() == MOST_CRATES
                    || self.is_lighter() && self.is_heavier()
                {
                    return Ok(false);
                }
                let haul = self.haul(body, allowance).await?;
                self.hauls.push(haul);
            }
            let mut is_settled = true;
            for index in 0..self.hauls.len() {
                let company = self.company_of(&self.hauls[index], player);
                allowance.spend(player.len() + company.len()).await?;
                let haul = &mut self.hauls[index];
                if haul.company.as_ref() == Some(&company) {
                    continue;
                }
                let zones = [&haul.scenery[..], &company].concat();
                let has_room = haul.chart.flood(&zones, false, allowance).await?;
                let reached = joined(haul.chart.reached_parts());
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
                (haul.company, haul.reached, is_settled) = (Some(company), reached.clone(), false);
                self.wake(&reached);
            }
            if is_settled {
                return Ok(true);
            }
        }
    }

    fn company_of(&self, haul: &Haul, player: &[ZonePiece]) -> Vec<Zone> {
        if haul.is_cornered {
            return Vec::new();
        }
        let mut zones: Vec<_> = self.sleeper_zones(haul.size).collect();
        // Each crate of a stack but the lowest has got onto another.
        let is_on_crate = |role| matches!(role, ZoneRole::OnCrate { .. });
        let climbers = self.hauls.iter().filter(|it| it.gets_to(is_on_crate)).count() as u32;
        let deepest = climbers.max(1).min(self.hauls.len() as u32 - 1);
        let rest = |depth, is_carried| {
            (depth < deepest).then_some(ZoneRole::OnCrate { depth: depth + 1, is_carried })
        };
        let highest = haul.chart.highest_fall();
        for other in self.hauls.iter().filter(|it| it.key != haul.key) {
            self.offer(other, (haul.key, haul.size, highest), rest, &mut zones);
        }
        self.offer_player(haul, player, &mut zones);
        without_spare_brakes(zones)
    }
}
