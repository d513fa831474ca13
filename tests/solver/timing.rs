//! Timing windows.

use cholla::host::finish;
use cholla::solve::{Difficulty, Jump, jumps};
use cholla::{Buttons, Script, Status, World};

use crate::common::{CRISP, FLOOR, START, beaten, flag, island, status_after, ticks, world};

fn jumps_in(world: &World) -> Vec<Jump> {
    finish(jumps(world, &beaten(world), &mut ticks(u64::MAX))).unwrap()
}

/// The ticks on which one jump, with Right held throughout, wins.
fn winning_ticks(world: &World) -> Vec<u64> {
    let wins = |tick: &u64| {
        let mut script = Script::default();
        script.hold(Buttons::RIGHT, tick - 1);
        script.hold(Buttons::RIGHT | Buttons::JUMP, 200);
        status_after(world, 0, &script) == Status::Won
    };
    (1..100).filter(wins).collect()
}

#[test]
fn a_window_holds_exactly_the_ticks_that_work() {
    let cactus = "Cactus(rect: (200, 32, 60, 40))";
    for world in [
        world(&[CRISP], &[START, &island(372, 32)]),
        world(&[CRISP], &[START, &island(330, 32)]),
        world(&["movement: (jump_cut: 1)"], &[START, &island(380, 32)]),
        world(&[CRISP], &[FLOOR, cactus, &flag(500, 32)]),
    ] {
        let [jump] = &jumps_in(&world)[..] else { panic!("one jump is enough") };
        let window = jump.tick - u64::from(jump.early)..=jump.tick + u64::from(jump.late);
        assert_eq!(window.collect::<Vec<_>>(), winning_ticks(&world));
        assert!(jump.early.abs_diff(jump.late) <= 3, "{jump:?} is not centred");
    }
}

#[test]
fn a_jump_says_where_it_is_and_how_hard() {
    let jump = &jumps_in(&world(&[CRISP], &[START, &island(372, 32)]))[0];
    assert_eq!((jump.to_string(), jump.difficulty()), ("3 ticks, 50 ms".into(), Difficulty::Tight));
    assert_eq!((jump.from.as_deref(), jump.place.y), (Some("start"), 32.into()));
    let hardest = &jumps_in(&world(&[CRISP], &[START, &island(379, 32)]))[0];
    assert_eq!((hardest.window(), hardest.difficulty()), (1, Difficulty::FramePerfect));
    assert_eq!(jumps_in(&world(&[], &[FLOOR, &island(300, 60)]))[0].difficulty(), Difficulty::Easy);
}

#[test]
fn a_jump_in_the_air_is_from_nothing() {
    let jumps = jumps_in(&world(&["movement: (air_jumps: 1)"], &[START, &island(520, 32)]));
    assert_eq!(
        jumps.iter().map(|it| it.from.as_deref()).collect::<Vec<_>>(),
        [Some("start"), None]
    );
}
