//! What holds after every tick of any level.

use std::collections::BTreeSet;

use cholla::{Action, Event, EventKind, Kind, Object, Rect, Run, Status, Vec2};
use proptest::prelude::*;

use crate::common::{seeded, snapshot};
use crate::random::{Case, case};

fn assert_nothing_overlaps(run: &Run) {
    let blocks = |kind| match kind {
        Kind::Player => run.status() == Status::Running,
        kind => matches!(kind, Kind::Crate | Kind::Solid),
    };
    for body in run.moving().iter().filter(|it| it.kind.is_body() && blocks(it.kind)) {
        let others = run.overlapping(body.rect);
        let inside = others.iter().find(|it| it.id != body.id && blocks(it.kind)).map(|it| &it.id);
        assert_eq!(inside, None, "`{}` overlaps it at tick {}", body.id, run.tick());
    }
}

/// Plays a case. Bodies stay apart, and by sweeping alone: each escape has its cause.
pub fn assert_bodies_stay_apart(case: &Case) {
    let (mut run, script) = (case.start(), case.script());
    let solids = |run: &Run| -> Vec<_> {
        run.moving().into_iter().filter(|it| it.kind == Kind::Solid).map(|it| it.id).collect()
    };
    for tick in 1..=script.ticks() {
        let before = solids(&run);
        run.step_script(&script);
        assert_nothing_overlaps(&run);
        let events = run.events();
        let happened = |kind| events.iter().any(|event: &Event| event.kind == kind);
        let put_down = |action: &Action| matches!(action, Action::Place(_) | Action::On(_));
        let has_cause = tick == 1
            || happened(EventKind::Wrap)
            || script.actions_at(tick).iter().any(put_down)
            || solids(&run).iter().any(|id| !before.contains(id));
        assert!(has_cause || !happened(EventKind::Escape), "at tick {tick}: {events:?}");
    }
}

/// The same case, in which every body is awake and has an island. That is so wherever an object in
/// motion may come, even one that is switched off.
fn without_short_cuts(case: &mut Case) -> Case {
    let mut alarm = Object::new(Kind::Marker, "alarm", Rect::new(-5e6, -5e6, 1e7, 1e7));
    alarm.velocity = Vec2::new(1, 0);
    case.steps.insert(0, (Some(Action::Off("alarm".into())), Default::default(), 12));
    let mut thorough = case.clone();
    thorough.level.objects.push(alarm);
    thorough
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_living_body_overlaps_a_solid_or_a_body(case in case()) {
        assert_bodies_stay_apart(&case);
    }

    #[test]
    fn a_clone_runs_on_identically(case in case(), when in any::<prop::sample::Index>()) {
        let (mut run, script) = (case.start(), case.script());
        (0..when.index(script.ticks() as usize)).for_each(|_| run.step_script(&script));
        let mut copy = run.clone();
        while run.tick() < script.ticks() {
            prop_assert_eq!(run.contacts(), copy.contacts());
            run.step_script(&script);
            copy.step_script(&script);
            prop_assert_eq!((run.hash(), run.events()), (copy.hash(), copy.events()));
        }
    }

    #[test]
    fn sleep_changes_nothing(mut case in case()) {
        let sleepless = without_short_cuts(&mut case);
        let pairs = |run: &Run| -> BTreeSet<_> {
            run.contacts().into_iter().map(|it| BTreeSet::from([it.a, it.b])).collect()
        };
        case.beside(&sleepless, |a, b| {
            assert_eq!(snapshot(a), snapshot(b), "at tick {}", a.tick());
            assert_eq!(a.events(), b.events(), "at tick {}", a.tick());
            // A sleeper's contacts are found at the tick's end, after any move without a sweep.
            if a.events().iter().all(|it| ![EventKind::Wrap, EventKind::Escape].contains(&it.kind)) {
                assert_eq!(pairs(a), pairs(b), "at tick {}", a.tick());
            }
        });
    }

    #[test]
    fn short_cuts_do_what_islands_do(mut case in case()) {
        let thorough = without_short_cuts(&mut case);
        let of_player = |run: &Run| -> Vec<_> {
            let player = run.player().map(|player| player.id);
            let contacts = run.contacts().into_iter().filter(|it| Some(&it.a) == player.as_ref());
            let on_solids = contacts.filter(|it| run.get(&it.b).is_some_and(|it| it.kind == Kind::Solid));
            on_solids.map(|it| (it.b, it.normal, it.push)).collect()
        };
        case.beside(&thorough, |a, b| {
            assert_eq!((snapshot(a), of_player(a)), (snapshot(b), of_player(b)), "at tick {}", a.tick());
        });
    }
}
