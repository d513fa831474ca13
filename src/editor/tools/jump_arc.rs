//! The jump arc: what the player can do from a place, as the simulation runs it in open air.

use emath::vec2;

use super::measure::Measure;
use super::{CanvasView, Modifiers};
use crate::geometry::{Fixed, Rect, Vec2, Wedge};
use crate::input::Buttons;
use crate::level::{Kind, Object, Settings, Sides};
use crate::scene::{Area, Picture, Role, brief};
use crate::sim::World;

/// A jump that has not come down after this many seconds never will, as far as a designer cares.
const LONGEST_JUMP: u64 = 6;
/// How near the pointer a ledge's corner, a slope or a wall takes the arc, in screen points.
const PULL: f32 = 22.0;
/// The height of a line of the legend, in screen points.
const LEGEND_LINE: f32 = 22.0;
/// The mean width of a letter in it, in points.
const LEGEND_LETTER: f32 = 6.0;

/// Where a jump starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Takeoff {
    heel: Vec2,
    leftwards: bool,
    is_off_wall: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Technique {
    Tap,
    Full,
    /// A full jump, with a dash at its apex.
    Dash,
    WallJump,
    /// A wall jump that steers back to the wall.
    WallClimb,
}

impl Technique {
    const fn style(self) -> (&'static str, Role) {
        match self {
            Self::Tap => ("Tap", Role::Normal),
            Self::Full => ("Full jump", Role::Accent),
            Self::Dash => ("With a dash", Role::Velocity),
            Self::WallJump => ("Wall jump", Role::Accent),
            Self::WallClimb => ("Steering back", Role::Normal),
        }
    }
}

/// A jump to the right, from the origin.
#[derive(Debug)]
struct MeasuredLeap {
    /// The heel at each tick, from the origin to well below it.
    way: Vec<Vec2>,
    height: f64,
    /// The distance and the seconds until it is back at the height that it left.
    landing: Option<(f64, f64)>,
}

impl MeasuredLeap {
    fn of(
        level: &Settings,
        zones: &[Object],
        size: Vec2,
        technique: Technique,
        is_off_wall: bool,
    ) -> Self {
        let (far, sliver) = (crate::limits::COORDINATE, Fixed::from_millionths(1));
        let mut settings = Settings::new(Rect { x: -far, y: -far, w: far, h: far });
        (settings.physics, settings.movement) = (level.physics, level.movement);
        settings.physics.sides = Sides::Open;
        let mut player = Object::new(Kind::Player, "player", Rect::at(Vec2::ZERO, size));
        let footing = if is_off_wall {
            Rect { x: -sliver, y: -far / 2, w: sliver, h: far }
        } else {
            player.velocity.x = level.movement.run_speed;
            Rect { x: Fixed::ZERO, y: -sliver, w: sliver, h: sliver }
        };
        let footing = Object::new(Kind::Solid, "footing", footing);
        let mut run = World::from_valid(settings, [&[player, footing], zones].concat()).start();

        let (rate, mut way, mut apex) = (level.physics.tick_rate, vec![Vec2::ZERO], Fixed::ZERO);
        let steering =
            if technique == Technique::WallClimb { Buttons::LEFT } else { Buttons::RIGHT };
        let mut has_peaked = false;
        for tick in 0..LONGEST_JUMP * u64::from(rate) {
            let jump = Buttons::JUMP.when(technique != Technique::Tap || tick == 0);
            run.step(
                steering | jump | Buttons::DASH.when(technique == Technique::Dash && has_peaked),
            );
            let heel = run.player_rect().unwrap_or_default().corner();
            way.push(heel);
            has_peaked |= heel.y <= apex;
            apex = apex.max(heel.y);
            let is_back = technique == Technique::WallClimb && heel.x.is_zero();
            if is_back || heel.y < -apex.max(size.y * 2) {
                break;
            }
        }
        let crossing = way
            .windows(2)
            .enumerate()
            .find(|(_, it)| it[0].y > Fixed::ZERO && it[1].y <= Fixed::ZERO);
        let landing = crossing.map(|(tick, pair)| {
            let part = pair[0].y.to_f64() / (pair[0].y - pair[1].y).to_f64();
            (
                pair[0].x.to_f64() + (pair[1].x - pair[0].x).to_f64() * part,
                (tick as f64 + part) / f64::from(rate),
            )
        });
        Self { way, height: apex.to_f64(), landing }
    }
}

