//! How hard each jump of a route is: on how many ticks it could be pressed, and still come off.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use super::meter::{Meter, Stop};
use super::scale::Scale;
use super::tape::Splice;
use super::verdict::Route;
use crate::geometry::{Rect, Vec2};
use crate::id::Id;
use crate::input::Buttons;
use crate::level::{Acts, Kind, Status};
use crate::limits::counted;
use crate::sim::identity::Pose;
use crate::sim::inspect::Agility;
use crate::sim::state::ThingHandle;
use crate::sim::{EventKind, Run, World};

/// A window is measured up to this many seconds either way.
const WIDEST: f64 = 0.5;
/// The seconds that a mistimed jump has, after the route's own has landed, to get to the same spot.
const RECOVERY: f64 = 1.5;

/// One jump, wall jump or dash of a route. It prints as its window: "3 ticks, 50 ms".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jump {
    /// `Jump`, `WallJump` or `Dash`.
    pub kind: EventKind,
    /// The tick in which the player jumps.
    pub tick: u64,
    /// The player as that tick starts.
    pub place: Rect,
    /// What it jumps from. `None` in the air, or afloat.
    pub from: Option<Id>,
    /// How many ticks earlier the button could be pressed.
    pub early: u32,
    /// And how many later.
    pub late: u32,
    /// Whether the window goes on beyond what was measured, or back to the start of the run.
    pub is_open: bool,
    tick_rate: u32,
}

/// A window's length in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// At least 200 ms.
    Easy,
    /// At least 100 ms.
    Fair,
    /// Less.
    Tight,
    /// One tick, or at most 17 ms.
    FramePerfect,
}

impl Jump {
    /// The number of ticks on which the button could be pressed. At least 1.
    pub fn window(&self) -> u32 {
        self.early + 1 + self.late
    }

    /// The window, to the nearest millisecond.
    pub fn milliseconds(&self) -> u32 {
        (self.window() * 1000 + self.tick_rate / 2) / self.tick_rate
    }

    /// Where it starts, and what it is if no plain jump: "from `ledge`", or "dash in the air".
    pub fn origin(&self) -> String {
        let from = self.from.as_ref().map_or("in the air".into(), |id| format!("from `{id}`"));
        match self.kind {
            EventKind::WallJump => format!("wall jump {from}"),
            EventKind::Dash => format!("dash {from}"),
            _ => from,
        }
    }

    /// The window in words.
    pub fn difficulty(&self) -> Difficulty {
        match self.milliseconds() {
            _ if self.is_open => Difficulty::Easy,
            _ if self.window() == 1 => Difficulty::FramePerfect,
            ..=17 => Difficulty::FramePerfect,
            18..100 => Difficulty::Tight,
            100..200 => Difficulty::Fair,
            200.. => Difficulty::Easy,
        }
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ticks, prefix) =
            (counted(self.window() as usize, "tick"), if self.is_open { "at least " } else { "" });
        f.pad(&format!("{prefix}{ticks}, {} ms", self.milliseconds()))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Fair => "fair",
            Self::Tight => "tight",
            Self::FramePerfect => "frame-perfect",
        })
    }
}

/// The presses that have a window, and what each comes to.
const PRESSES: [(EventKind, Buttons); 3] = [
    (EventKind::Jump, Buttons::JUMP),
    (EventKind::WallJump, Buttons::JUMP),
    (EventKind::Dash, Buttons::DASH),
];

/// Whether a flight is over: a dash along the ground is one too.
fn has_landed(pose: &Pose) -> bool {
    pose.support.is_some() && !pose.agility.is_dashing
}

