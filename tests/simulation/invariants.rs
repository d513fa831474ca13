//! What holds after every tick of any level.

use cholla::{
    Action, Buttons, Event, EventKind, Kind, Object, Placed, Rect, Run, Sides, Status, Vec2,
};
use proptest::prelude::*;

use crate::common::{FLOOR, Play, level, named, seeded, snapshot};
use crate::random::{Case, case, is_afoot};

/// What the overhang of a body at `rect` is in. Of scenery, only what is within the bounds counts.
fn across_the_seam(run: &Run, rect: Rect) -> Vec<Placed<'_>> {
    let (bounds, sides) = (run.world().settings().bounds, run.world().settings().physics.sides);
    let laps = [-2, -1, 1, 2].into_iter().filter(|_| sides == Sides::Wrap);
    let meets = |image: Rect| {
        let shown = image.intersection(Rect { x: bounds.x, w: bounds.w, ..image });
        let counts = move |it: &Placed<'_>| {
            let shown = shown.filter(|shown| run.overlapping(*shown).iter().any(|x| x.id == it.id));
            let is_cut_slope = it.kind == Kind::Slope
                && (it.rect.x < bounds.x || it.rect.right() > bounds.right());
            it.kind.is_body() || !is_cut_slope && shown.is_some_and(|shown| shown.overlaps(it.rect))
        };
        run.overlapping(image).into_iter().filter(counts)
    };
    laps.flat_map(|lap| meets(rect.moved(Vec2::new(bounds.w * lap, 0)))).collect()
}

/// The seam joins only what is between the sides. So a moving solid that sticks out may come in
/// within a body, and wrapping may put one into what lay outside, or bring it from far away.
fn outside_may_bury(run: &Run, wraps: bool) -> bool {
    let settings = run.world().settings();
    let (left, right) = (settings.bounds.x, settings.bounds.right());
    let sticks_out = |rect: Rect| rect.x < left || rect.right() > right;
    let is_odd = |rect: Rect| sticks_out(rect) && (rect.x > left || rect.right() < right);
    let is_far =
        |rect: Rect| rect.x < left - settings.bounds.w || rect.right() > right + settings.bounds.w;
    let may_bury = |it: &Placed<'_>| match it.kind {
        Kind::Solid => sticks_out(it.rect),
        kind => (kind.is_body() || kind == Kind::Enemy) && wraps && is_far(it.rect),
    };
    settings.physics.sides == Sides::Wrap
        && (run.moving().iter().any(may_bury)
            || wraps
                && run.world().objects().any(|it| {
                    (it.kind == Kind::Solid && is_odd(it.rect))
                        || (it.kind == Kind::Slope && sticks_out(it.rect))
                }))
}

fn assert_nothing_overlaps(run: &Run) {
    let blocks = |kind| match kind {
        Kind::Player => run.status() == Status::Running,
        kind => matches!(kind, Kind::Crate | Kind::Solid | Kind::Slope),
    };
    for body in run.moving().iter().filter(|it| it.kind.is_body() && blocks(it.kind)) {
        let mut others = run.overlapping(body.rect);
        others.extend(across_the_seam(run, body.rect));
        let inside = others.iter().find(|it| it.id != body.id && blocks(it.kind)).map(|it| &it.id);
        assert_eq!(inside, None, "`{}` overlaps it at tick {}", body.id, run.tick());
    }
    for enemy in run.moving().into_iter().filter(is_afoot) {
        let mut others = run.overlapping(enemy.rect);
        others.extend(across_the_seam(run, enemy.rect));
        let inside =
            others.iter().find(|it| matches!(it.kind, Kind::Solid | Kind::Slope)).map(|it| &it.id);
        assert_eq!(inside, None, "`{}` overlaps it at tick {}", enemy.id, run.tick());
    }
}

