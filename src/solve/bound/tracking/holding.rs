//! What the player does to a crate beyond pushing it: it may pass on the move of a lift, and it may
//! hold a falling crate up with its head, so that the crate gets further.
//!
//! To slow a crate, the player must have set off from lower down than the crate did. After that it
//! falls no faster than the crate, and so can get under it again only as it lands.

use super::places::{beside, on_top, piled};
use super::{CrateTracking, SLICES, TrackedCrate};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::Key;
use crate::solve::bound::chart::ZonePiece;
use crate::solve::bound::envelope::{Descent, length};
use crate::solve::bound::footing::plain_brake;
use crate::solve::bound::walkers::near;
use crate::solve::bound::zones::{Zone, ZoneRole};
use crate::solve::scale::{gap, nearest_part};

/// How far the player can be from where a crate began to fall: this way, and then at this speed.
#[derive(Clone, Copy)]
struct HeadStart {
    way: f64,
    speed: f64,
}

/// Somewhere that a crate may fall from.
struct Brink {
    corners: Rect,
    /// Whether the player has held it there.
    is_held: bool,
    /// Where the player may be as it falls from there.
    player: [Rect; 2],
}

/// Somewhere that the player may set off from to get under a crate.
struct Catch<'a> {
    piece: &'a ZonePiece,
    /// The lowest place of a crate on the head of a player there.
    head: Fixed,
    /// It slows only a crate that has fallen from this height or more.
    least: Fixed,
}

