//! Tries one jump at other times, and from other places.

use std::ops::Range;

use super::Jump;
use super::leaps::{Milestone, PRESSES, PlayedJump, Playhead, TakeOff, has_landed, spot};
use crate::geometry::{Fixed, Vec2};
use crate::input::Buttons;
use crate::level::Kind;
use crate::sim::Run;
use crate::sim::identity::Pose;
use crate::solve::meter::{Meter, Stop};
use crate::solve::scale::Scale;
use crate::solve::tape::Splice;
use crate::solve::terms::Attainment;

/// A window is measured up to this many seconds either way.
const WIDEST: f64 = 0.5;
/// The seconds that a mistimed jump has, after the route's own has landed, to get to the same spot.
const RECOVERY: f64 = 1.5;
/// The part of a stride that rounding may have taken off a whole number of them.
const SLACK: f64 = 0.05;

/// Moves one press of a button, unless it would then run into another or off the route.
pub fn shift_press(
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

/// What a trial changes about a jump.
#[derive(Clone, Copy)]
enum Variation<'a> {
    Time,
    /// Where the player stands in that run, by strides of that length.
    Ground(&'a Playhead<'a>, Fixed),
}

pub struct Bench<'a> {
    leap: &'a PlayedJump,
    scale: Scale,
    /// In ticks: a wider window is measured only this far.
    enough: u32,
    /// The route's buttons from `first` to the landing, and the press among them.
    buttons: &'a [Buttons],
    press: Range<usize>,
    first: usize,
    /// Where trials begin, and the one that is under way.
    start: Playhead<'a>,
    trial: Playhead<'a>,
    /// How far to the left and to the right of the route's spot the jump has come off.
    ground: [Fixed; 2],
}

impl<'a> Bench<'a> {
    /// Moves the playhead on to the first tick in which a trial may differ from the route.
    pub async fn new(
        leap: &'a PlayedJump,
        head: &mut Playhead<'a>,
        enough: u32,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let scale = Scale::of(head.run.world());
        let lead_in = scale.ticks_in(WIDEST).min(enough) as usize;
        let first = leap.press.start.saturating_sub(lead_in);
        let first = first.min(leap.take_off.map_or(first, |it| it.tick));
        // A dash may come before the tick at which an earlier, buffered press takes effect.
        let first = first.max(head.played);
        head.play_to(first, meter).await?;
        let end = leap.landing.as_ref().map_or(head.buttons.len(), |it| it.tick);
        let end = end.max(leap.press.start + 1);
        let press =
            leap.press.start.saturating_sub(first)..leap.press.end.min(end).saturating_sub(first);
        let (buttons, start, trial) = (&head.buttons[first..end], head.clone(), head.clone());
        let ground = [Fixed::ZERO; 2];
        Ok(Self { leap, scale, enough, buttons, press, first, start, trial, ground })
    }

    /// All that the measure depends on, besides the world: a run, and the buttons that follow.
    pub fn subject(&self) -> (&Playhead<'a>, &[Buttons], usize) {
        (&self.start, self.buttons, self.press.start)
    }

    /// The jump with its window.
    pub async fn measure(&mut self, meter: &mut Meter) -> Result<Jump, Stop> {
        let (widest, wanted) = (self.scale.ticks_in(WIDEST), self.enough - 1);
        let late = self.limit(Variation::Time, 1, 0..widest.min(wanted), meter).await?;
        let earliest = widest.min(self.press.start as u32).min(wanted - late);
        let early = self.limit(Variation::Time, -1, 0..earliest, meter).await?;
        let is_open = late == widest || early == widest;
        let jump = Jump { early, late, is_open, ..self.leap.jump.clone() };
        let Some(take_off) = self.leap.take_off else { return Ok(jump) };
        let mut strides = self.strides(take_off, early + late, meter).await?;
        if strides.is_some() && early + late == wanted {
            // The ticks that were left untried may reach more ground, such as that of coyote time.
            self.limit(Variation::Time, 1, late..widest, meter).await?;
            self.limit(Variation::Time, -1, early..self.press.start as u32, meter).await?;
            strides = self.strides(take_off, wanted, meter).await?;
        }
        Ok(match strides {
            Some(strides) => {
                let late = late.min(strides - early.min(strides / 2));
                Jump { early: strides - late, late, is_open: false, is_cramped: true, ..jump }
            }
            None => jump,
        })
    }

