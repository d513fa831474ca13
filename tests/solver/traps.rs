//! Places where the player can live on, but never win.

use std::cell::Cell;

use cholla::host::finish;
use cholla::solve::{Question, Trap, Traps, Verdict, decide, traps};
use cholla::{Kind, Level, Object, Rect, Run, Script, Status, World};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{TestRunner, contextualize_config};

use crate::common::{flag, ticks, world};
use crate::properties::{bound_allows, seeded, specks};
use crate::random::{Case, agile_case, case, play, shoving_case};

fn play_on(run: &mut Run, script: &Script) {
    for tick in 1..=script.ticks() {
        if run.status() == Status::Running {
            run.step(script.buttons_at(tick));
        }
    }
}

/// The run in a trap, once all that it promises besides its proof is checked.
fn enter(world: &World, trap: &Trap) -> Run {
    let mut run = world.start();
    play_on(&mut run, &trap.inputs);
    assert_eq!((run.status(), run.player().unwrap().rect), (Status::Running, trap.rect));
    let mut later = run.clone();
    play_on(&mut later, &trap.stay);
    let seconds = trap.stay.ticks() / u64::from(world.settings().physics.tick_rate);
    assert_eq!((later.status(), seconds), (Status::Running, 30));
    run
}

fn hunt(world: &World, budget: u64) -> Traps {
    let route = match finish(decide(world, &Question::default(), &mut ticks(budget))) {
        Verdict::Beatable(route) => Some(route),
        _ => None,
    };
    finish(traps(world, world.settings().seed, route.as_ref(), &mut ticks(budget)))
}

/// Those of a level that can be won.
fn found(fields: &[&str], objects: &[&str]) -> Vec<Trap> {
    let world = world(fields, objects);
    let verdict = finish(decide(&world, &Question::default(), &mut ticks(300_000)));
    let Verdict::Beatable(route) = verdict else { panic!("{verdict:?}") };
    let found = finish(traps(&world, 0, Some(&route), &mut ticks(200_000))).found;
    found.iter().for_each(|trap| drop(enter(&world, trap)));
    found
}

fn places(traps: &[Trap]) -> Vec<String> {
    traps.iter().map(ToString::to_string).collect()
}

#[test]
fn what_was_there_at_the_start_is_said_not_to_come_back() {
    let things = r#"Player(rect: (100, 32, 24, 32)), Solid(rect: (0, 0, 500, 32)),
        Marker(rect: (150, 200, 16, 16), signal: "blue", acts: Toggle), Solid(rect: (300, 32, 200, 160)),
        Solid(id: "step", rect: (236, 32, 64, 80), when: "!blue"), Goal(rect: (400, 192, 32, 32))"#;
    let reason = found(&[], &[things])[0].reason.to_string();
    assert!(reason.starts_with("`step` never comes back"), "{reason}");
}

const UP_HIGH: &str = r#"Player(id: "hero", rect: (20, 400, 24, 32))"#;
const BANKS: &str = r#"Solid(id: "near", rect: (0, 0, 200, 400)), Solid(id: "far", rect: (300, 0, 200, 400)),
    Goal(id: "flag", rect: (460, 400, 32, 32))"#;
const SMALL: &str = "bounds: (0, 0, 500, 800)";

