//! Changes to a level that must not change its run.

use cholla::{Action, Buttons, Fixed, Kind, Object, Rect, Rises, Vec2};
use proptest::prelude::*;

use crate::common::{seeded, snapshot};
use crate::random::{Case, case};

/// The case with every rectangle, and so every corner on a path or in a `place`, put elsewhere.
fn relocated(case: &Case, put: impl Fn(Rect) -> Rect) -> Case {
    let mut case = case.clone();
    let put_corner = |Vec2 { x, y }, rect: Rect| put(Rect { x, y, ..rect }).corner();
    let player = case.level.objects.iter().find(|it| it.kind == Kind::Player).unwrap().rect;
    case.level.settings.bounds = put(case.level.settings.bounds);
    for object in &mut case.level.objects {
        for point in object.path.iter_mut().flat_map(|path| &mut path.points) {
            *point = put_corner(*point, object.rect);
        }
        object.rect = put(object.rect);
    }
    for action in case.actions() {
        if let Action::Place(corner) = action {
            *corner = put_corner(*corner, player);
        }
    }
    case
}

fn reflected(rect: Rect) -> Rect {
    Rect { x: -rect.right(), ..rect }
}

fn mirrored(case: &Case) -> Case {
    let mut case = relocated(case, reflected);
    for object in &mut case.level.objects {
        (object.velocity.x, object.drive) = (-object.velocity.x, object.drive.map(|it| -it));
        if let Some(terrain) = &mut object.terrain {
            (terrain.belt, terrain.wind.x) = (-terrain.belt, -terrain.wind.x);
            if object.kind == Kind::Slope {
                terrain.rises =
                    if terrain.rises == Rises::Left { Rises::Right } else { Rises::Left };
            }
        }
        if object.kind == Kind::Enemy {
            let logic = object.logic.get_or_insert_default();
            logic.walk = -logic.walk;
        }
    }
    for action in case.actions() {
        if let Action::Tilt(vector) | Action::Kick(vector) = action {
            vector.x = -vector.x;
        }
    }
    for (_, held, _) in &mut case.steps {
        use Buttons as B;
        let kept = [B::UP, B::DOWN, B::JUMP, B::SWAP, B::DASH].map(|button| (button, button));
        let pairs = kept.into_iter().chain([(B::LEFT, B::RIGHT), (B::RIGHT, B::LEFT)]);
        *held = pairs.fold(B::NONE, |all, (old, new)| all | new.when(held.contains(old)));
    }
    case
}

/// Leaves out what has a handedness: dice, escapes, whose ties go to the right, and a dash before
/// any direction has been held.
fn without_ties(mut case: Case) -> Case {
    let mut taken: Vec<Rect> = Vec::new();
    for (_, held, _) in case.steps.iter_mut().filter(|step| step.1.contains(Buttons::DASH)) {
        *held |= Buttons::LEFT.when(!held.contains(Buttons::RIGHT));
    }
    // Nor can a respawn be centred on half a millionth.
    let is_centred = |it: &&mut Object| matches!(it.kind, Kind::Player | Kind::Checkpoint);
    for object in case.level.objects.iter_mut().filter(is_centred) {
        object.rect.w += Fixed::from_millionths(object.rect.w.millionths() % 2);
    }
    case.level.objects.reverse();
    case.level.objects.sort_by_key(|object| object.kind != Kind::Player);
    case.level.objects.retain(|object| {
        let blocks = object.kind.is_body() || object.kind == Kind::Solid;
        let fits = !blocks || taken.iter().all(|rect| !rect.overlaps(object.rect));
        taken.extend((blocks && fits).then_some(object.rect));
        fits && object.kind != Kind::Spawner
    });
    case
}

proptest! {
    #![proptest_config(seeded(192))]

    #[test]
    fn the_order_of_objects_changes_nothing(case in case(), turn in 0..3_usize) {
        let mut reordered = case.clone();
        reordered.level.objects.reverse();
        reordered.level.objects.rotate_left(turn);
        case.beside(&reordered, |a, b| {
            assert_eq!(snapshot(a), snapshot(b), "at tick {}", a.tick());
            assert_eq!((a.events(), a.contacts()), (b.events(), b.contacts()), "at tick {}", a.tick());
            assert_eq!(a.hash(), b.hash(), "at tick {}", a.tick());
            assert!(a.signals().eq(b.signals()), "at tick {}", a.tick());
        });
    }

    #[test]
    fn a_shift_changes_nothing(case in case(), by in [-9_000_000_000_000..9_000_000_000_000_i64, -9..9]) {
        let by = Vec2::new(Fixed::from_millionths(by[0]), Fixed::from_millionths(by[1] - by[0]));
        case.beside(&relocated(&case, |rect| rect.moved(by)), |a, b| {
            let mut expected = snapshot(a);
            expected.iter_mut().for_each(|(_, rect, ..)| *rect = rect.moved(by));
            assert_eq!(expected, snapshot(b), "at tick {}", a.tick());
            assert_eq!((a.events(), a.score(), a.view().moved(by)), (b.events(), b.score(), b.view()));
        });
    }

    #[test]
    fn a_mirrored_scene_runs_mirrored(case in case().prop_map(without_ties)) {
        let mut escaped = false;
        case.beside(&mirrored(&case), |a, b| {
            escaped |= a.events().iter().any(|event| event.kind == cholla::EventKind::Escape);
            let mut expected = snapshot(a);
            for (_, rect, velocity, _) in &mut expected {
                (*rect, velocity.x) = (reflected(*rect), -velocity.x);
            }
            if !escaped {
                assert_eq!((expected, a.events()), (snapshot(b), b.events()), "at tick {}", a.tick());
            }
        });
    }
}