impl CanvasView<'_> {
    /// From the nearest corner of a ledge, outwards, or a slope or a wall, or else from the
    /// pointer. Shift turns it round.
    pub(super) fn jump_at(&self, at: Vec2, modifiers: Modifiers) -> Measure {
        let (pull, width) = (self.viewport.units(PULL), self.usual_size(Kind::Player).x);
        let running = |heel, leftwards| Takeoff {
            heel,
            leftwards: leftwards != modifiers.shift,
            is_off_wall: false,
        };
        // Each with the point that pulls.
        let (mut corners, mut faces) = (Vec::new(), Vec::new());
        let around = Rect::at(at, Vec2::ZERO).grown(Vec2::new(pull, pull));
        self.world().index().near(around, |key, rect| {
            let object = self.world().at(key);
            if !object.kind.is_footing() || object.kind == Kind::Player {
                return;
            }
            let shape = object.silhouette();
            for (x, outwards) in [(rect.x, -1), (rect.right(), 1)] {
                if shape.uphill == -outwards {
                    continue;
                }
                let (corner, leftwards) = (Vec2 { x, y: rect.top() }, outwards < 0);
                corners.push((corner, running(corner, leftwards)));
                let is_wall = matches!(object.kind, Kind::Solid | Kind::Slope)
                    && (rect.y..rect.top()).contains(&at.y);
                if is_wall && self.settings().movement.wall_jump.is_some() {
                    let heel = Vec2 { x, ..at };
                    faces.push((heel, Takeoff { heel, leftwards, is_off_wall: true }));
                }
            }
            if let Some(wedge) = shape.wedge().filter(|_| (rect.x..=rect.right()).contains(&at.x)) {
                let y = wedge.height_at(wedge.run_of(Rect::at(at, Vec2::ZERO)));
                // Going uphill it stands on its toe.
                let facing = if modifiers.shift { -1 } else { 1 };
                let back = width * facing * i64::from(facing == wedge.uphill);
                faces.push((Vec2 { y, ..at }, running(Vec2 { x: at.x - back, y }, false)));
            }
        });
        let nearest = |places: Vec<(Vec2, Takeoff)>| {
            let near = places.into_iter().filter(|(place, _)| (*place - at).length() <= pull);
            near.min_by_key(|(place, _)| (*place - at).length_squared()).map(|(_, it)| it)
        };
        let pulled = nearest(corners).or_else(|| nearest(faces)).filter(|_| !modifiers.ctrl);
        Measure::Jump(pulled.unwrap_or(running(at, false)))
    }

    pub(super) fn draw_jumps(&self, picture: &mut Picture, takeoff: Takeoff) {
        let (view, size, mut settings) =
            (self.viewport, self.usual_size(Kind::Player), self.settings().clone());
        let facing = if takeoff.leftwards { -1 } else { 1 };
        // A jump to the left is the mirror image of one to the right under the opposite tilt.
        settings.physics.tilt.x = settings.physics.tilt.x * facing;
        let place = |heel: Vec2| takeoff.heel + Vec2 { x: heel.x * facing, ..heel };
        let body = |heel: Vec2| Rect::spanning(place(heel), place(heel + size));
        let plain = match takeoff.is_off_wall {
            true => [Technique::WallClimb, Technique::WallJump],
            false => [Technique::Tap, Technique::Full],
        };
        let dash = (!settings.movement.dash_speed.is_zero()).then_some(Technique::Dash);
        let zones = self.zones_seen_from(takeoff.heel, facing);
        let (mut labels, mut extent) = (Vec::new(), body(Vec2::ZERO));
        let differs =
            |it: &Technique| *it != Technique::Tap || settings.movement.jump_cut != Fixed::ONE;
        for technique in dash.into_iter().chain(plain).filter(differs) {
            let (name, role) = technique.style();
            let mut jump =
                MeasuredLeap::of(&settings, &zones, size, technique, takeoff.is_off_wall);
            let met = self.cut_at_slope(&mut jump.way, body);
            let line = jump.way.iter().map(|heel| view.screen_from_world(place(*heel)));
            picture.line(line.collect::<Vec<_>>(), 2.0, role);

            let apex = jump.way.iter().copied().max_by_key(|heel| heel.y).unwrap_or_default();
            let last = jump.way.last().copied().unwrap_or_default();
            let (far, up) = (brief(last.x.to_f64()), rise_in_words(last.y));
            let (end, text) = match (met, jump.landing) {
                (Some(slope), _) => (Some(last), format!("meets {slope} {far} away, {up}")),
                _ if technique == Technique::WallClimb && last.x.is_zero() => {
                    (Some(last), format!("meets the wall {up}"))
                }
                (_, Some((far, time))) => (
                    Some(Vec2::new(far, 0)),
                    format!("{} high, {} far, {} s", brief(jump.height), brief(far), brief(time)),
                ),
                _ => (None, format!("{} high, never lands", brief(jump.height))),
            };
            let is_main = technique == plain[1];
            for heel in [Vec2::ZERO, apex].into_iter().chain(end).filter(|_| is_main) {
                picture.dashed_outline(view.area_of(body(heel)), role);
            }
            extent = [apex].into_iter().chain(end).map(body).fold(extent, Rect::union);
            labels.push((role, [format!("{name}: {text}"), name.to_string()]));
        }
        // A legend above all the arcs, so that none is covered. The colours tell which is which.
        let (arcs, height) = (view.area_of(extent), LEGEND_LINE * labels.len() as f32);
        let letters = labels.iter().map(|(_, [text, _])| text.chars().count()).max().unwrap_or(0);
        let mut room = view.screen.shrink(LEGEND_LINE);
        room.max.x = (room.max.x - LEGEND_LETTER * letters as f32).max(room.min.x);
        let corner = room.clamp(arcs.left_top() - vec2(0.0, height));
        for (line, (role, texts)) in labels.into_iter().enumerate() {
            let at = corner + vec2(0.0, LEGEND_LINE * line as f32);
            picture.label(Area::from_min_max(at, at), 14, role, texts);
        }
    }

    /// The zones in view, as they lie for a jump to the right from the origin.
    fn zones_seen_from(&self, heel: Vec2, facing: i64) -> Vec<Object> {
        let turned = |it: Vec2| Vec2 { x: it.x * facing, ..it };
        let mut zones = Vec::new();
        self.world().index().near(self.viewport.visible(), |key, rect| {
            if self.world().fixture_kind(key) == Some(Kind::Zone) {
                let zone = self.world().at(key);
                let [from, to] = [rect.corner(), rect.far_corner()].map(|it| turned(it - heel));
                let mut seen =
                    Object::new(Kind::Zone, format!("zone {}", zone.id), Rect::spanning(from, to));
                (seen.gravity_scale, seen.terrain) = (zone.gravity_scale, zone.terrain.clone());
                seen.terrain.iter_mut().for_each(|terrain| terrain.wind = turned(terrain.wind));
                zones.push(seen);
            }
        });
        zones
    }

    /// Ends a way before the first slope that it runs into, and names that.
    fn cut_at_slope(&self, way: &mut Vec<Vec2>, body: impl Fn(Vec2) -> Rect) -> Option<crate::Id> {
        let start = body(Vec2::ZERO);
        let (tick, id) = way.iter().enumerate().find_map(|(tick, heel)| {
            let (rect, mut met) = (body(*heel), None);
            self.world().index().near(rect, |key, _| {
                let object = self.world().at(key);
                let is_met = |it: Wedge| it.overlaps(rect) && !it.overlaps(start);
                if object.silhouette().wedge().is_some_and(is_met) {
                    met = Some(object.id.clone());
                }
            });
            Some((tick, met?))
        })?;
        way.truncate(tick.max(2));
        Some(id)
    }
}