impl CrateTracking<'_> {
    /// Adds what the player, who gets to those pieces, is to a crate.
    pub(super) fn offer_player(
        &self,
        tracked: &TrackedCrate,
        player: &[ZonePiece],
        zones: &mut Vec<Zone>,
    ) {
        let (Some(extent), is_lighter) = (self.extent_of(tracked), self.is_lighter()) else {
            return;
        };
        let pile = self.pile(tracked.key, |other, at| {
            let is_on_a_crate =
                at.keys[0] != other.key && self.world.at(at.keys[0]).kind == Kind::Crate;
            !is_on_a_crate && beside(at.rect, other.size, tracked.size).touches(extent)
        });
        player.iter().for_each(|piece| zones.extend(self.passing_on(piece, tracked, pile)));
        let highest = tracked.chart.highest_fall();
        let catches = player.iter().filter_map(|piece| self.catch_from(piece));
        let catches: Vec<_> = catches.filter(|it| it.least <= highest).collect();
        let (brinks, lead) =
            (self.brinks(tracked), self.head_start(tracked, player).filter(|_| !is_lighter));
        let is_in_time = |brink: &Brink, catch: &Catch<'_>| {
            let seconds = self.fall_time((catch.head - brink.corners.top()).min(Fixed::ZERO));
            let way = brink.player.map(|it| gap(it, catch.piece.rect, Axis::X));
            lead.is_none_or(|it| way[0].min(way[1]).to_f64() <= it.way + it.speed * seconds)
        };
        let is_driven = self.world.at(tracked.key).drive.is_some();
        if is_lighter || self.is_heavier() || is_driven {
            // It may keep the crate up wherever it gets under it.
            for catch in
                catches.iter().filter(|it| brinks.iter().any(|brink| is_in_time(brink, it)))
            {
                let (role, key) = (ZoneRole::Brake(catch.least), tracked.key);
                zones.extend(self.overhead(catch, tracked, pile).map(|rect| Zone {
                    rect,
                    role,
                    key,
                }));
            }
            return;
        }
        let mut add =
            |rect, least| zones.push(Zone { rect, role: ZoneRole::Brake(least), key: tracked.key });
        for brink in brinks.iter().filter(|it| !it.is_held) {
            let catches: Vec<_> = catches.iter().filter(|it| is_in_time(brink, it)).collect();
            let flight = self.falling.flight(ZoneRole::Ground);
            for fall in flight.cone(brink.corners, self.falling.top_speed, self.bottom, SLICES[0]) {
                let meets =
                    |it: &&&Catch<'_>| self.overhead(it, tracked, pile).any(|it| it.touches(fall));
                let least = catches.iter().filter(meets).map(|it| it.least).min();
                least.into_iter().for_each(|least| add(fall, least));
            }
        }
        for catch in &catches {
            let heads = piled(on_top(catch.piece.rect, self.size, tracked.size), pile);
            let h = heads.top() - catch.head + self.gained_by_sinking(catch, player);
            let heads = Rect { y: catch.head, h, ..heads };
            // What is not held is caught within its own fall, which is there already.
            let above = brinks.iter().filter(|it| it.is_held && it.corners.top() > catch.head);
            let falls = above.map(|brink| {
                let way = self.falling.top_speed * self.fall_time(catch.head - brink.corners.top());
                Rect { y: heads.y, h: heads.h, ..brink.corners }.grown(Vec2::new(length(way), 0))
            });
            let caught = falls.filter(|it| it.touches(heads)).reduce(Rect::union);
            // Where there is height to lose, one catch may follow another all along.
            let caught = caught.map(|it| if h.is_zero() { nearest_part(heads, it) } else { heads });
            caught.into_iter().for_each(|rect| add(rect, catch.least));
        }
    }

    /// The size, in a pile, of the crates other than `but` that may be held up in the air, where
    /// `is_there` says so.
    pub(super) fn pile(
        &self,
        but: Key,
        is_there: impl Fn(&TrackedCrate, &ZonePiece) -> bool,
    ) -> Vec2 {
        let others = self.tracked_crates.iter().filter(|it| it.key != but);
        let held = others
            .filter(|it| it.places().any(|at| TrackedCrate::is_held(at.role) && is_there(it, at)));
        held.fold(Vec2::ZERO, |pile, it| pile + it.size)
    }

    /// No crate other than `but` gets its top higher than this, in a pile or not.
    pub(super) fn summit(&self, but: Key) -> Fixed {
        let others = self.tracked_crates.iter().filter(|it| it.key != but);
        let tops = others.filter_map(|it| self.extent_of(it)).map(|it| it.top());
        tops.max().unwrap_or(length(f64::NEG_INFINITY))
    }

    /// How much further under a crate that falls from rest the player may get, on its way to that
    /// footing, by going down a slope, a ladder or with a lift.
    fn gained_by_sinking(&self, catch: &Catch<'_>, player: &[ZonePiece]) -> Fixed {
        let (settings, Descent { falling, tick, .. }) =
            (self.world.settings(), self.falling.descent);
        let speeds = player.iter().filter_map(|piece| {
            let step = self.cast.range_of(self.world, piece.keys[0]).1;
            let speed = match piece.role {
                ZoneRole::Mover if self.is_level(piece.keys[0]) => return None,
                ZoneRole::Mover if step == Vec2::ZERO => settings.physics.max_fall.to_f64(),
                ZoneRole::Mover | ZoneRole::Ladder => {
                    step.y.to_f64() / tick + settings.movement.climb_speed.to_f64()
                }
                ZoneRole::Slope => self.falling.top_speed * settings.physics.max_slope.to_f64(),
                _ => return None,
            };
            let seconds = self.fall_time((catch.piece.rect.y - piece.rect.top()).min(Fixed::ZERO));
            let way = gap(piece.rect, catch.piece.rect, Axis::X).to_f64();
            (way <= self.falling.top_speed * (seconds + speed / falling)).then_some(speed)
        });
        speeds.reduce(f64::max).map_or(Fixed::ZERO, |it| length(it * (it / (2.0 * falling) + tick)))
    }

    /// The longest that a crate takes to fall to that height above where it was.
    fn fall_time(&self, height: Fixed) -> f64 {
        self.falling.flight(ZoneRole::Ground).latest_at(height.to_f64())
    }

    /// What moves the player there passes that on to a crate beside it, or on its head.
    fn passing_on(&self, piece: &ZonePiece, tracked: &TrackedCrate, pile: Vec2) -> Option<Zone> {
        let (key, kind) = (piece.keys[0], self.world.at(piece.keys[0]).kind);
        let is_shifted = match piece.role {
            ZoneRole::Mover | ZoneRole::Slope => key != tracked.key,
            ZoneRole::Brake(_) => kind == Kind::Slope,
            _ => false,
        };
        is_shifted.then(|| {
            let lifts = match kind {
                Kind::Crate => {
                    self.tracked_crates.iter().any(|it| it.key == key && self.may_rise(it))
                }
                _ => self.lifts(piece),
            };
            let role = if lifts { ZoneRole::Crates } else { plain_brake() };
            Zone { rect: piled(beside(piece.rect, self.size, tracked.size), pile), role, key }
        })
    }

    fn catch_from<'p>(&self, piece: &'p ZonePiece) -> Option<Catch<'p>> {
        let (object, is_lighter) = (self.world.at(piece.keys[0]), self.is_lighter());
        // Slowed by a crate, the player falls as that one does.
        let rides_a_fall = matches!(piece.role, ZoneRole::Brake(_)) && object.kind == Kind::Crate;
        if piece.role.is_sought() || rides_a_fall && !is_lighter {
            return None;
        }
        let range = self.cast.range_of(self.world, piece.keys[0]).0;
        let is_beside =
            piece.role == ZoneRole::Mover && object.kind == Kind::Solid && range != object.rect;
        let feet = if is_beside { piece.rect.y.max(range.y + object.rect.h) } else { piece.rect.y };
        let Descent { falling, tick, .. } = self.falling.descent;
        let sunk = match is_lighter {
            true => f64::INFINITY,
            false => self.abilities.sinking(piece.role) + 2.0 * falling * tick.powi(2),
        };
        let head = feet.min(piece.rect.top()) + self.size.y;
        Some(Catch { piece, head, least: head - length(sunk) })
    }

    /// Around every place of a crate on the head of a player that has set off from there.
    fn overhead(
        &self,
        catch: &Catch<'_>,
        tracked: &TrackedCrate,
        pile: Vec2,
    ) -> impl Iterator<Item = Rect> {
        let (from, size) = (catch.piece.rect, tracked.size);
        self.abilities.flights(catch.piece.role).flat_map(move |mut flight| {
            // The crate goes on from there at its own weight.
            flight.descent.falling = flight.descent.falling.min(self.falling.descent.falling);
            let cone = flight.cone(from, self.falling.top_speed, self.bottom, SLICES[1]);
            cone.map(move |it| piled(on_top(it, self.size, size), pile))
        })
    }

    fn brinks(&self, tracked: &TrackedCrate) -> Vec<Brink> {
        let is_ground = |it: &&ZonePiece| it.role == ZoneRole::Ground;
        let ground: Vec<_> = tracked.places().filter(is_ground).map(|it| it.rect).collect();
        // It leaves the ground only at an end, and the player is then behind it.
        let ends = ground.iter().map(|&corners| {
            let behind = [corners.x + tracked.size.x, corners.right() - self.size.x];
            let player = behind.map(|x| Rect { x, w: Fixed::ZERO, ..corners });
            Brink { corners, is_held: false, player }
        });
        let others = tracked.places().filter(|it| {
            !ground.iter().any(|on| on.contains(it.rect)) || TrackedCrate::is_held(it.role)
        });
        let others = others.map(|it| Brink {
            corners: it.rect,
            is_held: TrackedCrate::is_held(it.role) && it.keys == [tracked.key; 2],
            player: [beside(it.rect, tracked.size, self.size); 2],
        });
        ends.chain(others).collect()
    }

    /// Whether nothing but another body ever makes it fall.
    fn needs_a_push(&self, tracked: &TrackedCrate) -> bool {
        let mut is_steady = tracked.is_inert && tracked.rests().all(|(.., is_carried)| !is_carried);
        for (corners, ..) in tracked.rests() {
            near(
                self.world,
                Rect::at(corners.corner(), corners.size() + tracked.size),
                |key, _| {
                    is_steady &=
                        !(self.cast.is_transient(key) && self.world.at(key).kind.is_footing());
                },
            );
        }
        is_steady
    }

    /// Whether it cannot move in a tick that ends with the player on it there. A player that pushes
    /// it is beside it, so that takes another crate, a lift, or the speed of a fall from higher up.
    pub(super) fn is_still_under_foot(&self, tracked: &TrackedCrate, corners: Rect) -> bool {
        let is_plain = |piece: &ZonePiece| match piece.role {
            ZoneRole::Start(_) => piece.rect.y == corners.y,
            ZoneRole::Ground => piece.rect.y <= corners.y,
            ZoneRole::Brake(_) => piece.keys == [tracked.key; 2],
            _ => false,
        };
        self.tracked_crates.len() == 1
            && self.world.settings().movement.step_height.is_zero()
            && tracked.places().all(is_plain)
            && self.needs_a_push(tracked)
    }

    /// The others that may run into it while it rests, each with the longest time that it falls first.
    fn pushers<'h>(
        &'h self,
        tracked: &'h TrackedCrate,
    ) -> impl Iterator<Item = (&'h TrackedCrate, f64)> {
        let flight = self.falling.flight(ZoneRole::Ground);
        self.tracked_crates.iter().filter(|it| it.key != tracked.key).filter_map(move |other| {
            let pairs =
                other.places().flat_map(|from| tracked.rests().map(|(to, ..)| (from.rect, to)));
            let times = pairs.filter_map(|(from, to)| {
                let to = beside(to, tracked.size, other.size);
                let seconds = flight.latest_at((to.y - from.top()).to_f64());
                (gap(from, to, Axis::X).to_f64() <= seconds * self.falling.top_speed)
                    .then_some(seconds)
            });
            Some((other, times.reduce(f64::max)?))
        })
    }

    /// A player that has just pushed a crate off a ledge can get under it only from footing that is
    /// near enough to get to in time. `None` if the crate may fall with the player anywhere.
    fn head_start(&self, tracked: &TrackedCrate, player: &[ZonePiece]) -> Option<HeadStart> {
        let (mut speed, tick) = (self.falling.top_speed, self.falling.descent.tick);
        let mut way = 2.0 * self.abilities.sidestep + speed * tick;
        for (other, seconds) in self.pushers(tracked) {
            if !self.needs_a_push(other) || self.pushers(other).any(|(it, _)| it.key != tracked.key)
            {
                return None;
            }
            way += other.size.x.to_f64() + speed * seconds;
        }
        let extent = self.extent_of(tracked)?.grown(self.size + Vec2::new(length(way), 0));
        let mut fastest = 0.0_f64;
        for piece in player.iter().filter(|it| it.rect.touches(extent)) {
            let (object, step) =
                (self.world.at(piece.keys[0]), self.cast.range_of(self.world, piece.keys[0]).1);
            match piece.role {
                ZoneRole::Mover if object.kind.is_fixture() && step != Vec2::ZERO => {
                    fastest = fastest.max(step.x.to_f64() / tick);
                }
                ZoneRole::Mover => return None,
                ZoneRole::Brake(_) if object.kind == Kind::Slope => return None,
                _ => {}
            }
        }
        // Each other crate that slows it may make it start its fall afresh.
        let slows = |other: &&TrackedCrate| {
            tracked
                .places()
                .any(|it| TrackedCrate::is_held(it.role) && it.keys.contains(&other.key))
        };
        speed = (speed + fastest)
            * (1.0 + self.tracked_crates.iter().filter(slows).count() as f64).sqrt();
        self.needs_a_push(tracked).then_some(HeadStart { way, speed })
    }

    /// Whether it is footing that moves, and only sideways.
    pub(super) fn is_level(&self, key: Key) -> bool {
        let (object, range) = (self.world.at(key), self.cast.range_of(self.world, key).0);
        object.kind.holds_enemies() && range.h == object.rect.h && range != object.rect
    }
}
