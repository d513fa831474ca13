//! Small random platform levels without a goal, with every kind and every field that bears on a run.

use std::fmt;

use cholla::{
    Acts, Buttons, CameraMode, Fixed, Kind, Level, Logic, Object, Path, Rect, Rises, Script, Sides,
    Spawn, Terrain, TiltMode, Vec2,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone)]
pub struct Case(pub Level);

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.to_ron())
    }
}

/// The usual value half of the time, and otherwise one of the others.
pub fn mostly<T: Clone + fmt::Debug + 'static>(
    usual: T,
    others: &[T],
) -> impl Strategy<Value = T> + use<T> {
    prop_oneof![Just(usual), select(others.to_vec())]
}

/// For what makes the bound give way, and so would leave little to test.
fn rarely<T: Clone + fmt::Debug + 'static>(
    usual: T,
    others: &[T],
) -> impl Strategy<Value = T> + use<T> {
    prop_oneof![5 => Just(usual), 1 => select(others.to_vec())]
}

/// Mostly on a grid, so that things often meet exactly.
pub fn length(least: i32, most: i32) -> impl Strategy<Value = Fixed> {
    prop_oneof![
        4 => (least / 8..=most / 8).prop_map(|cells| Fixed::from(cells * 8)),
        1 => (f64::from(least)..f64::from(most)).prop_map(Fixed::from),
    ]
}

pub fn point() -> impl Strategy<Value = Vec2> {
    (length(-24, 640), length(0, 320)).prop_map(|(x, y)| Vec2 { x, y })
}

fn velocity() -> impl Strategy<Value = Vec2> {
    let part = || mostly(0, &[-900, -100, 30, 400, 1500]);
    (part(), part()).prop_map(|(x, y)| Vec2::new(x, y))
}

fn object() -> impl Strategy<Value = Object> {
    use Kind::{Cactus, Crate, Ladder, Marker, Rung, Solid, Spawner};
    let kind = prop_oneof![
        12 => Just(Solid),
        12 => select(&[Rung, Rung, Ladder, Cactus]),
        2 => Just(Crate),
        1 => select(&[Marker, Spawner]),
    ];
    let motion = (0..16, velocity(), vec(point(), 1..3), mostly(90, &[20, 700, 9000]));
    (kind, point(), length(8, 160), length(8, 96), motion, 0..12_usize).prop_map(
        |(kind, at, w, h, (motion, velocity, points, speed), variant)| {
            let mut object = Object::new(kind, "", Rect::new(at.x, at.y, w, h));
            match motion {
                0 => object.velocity = velocity,
                1 | 2 if kind == Crate => object.drive = Some(velocity.x),
                1 | 2 => {
                    let mut path = Path::default();
                    (path.points, path.speed, path.looped) = (points, speed.into(), variant > 8);
                    object.path = Some(path.into());
                }
                _ => {}
            }
            match (kind, variant) {
                (Crate, 0..2) => object.priority = [-1, 1][variant],
                (Crate, 2..5) => object.gravity_scale = [0.0, -1.0, 0.3][variant - 2].into(),
                (Crate, 5) => object.vital = true,
                (Rung, 0..3) => object.bounce = [200, 700, 1000][variant].into(),
                (Cactus, 0..6) => object.lethal_overlap = [5, 15, 30, 60, 90, 100][variant].into(),
                (Marker, 0..4) => object.points = 5,
                (Spawner, _) => {
                    let mut spawn = Spawn::default();
                    spawn.kind = [Solid, Rung, Cactus, Ladder][variant % 4];
                    (spawn.every, spawn.limit) = (0.5.into(), 3);
                    object.spawn = Some(spawn.into());
                }
                _ => {}
            }
            object
        },
    )
}

