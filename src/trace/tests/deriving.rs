//! What is worked out from a take: exact moves, comparisons and levels.

use super::{only_take, read, tiles, walk};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::sim::World;
use crate::trace::{Estimate, RemadeLevel, exact_move, parting, remake};

#[test]
fn an_exact_sweep_lands_where_the_game_fell_through() {
    let trace = read(&(tiles("") + &walk(&[(40, 20), (50, -60)], "", "")));
    let exact = exact_move(only_take(&trace), "hero", 1).unwrap();
    assert_eq!((exact.exact, exact.error()), (Rect::new(50, 0, 8, 8), Vec2::new(0, -60)));
    assert_eq!(exact.hits[0].id, "t1");
    assert_eq!(exact_move(only_take(&trace), "hero", 0), None);
}

#[test]
fn an_exact_sweep_frees_a_sunken_body_and_takes_it_over_the_seam() {
    let trace = read(&(tiles("") + &walk(&[(56, -0.3), (56, -0.3)], r#", "wanted": [4, -1]"#, "")));
    let exact = exact_move(only_take(&trace), "hero", 1).unwrap();
    assert_eq!(exact.exact, Rect::new(60, 0, 8, 8));
    assert_eq!([exact.start.y, exact.from.y], [Fixed::from(-0.3), Fixed::ZERO]);
}

#[test]
fn an_exact_sweep_meets_platforms_and_not_what_is_off() {
    let lift = r#", {"id": "lift", "kind": "Rung", "rect": [0, -50, 99, 4]}"#;
    let ticks = walk(&[(40, 20), (40, -90)], "", lift)
        .replace(r#"{"bodies""#, r#"{"off": ["t1"], "bodies""#);
    let trace = read(&(tiles("") + &ticks));
    assert_eq!(exact_move(only_take(&trace), "hero", 1).unwrap().exact.y, Fixed::from(-46));
}

#[test]
fn takes_part_at_the_first_shared_tick_that_differs_by_more_than_the_slack() {
    let ours = read(&walk(&[(0, 0.0), (1, 0.0), (2, 0.5), (3, 9.0), (4, 9.0)], "", ""));
    let theirs = walk(&[(1, 0), (2, 0), (3, 0)], "", "").replacen('{', r#"{"tick": 1, "#, 1);
    let theirs = read(&theirs);
    let takes = [only_take(&ours), only_take(&theirs)];
    let first = |ticks, slack: i32| parting(takes, ticks, slack.into()).map(|it| it.tick);
    assert_eq!(
        [first(0..=9, 0), first(0..=9, 1), first(0..=1, 0), first(4..=9, 0)],
        [Some(2), Some(3), None, None]
    );

    let crowded = read(&walk(&[(0, 0)], "", r#", {"id": "bat", "rect": [0, 0, 1, 1]}"#));
    let missing = parting([takes[0], only_take(&crowded)], 0..=9, Fixed::ZERO).unwrap();
    assert_eq!(
        (missing.body.as_str(), missing.rects),
        ("bat", [None, Some(Rect::new(0, 0, 1, 1))])
    );
}

/// A tutorial's game with y down, which adds 0.5 to its speed and then moves. It runs 3 units a
/// tick, and jumps with 10 in every second. The third jump is cut short.
fn remade(fall_factor: f64, shown: fn(f64) -> f64) -> RemadeLevel {
    let (mut y, mut speed, mut places) = (292.0_f64, 0.0, Vec::new());
    for tick in 0..300 {
        speed = if tick % 60 == 10 { -10.0 } else { speed * if tick == 139 { 0.3 } else { 1.0 } };
        speed += 0.5 * if speed >= 0.0 { fall_factor } else { 1.0 };
        y = (y + speed).min(292.0);
        speed *= f64::from(y < 292.0);
        places.push((3 * tick, shown(y)));
    }
    let header = "{\"y\": \"down\", \"objects\": [{\"rect\": [0, 300, 2000, 20]}]}\n";
    remake(only_take(&read(&(header.to_owned() + &walk(&places, "", "")))), "hero", Fixed::ONE)
        .unwrap()
}

#[track_caller]
fn assert_near(estimate: Option<Estimate>, truth: f64, share: f64) {
    let estimate = estimate.unwrap();
    assert!((estimate.value.to_f64() - truth).abs() <= share * truth, "{estimate}");
    assert!(estimate.agreement > 0.7, "{estimate}");
}

#[test]
fn the_player_of_a_remade_level_jumps_as_high_as_the_games() {
    let it = remade(1.0, |y| y);
    assert_eq!(it.gravity.unwrap().to_string(), "1,800, from 6 arcs; 100% within 5%");
    assert_eq!((it.run_speed.unwrap().value, it.fall_gravity), (180.into(), None));
    assert_eq!(it.level.settings.bounds.top(), Fixed::ZERO);
    let mut run = World::new(it.level).unwrap().start();
    let ground = run.player().unwrap().rect.y;
    let heights = (0..40).map(|_| {
        run.step(Buttons::JUMP);
        (run.player().unwrap().rect.y - ground).to_f64()
    });
    let peak = heights.fold(0.0, f64::max);
    assert!((peak - 95.0).abs() < 0.2, "{peak}");
}

#[test]
fn a_tap_jumps_lower_only_if_a_jump_of_the_game_did() {
    assert!(remade(1.0, |y| y).level.settings.movement.jump_cut < Fixed::ONE);
    let hop = |tick: i32| (tick % 60 * (40 - tick % 60)).max(0);
    let places: Vec<_> = (0..130).map(|tick| (40, f64::from(hop(tick)) / 4.0)).collect();
    let trace = read(&(tiles("") + &walk(&places, "", "")));
    let it = remake(only_take(&trace), "hero", Fixed::ONE).unwrap();
    assert_eq!(it.level.settings.movement.jump_cut, Fixed::ONE);
}

#[test]
fn whole_pixels_and_a_faster_fall_are_allowed_for() {
    let pixels = remade(1.0, f64::round);
    assert_near(pixels.gravity, 1800.0, 0.02);
    assert_near(pixels.jump_speed, 585.0, 0.02);
    let heavy = remade(2.0, |y| y);
    assert_near(heavy.gravity, 1800.0, 0.001);
    assert_eq!(heavy.level.settings.movement.fall_gravity, Fixed::from(2));
}

#[test]
fn a_body_that_only_stands_gives_no_estimates() {
    let trace = read(&(tiles("") + &walk(&[(40, 0); 50], "", "")));
    let it = remake(only_take(&trace), "hero", Fixed::ONE).unwrap();
    assert_eq!([it.gravity, it.jump_speed, it.run_speed], [None; 3]);
    assert_eq!(it.level.objects.len(), 11);
    assert!(remake(only_take(&trace), "nobody", Fixed::ONE).is_none());
}

#[test]
fn an_exact_sweep_has_a_moving_wall_push_the_body_ahead() {
    let tick = |x: i32| {
        walk(
            &[(50, 10)],
            "",
            &format!(r#", {{"id": "w", "kind": "Solid", "rect": [{x}, 0, 4, 50]}}"#),
        )
    };
    let trace = read(&(tick(20) + &tick(90)));
    let exact = exact_move(only_take(&trace), "hero", 1).unwrap();
    assert_eq!((exact.exact, exact.hits[0].id.as_str()), (Rect::new(94, 10, 8, 8), "w"));
}