/// Moves one press of a button, unless it would then run into another or off the route.
pub(super) fn shift_press(
    buttons: &[Buttons],
    button: Buttons,
    press: Range<usize>,
    by: isize,
) -> Option<Splice> {
    let start = press.start.checked_add_signed(by).filter(|start| *start < buttons.len())?;
    let moved = start..buttons.len().min(start + press.len());
    let range = start.min(press.start)..moved.end.max(press.end);
    let is_other = |tick: usize| !press.contains(&tick) && buttons[tick].contains(button);
    let held = |tick: usize| buttons[tick].without(button) | button.when(moved.contains(&tick));
    (!(range.start.saturating_sub(1)..buttons.len().min(range.end + 1)).any(is_other))
        .then(|| Splice { buttons: range.clone().map(held).collect(), range })
}

/// A jump as the route makes it. Ticks are counted from 0.
struct PlayedJump {
    jump: Jump,
    button: Buttons,
    press: Range<usize>,
    /// How many ticks have passed when it ends, and the player then, unless the route ends first.
    landing: Option<(usize, Pose)>,
    /// What the route has done by then.
    deeds: Vec<ThingHandle>,
    /// The player before the flight's next wall jump or stroke, if it has one, and the deeds by then.
    relay: Option<(Pose, Vec<ThingHandle>)>,
}

/// The switches that stay active, and what is broken. A jump may be made for these alone.
fn deeds(run: &Run) -> impl Iterator<Item = ThingHandle> {
    let (state, world) = (run.state(), run.world());
    state.logic.iter().flat_map(move |logic| {
        let logic_of = |thing: &ThingHandle| world.at(thing.key).logic_or_default();
        let thrown = logic.active.iter().filter(move |it| logic_of(it).acts != Acts::Hold);
        thrown.chain(state.off.iter().filter(move |it| logic_of(it).breaks)).copied()
    })
}

/// The jumps of a route through this world, in order.
///
/// # Errors
/// If the meter stops the work.
pub async fn jumps(world: &World, route: &Route, meter: &mut Meter) -> Result<Vec<Jump>, Stop> {
    let (buttons, scale) = (route.buttons(), Scale::of(world));
    let widest = scale.ticks_in(WIDEST);
    let (mut run, mut jumps) = (world.start_with_seed(route.seed), Vec::new());
    for leap in leaps(run.clone(), &buttons, meter).await? {
        // No trial differs from the route before this tick.
        let first = leap.press.start.saturating_sub(widest as usize);
        for &held in &buttons[run.tick() as usize..first] {
            meter.step(&mut run, held).await?;
        }
        let end = leap.landing.map_or(buttons.len(), |(tick, _)| tick).max(leap.press.start + 1);
        let press = leap.press.start - first..leap.press.end.min(end) - first;
        let mut bench = Bench {
            leap: &leap,
            route,
            scale,
            press,
            buttons: &buttons[first..end],
            start: &run,
            run: run.clone(),
        };
        let earliest = widest.min(leap.press.start as u32);
        let (early, late) =
            (bench.limit(-1, earliest, meter).await?, bench.limit(1, widest, meter).await?);
        let is_open = late == widest || early == widest;
        jumps.push(Jump { early, late, is_open, ..leap.jump });
    }
    Ok(jumps)
}

