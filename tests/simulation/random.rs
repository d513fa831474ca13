//! Random levels with random inputs. They are crowded and mostly on a grid, so that things meet
//! often, and often exactly.

use std::fmt;

use cholla::{
    Action, Acts, Buttons, CameraMode, Fixed, Kind, Level, Logic, Movement, Object, Path, Placed,
    Rect, Rises, Run, Script, Sides, Spawn, Terrain, TiltMode, Vec2, World,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone)]
pub struct Case {
    pub level: Level,
    /// Each step is an optional action, and then buttons held for some ticks.
    pub steps: Vec<(Option<Action>, Buttons, u64)>,
}

impl Case {
    pub fn script(&self) -> Script {
        let mut script = Script::default();
        for (action, buttons, ticks) in self.steps.iter().cloned() {
            action.into_iter().for_each(|action| script.act(action));
            script.hold(buttons, ticks);
        }
        script
    }

    pub fn start(&self) -> Run {
        World::new(self.level.clone()).unwrap().start()
    }

    /// Runs both cases side by side, and has them compared after each tick.
    pub fn beside(&self, other: &Self, mut compare: impl FnMut(&Run, &Run)) {
        let (mut runs, scripts) = ([self.start(), other.start()], [self.script(), other.script()]);
        for _ in 0..scripts[0].ticks() {
            runs.iter_mut().zip(&scripts).for_each(|(run, script)| run.step_script(script));
            compare(&runs[0], &runs[1]);
        }
    }

    pub fn actions(&mut self) -> impl Iterator<Item = &mut Action> {
        self.steps.iter_mut().filter_map(|step| step.0.as_mut())
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.level.to_ron(), self.script())
    }
}

/// The numbers that a level is made of.
#[derive(Clone)]
pub struct Scale {
    pub place: BoxedStrategy<Fixed>,
    pub size: BoxedStrategy<Fixed>,
    /// Not negative.
    pub speed: BoxedStrategy<Fixed>,
}

impl Scale {
    pub fn everyday() -> Self {
        let tens = |most: i32| (1..=most).prop_map(|tens| Fixed::from(tens * 10));
        let any = |most: i64| (1..most * 1_000_000).prop_map(Fixed::from_millionths);
        Self {
            place: prop_oneof![6 => tens(14), 1 => any(140)].boxed(),
            size: prop_oneof![6 => tens(4), 1 => tens(12), 1 => any(40)].boxed(),
            speed:
                prop_oneof![4 => tens(10).prop_map(|it| it * 6), 2 => any(600), 1 => any(20_000)]
                    .boxed(),
        }
    }

    fn point(&self) -> impl Strategy<Value = Vec2> + use<> {
        (self.place.clone(), self.place.clone()).prop_map(|(x, y)| Vec2 { x, y })
    }

    pub fn rect(&self) -> impl Strategy<Value = Rect> + use<> {
        (self.point(), self.size.clone(), self.size.clone())
            .prop_map(|(at, w, h)| Rect::new(at.x, at.y, w, h))
    }

    pub fn velocity(&self) -> impl Strategy<Value = Vec2> + use<> {
        let part = || (self.speed.clone(), -1..=1_i64).prop_map(|(speed, sign)| speed * sign);
        (part(), part()).prop_map(|(x, y)| Vec2 { x, y })
    }

    fn path(&self) -> impl Strategy<Value = Path> + use<> {
        let seconds = || select(&[0.0, 0.0, 0.01, 0.25]);
        (vec(self.point(), 1..3), self.speed.clone(), seconds(), seconds(), any::<bool>()).prop_map(
            |(points, speed, wait, phase, looped)| {
                let mut path = Path::default();
                (path.points, path.speed, path.looped) = (points, speed, looped);
                (path.wait, path.phase) = (wait.into(), phase.into());
                path
            },
        )
    }

    /// Every field at random. [`fitted`] keeps those that an object has.
    fn logic(&self) -> impl Strategy<Value = Logic> + use<> {
        let condition = || select(&["", "", "", "", "a", "!a", "!b", "a & !b | b >= 2"]);
        let seconds =
            || prop::option::weighted(0.4, select(&[0.0, 0.05, 0.3]).prop_map(Fixed::from));
        let acts = select(&[Acts::Pickup, Acts::Toggle, Acts::Hold]);
        let signals = (select(&["", "a", "a", "b"]), acts, seconds(), condition(), condition());
        let sight = prop::option::weighted(0.3, self.size.clone());
        let ways = (self.velocity(), prop::bool::weighted(0.7), sight);
        (signals, ways, seconds(), prop::bool::weighted(0.3), seconds()).prop_map(
            |((signal, acts, lasts, when, moves_when), ways, crumbles, breaks, returns)| {
                let mut logic = Logic::default();
                (logic.signal, logic.acts, logic.lasts) =
                    (signal.into(), acts, lasts.unwrap_or_default());
                (logic.when, logic.moves_when) = (when.into(), moves_when.into());
                (logic.walk, logic.stomp) = (ways.0.x, ways.0.y.abs());
                (logic.turns_at_edges, logic.sight) = (ways.1, ways.2);
                (logic.crumbles, logic.breaks, logic.returns) = (crumbles, breaks, returns);
                logic
            },
        )
    }