/// Plays a case. Bodies stay apart, and by sweeping alone: each escape has its cause.
pub fn assert_bodies_stay_apart(case: &Case) {
    let (mut run, script) = (case.start(), case.script());
    // What blocks, and the enemies that can be blocked.
    let solids = |run: &Run| -> Vec<_> {
        let placed = run.world().objects().filter_map(|it| run.get(&it.id));
        let counts = |it: &Placed<'_>| {
            matches!(it.kind, Kind::Solid | Kind::Slope | Kind::Crate) || is_afoot(it)
        };
        run.moving().into_iter().chain(placed).filter(counts).map(|it| it.id).collect()
    };
    let mut signals_changed = false;
    for tick in 1..=script.ticks() {
        let before = run.clone();
        run.step_script(&script);
        assert_nothing_overlaps(&run);
        let events = run.events();
        let happened = |kind| events.iter().any(|event: &Event| event.kind == kind);
        let put_down =
            |it: &Action| matches!(it, Action::Place(_) | Action::On(_) | Action::Respawn);
        let is_enemy = |id: &str| run.world().object(id).is_some_and(|it| !it.kind.is_body());
        let escapes = events.iter().filter(|it| it.kind == EventKind::Escape);
        // An enemy's wrap has no event, and one that sets off with no speed shows no other sign.
        let may_wrap = happened(EventKind::Wrap) || escapes.clone().any(|it| is_enemy(&it.body));
        let waited =
            |id: &str| before.get(id).is_none_or(|it| it.kind == Kind::Enemy && !is_afoot(&it));
        let has_cause = tick == 1
            || signals_changed
            || escapes.clone().all(|it| waited(&it.body))
            || [&before, &run].iter().any(|run| outside_may_bury(run, may_wrap))
            || script.actions_at(tick).iter().any(put_down)
            || solids(&run).iter().any(|id| !solids(&before).contains(id));
        assert!(has_cause || !happened(EventKind::Escape), "at tick {tick}: {events:?}");
        signals_changed = !run.signals().eq(before.signals());
    }
}

/// The same case, in which every body is awake and has an island. That is so wherever an object in
/// motion may come, even one that is switched off. Enemies have islands wherever a spawner might
/// put a solid.
fn without_short_cuts(case: &mut Case) -> Case {
    let mut alarm = Object::new(Kind::Marker, "alarm", Rect::new(-5e6, -5e6, 1e7, 1e7));
    alarm.logic.get_or_insert_default().when = "never".into();
    let mut mason = Object::new(Kind::Spawner, "mason", alarm.rect);
    mason.spawn.get_or_insert_default().delay = 1_000_000.into();
    let is_lively = case.level.objects.iter().any(|it| it.logic.is_some());
    if !is_lively {
        // So that a level of version 1 is tried as one.
        alarm.logic = None;
        case.steps.insert(0, (Some(Action::Off("alarm".into())), Default::default(), 12));
        case.steps.iter_mut().for_each(|step| _ = step.0.take_if(|it| *it == Action::Respawn));
    }
    case.level.objects.extend([mason, alarm]);
    let mut thorough = case.clone();
    let [.., mason, alarm] = &mut thorough.level.objects[..] else { unreachable!() };
    (mason.spawn.as_mut().unwrap().kind, alarm.velocity) = (Kind::Solid, Vec2::new(1, 0));
    thorough
}

fn assert_short_cuts_change_nothing(mut case: Case) {
    let sleepless = without_short_cuts(&mut case);
    case.beside(&sleepless, |a, b| {
        assert_eq!(snapshot(a), snapshot(b), "at tick {}", a.tick());
        assert_eq!(a.events(), b.events(), "at tick {}", a.tick());
        assert_eq!(a.contacts(), b.contacts(), "at tick {}", a.tick());
        assert_eq!((a.hash(), a.score(), a.view()), (b.hash(), b.score(), b.view()));
    });
}

#[test]
fn no_short_cut_changes_the_momentum_of_a_player_that_died_on_a_crate() {
    let fields = [
        "physics: (tilt: (-2, 0), bodies_carry: true)",
        "movement: (keeps_momentum: true, air_accel: 0.000001)",
    ];
    let objects = [
        FLOOR,
        r#"Crate(id: "sled", rect: (-50, 0, 100, 10))"#,
        r#"Player(id: "hero", rect: (0, 10, 20, 20))"#,
        r#"Cactus(id: "cactus", rect: (-20, 15, 10, 10))"#,
    ];
    let case = Case { level: level(&fields, &objects), steps: vec![(None, Buttons::NONE, 120)] };
    assert_eq!(named(&case.start().play("120-"), EventKind::Death), ["hero:cactus"]);
    assert_short_cuts_change_nothing(case);
}

proptest! {
    #![proptest_config(seeded(256))]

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

    /// Nor does the short cut of a body with nothing in its way, or of an enemy on level ground.
    #[test]
    fn sleep_changes_nothing(case in case()) {
        assert_short_cuts_change_nothing(case);
    }
}
