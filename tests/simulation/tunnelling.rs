//! Nothing is skipped at any legal speed, whichever of the two moves.

use cholla::{Action, Buttons, EventKind, Fixed, Kind, Object, Rect, Sides, Status, Vec2, World};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{Play, level, named, seeded, xy};
use crate::random::{case, is_afoot};

const HAIR: Fixed = Fixed::from_millionths(1);

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_hair_is_never_skipped(
        kind in select(&[Kind::Solid, Kind::Rung, Kind::Cactus, Kind::Goal, Kind::Marker, Kind::Enemy, Kind::Checkpoint]),
        (dx, dy) in select(&[(0, -1), (0, 1), (1, 0), (-1, 0)]),
        speed in prop_oneof![Just(1_000_000), 20_000..1_000_000],
        share in select(&[0.0, 0.3, 1.0]),
        across in -1000..1000,
        tick_rate in select(&[10, 60, 1000]),
        size in select(&[0.000_001, 1.0, 5.0]),
    ) {
        let mut level = level(&["physics: (gravity: 0, max_fall: 1000000, sides: Open)"], &[]);
        level.settings.bounds = Rect::new(-1e6, -1e6, 2e6, 2e6);
        level.settings.physics.tick_rate = tick_rate;
        level.settings.movement.air_accel = Some(HAIR);
        let along = |speed: Fixed| xy(speed * i64::from(dx), speed * i64::from(dy));
        let own = Fixed::from(speed) * Fixed::from(share);
        let mut hero = Object::new(Kind::Player, "hero", Rect::new(0, 0, size, size));
        hero.velocity = along(own) + xy(across * dy, across * dx);
        let mut hair = Object::new(kind, "hair", match dx {
            0 => Rect::new(-500, 10 * dy, 1000, HAIR),
            _ => Rect::new(10 * dx, -500, HAIR, 1000),
        });
        hair.velocity = along(own - speed.into());
        if kind == Kind::Enemy {
            hair.logic.get_or_insert_default().walk = Fixed::ZERO;
        }

        level.objects = vec![hero, hair];
        let mut run = World::new(level).unwrap().start();
        let events = run.play("1-");
        if (kind, dy) == (Kind::Enemy, -1) {
            prop_assert_eq!(named(&events, EventKind::Stomp), ["hero:hair"]);
            prop_assert_eq!((run.status(), run.velocity("hero").y), (Status::Running, 400.into()));
            return Ok(());
        }
        let (hero, hair) = (run.rect("hero"), run.rect("hair"));
        match (kind, dx, dy) {
            (Kind::Solid | Kind::Rung, 0, -1) => prop_assert_eq!(hero.y, hair.top()),
            (Kind::Solid, 0, _) => prop_assert_eq!(hero.top(), hair.y),
            (Kind::Solid, 1, _) => prop_assert_eq!(hero.right(), hair.x),
            (Kind::Solid, ..) => prop_assert_eq!(hero.x, hair.right()),
            (Kind::Rung, ..) => prop_assert_eq!(run.contacts(), []),
            (Kind::Checkpoint, ..) => prop_assert_eq!(named(&events, EventKind::Checkpoint), ["hero:hair"]),
            (Kind::Cactus | Kind::Enemy, ..) => prop_assert_eq!(run.status(), Status::Dead),
            (Kind::Goal, ..) => prop_assert_eq!(run.status(), Status::Won),
            _ => prop_assert_eq!(named(&events, EventKind::Enter), ["hero:hair"]),
        }
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    /// A bar just inside one side is met by the overhang, before the body would wrap at the other.
    #[test]
    fn nothing_is_swept_past_a_bar_at_the_seam(mut case in case(), x in select(&[0.0, 3.0, 196.0, 199.999_999]), kick in -1_000_000..1_000_000) {
        case.level.settings.physics.sides = Sides::Wrap;
        let bar = Rect::new(x, -5e6, HAIR, 1e7);
        case.level.objects.push(Object::new(Kind::Solid, "bar", bar));
        case.steps.insert(1, (Some(Action::Kick(Vec2::new(kick, 0))), Buttons::NONE, 2));
        let (mut run, script) = (case.start(), case.script());
        // Which of the gaps between the bar and its images a body is in. Only a wrap changes that.
        let gap = |rect: Rect| (rect.center().x - bar.x).millionths().div_euclid(200_000_000);
        for tick in 1..=script.ticks() {
            let bodies = run.moving().into_iter().filter(|it| it.kind.is_body());
            let before: Vec<_> = bodies.map(|it| (it.id, it.rect)).collect();
            run.step_script(&script);
            let [escaped, wrapped] = [EventKind::Escape, EventKind::Wrap].map(|kind| named(&run.events(), kind));
            let placed = script.actions_at(tick).iter().any(|it| matches!(it, Action::Place(_) | Action::Respawn));
            for (id, from) in before.into_iter().filter(|(id, _)| !placed && !escaped.contains(&id.to_string())) {
                let Some(to) = run.get(&id).map(|it| it.rect) else { continue };
                let laps = i64::from(wrapped.contains(&id.to_string()));
                prop_assert_eq!((gap(to) - gap(from)).abs(), laps, "`{}` at tick {}", id, tick);
            }
        }
    }

    #[test]
    fn nothing_is_swept_out_of_a_thin_cage(mut case in case(), kick in [-1_000_000..1_000_000, -1_000_000..1_000_000]) {
        let cage = Rect::new(0, 5, 270, 270);
        let bars = [
            Rect { w: HAIR, ..cage }.moved(xy(-HAIR, 0)),
            Rect { h: HAIR, ..cage }.moved(xy(0, -HAIR)),
            Rect { x: cage.right(), w: HAIR, ..cage },
            Rect { y: cage.top(), h: HAIR, ..cage },
        ];
        case.level.settings.physics.sides = Sides::Open;
        case.level.objects.retain(|object| object.id != "floor");
        let bars = bars.iter().zip(0..).map(|(bar, n)| Object::new(Kind::Solid, format!("bar{n}"), *bar));
        case.level.objects.extend(bars);
        case.steps.insert(1, (Some(Action::Kick(Vec2::new(kick[0], kick[1]))), Buttons::NONE, 2));
        let (mut run, script) = (case.start(), case.script());
        for tick in 1..=script.ticks() {
            let bodies = run.moving().into_iter().filter(|it| it.kind.is_body() || is_afoot(it));
            let caged: Vec<_> = bodies.filter(|it| cage.contains(it.rect)).map(|it| it.id).collect();
            run.step_script(&script);
            let escaped = named(&run.events(), EventKind::Escape);
            let placed = script.actions_at(tick).iter().any(|it| matches!(it, Action::Place(_) | Action::Respawn));
            for body in caged.iter().filter_map(|id| run.get(id)) {
                let jumped = placed || escaped.contains(&body.id.to_string());
                prop_assert!(jumped || cage.contains(body.rect), "`{}` at tick {tick}", body.id);
            }
        }
    }
}