    /// A slope, a zone, or any other object with the surface that it may have.
    fn object_on_terrain(&self) -> impl Strategy<Value = Object> + use<> {
        let factor = || select(&[1.0, 1.0, 0.0, 0.1, 2.5]).prop_map(Fixed::from);
        let numbers = (self.velocity(), self.velocity(), factor(), factor());
        (self.lively_object(), 0..10_usize, any::<[bool; 3]>(), numbers).prop_map(
            |(mut object, variant, [left, rare, swim], (belt, wind, grip, scale))| {
                let mut terrain = Terrain::default();
                if variant < 6 {
                    let kind = if variant == 0 { Kind::Zone } else { Kind::Slope };
                    let mut new = Object::new(kind, "", object.rect);
                    new.logic.get_or_insert_default().when = object.logic_or_default().when.clone();
                    new.path = object.path.filter(|_| kind == Kind::Zone);
                    object = new;
                }
                match object.spawn.as_ref().map_or(object.kind, |spawn| spawn.kind) {
                    Kind::Zone => {
                        (terrain.wind, terrain.run_scale, terrain.swim) = (wind, grip, swim);
                        (terrain.max_fall, object.gravity_scale) =
                            (rare.then_some(belt.y.abs()), scale);
                    }
                    Kind::Solid | Kind::Rung | Kind::Slope if rare && swim => {
                        (terrain.belt, terrain.grip) = (belt.x, grip)
                    }
                    _ => {}
                }
                if object.kind == Kind::Slope && left {
                    terrain.rises = Rises::Left;
                }
                object.terrain = Some(terrain.into());
                object
            },
        )
    }

    /// Each of the moves of version 2 is on half of the time.
    fn moves(&self) -> impl Strategy<Value = (Movement, Fixed, bool)> + use<> {
        let size = || {
            prop::option::of(self.size.clone())
                .prop_map(|it| it.unwrap_or_default().min(1_000_000.into()))
        };
        let speed = || prop::option::of(self.speed.clone());
        let steepest = select(&[1.0, 1.0, 0.3, 0.0, 4.0]).prop_map(Fixed::from);
        (size(), size(), [speed(), speed(), speed(), speed()], any::<[bool; 3]>(), steepest)
            .prop_map(|(step, edge, [slide, away, up, dash], [aims, keeps, carry], steepest)| {
                let mut it = Movement::default();
                (it.step_height, it.edge_correction, it.wall_slide) = (step, edge, slide);
                it.wall_jump = away.map(|away| Vec2::new(away, up.unwrap_or_default()));
                (it.dash_speed, it.dash_aims, it.keeps_momentum) =
                    (dash.unwrap_or_default(), aims, keeps);
                (it, steepest, carry)
            })
    }

    /// An object with any of the game's logic.
    fn lively_object(&self) -> impl Strategy<Value = Object> + use<> {
        use Kind::{Checkpoint, Enemy, Marker};
        let new = (select(&[Enemy, Enemy, Enemy, Checkpoint, Marker, Marker]), 0..10_usize);
        (self.object(), new, self.logic()).prop_map(|(mut object, (kind, variant), logic)| {
            if variant < 5 {
                let mut new = Object::new(kind, "", object.rect);
                (new.velocity, new.path) = (object.velocity, object.path);
                if variant == 0 {
                    let mut spawn = Spawn::default();
                    (spawn.kind, spawn.every, spawn.limit) = (kind, 0.2.into(), 3);
                    (new.kind, new.spawn) = (Kind::Spawner, Some(spawn.into()));
                }
                new.points = if kind == Checkpoint { 0 } else { 5 * i32::from(variant == 1) };
                new.lethal_overlap =
                    if kind == Enemy && variant > 1 { 60.into() } else { 0.into() };
                object = new;
            }
            object.logic = Some(fitted(logic, &object).into());
            object
        })
    }

    fn object(&self) -> impl Strategy<Value = Object> + use<> {
        use Kind::{Cactus, Crate, Goal, Ladder, Marker, Rung, Solid, Spawner};
        let kind = prop_oneof![
            8 => Just(Crate),
            4 => Just(Solid),
            3 => select(&[Rung, Rung, Ladder]),
            2 => select(&[Cactus, Goal, Marker, Marker, Spawner]),
        ];
        (kind, self.rect(), 0..5, self.velocity(), self.path(), 0..12_usize).prop_map(
            |(kind, rect, motion, velocity, path, variant)| {
                let mut object = Object::new(kind, "", rect);
                match motion {
                    0 => object.velocity = velocity,
                    1 if kind == Crate => object.drive = Some(velocity.x),
                    1 => object.path = Some(path.into()),
                    _ => {}
                }
                match (kind, variant) {
                    (Crate, 0..3) => object.priority = [-1, 1, 2][variant],
                    (Crate, 3..5) => object.gravity_scale = [0, -1][variant - 3].into(),
                    (Crate, 5) => object.vital = true,
                    (Rung, 0..3) => object.bounce = velocity.y.abs(),
                    (Cactus, 0..8) => object.lethal_overlap = 60.into(),
                    (Marker, 0..4) => object.points = 5,
                    (Spawner, _) => {
                        let mut spawn = Spawn::default();
                        spawn.kind = [Solid, Rung, Marker, Ladder][variant % 4];
                        (spawn.every, spawn.limit) = (0.2.into(), 3);
                        spawn.gap = (variant > 8).then(|| Vec2::new(40, 80));
                        object.spawn = Some(spawn.into());
                    }
                    _ => {}
                }
                object
            },
        )
    }