async fn leaps(
    mut run: Run,
    buttons: &[Buttons],
    meter: &mut Meter,
) -> Result<Vec<PlayedJump>, Stop> {
    let (mut leaps, mut in_flight) = (Vec::<PlayedJump>::new(), VecDeque::<usize>::new());
    let tick_rate = run.world().settings().physics.tick_rate;
    let mut footing = run.pose().and_then(|pose| pose.support);
    for (tick, &held) in buttons.iter().enumerate() {
        let Some(before) = run.pose() else { break };
        footing = before.support.or(footing).filter(|_| before.in_grace);
        meter.step(&mut run, held).await?;
        let press = |kind| PRESSES.into_iter().find(|press| press.0 == kind);
        if let Some((kind, button)) = run.event_kinds().find_map(press) {
            let is_off_wall = kind == EventKind::WallJump;
            let from = match is_off_wall {
                true => {
                    run.events().into_iter().find(|it| it.kind == kind).and_then(|it| it.object)
                }
                false => footing.and_then(|it| run.world().get(it.key)).map(|it| it.id.clone()),
            };
            if is_off_wall || kind == EventKind::Jump && before.agility.swims {
                let agility = Agility { at_wall: is_off_wall, ..before.agility };
                for &leap in &in_flight {
                    let relay = || (Pose { agility, ..before }, deeds(&run).collect());
                    leaps[leap].relay.get_or_insert_with(relay);
                }
            }
            let press = last_press(buttons, button, tick);
            let (tick, place) = (run.tick(), before.rect);
            let jump =
                Jump { kind, tick, place, from, early: 0, late: 0, is_open: false, tick_rate };
            in_flight.push_back(leaps.len());
            leaps.push(PlayedJump {
                jump,
                button,
                press,
                landing: None,
                deeds: Vec::new(),
                relay: None,
            });
        }
        if let Some(pose) =
            run.pose().filter(|it| has_landed(it) && run.status() == Status::Running)
        {
            for leap in in_flight.drain(..) {
                let leap = &mut leaps[leap];
                (leap.landing, leap.deeds) = (Some((tick + 1, pose)), deeds(&run).collect());
            }
        }
    }
    Ok(leaps)
}

/// The ticks of the last press of a button that began by `tick`. A buffered one may be over by then.
fn last_press(buttons: &[Buttons], button: Buttons, tick: usize) -> Range<usize> {
    let is_down = |held: &Buttons| held.contains(button);
    let last = buttons[..=tick].iter().rposition(is_down).unwrap_or(0);
    let start = buttons[..last].iter().rposition(|it| !is_down(it)).map_or(0, |up| up + 1);
    start..start + buttons[start..].iter().take_while(|it| is_down(it)).count()
}

/// Tries one jump at other times.
struct Bench<'a> {
    leap: &'a PlayedJump,
    route: &'a Route,
    scale: Scale,
    /// The route's buttons from `start` to the landing, and the press among them.
    buttons: &'a [Buttons],
    press: Range<usize>,
    start: &'a Run,
    run: Run,
}

