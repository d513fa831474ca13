//! Random levels in which the bound is tight: a high ledge with room all round, and a few things
//! close by that get the player a little further, or less far.

use cholla::{CameraMode, Fixed, Kind, Logic, Object, Path, Rect, Rises, Sides, Terrain, Vec2};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::random::{Case, length, made_agile, mostly, tuned, wired};

/// The top of the ledge, which ends at x = 0.
const TOP: i32 = 240;

#[derive(Clone, Copy, Debug)]
enum Part {
    Crate,
    /// On a rung of its own.
    ShelvedCrate,
    Roof,
    Ledge,
    Lift,
    Spring,
    Ladder,
    Slope,
    Enemy,
}

fn part() -> impl Strategy<Value = Vec<Object>> {
    use Part::*;
    let parts = [
        [Crate, Crate, Crate, ShelvedCrate, Roof, Roof, Roof],
        [Ledge, Ledge, Lift, Spring, Ladder, Slope, Enemy],
    ];
    let place = (length(-120, 240), length(-120, 120), length(8, 200), length(8, 48));
    (select(parts.concat()), place, length(-160, 160), 0..8_usize).prop_map(
        |(part, (x, y, w, h), by, variant)| {
            let (top, thing) =
                (Fixed::from(TOP), |kind, x, y, w, h| Object::new(kind, "", Rect { x, y, w, h }));
            let mut it = match part {
                Crate => thing(Kind::Crate, -x.abs() / 2 - 8.into(), top, w / 5 + 8.into(), h),
                ShelvedCrate => thing(Kind::Crate, x, top + y, w / 5 + 8.into(), h),
                Roof => thing(Kind::Solid, x - 40.into(), top + y.abs() + 32.into(), w, h * 4),
                Ledge | Lift => {
                    thing([Kind::Solid, Kind::Rung][variant % 2], x, top + y - h, w / 2, h)
                }
                Spring => thing(Kind::Rung, x, top + y, w / 4, 8.into()),
                Ladder => thing(Kind::Ladder, x, top + y, 16.into(), w / 2),
                Slope => thing(Kind::Slope, x, top + y.min(Fixed::ZERO), w / 2, h * 2),
                Enemy => thing(Kind::Enemy, -x.abs() / 2, top + y.max(Fixed::ZERO), h, h),
            };
            match part {
                Crate | ShelvedCrate if variant == 0 => it.drive = Some(by),
                Lift => {
                    let mut path = Path::default();
                    let way = [Vec2::new(by, 0), Vec2::new(0, by), Vec2::new(by, by)][variant % 3];
                    (path.points, path.speed) =
                        (vec![it.rect.corner() + way], [60, 400][variant / 4].into());
                    it.path = Some(path.into());
                }
                Spring => it.bounce = [300, 800][variant % 2].into(),
                Slope => {
                    let mut terrain = Terrain::default();
                    terrain.rises = [Rises::Left, Rises::Right][variant % 2];
                    it.terrain = Some(terrain.into());
                }
                Enemy => {
                    let mut logic = Logic::default();
                    (logic.walk, logic.turns_at_edges) = (by * 2, variant % 2 == 0);
                    logic.stomp = [400, 900][variant / 4].into();
                    it.logic = Some(logic.into());
                }
                _ => {}
            }
            let shelf =
                thing(Kind::Rung, x - 16.into(), it.rect.y - 8.into(), w / 2 + 20.into(), 8.into());
            matches!(part, ShelvedCrate).then_some(shelf).into_iter().chain([it]).collect()
        },
    )
}

fn plain_yard() -> BoxedStrategy<Case> {
    let physics = (any::<bool>(), mostly(1800, &[900, 3600]));
    (tuned(), physics, vec(part(), 1..6))
        .prop_map(|(mut level, (is_default, gravity), parts)| {
            let settings = &mut level.settings;
            if is_default {
                (settings.physics, settings.movement) = Default::default();
            }
            (settings.bounds, settings.camera.mode) =
                (Rect::new(-240, 0, 1600, 900), CameraMode::Fixed);
            let physics = &mut settings.physics;
            (physics.gravity, physics.tilt, physics.sides) =
                (gravity.into(), Vec2::ZERO, Sides::Walls);
            level.objects = parts.concat();
            for (index, object) in level.objects.iter_mut().enumerate() {
                object.id = format!("o{index}").into();
            }
            level.objects.extend([
                Object::new(Kind::Player, "hero", Rect::new(-170, TOP, 24, 32)),
                Object::new(Kind::Solid, "start", Rect::new(-240, TOP - 24, 240, 24)),
            ]);
            Case(level)
        })
        .boxed()
}

pub fn yard() -> BoxedStrategy<Case> {
    prop_oneof![3 => plain_yard(), 1 => wired(plain_yard()), 2 => made_agile(plain_yard())].boxed()
}