/// Less than a hundredth of a unit is the rounding of the ticks, and no rise.
fn rise_in_words(rise: Fixed) -> String {
    match rise.to_f64() {
        rise if rise.abs() < 0.01 => "at the same height".into(),
        rise if rise < 0.0 => format!("{} lower", brief(-rise)),
        rise => format!("{} higher", brief(rise)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_no_rise() {
        let words = [0.000_002, -3.0, 0.5].map(|rise| rise_in_words(rise.into()));
        assert_eq!(words, ["at the same height", "3 lower", "0.5 higher"]);
    }

    fn leap(technique: Technique, is_off_wall: bool) -> MeasuredLeap {
        let mut settings = Settings::new(Rect::new(0, 0, 9, 9));
        settings.movement.wall_jump = Some(Vec2::new(200, 540));
        settings.movement.dash_speed = 720.into();
        MeasuredLeap::of(&settings, &[], Vec2::new(24, 32), technique, is_off_wall)
    }

    #[test]
    fn a_zone_acts_on_the_arc() {
        let mut zone = Object::new(Kind::Zone, "moon", Rect::new(-99, -99, 999, 999));
        zone.gravity_scale = 0.5.into();
        let settings = Settings::new(zone.rect);
        let leap = MeasuredLeap::of(&settings, &[zone], Vec2::new(24, 32), Technique::Full, false);
        assert_eq!(leap.height, 200.0);
    }

    #[test]
    fn the_default_jump_is_the_textbook_parabola() {
        let (full, tap) = (leap(Technique::Full, false), leap(Technique::Tap, false));
        assert_eq!((full.height, full.landing), (100.0, Some((160.0, 40.0 / 60.0))));
        assert!(tap.height > 25.0 && tap.height < 40.0, "{tap:?}");
    }

    #[test]
    fn a_dash_adds_its_length_and_a_wall_jump_can_come_back_higher() {
        let (far, _) = leap(Technique::Dash, false).landing.unwrap();
        assert!((far - (160.0 + 108.0)).abs() < 8.0, "{far}");
        assert_eq!(leap(Technique::WallJump, true).height, 81.0);
        let end = leap(Technique::WallClimb, true).way.pop().unwrap();
        assert!(end.x.is_zero() && end.y > Fixed::ZERO, "{end}");
    }
}