impl Bench<'_> {
    /// How many ticks in a row the jump can be moved that way.
    async fn limit(&mut self, way: isize, most: u32, meter: &mut Meter) -> Result<u32, Stop> {
        // At a high tick rate it strides ahead, and goes over the last stride tick by tick.
        let (mut ticks, mut stride) = (0, self.scale.ticks_in(1.0 / 60.0));
        while ticks < most {
            let next = most.min(ticks + stride);
            match (self.works(way * next as isize, meter).await?, stride) {
                (true, _) => ticks = next,
                (false, 1) => break,
                (false, _) => stride = 1,
            }
        }
        Ok(ticks)
    }

    /// Whether the jump comes off with only its press moved, or with its steering moved too.
    async fn works(&mut self, by: isize, meter: &mut Meter) -> Result<bool, Stop> {
        let (buttons, press) = (self.buttons, self.press.clone());
        let Some(at) = press.start.checked_add_signed(by) else { return Ok(false) };
        let mut alone = buttons.to_vec();
        let last = buttons.last().map_or(Buttons::NONE, |held| held.without(self.leap.button));
        alone.resize(buttons.len().max(at + press.len()), last);
        if let Some(edit) = shift_press(&alone, self.leap.button, press.clone(), by) {
            alone.splice(edit.range, edit.buttons);
            if self.comes_off(&alone, at, meter).await? {
                return Ok(true);
            }
        }
        let run_up = press.start.checked_sub(1).map_or(Buttons::NONE, |tick| buttons[tick]);
        let mut steered = buttons[..press.start].to_vec();
        steered.resize(at, run_up);
        steered.extend(&buttons[press.start..]);
        Ok(!alone.starts_with(&steered) && self.comes_off(&steered, at, meter).await?)
    }

    /// Whether these buttons jump at or after tick `at`, and then get to where the route landed.
    async fn comes_off(
        &mut self,
        buttons: &[Buttons],
        at: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.run.rewind_to(self.start.state());
        let in_flight = buttons.last().map_or(Buttons::NONE, |held| held.without(self.leap.button));
        let (mut has_jumped, mut landed) = (false, None::<Pose>);
        for tick in
            0..buttons.len().max(self.buttons.len()) + self.scale.ticks_in(RECOVERY) as usize
        {
            let held = match (landed, self.leap.landing) {
                (Some(pose), Some((_, target))) => self.towards(&pose, &target),
                _ => buttons.get(tick).copied().unwrap_or(in_flight),
            };
            meter.step(&mut self.run, held).await?;
            let Some(pose) = self.run.pose().filter(|_| self.run.status() == Status::Running)
            else {
                return Ok(self.run.status() == Status::Won);
            };
            let is_the_press = |kind| PRESSES.contains(&(kind, self.leap.button));
            has_jumped |= tick >= at && self.run.event_kinds().any(is_the_press);
            if has_jumped && self.is_relayed(&pose) {
                return Ok(true);
            }
            landed = (landed.is_some() || has_jumped && has_landed(&pose)).then_some(pose);
            let arrives = |(tick, target): (usize, Pose)| {
                // What the jump avoids may still be coming, so an early landing has to outlive it.
                let is_clear = self.run.tick() as usize >= tick
                    || !pose.grounded
                    || !self.run.world().keeps_time();
                let is_done = |deed: &ThingHandle| deeds(&self.run).any(|it| it == *deed);
                landed.is_some()
                    && is_clear
                    && self.is_at(&pose, &target)
                    && self.leap.deeds.iter().all(is_done)
            };
            if self.route.aim.is_met(&self.run) || self.leap.landing.is_some_and(arrives) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the player can take up the route's next wall jump or stroke from here.
    fn is_relayed(&self, pose: &Pose) -> bool {
        let Some((target, done)) = &self.leap.relay else { return false };
        let is_there = match target.agility.at_wall {
            true => {
                let off = pose.rect.corner() - target.rect.corner();
                pose.agility.at_wall && off.x.abs() < pose.rect.w && off.y > -pose.rect.h / 2
            }
            false => pose.agility.swims && self.scale.distance(pose.rect, target.rect) < 1.0,
        };
        is_there
            && pose.agility.dashes_left >= target.agility.dashes_left
            && done.iter().all(|deed| deeds(&self.run).any(|it| it == *deed))
    }

    fn is_on_slope(&self, pose: &Pose) -> bool {
        let ground = pose.support.and_then(|it| self.run.world().get(it.key));
        ground.is_some_and(|it| it.kind == Kind::Slope)
    }

    fn is_at(&self, pose: &Pose, target: &Pose) -> bool {
        let world = self.run.world();
        let is_fixed_ground =
            |key| world.at(key).kind.is_fixture() && world.range_of(key).1 == Vec2::ZERO;
        match target.support {
            Some(ground) if target.grounded && is_fixed_ground(ground.key) => {
                // Within a step of the spot, a slope is at another height.
                let slants = self.is_on_slope(pose) || self.is_on_slope(target);
                let rise = (pose.rect.y - target.rect.y).abs();
                pose.grounded
                    && (rise.is_zero() || slants && rise < pose.rect.h)
                    && self.towards(pose, target) == Buttons::NONE
            }
            // Anywhere on a ladder, a spring or something that moves will do.
            support => pose.support == support,
        }
    }

    fn towards(&self, pose: &Pose, target: &Pose) -> Buttons {
        if pose.support == target.support && pose.rect.y != target.rect.y && !self.is_on_slope(pose)
        {
            return Buttons::NONE;
        }
        let step = self.scale.speed.x.max(pose.velocity.x.abs()) / self.scale.ticks_in(1.0).into();
        let way = target.rect.x - pose.rect.x;
        Buttons::RIGHT.when(way > step) | Buttons::LEFT.when(way < -step)
    }
}