/// A level with nothing in it yet.
pub fn tuned() -> impl Strategy<Value = Level> {
    let physics = (
        mostly(1800, &[900, 1000, 3600, 3600, 7000, 7000, 0, -600]),
        mostly(2000, &[0, 10, 150, 400]),
        (rarely(0.0, &[-3.0, 0.5]), rarely(0.0, &[-20.0, -4.0, 6.0, 19.0])),
        rarely(TiltMode::Accelerate, &[TiltMode::Steer]),
        mostly(Sides::Walls, &[Sides::Open, Sides::Wrap]),
        mostly(60, &[10, 17, 30, 144]),
        rarely(CameraMode::Fixed, &[CameraMode::Follow, CameraMode::Rise]),
    );
    let accel = || mostly(None, &[Some(0), Some(300), Some(9000)]);
    let movement = (
        (mostly(240, &[0, 100, 333, 900]), mostly(0, &[500, 2400]), accel(), accel()),
        (mostly(600, &[0, 20, 350, 777]), mostly(0.5, &[0.0, 1.0]), mostly(1.0, &[0.0, 0.4, 2.5])),
        (mostly(0, &[0, 1, 2]), mostly(0.1, &[0.0, 0.0, 0.3]), mostly(0.08, &[0.0, 0.3])),
        (mostly(4, &[0, 20]), mostly(120, &[0, 400, 900])),
    );
    (physics, movement)
        .prop_map(|((gravity, max_fall, tilt, mode, sides, rate, camera), tuning)| {
            let mut level = Level::new(Rect::new(0, 0, 640, 480));
            let (physics, it) = (&mut level.settings.physics, &mut level.settings.movement);
            (physics.gravity, physics.max_fall) = (gravity.into(), max_fall.into());
            (physics.tilt, physics.tilt_mode) = (Vec2::new(tilt.0, tilt.1), mode);
            (physics.sides, physics.tick_rate, level.settings.camera.mode) = (sides, rate, camera);
            let (running, jumping, grace, other) = tuning;
            (it.run_speed, it.run_accel) = (running.0.into(), running.1.into());
            (it.run_brake, it.air_accel) = (running.2.map(Fixed::from), running.3.map(Fixed::from));
            (it.jump_speed, it.jump_cut, it.fall_gravity) =
                (jumping.0.into(), jumping.1.into(), jumping.2.into());
            (it.air_jumps, it.coyote_time, it.jump_buffer) =
                (grace.0, grace.1.into(), grace.2.into());
            (it.corner_correction, it.climb_speed) = (other.0.into(), other.1.into());
            level
        })
        // Or the strategies that are built on it would not fit on the stack.
        .boxed()
}

/// Half of them have logic. The kinds of case are boxed, or their trees would overflow the stack.
pub fn case() -> BoxedStrategy<Case> {
    prop_oneof![plain_case(), wired_case(), agile_case()].boxed()
}

/// A slope, a zone or a solid, placed as seen from the player, with the terrain fields of its kind.
fn terrain() -> impl Strategy<Value = Object> {
    let kind = select(&[Kind::Slope, Kind::Slope, Kind::Zone, Kind::Solid]);
    let rect = (length(-128, 96), length(-48, 64), length(8, 160), length(8, 160));
    let surface =
        (select(&[Rises::Left, Rises::Right]), mostly(1.0, &[0.0, 0.1]), mostly(0, &[-300, 90]));
    let medium =
        (mostly(1.0, &[0.0, 3.0]), mostly(None, &[Some(0), Some(80)]), mostly(1.0, &[-1.0, 0.2]));
    (kind, rect, surface, medium, velocity(), any::<bool>()).prop_map(
        |(kind, (x, y, w, h), (rises, grip, belt), (run, fall, gravity), wind, swim)| {
            let (mut object, mut it) =
                (Object::new(kind, "", Rect { x, y, w, h }), Terrain::default());
            if kind == Kind::Zone {
                (it.run_scale, it.max_fall) = (run.into(), fall.map(Fixed::from));
                (it.wind, it.swim, object.gravity_scale) = (wind, swim, gravity.into());
            } else {
                (it.grip, it.belt) = (grip.into(), belt.into());
            }
            if kind == Kind::Slope {
                it.rises = rises;
            }
            object.terrain = Some(it.into());
            object
        },
    )
}

/// With slopes, surfaces, zones, walls and dashes. Each is often off, so that one is tried alone.
pub fn agile_case() -> BoxedStrategy<Case> {
    made_agile(prop_oneof![plain_case(), wired_case()].boxed())
}

pub fn made_agile(cases: BoxedStrategy<Case>) -> BoxedStrategy<Case> {
    let walls = (
        rarely(None, &[Some(0), Some(100)]),
        mostly(None, &[Some((0, 700)), Some((300, 500)), Some((900, 0))]),
        mostly(0.15, &[0.0, 0.5]),
    );
    let dash =
        (mostly(0, &[100, 900]), mostly(0.15, &[0.0, 0.6]), mostly(1, &[0, 3]), any::<bool>());
    let others = (
        rarely(0, &[8, 40]),
        rarely(0, &[6]),
        mostly(1.0, &[0.0, 5.0]),
        [rarely(false, &[true]), rarely(false, &[true])],
    );
    let tuning = (vec(terrain(), 0..4), walls, dash, others).boxed();
    (cases, tuning)
        .prop_map(
            |(
                Case(mut level),
                (objects, (slide, jump, lock), dash, (step, edge, slope, flags)),
            )| {
                let (physics, it) = (&mut level.settings.physics, &mut level.settings.movement);
                (it.wall_slide, it.wall_jump_lock) = (slide.map(Fixed::from), lock.into());
                it.wall_jump = jump.map(|(away, up)| Vec2::new(away, up));
                (it.dash_speed, it.dash_time) = (dash.0.into(), dash.1.into());
                (it.dashes, it.dash_aims) = (dash.2, dash.3);
                (it.step_height, it.edge_correction) = (step.into(), edge.into());
                (physics.max_slope, [it.keeps_momentum, physics.bodies_carry]) =
                    (slope.into(), flags);
                let start = level.objects.iter().find(|it| it.kind == Kind::Player).unwrap().rect;
                for (index, mut object) in objects.into_iter().enumerate() {
                    object.id = format!("a{index}").into();
                    (object.rect.x, object.rect.y) =
                        (object.rect.x + start.x, object.rect.y + start.y);
                    level.objects.push(object);
                }
                Case(level)
            },
        )
        .boxed()
}

