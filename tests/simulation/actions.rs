//! Actions, markers and the score.

use cholla::{Action, Buttons, EventKind, Script, Status};

use crate::common::{FLOOR, HERO, INSTANT, Play, WEIGHTLESS, named, start, xy};

#[test]
fn an_action_waits_for_the_next_tick_even_in_a_clone() {
    let mut run = start(&[WEIGHTLESS], &[HERO]);
    run.act(Action::Kick(xy(0, 120))).unwrap();
    assert_eq!(run.velocity("hero"), xy(0, 0));
    let mut copy = run.clone();
    copy.step(Buttons::NONE);
    assert_eq!(copy.at("hero"), xy(0, 2));
    assert!(run.act(Action::Off("nothing".into())).is_err());
}

#[test]
fn no_button_is_held_after_a_script() {
    let (mut run, script) = (start(&[INSTANT], &[FLOOR, HERO]), "3R".parse::<Script>().unwrap());
    (0..9).for_each(|_| run.step_script(&script));
    assert_eq!((run.tick(), run.at("hero")), (9, xy(12, 0)));
}

#[test]
fn place_revives_the_player_at_rest() {
    let mut run = start(&[], &[HERO]);
    run.play("90R");
    assert_eq!(run.status(), Status::Dead);
    run.play("place(5,50) 2-");
    assert_eq!((run.status(), run.at("hero")), (Status::Running, xy(5, 49)));
}

#[test]
fn a_door_opens_and_shuts() {
    let door = r#"Solid(id: "a door", rect: (30, 0, 10, 99))"#;
    let mut run = start(&[INSTANT], &[FLOOR, HERO, door]);
    for (script, x) in [("9R", 10), (r#"off("a door") 6R"#, 34), (r#"on("a door") 1-"#, 40)] {
        run.play(script);
        assert_eq!(run.at("hero"), xy(x, 0), "{script}");
    }
}

#[test]
fn while_off_a_body_waits_and_a_platform_travels_on() {
    let lift = r#"Solid(id: "lift", rect: (50, 0, 9, 9), velocity: (60, 0))"#;
    let mut run = start(&[], &[HERO, lift]);
    run.play("off(hero) off(lift) 9-");
    assert!(run.player().is_none() && run.moving().is_empty());
    run.play("on(hero) on(lift) 1-");
    assert_eq!([run.at("hero"), run.at("lift")], [xy(0, -0.25), xy(60, 0)]);
}

#[test]
fn a_marker_reports_entering_and_leaving_once_each() {
    let zone = r#"Marker(id: "zone", rect: (28, 0, 12, 9), tag: "checkpoint")"#;
    let mut seen = Vec::new();
    start(&[INSTANT], &[FLOOR, HERO, zone]).watch("20R", |run| {
        seen.extend(run.events().iter().map(|event| (run.tick(), event.kind)));
    });
    assert_eq!(seen, [(3, EventKind::Enter), (10, EventKind::Leave)]);
}

#[test]
fn switching_a_marker_off_and_on_leaves_and_enters_it() {
    let inside = r#"Crate(id: "box", rect: (0, 0, 9, 9)), Marker(id: "zone", rect: (0, 0, 9, 9))"#;
    let mut run = start(&[], &[FLOOR, inside]);
    for (script, kind) in [
        ("9-", EventKind::Enter),
        ("off(zone) 9-", EventKind::Leave),
        ("on(zone) 9-", EventKind::Enter),
    ] {
        assert_eq!(named(&run.play(script), kind), ["box:zone"], "{script}");
    }
}

#[test]
fn points_are_collected_once_and_not_by_a_plain_crate() {
    let coin = r#"Marker(id: "coin", rect: (45, 0, 5, 5), points: 7)"#;
    let mut run = start(&[INSTANT], &[FLOOR, HERO, coin, "Crate(rect: (20, 0, 20, 20))"]);
    run.play("5R");
    assert_eq!(run.score(), 0);
    assert_eq!(named(&run.play("20R 30L"), EventKind::Collect), ["hero:coin"]);
    assert!(run.score() == 7 && run.get("coin").is_none());
}

#[test]
fn the_score_counts_time_and_the_greatest_height_until_the_end() {
    let mut run = start(&["game: (score_per_second: 10, score_per_height: 0.5)"], &[FLOOR, HERO]);
    run.play("63J");
    assert_eq!(run.score(), 60);
    run.play("off(floor) 90-");
    let last = run.score();
    run.play("60-");
    assert_eq!((run.status(), run.score()), (Status::Dead, last));
}
