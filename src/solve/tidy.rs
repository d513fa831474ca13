//! Turns a route into one that a person could play: few presses, no flickers, and each jump in the
//! middle of its window.

use std::ops::Range;

use super::meter::{Meter, Stop};
use super::scale::Scale;
use super::tape::{Splice, Tape};
use super::timing::{WindowGauge, shift_press};
use super::verdict::Route;
use crate::host::pause;
use crate::input::Buttons;
use crate::sim::World;

/// A hold of fewer seconds is a flicker.
const FLICKER: f64 = 0.06;
/// The furthest that a jump is moved, in seconds.
const MOST_SHIFT: f64 = 0.4;
const PASSES: usize = 4;
/// Longer routes, in ticks, are left as they are.
const LONGEST: u64 = 1_000_000;

/// In seconds: how long before and after an edit the jumps that it bears on most are made.
const NEARBY: f64 = 1.25;
/// The seconds that a flight is followed for after that.
const FLIGHT: f64 = 2.0;

/// Which jumps an edit must leave as wide as they are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caution {
    Nearby,
    /// All that it can change, which takes far longer to check.
    Throughout,
}

type WindowGuard<'a> = Option<(&'a mut WindowGauge, Caution)>;

/// Returns the route as it was if there is no time to replay a better one.
pub async fn tidy(world: &World, route: Route, meter: &mut Meter) -> Route {
    tidy_keeping(world, route, None, meter).await
}

/// The same, without the edits that make a jump too narrow.
pub async fn tidy_keeping(
    world: &World,
    route: Route,
    mut guard: WindowGuard<'_>,
    meter: &mut Meter,
) -> Route {
    let (ticks, scale) = (route.inputs.ticks(), Scale::of(world));
    if ticks > LONGEST {
        return route;
    }
    let Ok(mut tape) = Tape::record(world, &route, meter).await else { return route };
    // The tape achieves the aim after every edit, so each stage may be cut short anywhere.
    let allowance = (20_000 + 100 * ticks).min(600_000);
    let allowance = if guard.is_some() { 3 * allowance } else { allowance };
    let _ = simplify(&mut tape, scale, &mut guard, &mut meter.capped(allowance)).await;
    for button in [Buttons::JUMP, Buttons::DASH] {
        let _ = center_presses(&mut tape, button, scale, &mut guard, &mut meter.capped(allowance))
            .await;
    }
    let buttons = tape.buttons.into_iter();
    let asked = (route.aim, &route.terms);
    let tidied = Route::played(world, asked, route.seed, buttons, &mut meter.overtime()).await;
    tidied.ok().flatten().unwrap_or(route)
}

/// Makes an edit if the route still achieves its aim, and the guard has nothing against it.
async fn try_edit(
    tape: &mut Tape,
    (edit, must_rejoin): (Splice, bool),
    scale: Scale,
    guard: &mut WindowGuard<'_>,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let (range, length) = (edit.range.clone(), edit.buttons.len());
    let Some(trial) = tape.attempt(edit, must_rejoin, meter).await? else { return Ok(false) };
    if let Some((gauge, caution)) = guard {
        let (nearby, flight) = (scale.ticks_in(NEARBY) as usize, scale.ticks_in(FLIGHT) as usize);
        let first = range.start.saturating_sub(nearby);
        let last = nearby
            + match caution {
                Caution::Nearby => range.end,
                Caution::Throughout => trial.rejoins().unwrap_or(tape.buttons.len()).max(range.end),
            };
        let lead_in = first.saturating_sub(2 * gauge.enough as usize);
        let (start, edited) = (tape.run_at(lead_in, meter).await?, tape.edited(&trial));
        let mut ease = Vec::new();
        for (buttons, last) in [(&edited, last + length - range.len()), (&tape.buttons, last)] {
            let buttons = &buttons[lead_in..buttons.len().min(last + flight)];
            let profile =
                gauge.profile(start.clone(), buttons, first as u64..last as u64, meter).await?;
            ease.push(profile.ease());
            if profile.narrow.is_empty() {
                break;
            }
        }
        if matches!(&ease[..], [new, old] if new < old) {
            return Ok(false);
        }
    }
    tape.accept(trial);
    Ok(true)
}

/// The ticks from `start` on for which the test holds.
fn stretch(buttons: &[Buttons], start: usize, holds: impl Fn(Buttons) -> bool) -> Range<usize> {
    start..start + buttons[start..].iter().take_while(|held| holds(**held)).count()
}

/// The ticks from `start` on with the same buttons.
fn hold_at(buttons: &[Buttons], start: usize) -> Range<usize> {
    stretch(buttons, start, |held| held == buttons[start])
}

/// How hard some ticks are to play.
fn awkwardness(buttons: &[Buttons], flicker: usize) -> usize {
    let holds: Vec<_> = buttons.chunk_by(|a, b| a == b).collect();
    let presses = holds.windows(2).map(|pair| pair[1][0].without(pair[0][0]).bits().count_ones());
    let flickers = holds.iter().filter(|hold| hold.len() < flicker).count();
    4 * presses.sum::<u32>() as usize + 2 * flickers
}

