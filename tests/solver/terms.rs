//! Routes that must touch some objects, and must not touch others.

use cholla::host::finish;
use cholla::solve::{Question, Route, Verdict, confirm_any, solve};
use cholla::{Level, Rect, Script, Status, World};

use crate::common::{CRISP, FLOOR, flag, status_after, ticks, world};

fn ask(world: &World, via: &[&str], avoid: &[&str]) -> Verdict {
    let ids = |names: &[&str]| names.iter().map(|name| (*name).into()).collect();
    let question = Question { via: ids(via), avoid: ids(avoid), ..Question::default() };
    finish(solve(world, &question, &mut ticks(300_000)))
}

#[track_caller]
fn route(world: &World, via: &[&str], avoid: &[&str]) -> Route {
    let Verdict::Beatable(route) = ask(world, via, avoid) else { panic!("no route") };
    assert_eq!(status_after(world, route.seed, &route.inputs), Status::Won);
    route
}

/// Whether the player meets the object's rectangle, edges included, at the end of any tick.
fn meets(world: &World, route: &Route, id: &str) -> bool {
    let (mut run, it) = (world.start(), world.object(id).unwrap().rect);
    let touches =
        |me: Rect| me.x <= it.right() && it.x <= me.right() && me.y <= it.top() && it.y <= me.top();
    (0..route.inputs.ticks()).any(|_| {
        run.step_script(&route.inputs);
        run.player().is_some_and(|player| touches(player.rect))
    })
}

#[test]
fn a_route_goes_out_of_its_way_for_each_via() {
    let things = r#"Marker(id: "gem", rect: (0, 140, 16, 16), points: 1),
        Solid(id: "perch", rect: (900, 100, 60, 16)), Marker(id: "far", rect: (1150, 32, 16, 16))"#;
    let world = world(&[], &[FLOOR, things, &flag(500, 32)]);
    let (plain, long) = (route(&world, &[], &[]), route(&world, &["far", "gem", "perch"], &[]));
    for id in ["gem", "perch", "far"] {
        assert!(!meets(&world, &plain, id) && meets(&world, &long, id), "{id}");
    }
}

#[test]
fn a_route_keeps_off_what_it_avoids() {
    let things = r#"Marker(id: "puddle", rect: (300, 32, 40, 8)),
        Solid(id: "mat", rect: (600, 32, 60, 8))"#;
    let world = world(&[], &[FLOOR, things, &flag(900, 32)]);
    let (plain, careful) = (route(&world, &[], &[]), route(&world, &[], &["puddle", "mat"]));
    assert!(meets(&world, &plain, "puddle"));
    assert!(!meets(&world, &careful, "puddle") && !meets(&world, &careful, "mat"));
}

#[test]
fn a_jump_touches_the_ground_that_an_escape_has_just_given() {
    let text = r#"(version: 1, bounds: (-99, 0, 300, 300), objects: [
        Player(rect: (8, 16, 24, 32)), Solid(rect: (0, 16, 60, 40)), Solid(rect: (-99, 0, 300, 16)),
        Solid(id: "step", rect: (-30, 16, 8, 8)), Goal(rect: (-20, 100, 8, 8))])"#;
    let world = World::new(Level::from_ron(text).unwrap()).unwrap();
    let (mut run, jump) = (world.start(), ["20J".parse::<Script>().unwrap()]);
    run.step_script(&jump[0]);
    assert!(run.events().iter().any(|it| it.object.as_deref() == Some("step")));
    let wins = |avoid| {
        let question = Question { avoid, ..Question::default() };
        finish(confirm_any(&world, &question, &jump, &mut ticks(999))).is_some()
    };
    assert!(wins(Vec::new()) && !wins(vec!["step".into()]));
}

#[test]
fn a_hint_that_breaks_the_terms_is_not_taken() {
    let world =
        world(&[], &[FLOOR, r#"Marker(id: "gem", rect: (99, 140, 16, 16))"#, &flag(300, 32)]);
    let hint = Some("200R".parse().unwrap());
    let question = Question { hint, via: vec!["gem".into()], ..Question::default() };
    let verdict = finish(solve(&world, &question, &mut ticks(300_000)));
    assert!(matches!(&verdict, Verdict::Beatable(route) if meets(&world, route, "gem")));
}

/// So low and short that the exact search runs out of states.
fn corridor(things: &str) -> World {
    let roof = r#"Solid(id: "roof", rect: (0, 64, 200, 700))"#;
    world(&[CRISP, "bounds: (0, 0, 200, 800)"], &[FLOOR, roof, things, &flag(120, 32)])
}

#[test]
fn what_cannot_be_passed_or_reached_is_proved() {
    let world = corridor(
        r#"Marker(id: "toll", rect: (80, 32, 8, 32)), Marker(id: "beyond", rect: (190, 32, 8, 8)),
        Marker(id: "behind", rect: (0, 32, 8, 8))"#,
    );
    assert!(matches!(ask(&world, &[], &["toll"]), Verdict::Unbeatable(_)));
    assert!(matches!(ask(&world, &["beyond"], &[]), Verdict::Unbeatable(_)));
    assert!(matches!(ask(&world, &["toll"], &["toll"]), Verdict::Unbeatable(_)));
    // Coming back to a place is not the same as having been there, once something was touched.
    assert!(meets(&world, &route(&world, &["behind"], &["beyond"]), "behind"));
}

#[test]
fn a_via_that_the_level_lacks_proves_nothing() {
    assert!(matches!(
        ask(&corridor("Marker(rect: (0, 0, 8, 8))"), &["typo"], &[]),
        Verdict::Unknown(_)
    ));
}
