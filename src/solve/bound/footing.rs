//! All that a body may go on from, among the scenery, in a chart that stands in a proof.

use super::cast::{Cast, Presence};
use super::envelope::length;
use super::flight::Abilities;
use super::slopes;
use super::space::HAIR;
use super::zones::{self, Zone, ZoneRole, inside};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Object};
use crate::sim::rules::gives_way;
use crate::sim::{Key, World};
use crate::solve::scale::touching;

/// A level as one body meets it.
#[derive(Clone, Copy)]
pub struct BodyScene<'a> {
    pub world: &'a World,
    pub cast: &'a Cast,
    pub abilities: &'a Abilities,
    pub size: Vec2,
    pub universe: Rect,
    pub is_player: bool,
}

/// A brake that acts on every fall.
pub fn plain_brake() -> ZoneRole {
    ZoneRole::Brake(length(f64::NEG_INFINITY))
}

impl BodyScene<'_> {
    pub fn zones(&self) -> Vec<Zone> {
        let mut zones = Vec::new();
        for (key, object) in self.world.entries() {
            let is_met = self.is_player || object.kind.holds_enemies();
            if is_met && self.cast.presence(key) != Presence::Never {
                self.add(key, object, &mut zones);
            }
        }
        zones
    }

    fn add(&self, key: Key, object: &Object, zones: &mut Vec<Zone>) {
        let (world, size, movement) = (self.world, self.size, &self.world.settings().movement);
        let steps = self.is_player && !movement.step_height.is_zero();
        // A step that is left in the same tick may go unnoticed.
        let is_shunned = self.cast.avoids(key) && !(steps && object.kind.is_impassable());
        let belt = object.terrain_or_default().belt.abs().to_f64() * self.abilities.descent.tick;
        let carried = Vec2::new(if belt > 0.0 { length(belt) + HAIR } else { Fixed::ZERO }, 0);
        let slip = if self.is_player { movement.edge_correction } else { Fixed::ZERO };
        for Zone { rect, role, .. } in zones::zones(world, self.cast, key, size, self.universe) {
            let rect = match role {
                ZoneRole::Goal => rect,
                _ if is_shunned => continue,
                ZoneRole::Ladder | ZoneRole::Mover => rect.grown(carried + Vec2::new(slip, slip)),
                _ => rect.grown(carried),
            };
            let throws = !object.bounce.is_zero();
            zones.push(Zone {
                rect: if throws { self.on_foot_from(rect) } else { rect },
                role,
                key,
            });
        }
        let (range, step) = self.cast.range_of(world, key);
        let mut add = |rect, role| zones.push(Zone { rect, role, key });
        if let Some(wedge) = object.silhouette().wedge() {
            let is_steep = wedge.is_steeper_than(world.settings().physics.max_slope);
            let role = if is_steep && !steps { plain_brake() } else { ZoneRole::Slope };
            for (_, surface) in slopes::steps(world, object, range) {
                let x = if wedge.uphill > 0 { surface.x - size.x } else { surface.x };
                let places = Rect { x, ..surface }.grown(carried + Vec2::new(slip + HAIR * 4, 0));
                (is_steep || !is_shunned).then(|| add(places, role));
            }
            (!is_shunned)
                .then(|| add(slopes::apex(object, range, size).grown(carried), ZoneRole::Ground));
        }
        // A solid that moves is already footing all over.
        if self.is_player && matches!(object.kind, Kind::Solid | Kind::Slope) && step == Vec2::ZERO
        {
            let (around, uphill) = (touching(range, size), object.silhouette().uphill);
            let sides = [(around.x, 1), (around.right(), -1)].into_iter();
            for (x, _) in sides.filter(|(_, toe)| uphill != *toe) {
                let side = Rect { x, w: Fixed::ZERO, ..around }.grown(Vec2::new(0, -HAIR));
                if movement.wall_jump.is_some() && !self.cast.avoids(key) {
                    add(side, ZoneRole::AnyWall);
                }
                if movement.wall_slide.is_some() {
                    add(side, plain_brake());
                }
            }
        }
        // A zone that turns up around the player may blow it out before it counts as touched.
        let is_kept_out = is_shunned && self.cast.presence(key) == Presence::Always;
        if self.is_player && object.kind == Kind::Zone && !is_kept_out && may_help(object) {
            // A zone acts for the whole of a tick that starts in it.
            let (wind, tick) = (object.terrain_or_default().wind, self.abilities.descent.tick);
            let [across, up] = [wind.x.abs(), wind.y.abs()].map(Fixed::to_f64);
            let reach = |speed: f64| length(speed * tick) + HAIR;
            let [left, right] = self.abilities.fastest_sideways().map(|it| reach(across + it));
            let up = reach(up + self.abilities.fastest_rise());
            let centred = range.moved(-size.map(|side| side / 2));
            let ends = [Vec2::new(-left, -up), Vec2::new(right, up)].map(|by| centred.moved(by));
            add(ends[0].union(ends[1]), ZoneRole::Mover);
        }
    }

    /// Around those places, and the steps and slopes that a body may go up in the tick that it
    /// lands there. What throws it does so only at the end of that tick.
    pub fn on_foot_from(&self, mut places: Rect) -> Rect {
        let (world, abilities) = (self.world, self.abilities);
        let step = if self.is_player { world.settings().movement.step_height } else { Fixed::ZERO };
        let [left, right] = abilities.fastest_sideways();
        let way = Vec2::new(length(left.max(right) * abilities.descent.tick), 0);
        loop {
            let (near, mut top) = (places.grown(way), places.top());
            let area = Rect::at(near.corner(), near.size() + self.size + Vec2::new(0, step));
            let mut climb = |key: Key| {
                let (kind, range) = (world.at(key).kind, self.cast.range_of(world, key).0);
                let is_step =
                    kind == Kind::Solid && range.y + world.at(key).rect.h <= near.top() + step;
                let is_ramp = kind == Kind::Slope && range.y <= near.top() + step;
                if (is_ramp || is_step && !step.is_zero()) && range.touches(area) {
                    top = top.max(range.top());
                }
            };
            world.index().near(area, |key, _| climb(key));
            world.ever_near(area, climb);
            if top == places.top() {
                return places;
            }
            places.h = top - places.y;
        }
    }

    /// Where the player may throw a switch that stays on its way, or make something give way.
    pub fn triggers(&self) -> impl Iterator<Item = Zone> {
        let dashes = !self.world.settings().movement.dash_speed.is_zero();
        let usable =
            |key: &Key| self.cast.presence(*key) != Presence::Never && !self.cast.avoids(*key);
        let wired = self.world.entries().filter(move |(key, it)| it.logic.is_some() && usable(key));
        wired.flat_map(move |(key, object)| {
            let (logic, (range, step)) =
                (object.logic_or_default(), self.cast.range_of(self.world, key));
            let (around, is_still) = (touching(range, self.size), step == Vec2::ZERO);
            let [bottom, top] =
                [around.y, around.top()].map(|y| Rect { y, h: Fixed::ZERO, ..around });
            let is_switch = object.kind == Kind::Marker && !logic.signal.is_empty();
            let is_flat = is_still && object.kind != Kind::Slope;
            let places = match () {
                () if is_switch && is_still => [Some(inside(range, self.size, Vec2::ZERO)), None],
                () if is_switch => [Some(around), None],
                () if !gives_way(object) || object.kind == Kind::Spawner => [None; 2],
                () if !is_flat || logic.breaks && dashes => [Some(around), None],
                () => [logic.crumbles.map(|_| top), logic.breaks.then_some(bottom)],
            };
            places.into_iter().flatten().map(move |rect| Zone {
                rect,
                role: ZoneRole::Switch(key),
                key,
            })
        })
    }
}

/// Whether the zone may get the player any higher or further than the open air does.
fn may_help(zone: &Object) -> bool {
    let terrain = zone.terrain_or_default();
    terrain.swim
        || terrain.wind != Vec2::ZERO
        || terrain.max_fall.is_some()
        || terrain.run_scale > Fixed::ONE
        || zone.gravity_scale != Fixed::ONE
}
