//! The levels in `levels/`.

mod bots;

use cholla::{EventKind, Fixed, Kind, Level, Run, Status, World};

use crate::common::{Play, named, xy};

fn level(name: &str) -> Level {
    Level::load(format!("{}/levels/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn world(name: &str) -> World {
    World::new(level(name)).unwrap()
}

/// Every replay's level, name, last tick, status, score and hash. A change here means that runs
/// which people have recorded now play differently.
#[test]
fn every_replay_ends_as_it_is_pinned() {
    let mut endings = Vec::new();
    let singles = ["first-steps", "overlap-lab", "push-duel", "cactus-run", "tilt-jump"];
    for name in singles.into_iter().chain(["canyon-1", "canyon-2", "canyon-3", "dune-run"]) {
        let world = world(name);
        for replay in level(name).replays {
            let mut run = world.start_with_seed(replay.seed.unwrap_or(world.settings().seed));
            let respawns = replay.inputs.to_string().contains("respawn()");
            while run.tick() < replay.inputs.ticks()
                && (run.status() == Status::Running || respawns)
            {
                run.step_script(&replay.inputs);
            }
            assert_eq!(Some(run.status()), replay.expect, "{name}, {}", replay.name);
            let (tick, status, score, hash) = (run.tick(), run.status(), run.score(), run.hash());
            endings.push(format!(
                "{name}, {}: {status:?} at {tick} with {score}, {hash:016x}",
                replay.name
            ));
        }
    }
    assert_eq!(
        endings,
        [
            "first-steps, intended: Won at 487 with 40, 924bd6dbfc18ee48",
            "overlap-lab, fall: Running at 120 with 0, 0730f15525963966",
            "push-duel, shove and swap: Running at 1200 with 110, a588ce25af78e5ec",
            "push-duel, no swap: Dead at 303 with 5, db0a6d2b6374915d",
            "cactus-run, twenty seconds: Running at 1200 with 200, 395d500f9fd8d281",
            "cactus-run, standing still: Dead at 87 with 14, 1a466ed2b8091569",
            "tilt-jump, climb: Running at 1588 with 12090, 6b48e1d9d9adc955",
            "canyon-1, intended: Won at 2249 with 420, 2ad738bcef918aa3",
            "canyon-2, intended: Won at 1504 with 150, ff4ca4f445fb30b2",
            "canyon-2, second try: Won at 1631 with 150, ff7c8065193a0f1f",
            "canyon-3, intended: Won at 1781 with 740, b8305c6850f4d4a1",
            "dune-run, intended: Won at 1245 with 150, 758340b49ad6919d",
        ]
    );
}

#[test]
fn first_steps_lands_hard_pushes_the_crate_and_grazes_a_cactus() {
    let mut run = world("first-steps").start();
    let crate_start = run.at("crate");
    let (mut falling, mut hardest, mut graze) = (Fixed::ZERO, Fixed::ZERO, 0.0_f64);
    run.watch(&level("first-steps").replays[0].inputs.to_string(), |run| {
        if run.grounded("hero") {
            hardest = hardest.max(falling);
        }
        falling = -run.velocity("hero").y;
        graze =
            graze.max(run.rect("hero").overlap(run.rect("cactus")).map_or(0.0, |it| it.percent_a));
    });
    assert_eq!(run.status(), Status::Won);
    assert!(hardest > 900.into(), "{hardest}");
    assert!(run.at("crate").x > crate_start.x + 64.into());
    assert!((5.0..15.0).contains(&graze), "{graze}");
}

#[test]
fn the_canyon_replays_show_what_their_levels_teach() {
    use EventKind::{Break, Checkpoint, Collect, Crumble, Death, Respawn, Stomp};
    for (name, replay, least) in [
        ("canyon-1", 0, &[(Stomp, 5), (Break, 3), (Collect, 8), (Checkpoint, 2)][..]),
        ("canyon-2", 0, &[(Stomp, 2), (Crumble, 4), (Collect, 5)]),
        ("canyon-2", 1, &[(Death, 1), (Respawn, 1)]),
        ("canyon-3", 0, &[(Stomp, 2), (Break, 2), (Crumble, 2), (Collect, 9)]),
    ] {
        let events = world(name).start().play(&level(name).replays[replay].inputs.to_string());
        for &(kind, count) in least {
            assert!(named(&events, kind).len() >= count, "{name}: {:?}", named(&events, kind));
        }
    }
}

#[test]
fn the_dune_replay_shows_each_move() {
    use EventKind::{Break, Checkpoint, Collect, Dash, WallJump};
    let events = world("dune-run").start().play(&level("dune-run").replays[0].inputs.to_string());
    let counts = [WallJump, Dash, Break, Collect, Checkpoint].map(|it| named(&events, it).len());
    assert_eq!(counts, [4, 3, 1, 15, 5]);
}

#[test]
fn the_lab_shows_each_kind_of_overlap() {
    let mut run = world("overlap-lab").start();
    let percents = |a, b| run.rect(a).overlap(run.rect(b)).map(|it| [it.percent_a, it.percent_b]);
    assert_eq!(percents("quarter-a", "quarter-b"), Some([25.0, 25.0]));
    assert_eq!(percents("small", "large"), Some([100.0, 1.0]));
    let in_the_corner = run.overlapping(cholla::Rect::new(480, 346, 50, 24));
    assert!(in_the_corner.iter().all(|it| it.kind != Kind::Slope));
    assert!(run.overlapping(run.rect("on-slope")).iter().any(|it| it.kind == Kind::Slope));
    assert_eq!(percents("cross-a", "cross-b"), Some([30.0, 30.0]));
    assert_eq!([percents("flush-a", "flush-b"), percents("corner-a", "corner-b")], [None, None]);
    assert_eq!(named(&run.play("120-"), EventKind::Leave), ["crate:zone"]);
}

#[test]
fn in_the_duel_a_swap_reverses_the_shove() {
    let mut run = world("push-duel").start();
    for (script, left, right) in [("90-", 150, 250), ("90-", 300, 400), ("1S 59-", 200, 300)] {
        run.play(script);
        // A tick's move is a sixtieth of 100, to the nearest millionth.
        let error =
            (run.at("left") - xy(left, 200)).x.abs() + (run.at("right").x - right.into()).abs();
        assert!(error < 0.001.into(), "{:?}", run.moving());
    }
}

#[test]
fn a_jump_in_cactus_run_is_a_parabola_of_37_ticks() {
    world("cactus-run").start().watch("1J 36-", |run| {
        let tick = run.tick() as f64;
        assert_eq!(run.at("runner"), xy(50, 18.5 * tick - tick * tick / 2.0));
    });
}

#[test]
fn cactus_run_can_be_survived_when_every_cactus_comes_at_its_tallest() {
    let mut level = level("cactus-run");
    let spawn = level.objects.iter_mut().find_map(|object| object.spawn.as_mut()).unwrap();
    (spawn.chance, spawn.size) = (100.into(), spawn.max_size.unwrap());
    let mut run = World::new(level).unwrap().start();
    (0..600).for_each(|_| bots::hurdle(&mut run));
    assert_eq!((run.status(), run.score()), (Status::Running, 100));
}

#[test]
fn tilt_jump_can_be_climbed_with_any_seed() {
    let world = world("tilt-jump");
    for seed in 1..=8 {
        let mut run = world.start_with_seed(seed);
        while run.score() < 20_000 {
            let floor = run.view().y;
            bots::climb(&mut run);
            let above =
                |it: &&cholla::Placed<'_>| it.kind == Kind::Rung && it.rect.y > run.at("jumper").y;
            assert!(run.moving().iter().filter(above).count() >= 5, "{run:?}");
            assert!(run.view().y >= floor && run.tick() < 3600, "{run:?}");
        }
    }
}

/// Plays for an hour, and returns the most objects that the run held at once.
fn most_objects_in_an_hour(name: &str, play: fn(&mut Run)) -> usize {
    let (mut run, mut most) = (world(name).start(), 0);
    while run.tick() < 60 * 60 * 60 {
        play(&mut run);
        most = most.max(run.moving().len());
    }
    assert_eq!(run.status(), Status::Running);
    most
}

// Spawned objects are the only part of a run's state that could grow. Both bounds are far below
// the spawners' own limits, so it is leaving the view that removes them.

#[test]
fn an_hour_of_cactus_run_takes_flat_memory() {
    assert_eq!(most_objects_in_an_hour("cactus-run", bots::hurdle), 3);
}

#[test]
fn an_hour_of_tilt_jump_takes_flat_memory() {
    let most = most_objects_in_an_hour("tilt-jump", bots::climb);
    assert!(most < 30, "{most}");
}
