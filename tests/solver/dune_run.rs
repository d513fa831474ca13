//! The level that uses all of the movement, and what its comments claim.

use cholla::host::finish;
use cholla::solve::{Difficulty, Question, confirm_any, jumps, reach, winnable};
use cholla::{Fixed, Kind, Level, Object, Rect, World};

use crate::common::{beaten, example, ticks};

fn level() -> Level {
    Level::load("levels/dune-run.ron").unwrap()
}

fn object<'a>(level: &'a mut Level, id: &str) -> &'a mut Object {
    level.objects.iter_mut().find(|it| it.id == id).unwrap()
}

/// Whether a route is found from one checkpoint to the next, once the level has been changed.
fn is_passed(camp: u32, next: &str, change: impl Fn(&mut Level)) -> bool {
    let mut level = level();
    let [start, end] = [&format!("camp-{camp}"), next].map(|id| object(&mut level, id).rect);
    object(&mut level, "hero").rect = Rect::new(start.x, start.y, 24, 32);
    object(&mut level, "flag").rect = end;
    change(&mut level);
    let world = World::new(level).unwrap();
    finish(winnable(&world, &Question::default(), &mut ticks(60_000))) == Some(true)
}

#[test]
fn a_route_is_found_and_every_coin_can_be_reached() {
    let world = example("dune-run");
    let route = beaten(&world);
    assert_eq!(finish(reach(&world, Some(&route), &mut ticks(400_000))).unreached, [""; 0]);
}

#[test]
fn no_press_of_the_intended_run_is_tight() {
    let (world, scripts) = (example("dune-run"), [level().replays.remove(0).inputs]);
    let meter = &mut ticks(1_000_000);
    let route = finish(confirm_any(&world, &Question::default(), &scripts, meter)).unwrap();
    let presses = finish(jumps(&world, &route, meter)).unwrap();
    assert_eq!(presses.len(), 14);
    assert!(presses.iter().all(|it| it.difficulty() == Difficulty::Easy), "{presses:?}");
}

#[test]
fn each_stretch_takes_the_move_that_it_is_there_for() {
    let no_dash = |it: &mut Level| it.settings.movement.dash_speed = Fixed::ZERO;
    let no_wall_jump = |it: &mut Level| it.settings.movement.wall_jump = None;
    let plain = |it: &mut Level| {
        no_dash(it);
        no_wall_jump(it);
    };
    assert!(is_passed(1, "camp-2", plain));
    assert!(!is_passed(1, "camp-2", |it| {
        plain(it);
        it.settings.movement.keeps_momentum = false;
    }));
    assert!(is_passed(2, "camp-3", no_dash) && !is_passed(2, "camp-3", no_wall_jump));
    assert!(is_passed(3, "camp-4", no_wall_jump) && !is_passed(3, "camp-4", plain));
    assert!(is_passed(3, "camp-4", no_dash));
    assert!(is_passed(4, "camp-5", no_wall_jump) && !is_passed(4, "camp-5", no_dash));
    let plug = Object::new(Kind::Solid, "plug", Rect::new(4032, 128, 128, 160));
    assert!(!is_passed(4, "camp-5", |it| it.objects.push(plug.clone())));
    assert!(is_passed(5, "flag", plain));
}
