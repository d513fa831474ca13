//! The tools that only measure: the jump arc and the ruler.

use super::{Modifiers, Sight};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::{Kind, Object, Settings, Sides};
use crate::scene::{Area, Picture, Role, brief};
use crate::sim::World;

/// A jump that has not come down after this many seconds never will, as far as a designer cares.
const LONGEST_JUMP: u64 = 6;
/// How near the pointer a ledge's corner takes the arc, in screen points.
const LEDGE_PULL: f32 = 22.0;

/// What was last measured. It stays on the canvas until Esc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    /// From the heel of a player who runs off there.
    Jump {
        from: Vec2,
        leftwards: bool,
    },
    Length([Vec2; 2]),
}

/// A running jump to the right over open ground, as the simulation runs it.
#[derive(Debug)]
pub struct MeasuredLeap {
    /// The heel at each tick, from the origin to well below it.
    way: Vec<Vec2>,
    pub height: f64,
    /// The distance and the seconds until it is back at the height that it left.
    pub landing: Option<(f64, f64)>,
}

impl MeasuredLeap {
    /// Jump is held all the way, or else for a single tick.
    pub fn of(level: &Settings, size: Vec2, full: bool) -> Self {
        let far = crate::limits::COORDINATE;
        let mut settings = Settings::new(Rect { x: -far, y: -far, w: far, h: far });
        (settings.physics, settings.movement) = (level.physics, level.movement);
        settings.physics.sides = Sides::Open;
        let mut player = Object::new(Kind::Player, "player", Rect::at(Vec2::ZERO, size));
        player.velocity.x = level.movement.run_speed;
        let sliver = Fixed::from_millionths(1);
        let ledge = Object::new(
            Kind::Solid,
            "ledge",
            Rect { x: Fixed::ZERO, y: -sliver, w: sliver, h: sliver },
        );
        let mut run = World::from_valid(settings, vec![player, ledge]).start();

        let (rate, mut way, mut apex) = (level.physics.tick_rate, vec![Vec2::ZERO], Fixed::ZERO);
        for tick in 0..LONGEST_JUMP * u64::from(rate) {
            run.step(Buttons::RIGHT | Buttons::JUMP.when(full || tick == 0));
            let heel = run.player_rect().unwrap_or_default().corner();
            way.push(heel);
            apex = apex.max(heel.y);
            if heel.y < -apex.max(size.y * 2) {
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

impl Sight<'_> {
    /// From the nearest corner of a ledge, outwards, or else from the pointer. Shift turns it round.
    pub(super) fn jump_at(&self, at: Vec2, modifiers: Modifiers) -> Measure {
        let (pull, mut corners) = (self.viewport.units(LEDGE_PULL), Vec::new());
        self.world().index().near(
            Rect::at(at, Vec2::ZERO).grown(Vec2::new(pull, pull)),
            |key, rect| {
                if self.world().at(key).kind.is_footing()
                    && self.world().at(key).kind != Kind::Player
                {
                    corners.extend([
                        (Vec2::new(rect.x, rect.top()), true),
                        (rect.far_corner(), false),
                    ]);
                }
            },
        );
        let near = corners
            .into_iter()
            .filter(|(corner, _)| (*corner - at).length() <= pull && !modifiers.ctrl);
        let (from, leftwards) =
            near.min_by_key(|(corner, _)| (*corner - at).length_squared()).unwrap_or((at, false));
        Measure::Jump { from, leftwards: leftwards != modifiers.shift }
    }

    pub(super) fn draw_measure(&self, picture: &mut Picture, measure: Measure) {
        match measure {
            Measure::Jump { from, leftwards } => self.draw_jumps(picture, from, leftwards),
            Measure::Length(ends) => self.draw_length(picture, ends),
        }
    }

    fn draw_jumps(&self, picture: &mut Picture, from: Vec2, leftwards: bool) {
        let (view, size, mut settings) =
            (self.viewport, self.usual_size(Kind::Player), self.settings().clone());
        let facing = if leftwards { -1 } else { 1 };
        // A jump to the left is the mirror image of one to the right under the opposite tilt.
        settings.physics.tilt.x = settings.physics.tilt.x * facing;
        let place = |heel: Vec2| from + Vec2 { x: heel.x * facing, ..heel };
        for (full, name, role) in [(false, "Tap", Role::Normal), (true, "Full jump", Role::Accent)]
        {
            let jump = MeasuredLeap::of(&settings, size, full);
            picture.line(
                jump.way
                    .iter()
                    .map(|heel| view.screen_from_world(place(*heel)))
                    .collect::<Vec<_>>(),
                2.0,
                role,
            );
            let apex = jump.way.iter().copied().max_by_key(|heel| heel.y).unwrap_or_default();
            let landing = jump.landing.map(|(distance, _)| Vec2::new(distance, 0));
            let body = |heel: Vec2| view.area_of(Rect::spanning(place(heel), place(heel + size)));
            for heel in [Vec2::ZERO, apex].into_iter().chain(landing).filter(|_| full) {
                picture.dashed_outline(body(heel), role);
            }
            let reach = jump.landing.map_or("never lands".into(), |(far, time)| {
                format!("{} far, {} s", brief(far), brief(time))
            });
            picture.label(
                body(if full { apex } else { landing.unwrap_or(apex) }),
                14,
                role,
                [format!("{name}: {} high, {reach}", brief(jump.height))],
            );
        }
    }

    fn draw_length(&self, picture: &mut Picture, ends: [Vec2; 2]) {
        let [from, to] = ends.map(|end| self.viewport.screen_from_world(end));
        let (by, cell) =
            ((ends[1] - ends[0]).map(Fixed::abs), self.settings().editor.grid.to_f64());
        let bend = crate::scene::Point::new(to.x, from.y);
        picture.dashed_line([from, bend], 1.0, Role::Guide);
        picture.dashed_line([bend, to], 1.0, Role::Guide);
        picture.line([from, to], 2.0, Role::Guide);
        [from, to].into_iter().for_each(|end| picture.circle(end, 3.5, Role::Guide));
        let both = |length: Fixed| {
            format!("{} units, {} cells", brief(length.to_f64()), brief(length.to_f64() / cell))
        };
        let text = match by.x.is_zero() || by.y.is_zero() {
            true => both(by.length()),
            false => {
                let way = if ends[1].y > ends[0].y { "up" } else { "down" };
                format!("{}\nacross {}\n{way} {}", both(by.length()), both(by.x), both(by.y))
            }
        };
        picture.label(Area::from_two_pos(from, to).expand(4.0), 14, Role::Guide, [text]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_jump_is_the_textbook_parabola() {
        let (settings, size) = (Settings::new(Rect::new(0, 0, 9, 9)), Vec2::new(24, 32));
        let (full, tap) =
            (MeasuredLeap::of(&settings, size, true), MeasuredLeap::of(&settings, size, false));
        assert_eq!((full.height, full.landing), (100.0, Some((160.0, 40.0 / 60.0))));
        assert!(tap.height > 25.0 && tap.height < 40.0, "{tap:?}");
    }
}
