//! Jumps within a few units of the limit: the search finds those that work, and the bound denies
//! those that do not.

use std::collections::BTreeMap;

use cholla::host::finish;
use cholla::solve::{Question, Verdict, decide};
use cholla::{Buttons, Fixed, Kind, Rect, Status, World};
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{START, island, level_text, reason, status_after, ticks, world};
use crate::properties::{bound_denies, seeded, with};

/// It turns with its far end at x = 530.
const FERRY: &str = "Solid(rect: (204, 16, 64, 16), path: [(466, 16)], speed: 106)";
const CRATE: &str = "Crate(rect: (80, 32, 30, 30))";

#[track_caller]
fn is_soon_beaten(objects: &[&str]) {
    let world = world(&[], objects);
    match finish(decide(&world, &Question::default(), &mut ticks(250_000))) {
        Verdict::Beatable(route) => assert_eq!(status_after(&world, 0, &route.inputs), Status::Won),
        other => panic!("expected a route, got {other:?}"),
    }
}

#[track_caller]
fn is_out_of_reach(objects: &[&str]) {
    let reason = reason(&world(&[], objects));
    assert!(reason.contains("`island`"), "{reason}");
}

#[test]
fn a_ferry_is_left_as_it_turns_and_takes_nobody_further() {
    is_soon_beaten(&[START, FERRY, &island(733, 32)]);
    is_out_of_reach(&[START, FERRY, &island(736, 32)]);
}

#[test]
fn a_crate_is_shipped_to_the_far_end_of_a_ferry() {
    is_soon_beaten(&[START, CRATE, FERRY, &island(765, 32)]);
    let quick = FERRY.replace("106", "131");
    is_soon_beaten(&[START, "Crate(rect: (80, 32, 32, 32))", &quick, &island(755, 32)]);
}

#[test]
fn a_crate_is_pushed_to_the_very_edge_and_no_further() {
    let roof = "Solid(rect: (194, 161, 234, 19))";
    is_soon_beaten(&[START, CRATE, roof, &island(418, 11)]);
    is_out_of_reach(&[START, CRATE, roof, &island(422, 11)]);
}

#[test]
fn a_jump_under_a_roof_is_cut_only_between_ticks() {
    let (roof, far_crate) = ("Solid(rect: (151, 137, 236, 118))", "Crate(rect: (450, 93, 9, 9))");
    is_soon_beaten(&[START, roof, far_crate, &island(329, 93)]);
    is_out_of_reach(&[START, roof, far_crate, &island(338, 93)]);
}

#[test]
fn crates_that_are_not_followed_still_stay_behind_a_wall() {
    let heavy = "Crate(rect: (80, 32, 30, 30), gravity_scale: 2)";
    is_out_of_reach(&[START, heavy, "Solid(rect: (200, 0, 60, 40))", &island(700, 32)]);
}

#[test]
fn a_crate_that_stays_low_adds_no_height_to_one_that_falls() {
    let below = "Solid(rect: (0, 0, 300, 32)), Crate(rect: (80, 32, 46, 46)), \
                 Solid(rect: (340, 0, 260, 8)), Crate(rect: (450, 8, 34, 34))";
    let above = "Solid(rect: (600, 0, 236, 106)), Crate(rect: (718, 106, 35, 35))";
    is_out_of_reach(&[below, above, "Solid(rect: (771, 202, 295, 110))", &island(1001, 156)]);
}

/// The furthest place at each height, of all jumps to the right after up to so many idle ticks.
fn furthest(world: &World, waits: usize, presses: usize) -> Vec<Rect> {
    let (mut waiting, mut furthest) = (world.start(), BTreeMap::new());
    for _ in 0..waits {
        let mut running = waiting.clone();
        for _ in 0..14 {
            for press in (1..presses).chain([usize::MAX]) {
                let mut run = running.clone();
                for age in 0..200 {
                    run.step(Buttons::RIGHT | Buttons::JUMP.when(age < press));
                    let Some(me) = run.player().filter(|it| it.rect.y > 150.into()) else { break };
                    let band = (me.rect.y.to_f64() / 24.0) as i64;
                    let best: &mut Rect = furthest.entry(band).or_insert(me.rect);
                    *best = if me.rect.x > best.x { me.rect } else { *best };
                }
            }
            running.step(Buttons::RIGHT);
        }
        waiting.step(Buttons::NONE);
    }
    furthest.into_values().collect()
}

proptest! {
    #![proptest_config(seeded(30))]

    /// The player starts on the last thousandth of a ledge, a crate or a ferry.
    #[test]
    fn the_bound_allows_every_jump_from_a_brink(
        (rate, coyote) in (select(&[30, 60, 60, 120]), select(&[0.0, 0.05, 0.1, 0.1])),
        (gravity, fall) in (select(&[1234, 1800, 1800, 3000]), select(&[1.0, 1.0, 1.7])),
        (jump, cut) in (prop_oneof![Just(600), 300..700], select(&[0.0, 0.3, 0.5, 0.5, 0.9])),
        (footing, headroom, span, speed) in (0..4, 0..440, 2..30, 40..400),
    ) {
        let physics = format!("physics: (tick_rate: {rate}, gravity: {gravity})");
        let movement = format!(
            "movement: (run_accel: 0, coyote_time: {coyote}, fall_gravity: {fall}, \
             jump_speed: {jump}, jump_cut: {cut})"
        );
        let ferry = format!("path: [({span}, 280)], speed: {speed}");
        let ground = match footing {
            0 => format!("Solid(rect: (0, 280, 200, 20), {ferry})"),
            1 => "Solid(rect: (0, 0, 170.001, 270)), Crate(rect: (170, 270, 30, 30))".into(),
            _ => "Solid(rect: (0, 0, 200, 300))".into(),
        };
        let roof = format!("Solid(rect: (0, {}, 1200, 20))", 332.0 + f64::from(headroom) / 4.0);
        let objects = ["Player(rect: (199.999, 300, 24, 32))", &ground, &roof];
        let objects = &objects[..if footing == 0 { 2 } else { 3 }];
        let level = cholla::Level::from_ron(level_text(&[&physics, &movement], objects)).unwrap();
        let (waits, presses) = if footing == 0 { (30, 1) } else { (1, rate / 2) };
        let side = Fixed::from(0.001);
        for place in furthest(&World::new(level.clone()).unwrap(), waits, presses) {
            let goal = Rect::new(place.right() - side, place.top() - side, side, side);
            let reason = bound_denies(&with(&level, Kind::Goal, &[goal]));
            prop_assert!(reason.is_none(), "{goal} is reached, yet {}", reason.unwrap());
        }
    }
}
