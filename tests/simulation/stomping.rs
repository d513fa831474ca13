//! What happens where the player and an enemy meet.

use cholla::{EventKind, Status, Vec2};

use crate::common::{FLOOR, HERO, INSTANT, Play, named, start, xy};

const ABOVE: &str = r#"Player(id: "hero", rect: (100, 100, 20, 20))"#;

fn slime(fields: &str) -> String {
    format!(r#"Enemy(id: "slime", rect: (100, 0, 16, 16), {fields})"#)
}

#[test]
fn a_stomp_stops_on_the_top_scores_signals_and_is_not_cut_short() {
    let mut run =
        start(&[], &[FLOOR, ABOVE, &slime(r#"walk: 20, stomp: 600, points: 7, signal: "red""#)]);
    let events = run.play("19-");
    assert_eq!(events.iter().map(|it| it.kind).collect::<Vec<_>>(), [EventKind::Stomp]);
    assert_eq!([run.at("hero"), run.velocity("hero")], [xy(100, 16), xy(0, 600)]);
    assert_eq!((run.score(), run.signal("red"), run.get("slime").is_some()), (7, 1, false));
    assert_eq!(run.peak("5J 35-"), 116.into());
}

#[test]
fn any_other_meeting_kills() {
    let bat = r#"Enemy(id: "slime", rect: (0, 60, 16, 16), velocity: (0, -60))"#;
    for things in [[ABOVE, &slime("walk: 0, stomp: 0")], [HERO, &slime("")], [HERO, bat]] {
        let events = start(&[], &[FLOOR, things[0], things[1]]).play("120-");
        assert_eq!(named(&events, EventKind::Death), ["hero:slime"], "{things:?}");
    }
}

#[test]
fn it_forgives_a_graze_as_a_cactus_does() {
    for (forgiven, status) in [(64, Status::Running), (63, Status::Dead)] {
        let mut run = start(&[], &[FLOOR, HERO, &slime(&format!("lethal_overlap: {forgiven}"))]);
        run.play("200-");
        assert_eq!(run.status(), status);
    }
}

#[test]
fn two_that_are_landed_on_at_once_both_go_and_the_stronger_throws() {
    let other = r#"Enemy(id: "toad", rect: (112, 0, 16, 16), walk: 0, stomp: 500)"#;
    let mut run = start(&[], &[FLOOR, ABOVE, &slime("walk: 0"), other]);
    assert_eq!(named(&run.play("19-"), EventKind::Stomp), ["hero:slime", "hero:toad"]);
    assert_eq!(run.velocity("hero").y, 500.into());
}

#[test]
fn one_that_passes_flush_under_a_standing_player_is_neither_stomped_nor_ridden() {
    let (plank, hero) =
        ("Rung(rect: (0, 12, 40, 4))", r#"Player(id: "hero", rect: (30, 16, 20, 20))"#);
    let mut run = start(&[], &[FLOOR, plank, hero, &slime("")]);
    assert_eq!(run.play("120-"), []);
    assert_eq!(run.at("hero"), xy(30, 16));
}

#[test]
fn walking_off_a_ledge_onto_its_top_is_a_stomp() {
    let (ledge, hero) =
        ("Solid(rect: (0, 0, 100, 16))", r#"Player(id: "hero", rect: (70, 16, 20, 20))"#);
    let mut run = start(&[INSTANT], &[FLOOR, ledge, hero, &slime("walk: 0")]);
    assert_eq!(named(&run.play("12R"), EventKind::Stomp), ["hero:slime"]);
}

#[test]
fn a_stomp_restores_the_air_jumps() {
    let mut run =
        start(&["movement: (air_jumps: 1, jump_speed: 60)"], &[FLOOR, ABOVE, &slime("walk: 0")]);
    let events = run.play("1J 30- 1J");
    assert_eq!(
        (named(&events, EventKind::Stomp).len(), named(&events, EventKind::Jump).len()),
        (1, 2)
    );
}

#[test]
fn a_death_earlier_in_the_tick_leaves_the_enemy_alone() {
    let thorn = r#"Cactus(id: "thorn", rect: (100, 50, 16, 4))"#;
    let mut run =
        start(&["physics: (max_fall: 9000)"], &[FLOOR, ABOVE, thorn, &slime("walk: 0, points: 7")]);
    assert_eq!(named(&run.play("kick(0,-9000) 1-"), EventKind::Death), ["hero:thorn"]);
    assert!(run.score() == 0 && run.get("slime").is_some());
}

#[test]
fn a_swept_box_crosses_enemies() {
    let run = start(&[], &[FLOOR, &slime("")]);
    let slide = run.sweep(cholla::Rect::new(100, 50, 8, 8), Vec2::new(0, -99));
    assert_eq!((slide.rect.y, slide.crossed), (0.into(), vec!["slime".into()]));
}
