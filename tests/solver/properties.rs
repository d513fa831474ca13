//! No verdict is wrong, on random levels. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.

use std::collections::BTreeMap;

use cholla::host::finish;
use cholla::solve::{
    Aim, Proof, Question, Verdict, confirm_any, decide, jumps, reach, solve, winnable,
};
use cholla::{Fixed, Kind, Level, Object, Rect, Script, Sides, Status, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::common::{status_after, ticks};
use crate::random::{Case, agile_case, case, play, point, shoving_case};
use crate::roaming::{Hold, hold, roam};
use crate::yards::yard;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn with(level: &Level, kind: Kind, rects: &[Rect]) -> World {
    let mut level = level.clone();
    let numbered = rects.iter().enumerate();
    level
        .objects
        .extend(numbered.map(|(index, rect)| Object::new(kind, format!("t{index}"), *rect)));
    World::new(level).unwrap()
}

/// A speck in each corner of the player, after each tick that it lives through.
pub fn specks(level: &Level, script: &Script) -> Vec<Rect> {
    let (mut run, mut specks) = (World::new(level.clone()).unwrap().start(), Vec::new());
    for _ in 0..script.ticks() {
        run.step_script(script);
        let Some(me) = run.player().filter(|_| run.status() == Status::Running) else { break };
        specks.extend(corners(me.rect));
    }
    specks
}

fn corners(rect: Rect) -> impl Iterator<Item = Rect> {
    let side = Fixed::from(0.001);
    let column = move |x| [rect.y, rect.top() - side].map(|y| Rect::new(x, y, side, side));
    [rect.x, rect.right() - side].into_iter().flat_map(column)
}

/// Those that lie furthest out in each of several directions, where a bound is most likely to fail.
fn outermost(rects: &[Rect]) -> Vec<Rect> {
    let directions = [(0, 1), (1, 3), (1, 1), (3, 1), (1, 0), (0, -1)];
    let both_ways = directions.into_iter().flat_map(|(x, y)| [(x, y), (-x, y)]);
    let furthest = |(x, y): (i64, i64)| rects.iter().copied().max_by_key(|it| it.x * x + it.y * y);
    let mut outermost: Vec<_> = both_ways.filter_map(furthest).collect();
    outermost.dedup();
    outermost
}

/// With a budget of one tick, only the bound gets to speak.
pub fn bound_denies(world: &World) -> Option<String> {
    match finish(solve(world, &Question::default(), &mut ticks(1))) {
        Verdict::Unbeatable(reason) => Some(reason.to_string()),
        _ => None,
    }
}

pub fn bound_allows(level: &Level, plays: &[Script]) -> Result<(), TestCaseError> {
    let visited: Vec<_> = plays.iter().flat_map(|script| specks(level, script)).collect();
    for goal in outermost(&visited) {
        let world = with(level, Kind::Goal, &[goal]);
        if let Some(reason) = bound_denies(&world) {
            let wins = |script| status_after(&world, 0, script) == Status::Won;
            prop_assert!(!plays.iter().any(wins), "{goal} is reached, yet {reason}");
        }
    }
    Ok(())
}

/// A goal changes no run until it is won, so none that the player has touched alive may be denied.
fn bound_allows_roaming(level: &Level, holds: &[Hold]) -> Result<(), TestCaseError> {
    let places = roam(World::new(level.clone()).unwrap().start(), holds, 150);
    let visited: Vec<_> = places.into_iter().flat_map(corners).collect();
    let mut furthest_by_height = BTreeMap::new();
    for speck in &visited {
        let furthest = furthest_by_height.entry(speck.y.to_f64() as i64 / 64).or_insert(*speck);
        *furthest = if speck.x > furthest.x { *speck } else { *furthest };
    }
    for goal in outermost(&visited).into_iter().chain(furthest_by_height.into_values().take(8)) {
        let reason = bound_denies(&with(level, Kind::Goal, &[goal]));
        prop_assert!(reason.is_none(), "{goal} is reached, yet {}", reason.unwrap());
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_bound_allows_wherever_roaming_gets_in_a_yard(Case(level) in yard(), holds in vec(hold(), 40..80)) {
        bound_allows_roaming(&level, &holds)?;
    }

    #[test]
    fn the_bound_allows_wherever_roaming_gets_in_any_level(Case(level) in case(), holds in vec(hold(), 40..80)) {
        bound_allows_roaming(&level, &holds)?;
    }

    /// The solver itself judges the play, as a hint, before the bound is asked without it.
    #[test]
    fn the_bound_allows_what_play_touches_and_avoids(Case(level) in prop_oneof![case(), yard()], play in play()) {
        let Some(&goal) = specks(&level, &play).last() else { return Ok(()) };
        let world = with(&level, Kind::Goal, &[goal]);
        for id in level.objects.iter().filter(|it| it.kind != Kind::Player).map(|it| vec![it.id.clone()]) {
            for (via, avoid) in [(id.clone(), Vec::new()), (Vec::new(), id)] {
                let question = Question { via, avoid, ..Question::default() };
                if let Verdict::Unbeatable(reason) = finish(decide(&world, &question, &mut ticks(1))) {
                    let route = finish(confirm_any(&world, &question, std::slice::from_ref(&play), &mut ticks(u64::MAX)));
                    prop_assert!(route.is_none(), "{goal} is reached{}, yet {reason}", question.conditions());
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_bound_allows_wherever_random_play_gets(Case(level) in case(), plays in vec(play(), 6)) {
        bound_allows(&level, &plays)?;
    }

    #[test]
    fn the_bound_allows_wherever_doors_and_bricks_shove(Case(level) in shoving_case(), plays in vec(play(), 3)) {
        bound_allows(&level, &plays)?;
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    /// The sides are drawn in to the player, and the goals lie where only its overhang has been.
    #[test]
    fn the_bound_allows_whatever_is_met_across_the_seam(
        Case(mut level) in case(),
        margins in [0..90_i32, 0..200],
        plays in vec(play(), 6),
    ) {
        let player = level.objects.iter().find(|it| it.kind == Kind::Player).unwrap().rect;
        let [left, right] = [player.x - margins[0].into(), player.right() + margins[1].into()];
        level.settings.physics.sides = Sides::Wrap;
        (level.settings.bounds.x, level.settings.bounds.w) = (left, right - left);
        let across = |speck: Rect| match speck.x {
            x if x < left => Some(Rect { x: x + right - left, ..speck }),
            x => (x >= right).then_some(Rect { x: x - right + left, ..speck }),
        };
        let visited: Vec<_> = plays.iter().flat_map(|script| specks(&level, script)).filter_map(across).collect();
        for goal in outermost(&visited) {
            let world = with(&level, Kind::Goal, &[goal]);
            if let Some(reason) = bound_denies(&world) {
                let wins = |script| status_after(&world, 0, script) == Status::Won;
                prop_assert!(!plays.iter().any(wins), "{goal} is reached, yet {reason}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The exact search gets to speak too. What was won by tilting may be denied to the buttons alone.
    #[test]
    fn what_agile_play_wins_is_never_denied(
        Case(level) in agile_case(),
        play in play(),
        tilt in prop::sample::select(&["", "", "tilt(6,0)", "tilt(-3,15)"]),
    ) {
        let tilts = level.settings.game.tilts && !tilt.is_empty();
        let script = if tilts { format!("{tilt} {play}").parse().unwrap() } else { play };
        for goal in outermost(&specks(&level, &script)).into_iter().step_by(2) {
            let world = with(&level, Kind::Goal, &[goal]);
            match finish(decide(&world, &Question::default(), &mut ticks(25_000))) {
                Verdict::Unbeatable(Proof::ButtonsAlone(_)) if tilts => {}
                Verdict::Unbeatable(reason) => {
                    let status = status_after(&world, 0, &script);
                    prop_assert_ne!(status, Status::Won, "{} is reached, yet {}", goal, reason);
                }
                Verdict::Beatable(route) => {
                    prop_assert_eq!(status_after(&world, route.seed, &route.inputs), Status::Won);
                }
                Verdict::Unknown(_) => {}
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(36))]

    /// The search presses much harder on the limits than random play does.
    #[test]
    fn the_bound_allows_whatever_exploring_touches(Case(level) in case(), places in vec(point(), 150)) {
        let targets: Vec<_> = places.iter().map(|at| Rect::new(at.x, at.y * 2, 1, 1)).collect();
        let unreached = finish(reach(&with(&level, Kind::Marker, &targets), None, &mut ticks(10_000))).unreached;
        for (index, target) in targets.iter().enumerate() {
            if unreached.contains(&format!("t{index}").into()) {
                continue;
            }
            // A marker may be touched in the very tick of a death, so a denial needs a second look.
            let world = with(&level, Kind::Goal, &[*target]);
            if let Some(reason) = bound_denies(&world) {
                let unreached = finish(reach(&world, None, &mut ticks(10_000))).unreached;
                prop_assert!(unreached.contains(&"t0".into()), "{target} is reached, yet {reason}");
            }
        }
    }

    #[test]
    fn every_route_wins_and_every_jump_has_a_window(Case(level) in prop_oneof![case(), agile_case()], at in point()) {
        let world = with(&level, Kind::Goal, &[Rect::new(at.x, at.y, 32, 32)]);
        if let Verdict::Beatable(route) = finish(solve(&world, &Question::default(), &mut ticks(20_000))) {
            prop_assert_eq!(status_after(&world, route.seed, &route.inputs), Status::Won);
            prop_assert!(!route.inputs.to_string().contains('S'));
            for jump in finish(jumps(&world, &route, &mut ticks(u64::MAX))).unwrap() {
                prop_assert!(jump.window() >= 1 && jump.tick <= route.inputs.ticks());
            }
        }
    }

    /// Surviving has no bound, so any denial here comes from the exact search.
    #[test]
    fn what_random_play_survives_is_never_denied(Case(level) in case(), plays in vec(play(), 6)) {
        let lived = plays.iter().map(|script| specks(&level, script).len() as u64 / 4).max().unwrap();
        let (world, aim) = (World::new(level).unwrap(), Aim::Survive(lived));
        prop_assume!(lived > 0);
        let question = Question { aim, ..Question::default() };
        prop_assert_ne!(finish(winnable(&world, &question, &mut ticks(20_000))), Some(false));
    }
}