/// How much easier to play, and then how much shorter, an edit makes the route.
fn gain(buttons: &[Buttons], edit: &Splice, flicker: usize) -> [isize; 2] {
    let Range { start, end } = edit.range;
    let before = &buttons[start.saturating_sub(flicker)..start];
    let after = &buttons[end..buttons.len().min(end + flicker)];
    let idle = vec![Buttons::NONE; if start < flicker { flicker } else { 0 }];
    let score = |middle: &[Buttons]| {
        [awkwardness(&[&idle, before, middle, after].concat(), flicker), middle.len()]
            .map(usize::cast_signed)
    };
    // Holding Up or Jump until it is next needed would save a press, but nobody plays like that.
    let extras = |ticks: &[Buttons]| {
        let extra =
            |held: &Buttons| held.without(Buttons::LEFT | Buttons::RIGHT).bits().count_ones();
        ticks.iter().map(extra).sum::<u32>() as usize
    };
    if extras(&edit.buttons) > extras(&buttons[start..end]) + 4 * flicker {
        return [-1, 0];
    }
    let [old, new] = [score(&buttons[start..end]), score(&edit.buttons)];
    [old[0] - new[0], old[1] - new[1]]
}

/// The edits that might get rid of the hold that starts there, or of what is awkward about it.
fn edits(buttons: &[Buttons], start: usize, flicker: usize) -> Vec<Splice> {
    let (hold, held) = (hold_at(buttons, start), buttons[start]);
    let before = start.checked_sub(1).map_or(Buttons::NONE, |tick| buttons[tick]);
    let fill = |range: Range<usize>, held, ticks| Splice { range, buttons: vec![held; ticks] };
    let mut edits = Vec::new();
    // One hold or a few give way to a neighbour, for as long or for less.
    let mut range = start..start;
    for holds in 1..=3 {
        range.end = hold_at(buttons, range.end).end;
        let after = buttons.get(range.end).copied().filter(|after| *after != before);
        edits.push(fill(range.clone(), held, 0));
        for neighbour in [before].into_iter().chain(after) {
            let quarters = if holds == 1 { &[4, 3, 2, 1][..] } else { &[4, 2] };
            edits.extend(
                quarters.iter().map(|it| fill(range.clone(), neighbour, range.len() * it / 4)),
            );
        }
    }
    // A hesitation goes, and what follows it comes sooner.
    if let Some(&after) = buttons.get(hold.end).filter(|_| hold.len() < 4 * flicker) {
        for sooner in (1..=8).map(|halves| halves * flicker.div_ceil(2)).filter(|it| *it < start) {
            edits.push(fill(start - sooner..hold.end, after, sooner + hold.len() / 2));
        }
    }
    for (button, _) in Buttons::LETTERS {
        // A press is left out, or the pause before the next one is.
        let change = stretch(buttons, start, |it| it.contains(button) != before.contains(button));
        let undone = buttons[change.clone()]
            .iter()
            .map(|it| it.without(button) | button.when(before.contains(button)));
        edits.push(Splice { buttons: undone.collect(), range: change });
    }
    if hold.len() < flicker {
        let missing = flicker - hold.len();
        edits.push(fill(start..buttons.len().min(hold.end + missing), held, flicker));
        edits.push(fill(start.saturating_sub(missing)..hold.end, held, flicker));
        edits.push(fill(hold, held, flicker));
    }
    edits.dedup_by(|a, b| (&a.range, &a.buttons) == (&b.range, &b.buttons));
    edits
}

async fn simplify(
    tape: &mut Tape,
    scale: Scale,
    guard: &mut WindowGuard<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let flicker = scale.ticks_in(FLICKER) as usize;
    // The holds from this tick on have been tried in vain on the tape as it is now.
    let mut settled = usize::MAX;
    for _ in 0..PASSES {
        let (mut start, mut last_edit) = (0, None);
        'holds: while start < tape.buttons.len().min(settled) {
            // Rating the edits of a hold takes time even if none is played.
            pause().await;
            let edits = edits(&tape.buttons, start, flicker).into_iter();
            let rated = edits.map(|edit| (gain(&tape.buttons, &edit, flicker), edit));
            let mut rated: Vec<_> = rated.filter(|(gain, _)| gain[0] > 0).collect();
            rated.sort_by_key(|(gain, _)| gain.map(|it| -it));
            for (_, edit) in rated {
                if try_edit(tape, (edit, false), scale, guard, meter).await? {
                    (settled, last_edit) = (usize::MAX, Some(start));
                    continue 'holds;
                }
            }
            start = hold_at(&tape.buttons, start).end;
        }
        let Some(tick) = last_edit else { break };
        settled = tick;
    }
    Ok(())
}

/// A search tends to jump or dash at the last moment, which leaves a person no room for error.
async fn center_presses(
    tape: &mut Tape,
    button: Buttons,
    scale: Scale,
    guard: &mut WindowGuard<'_>,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (flicker, most) = (scale.ticks_in(FLICKER) as usize, scale.ticks_in(MOST_SHIFT) as isize);
    let step = scale.ticks_in(1.0 / 30.0) as isize;
    let mut tick = 0;
    while tick < tape.buttons.len() {
        let press = stretch(&tape.buttons, tick, |held| held.contains(button));
        if press.is_empty() {
            tick += 1;
            continue;
        }
        let mut limits = [0; 2];
        for (limit, way) in limits.iter_mut().zip([step, -step]) {
            while (*limit + way).abs() <= most
                && let Some(edit) = shift_press(&tape.buttons, button, press.clone(), *limit + way)
                && tape.attempt(edit, true, meter).await?.is_some()
            {
                *limit += way;
            }
        }
        let shift = isize::midpoint(limits[0], limits[1]);
        tick = press.end;
        if let Some(edit) = shift_press(&tape.buttons, button, press, shift)
            && shift != 0
            && gain(&tape.buttons, &edit, flicker)[0] >= 0
            && try_edit(tape, (edit, true), scale, guard, meter).await?
        {
            tick = tick.saturating_add_signed(shift);
        }
    }
    Ok(())
}
