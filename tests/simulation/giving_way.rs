//! Solids and rungs that crumble, break and return.

use cholla::{EventKind, Run};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

const ON_TOP: &str = r#"Player(id: "hero", rect: (0, 100, 20, 20))"#;

/// Each event of version 2, as `TICK Kind object`.
fn story(run: &mut Run, script: &str) -> Vec<String> {
    let mut story = Vec::new();
    run.watch(script, |run| {
        let new = run.events().into_iter().filter(|it| it.kind > EventKind::Win);
        story.extend(new.map(|it| format!("{} {:?} {}", run.tick(), it.kind, it.object.unwrap())));
    });
    story
}

fn ledge(kind: &str, fields: &str) -> String {
    format!(r#"{kind}(id: "ledge", rect: (0, 84, 64, 16), {fields})"#)
}

#[test]
fn it_crumbles_from_the_first_step_on_it_even_once_the_player_has_left() {
    for kind in ["Solid", "Rung"] {
        let mut run = start(&[], &[FLOOR, ON_TOP, &ledge(kind, "crumbles: 0.5, returns: 1")]);
        assert_eq!(story(&mut run, "9- 40J 60-"), ["30 Crumble ledge", "90 Return ledge"]);
    }
}

#[test]
fn every_tile_underfoot_crumbles_and_no_crate_starts_one() {
    let tiles = [("a", -60), ("b", 4), ("c", 68)]
        .map(|(id, x)| format!(r#"Solid(id: "{id}", rect: ({x}, 60, 64, 16), crumbles: 0.1)"#));
    let mut run = start(
        &[],
        &[FLOOR, ON_TOP, &tiles[0], &tiles[1], &tiles[2], "Crate(rect: (90, 80, 8, 8))"],
    );
    assert_eq!(story(&mut run, "90-"), ["16 Crumble a", "16 Crumble b"]);
}

#[test]
fn a_spring_that_crumbles_at_once_throws_once() {
    let mut run = start(&[], &[FLOOR, ON_TOP, &ledge("Rung", "bounce: 600, crumbles: 0")]);
    assert_eq!(story(&mut run, "1-"), ["1 Crumble ledge"]);
    assert_eq!(run.peak("90-"), 200.into());
    assert_eq!(run.at("hero").y, 0.into());
}

#[test]
fn a_head_breaks_a_solid_and_is_stopped_but_a_side_or_a_crate_is_not() {
    let things = [
        r#"Solid(id: "brick", rect: (-20, 60, 64, 16), breaks: true)"#,
        r#"Solid(id: "wall", rect: (20, 0, 16, 30), breaks: true)"#,
        r#"Crate(id: "box", rect: (0, 76, 8, 8))"#,
    ];
    let mut run = start(&[INSTANT], &[&[FLOOR, HERO], &things[..]].concat());
    assert_eq!(story(&mut run, "30R 5J"), ["35 Break brick"]);
    assert_eq!(run.peak("20J 20-"), 39.75.into());
    assert_eq!(run.at("box").y, 20.into(), "the crate slept on in the air");
}

#[test]
fn it_returns_only_when_nothing_is_in_its_place() {
    let floor = r#"Solid(id: "ledge", rect: (0, 0, 64, 16), crumbles: 0, returns: 0.5)"#;
    let hero = r#"Player(id: "hero", rect: (0, 16, 20, 20))"#;
    let mut run = start(&[INSTANT], &[FLOOR, floor, hero]);
    assert_eq!(story(&mut run, "60- 30R"), ["1 Crumble ledge", "76 Return ledge"]);
    let slime = "Enemy(rect: (40, 16, 8, 8), walk: 12)";
    let mut run = start(&[INSTANT], &[FLOOR, floor, hero, slime]);
    assert_eq!(story(&mut run, "130L"), ["1 Crumble ledge", "120 Return ledge"]);
}

#[test]
fn an_input_overrides_the_timers() {
    let things = [FLOOR, ON_TOP, &ledge("Solid", "crumbles: 0.5, returns: 1")];
    assert_eq!(story(&mut start(&[], &things), "5- off(ledge) 200-"), [""; 0]);
    assert_eq!(story(&mut start(&[], &things), "70- on(ledge) 200-"), ["30 Crumble ledge"]);
}

#[test]
fn a_lift_that_has_crumbled_returns_where_it_would_have_been() {
    let mut run = start(
        &[],
        &[FLOOR, ON_TOP, &ledge("Solid", "crumbles: 0.5, returns: 1, velocity: (60, 0)")],
    );
    run.play("90-");
    assert_eq!(run.at("ledge").x, 90.into());
}

#[test]
fn it_reports_no_return_while_its_condition_keeps_it_out() {
    let key = r#"Marker(rect: (0, 0, 8, 8), signal: "red")"#;
    let mut run = start(
        &[],
        &[FLOOR, ON_TOP, key, &ledge("Rung", r#"crumbles: 0, returns: 1, when: "!red""#)],
    );
    assert_eq!(story(&mut run, "99-"), ["1 Crumble ledge"]);
}

#[test]
fn a_player_that_is_squeezed_against_bricks_stays_where_it_died() {
    let lift = r#"Solid(id: "lift", rect: (-50, -10, 100, 10), velocity: (0, 240))"#;
    let bricks = r#"Solid(id: "bricks", rect: (-50, 30, 100, 10), breaks: true)"#;
    let mut run = start(&[], &[HERO, lift, bricks]);
    let events = run.play("5-");
    assert_eq!(named(&events, EventKind::Squeeze), ["hero:lift"]);
    assert_eq!((named(&events, EventKind::Escape), run.at("hero")), (vec![], xy(0, 10)));
}