    /// In how many ticks a runner crosses the ground that the jump works from, if that is fewer than
    /// `wanted`. It never crosses ground that ends at a wall.
    async fn strides(
        &mut self,
        take_off: TakeOff,
        wanted: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Stop> {
        let count = |length: Fixed| (length.to_f64() / take_off.stride.to_f64() + SLACK) as u32;
        let mut sides = self.ground.map(count);
        if count(self.ground[0] + self.ground[1]) >= wanted {
            return Ok(None);
        }
        let mut standing = self.start.clone();
        standing.play_to(take_off.tick, meter).await?;
        for (side, way) in [(1, 1), (0, -1)] {
            let range = sides[side]..wanted.saturating_sub(sides[1 - side]);
            sides[side] = self
                .limit(Variation::Ground(&standing, take_off.stride), way, range, meter)
                .await?;
        }
        let strides = count(self.ground[0] + self.ground[1]).max(sides[0] + sides[1]);
        Ok(Some(strides).filter(|strides| *strides < wanted))
    }

    /// How many ticks or strides in a row the jump can be moved that way, within the range.
    async fn limit(
        &mut self,
        variation: Variation<'_>,
        way: isize,
        Range { start: mut ticks, end: most }: Range<u32>,
        meter: &mut Meter,
    ) -> Result<u32, Stop> {
        // At a high tick rate it strides ahead, and goes over the last stride tick by tick.
        let mut stride = self.scale.ticks_in(1.0 / 60.0);
        while ticks < most {
            let next = most.min(ticks + stride);
            let (works, is_walled) = match variation {
                Variation::Time => (self.works(way * next as isize, meter).await?, false),
                Variation::Ground(standing, length) => {
                    self.works_from(standing, length * (way as i64 * i64::from(next)), meter)
                        .await?
                }
            };
            match (works, stride) {
                (true, _) => ticks = if is_walled { most } else { next },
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
            self.trial.rewind_to(&self.start);
            if self.comes_off(&alone, at, meter).await? {
                return Ok(true);
            }
        }
        // A player may hold on to a wall for longer, and only then turn away from it.
        let at_wall = buttons[..press.start]
            .iter()
            .rposition(|it| self.leap.to_wall.is_some_and(|way| it.contains(way)));
        let turn = at_wall.map(|tick| tick + 1).filter(|tick| *tick < press.start);
        for pivot in [press.start].into_iter().chain(turn) {
            let Some(length) = pivot.checked_add_signed(by) else { continue };
            let mut steered = buttons[..pivot].to_vec();
            steered.resize(length, steered.last().copied().unwrap_or_default());
            steered.extend(&buttons[pivot..]);
            self.trial.rewind_to(&self.start);
            if !alone.starts_with(&steered) && self.comes_off(&steered, at, meter).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the jump comes off for a player that stood so much further to the right, and whether
    /// a wall kept it from standing that far.
    async fn works_from(
        &mut self,
        standing: &Playhead<'_>,
        by: Fixed,
        meter: &mut Meter,
    ) -> Result<(bool, bool), Stop> {
        let mut state = standing.run.state().clone();
        let Some(player) = state.player else { return Ok((false, false)) };
        let from = state.bodies[player].rect;
        let to = standing.run.sweep(from, Vec2::new(by, 0)).rect;
        state.bodies[player].rect = to;
        let moved = Run::resume(standing.run.world().clone(), state.clone());
        let Some(ground) = moved.situation().ground_under(player) else {
            return Ok((false, false));
        };
        state.bodies[player].ground = Some(ground);
        self.trial.rewind_to(standing);
        self.trial.run.rewind_to(&state);
        let works = self.comes_off(self.buttons, self.press.start, meter).await?;
        Ok((works, (to.x - from.x).abs() < by.abs()))
    }

    /// Whether the trial, with the rest of these buttons, jumps at or after tick `at` and then gets
    /// to where the route landed.
    async fn comes_off(
        &mut self,
        buttons: &[Buttons],
        at: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let leap = self.leap;
        let in_flight = buttons.last().map_or(Buttons::NONE, |held| held.without(leap.button));
        let (mut has_jumped, mut landed, mut offset) = (false, None::<Pose>, Fixed::ZERO);
        let end = buttons.len().max(self.buttons.len()) + self.scale.ticks_in(RECOVERY) as usize;
        for tick in self.trial.played - self.first..end {
            let held = match (landed, &leap.landing) {
                (Some(pose), Some(landing)) => self.towards(&pose, &landing.pose),
                _ => buttons.get(tick).copied().unwrap_or(in_flight),
            };
            if let Some(take_off) = leap.take_off.filter(|_| tick >= at && !has_jumped) {
                offset = spot(&self.trial.run, take_off.ground) - leap.spot;
            }
            let attainment = self.trial.hold(held, meter).await?;
            let Some(pose) = self.trial.run.pose().filter(|_| attainment != Attainment::Failed)
            else {
                return Ok(false);
            };
            let is_the_press = |kind| PRESSES.contains(&(kind, leap.button));
            has_jumped |= tick >= at && self.trial.run.event_kinds().any(is_the_press);
            landed = (landed.is_some() || has_jumped && has_landed(&pose)).then_some(pose);
            if attainment == Attainment::Achieved
                || has_jumped && leap.relay.as_ref().is_some_and(|it| self.is_relayed(&pose, it))
                || landed.is_some()
                    && leap.landing.as_ref().is_some_and(|it| self.arrives(&pose, it))
            {
                self.ground = [self.ground[0].max(-offset), self.ground[1].max(offset)];
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn arrives(&self, pose: &Pose, landing: &Milestone) -> bool {
        // What the jump avoids may still be coming, so an early landing has to outlive it.
        let is_clear = self.trial.played >= landing.tick
            || !pose.grounded
            || !self.trial.run.world().keeps_time();
        is_clear && self.is_at(pose, &landing.pose) && self.trial.has_caught_up(landing)
    }

    /// Whether the player can take up the route's next wall jump or stroke from here.
    fn is_relayed(&self, pose: &Pose, relay: &Milestone) -> bool {
        let target = &relay.pose;
        let is_there = match target.agility.at_wall {
            true => {
                let off = pose.rect.corner() - target.rect.corner();
                pose.agility.at_wall && off.x.abs() < pose.rect.w && off.y > -pose.rect.h / 2
            }
            false => pose.agility.swims && self.scale.distance(pose.rect, target.rect) < 1.0,
        };
        is_there
            && pose.agility.dashes_left >= target.agility.dashes_left
            && self.trial.has_caught_up(relay)
    }

    fn is_on_slope(&self, pose: &Pose) -> bool {
        let ground = pose.support.and_then(|it| self.trial.run.world().get(it.key));
        ground.is_some_and(|it| it.kind == Kind::Slope)
    }

    fn is_at(&self, pose: &Pose, target: &Pose) -> bool {
        let world = self.trial.run.world();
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