    fn step(&self) -> impl Strategy<Value = (Option<Action>, Buttons, u64)> + use<> {
        let id = || (0..4).prop_map(|index| format!("o{index}").into());
        let action = prop_oneof![
            (-9..9, -20..20).prop_map(|(x, y)| Action::Tilt(Vec2::new(x, y))),
            Just(Action::Tilt(Vec2::ZERO)),
            self.point().prop_map(Action::Place),
            self.velocity().prop_map(Action::Kick),
            id().prop_map(Action::Off),
            id().prop_map(Action::On),
            Just(Action::Respawn),
        ];
        let one_of = |a, b| select(vec![Buttons::NONE, a, b]);
        let buttons = (
            one_of(Buttons::LEFT, Buttons::RIGHT),
            one_of(Buttons::UP, Buttons::DOWN),
            select(vec![
                Buttons::NONE,
                Buttons::NONE,
                Buttons::JUMP,
                Buttons::JUMP,
                Buttons::SWAP,
                Buttons::DASH,
            ]),
        );
        (prop::option::weighted(0.3, action), buttons.prop_map(|(a, b, c)| a | b | c), 1..16_u64)
    }

    /// A player, a floor and objects of every kind, which may start inside each other. One level
    /// in four has only what version 1 has.
    pub fn case(&self) -> impl Strategy<Value = Case> + use<> {
        let settings = (
            select(&[1800, 1800, 1800, 0, -600]),
            select(&[60, 60, 10, 144]),
            select(&[Sides::Walls, Sides::Open, Sides::Wrap]),
            select(&[TiltMode::Accelerate, TiltMode::Accelerate, TiltMode::Steer]),
            select(&[CameraMode::Fixed, CameraMode::Follow, CameraMode::Rise]),
            select(&[-50, -50, -50, 25]),
        );
        let objects = prop_oneof![
            1 => (vec(self.object(), 1..14), Just(None)),
            1 => (vec(self.lively_object(), 1..18), Just(None)),
            2 => (vec(self.object_on_terrain(), 1..18), self.moves().prop_map(Some)),
        ];
        (settings, self.rect(), objects, vec(self.step(), 1..12)).prop_map(
            |(
                (gravity, tick_rate, sides, tilt_mode, camera, bottom),
                player,
                (objects, moves),
                steps,
            )| {
                let mut level = Level::new(Rect::new(0, bottom, 200, 300));
                let physics = &mut level.settings.physics;
                (physics.gravity, physics.tick_rate) = (gravity.into(), tick_rate);
                (physics.sides, physics.tilt_mode) = (sides, tilt_mode);
                if let Some(moves) = moves {
                    (level.settings.movement, physics.max_slope, physics.bodies_carry) = moves;
                }
                level.settings.camera.mode = camera;
                level.objects = objects;
                for (index, object) in level.objects.iter_mut().enumerate() {
                    object.id = format!("o{index}").into();
                }
                level.objects.extend([
                    Object::new(Kind::Player, "hero", player),
                    Object::new(Kind::Solid, "floor", Rect::new(-100, 0, 400, 10)),
                ]);
                Case { level, steps }
            },
        )
    }
}

fn fitted(all: Logic, object: &Object) -> Logic {
    let mut logic = Logic::default();
    match object.spawn.as_ref().map_or(object.kind, |spawn| spawn.kind) {
        Kind::Enemy => {
            (logic.walk, logic.turns_at_edges) = (all.walk, all.turns_at_edges);
            (logic.stomp, logic.sight, logic.signal) = (all.stomp, all.sight, all.signal);
        }
        Kind::Marker => (logic.signal, logic.acts, logic.lasts) = (all.signal, all.acts, all.lasts),
        Kind::Solid | Kind::Rung => {
            (logic.crumbles, logic.breaks, logic.returns) = (all.crumbles, all.breaks, all.returns);
        }
        _ => {}
    }
    logic.when = all.when;
    if !object.kind.is_body() {
        logic.moves_when = all.moves_when;
    }
    logic
}

/// Whether it is an enemy that has no motion of its own, and has set off or never waits.
pub fn is_afoot(it: &Placed<'_>) -> bool {
    it.kind == Kind::Enemy
        && (it.object.velocity, &it.object.path) == (Vec2::ZERO, &None)
        && (it.object.logic_or_default().sight.is_none() || it.velocity != Vec2::ZERO)
}

pub fn case() -> impl Strategy<Value = Case> {
    Scale::everyday().case()
}