fn condition() -> impl Strategy<Value = String> {
    let conditions =
        ["a", "!a", "a", "!a", "b", "!b", "a >= 2", "a & !b", "!a | b", "c", "!c", "c >= 0"];
    select(conditions.to_vec()).prop_map(String::from)
}

/// Every field, whichever kind it is of.
fn logic() -> impl Strategy<Value = Logic> {
    let seconds =
        |times: &[f64]| mostly(None, &times.iter().map(|&it| Some(it.into())).collect::<Vec<_>>());
    let conditions = [1, 2].map(|odds| prop_oneof![odds => Just(String::new()), 1 => condition()]);
    let switch = (
        select(&["a", "a", "b"]),
        select(&[Acts::Pickup, Acts::Toggle, Acts::Hold]),
        mostly(0.0, &[0.1, 1.0]),
    );
    let ways =
        (mostly(-60, &[0, 300]), any::<bool>(), mostly(0, &[400, 1200]), seconds(&[0.0, 60.0]));
    let giving_way = (seconds(&[0.0, 0.1, 1.0]), rarely(false, &[true]), seconds(&[0.0, 0.3]));
    (conditions, switch, ways, giving_way).prop_map(|(conditions, switch, ways, giving_way)| {
        let mut it = Logic::default();
        [it.when, it.moves_when] = conditions;
        (it.signal, it.acts, it.lasts) = (switch.0.into(), switch.1, switch.2.into());
        (it.walk, it.turns_at_edges, it.stomp, it.sight) =
            (ways.0.into(), ways.1, ways.2.into(), ways.3);
        (it.crumbles, it.breaks, it.returns) = giving_way;
        it
    })
}

/// Gives an object those of the fields that its kind has.
fn wire(object: &mut Object, all: Logic) {
    let mut it = Logic::default();
    let moves =
        object.path.is_some() || object.velocity != Vec2::ZERO || object.kind == Kind::Enemy;
    if moves && object.kind != Kind::Crate {
        it.moves_when = all.moves_when;
    }
    it.when = all.when;
    match object.spawn.as_ref().map_or(object.kind, |spawn| spawn.kind) {
        Kind::Solid | Kind::Rung => {
            (it.crumbles, it.breaks) = (all.crumbles, all.breaks);
            it.returns = all.returns.filter(|_| all.breaks || all.crumbles.is_some());
        }
        Kind::Marker => {
            (it.signal, it.acts) = (all.signal, all.acts);
            it.lasts = if all.acts == Acts::Hold { all.lasts } else { Fixed::ZERO };
        }
        Kind::Enemy => {
            (it.walk, it.turns_at_edges) = (all.walk, all.turns_at_edges);
            (it.stomp, it.sight, it.signal) = (all.stomp, all.sight, all.signal);
        }
        _ => {}
    }
    object.logic = Some(it.into());
}

/// With more things close to the player, so that random play throws switches, and doors shut on it.
fn wired_case() -> BoxedStrategy<Case> {
    wired(plain_case())
}

