//! Players for the endless games. They use only what a person sees and can press.

use cholla::{Action, Buttons, EventKind, Kind, Rect, Run, Status, Vec2};

/// Plays one tick of `cactus-run`, jumping when a cactus is near.
pub fn hurdle(run: &mut Run) {
    let runner = run.player().unwrap();
    let ahead = Rect { x: runner.rect.right(), w: 90.into(), ..runner.rect };
    let is_near = run.overlapping(ahead).iter().any(|it| it.kind == Kind::Cactus);
    run.step(Buttons::JUMP.when(is_near && runner.grounded));
}

/// Plays one bounce of `tilt-jump`, to the highest rung that it can land on and leave alive.
pub fn climb(run: &mut Run) {
    let is_safe = |next: &Run| {
        let above = Rect { y: next.player().unwrap().rect.y, h: 700.into(), ..next.view() };
        next.overlapping(above).iter().all(|it| it.kind != Kind::Cactus)
            || landings(next).next().is_some()
    };
    let next = landings(run).find(is_safe);
    *run = next.unwrap_or_else(|| panic!("there is no way on from {run:?}"));
}

/// The run at the next bounce, for each way of steering at a rung in view that the jumper survives.
fn landings(run: &Run) -> impl Iterator<Item = Run> {
    let jumper = run.player().unwrap();
    let (speed, gravity) = (jumper.velocity.y.to_f64(), run.world().settings().physics.gravity);
    let apex = jumper.rect.y + (speed * speed / (2.0 * gravity.to_f64())).into();
    let mut rungs = run.overlapping(Rect { h: apex - run.view().y, ..run.view() });
    rungs.retain(|it| it.kind == Kind::Rung && it.rect.top() < apex);
    rungs.sort_by_key(|rung| -rung.rect.y);
    let aims = rungs.into_iter().flat_map(|it| [it.rect.center().x, it.rect.x, it.rect.right()]);
    aims.flat_map(|aim| [0, 12, 24].map(|wait| (aim, wait))).filter_map(move |(aim, wait)| {
        let mut attempt = run.clone();
        fly(&mut attempt, (aim - jumper.rect.center().x).to_f64(), wait);
        (attempt.status() == Status::Running).then_some(attempt)
    })
}

/// Waits, steers sideways for half a second the short way round, and comes down.
fn fly(run: &mut Run, distance: f64, wait: u64) {
    let settings = run.world().settings();
    let (width, gain) = (settings.bounds.w.to_f64(), settings.physics.tilt_gain.x.to_f64());
    let distance = distance - width * (distance / width).round();
    let tilt = (distance * 2.0 / gain * 10.0).round() / 10.0;
    for tick in 0.. {
        let tilt = if (wait..wait + 30).contains(&tick) { tilt } else { 0.0 };
        run.act(Action::Tilt(Vec2::new(tilt, 0))).unwrap();
        run.step(Buttons::NONE);
        let is_over = |kind| matches!(kind, EventKind::Bounce | EventKind::Death);
        if run.events().iter().any(|event| is_over(event.kind)) {
            return;
        }
    }
}