fn bottom(depth: i32) -> String {
    format!(r#"Solid(id: "bottom", rect: (200, 0, 100, {}))"#, 400 - depth)
}

#[test]
fn a_deep_pit_is_one_trap_with_its_ledge_and_a_shallow_one_is_none() {
    let ledge = r#"Solid(id: "ledge", rect: (280, 190, 20, 10))"#;
    let deep = found(&[SMALL], &[UP_HIGH, BANKS, &bottom(350), ledge]);
    let [trap] = &deep[..] else { panic!("{deep:?}") };
    assert!(trap.reason.to_string().contains("no jump rises more"), "{}", trap.reason);
    let floors: Vec<_> = trap.area.iter().map(|it| (it.y, it.w)).collect();
    assert!(floors.len() == 2 && floors.contains(&(50.into(), 100.into())), "{:?}", trap.area);
    assert_eq!(trap.circumstances, None);
    assert_eq!(found(&[SMALL], &[UP_HIGH, BANKS, &bottom(90)]), []);
}

#[test]
fn two_pits_with_a_thin_wall_between_are_two_traps() {
    let wall = "Solid(rect: (249, 200, 2, 200))";
    assert_eq!(places(&found(&[SMALL], &[UP_HIGH, BANKS, &bottom(200), wall])), ["on `bottom`"; 2]);
}

#[test]
fn a_pit_that_is_sure_to_kill_is_no_trap() {
    let press = "Cactus(rect: (200, 0, 100, 32), path: [(200, 300)])";
    assert_eq!(found(&[SMALL], &[UP_HIGH, BANKS, &bottom(200), press]), []);
    let rotten = r#"Solid(id: "bottom", rect: (200, 100, 100, 16), crumbles: 40)"#;
    assert_eq!(found(&[SMALL], &[UP_HIGH, BANKS, rotten]), []);
}

#[test]
fn a_pit_in_which_the_player_must_keep_jumping_is_a_trap() {
    let roller = "Cactus(rect: (100, 200, 8, 8), path: [(400, 200)])";
    let found = found(&[SMALL], &[UP_HIGH, BANKS, &bottom(200), roller]);
    assert!(found.len() == 1 && found[0].stay.to_string().contains('J'), "{found:?}");
}

#[test]
fn a_drop_without_the_key_is_a_trap() {
    let level = [
        r#"Player(id: "hero", rect: (100, 400, 24, 32)), Solid(id: "loft", rect: (0, 0, 200, 400))"#,
        r#"Solid(id: "yard", rect: (200, 0, 300, 32)), Marker(id: "key", rect: (0, 400, 16, 16), signal: "red")"#,
        r#"Solid(id: "door", rect: (400, 32, 16, 768), when: "!red")"#,
        &flag(460, 32),
    ];
    assert_eq!(places(&found(&[SMALL], &level)), ["on `yard`, with `red` off"]);
}

#[test]
fn a_bridge_of_many_planks_is_one_trap_on_firm_ground() {
    let plank = |n| format!("Solid(rect: ({}, 16, 40, 16), crumbles: 0.6)", 200 + 40 * n);
    let planks = (0..7).map(plank).collect::<Vec<_>>().join(",");
    let banks = r#"Solid(id: "near", rect: (0, 0, 200, 32)), Solid(rect: (480, 0, 80, 32))"#;
    let found = places(&found(&["bounds: (0, 0, 560, 400)"], &[banks, &planks, &flag(520, 32)]));
    assert!(found.len() == 1 && found[0].starts_with("on `near`, with"), "{found:?}");
}

#[test]
fn a_crate_that_is_pushed_into_a_corner_is_a_trap() {
    let level = [
        r#"Player(id: "hero", rect: (200, 32, 24, 32)), Solid(id: "floor", rect: (0, 0, 500, 32))"#,
        r#"Crate(id: "box", rect: (100, 32, 48, 48)), Solid(id: "cliff", rect: (440, 32, 60, 130))"#,
        &flag(460, 162),
    ];
    let found = places(&found(&[SMALL], &level));
    assert!(found.len() == 1 && found[0].ends_with("with `box` moved"), "{found:?}");
}

#[test]
fn a_bridge_that_has_crumbled_is_a_trap_unless_it_returns() {
    let level = |returns: &str| {
        let plank =
            format!(r#"Solid(id: "plank", rect: (300, 0, 64, 32), crumbles: 0.5{returns})"#);
        let banks = r#"Solid(id: "near", rect: (0, 0, 200, 32)), Solid(rect: (460, 0, 100, 32))"#;
        found(&["bounds: (0, 0, 560, 400)"], &[banks, &plank, &flag(520, 32)])
    };
    assert_eq!(places(&level("")), ["on `near`, with `plank` gone"]);
    assert_eq!(level(", returns: 2"), []);
}

#[test]
fn a_crate_is_cornered_only_by_a_wall_that_nobody_gets_behind() {
    let is_hopeless = |wall: &str| {
        let level = [
            r#"Player(rect: (200, 32, 24, 32)), Solid(rect: (0, 0, 500, 32)), Crate(rect: (40, 32, 48, 48))"#,
            "Solid(rect: (440, 32, 60, 130))",
            &flag(460, 162),
            wall,
        ];
        let verdict = finish(decide(&world(&[SMALL], &level), &Question::default(), &mut ticks(1)));
        matches!(verdict, Verdict::Unbeatable(_))
    };
    assert!(is_hopeless("Solid(rect: (0, 32, 40, 24)), Solid(rect: (0, 56, 40, 24))"));
    assert!(!is_hopeless("Solid(rect: (0, 32, 40, 40))"));
    assert!(!is_hopeless("Solid(rect: (0, 72, 40, 8))"));
    assert!(!is_hopeless("Solid(rect: (0, 32, 40, 48), crumbles: 0.1)"));
    assert!(!is_hopeless("Solid(rect: (0, 32, 40, 48), path: [(200, 32)])"));
}

#[test]
fn the_exact_search_proves_a_trap_that_the_bound_cannot() {
    // With so little room the bound, which lets doors open whenever they might, sees a way out.
    let lid = r#"Solid(id: "lid", rect: (200, 250, 100, 150), when: "shut"),
        Marker(id: "latch", rect: (200, 200, 100, 4), signal: "shut")"#;
    let fields = [SMALL, "physics: (tick_rate: 15)", crate::common::CRISP];
    assert_eq!(found(&fields, &[UP_HIGH, BANKS, &bottom(200), lid]).len(), 1);
}

#[test]
fn a_level_that_cannot_be_won_is_one_trap_and_one_without_a_goal_has_none() {
    let level = |goal: &str| world(&[SMALL], &["Solid(rect: (0, 0, 500, 32))", goal]);
    assert_eq!(hunt(&level(&flag(400, 600)), 100_000).found.len(), 1);
    assert_eq!(hunt(&level("Marker(rect: (0, 0, 8, 8))"), 100_000).found, []);
}

#[test]
fn the_shipped_levels_have_none() {
    for path in crate::common::shipped_levels() {
        let world = World::new(Level::load(&path).unwrap()).unwrap();
        assert_eq!(places(&hunt(&world, 150_000).found), [""; 0], "{}", path.display());
    }
}

/// The goal lies where a play got highest, so that there is often both a win and a way to
/// lose it. A floor catches what falls.
fn with_goal_and_floor(mut level: Level, has_floor: bool, plays: &[Script]) -> Option<World> {
    let floor = Object::new(Kind::Solid, "floor", Rect::new(-200, -200, 1040, 48));
    level.settings.bounds = Rect::new(0, -200, 640, 680);
    level.objects.extend(has_floor.then_some(floor));
    let highest = plays.iter().flat_map(|play| specks(&level, play)).max_by_key(|it| it.y)?;
    level.objects.push(Object::new(Kind::Goal, "goal", highest));
    Some(World::new(level).unwrap())
}

#[test]
fn random_play_never_wins_from_a_trap() {
    let levels =
        prop_oneof![4 => case().boxed(), 1 => agile_case().boxed(), 1 => shoving_case().boxed()];
    let cases = (levels, prop::bool::weighted(0.8), vec(play(), 16));
    let (config, count) = (contextualize_config(seeded(24)), Cell::new(0));
    let result = TestRunner::new(config.clone()).run(&cases, |(Case(level), has_floor, plays)| {
        let Some(world) = with_goal_and_floor(level, has_floor, &plays[..4]) else { return Ok(()) };
        for trap in hunt(&world, 24_000).found {
            let trapped = enter(&world, &trap);
            count.set(count.get() + 1);
            for pair in plays.windows(2) {
                let mut run = trapped.clone();
                pair.iter().for_each(|play| play_on(&mut run, play));
                prop_assert_ne!(
                    run.status(),
                    Status::Won,
                    "after {}, {}",
                    trap.inputs,
                    trap.reason
                );
            }
        }
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    println!("{} traps in {} levels", count.get(), config.cases);
    assert!(count.get() >= config.cases / 12, "too few traps to show anything");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_bound_allows_wherever_play_gets_beside_a_cornered_crate(
        Case(mut level) in case().boxed(),
        (way, side, wall) in (0..40, 8..64, 4..80),
        plays in vec(play(), 6),
    ) {
        let player = level.objects.iter().find(|it| it.kind == Kind::Player).unwrap().rect;
        let x = player.right().to_f64() as i32 + 1 + way;
        level.objects.extend([
            Object::new(Kind::Solid, "yard", Rect::new(x - 200, 80, 400, 16)),
            Object::new(Kind::Crate, "box", Rect::new(x, 96, side, side)),
            Object::new(Kind::Solid, "wall", Rect::new(x + side, 96, 24, wall)),
        ]);
        bound_allows(&level, &plays)?;
    }
}