pub fn wired(cases: BoxedStrategy<Case>) -> BoxedStrategy<Case> {
    use Kind::{Checkpoint, Enemy, Marker, Rung, Solid, Spawner};
    let kinds = [[Marker; 5], [Solid; 5], [Solid, Rung, Enemy, Checkpoint, Spawner]].concat();
    let thing =
        (select(kinds), length(-96, 96), length(-16, 96), length(8, 96), length(8, 96), 0..3_usize);
    (cases, vec(thing, 2..7), vec(logic(), 16), any::<bool>())
        .prop_map(|(Case(mut level), things, logics, tilts)| {
            let start = level.objects.iter().find(|it| it.kind == Kind::Player).unwrap().rect;
            for (index, (kind, x, y, w, h, variant)) in things.into_iter().enumerate() {
                let mut object = Object::new(
                    kind,
                    format!("w{index}"),
                    Rect::new(start.x + x, start.y + y, w, h),
                );
                if kind == Spawner {
                    let mut spawn = Spawn::default();
                    (spawn.kind, spawn.every, spawn.limit) =
                        ([Enemy, Marker, Checkpoint][variant], 0.3.into(), 2);
                    object.spawn = Some(spawn.into());
                } else if kind == Enemy && variant == 0 {
                    object.velocity = Vec2::new(30, 10);
                }
                level.objects.push(object);
            }
            let others =
                level.objects.iter_mut().filter(|it| it.kind != Kind::Player && it.id != "start");
            others.zip(logics).for_each(|(object, logic)| wire(object, logic));
            level.settings.game.tilts = tilts;
            Case(level)
        })
        .boxed()
}

/// A feeble player on a switch, among solids that come and go and a few that stay. It gets furthest
/// by being shoved.
pub fn shoving_case() -> impl Strategy<Value = Case> {
    let solid = (length(-48, 32), length(-16, 64), length(8, 64), length(8, 96), logic());
    let player = (select(&[0, 20, 100]), select(&[0, 200, 450]));
    (tuned(), player, logic(), vec(solid, 1..4)).prop_map(
        |(mut level, (run, jump), switch, solids)| {
            let (physics, movement) = (&mut level.settings.physics, &mut level.settings.movement);
            (physics.gravity, physics.tilt, physics.sides) =
                (1800.into(), Vec2::ZERO, Sides::Walls);
            (movement.run_speed, movement.jump_speed, movement.air_jumps) =
                (run.into(), jump.into(), 0);
            let mut marker = Object::new(Kind::Marker, "switch", Rect::new(300, 215, 8, 40));
            if switch.acts == Acts::Hold {
                marker.rect.y = 222.into();
            }
            wire(&mut marker, switch);
            marker
                .logic
                .iter_mut()
                .for_each(|it| (it.when, it.signal) = (String::new(), "a".into()));
            level.objects = vec![
                Object::new(Kind::Player, "hero", Rect::new(296, 200, 16, 16)),
                Object::new(Kind::Solid, "start", Rect::new(280, 120, 48, 80)),
                marker,
            ];
            for (index, (x, y, w, h, mut logic)) in solids.into_iter().enumerate() {
                let rect = Rect::new(x + 296.into(), y + 200.into(), w, h);
                let mut solid = Object::new(Kind::Solid, format!("o{index}"), rect);
                if index == 0 {
                    logic.when = if logic.turns_at_edges { "a" } else { "!a" }.into();
                }
                if index < 2 {
                    wire(&mut solid, logic);
                }
                level.objects.push(solid);
            }
            Case(level)
        },
    )
}

fn plain_case() -> BoxedStrategy<Case> {
    let player =
        (length(8, 600), mostly(0, &[-10, 60]), length(8, 40), length(8, 40), 0..8, velocity());
    (tuned(), player, length(8, 200), vec(object(), 0..9))
        .prop_map(|(mut level, (x, above, w, h, moves, velocity), ground, objects)| {
            level.objects = objects;
            for (index, object) in level.objects.iter_mut().enumerate() {
                object.id = format!("o{index}").into();
            }
            let mut hero = Object::new(Kind::Player, "hero", Rect::new(x, 96 + above, w, h));
            hero.velocity = if moves == 0 { velocity } else { Vec2::ZERO };
            let ground = Rect::new(x - ground / 2, 80, ground, 16);
            level.objects.extend([hero, Object::new(Kind::Solid, "start", ground)]);
            Case(level)
        })
        .boxed()
}

/// Mostly one way, as a player goes, with jumps of any length and some dashes.
pub fn play() -> impl Strategy<Value = Script> {
    let hold = (
        0..8,
        mostly(Buttons::NONE, &[Buttons::UP, Buttons::UP, Buttons::DOWN]),
        any::<bool>(),
        rarely(Buttons::NONE, &[Buttons::DASH]),
        1..24_u64,
    );
    (any::<bool>(), vec(hold, 4..20)).prop_map(|(rightwards, holds)| {
        let mut script = Script::default();
        for (way, vertical, jump, dash, ticks) in holds {
            let sideways = if rightwards == (way > 1) { Buttons::RIGHT } else { Buttons::LEFT };
            script.hold(sideways.when(way > 0) | vertical | Buttons::JUMP.when(jump) | dash, ticks);
        }
        script
    })
}
