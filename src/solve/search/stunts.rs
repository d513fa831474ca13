//! What a search that is stuck tries on purpose, since luck would take too long: the longest jump
//! from a ledge, from a lift as it turns, and from a crate that has been pushed to the very edge.

use super::GuidedSearch;
use super::frontier::Prospect;
use super::moves::WholeMove;
use super::rehearsal::{Rehearsal, Take, ground_of};
use crate::geometry::{Fixed, Vec2};
use crate::input::Buttons;
use crate::level::Kind;
use crate::sim::identity::Pose;
use crate::sim::{Key, Run};
use crate::solve::hashed::Map;
use crate::solve::meter::{Meter, Stop};
use crate::solve::scale::Scale;
use crate::solve::terms::{Attainment, Visited};
use crate::solve::turn::TurnResult;

const MOST_OPENINGS: usize = 4096;
/// In seconds: how long before its last chance a jump is tried, and the latest that it is let go.
const EARLIEST: f64 = 0.12;
const LONGEST_PRESS: f64 = 0.3;
/// So many of the last chances are also tried with Jump let go, to stay clear of a roof.
const CUT_JUMPS: u32 = 2;
/// In places: how much later a push comes that leads away from where the search has got furthest.
const BACKWARDS: f64 = 30.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stunt {
    Leap { from: Key },
    Push { load: Key, on: Key, is_to_the_right: bool },
}

struct Opening {
    stunt: Stunt,
    prospect: Prospect,
    /// Where the player was when it was first noted.
    x: Fixed,
    estimate: f64,
    is_tried: bool,
}

/// For each stunt, the state to try it from.
#[derive(Default)]
pub struct Openings {
    all: Vec<Opening>,
    known: Map<(Stunt, u16, Visited), usize>,
}

impl Openings {
    /// Looks at a run whose player has that pose.
    pub fn note(
        &mut self,
        prospect: Prospect,
        estimate: f64,
        run: &Run,
        pose: &Pose,
        scale: Scale,
    ) {
        let Some(support) = pose.support.filter(|_| pose.grounded) else { return };
        if pose.velocity.x.is_zero() {
            self.add(Stunt::Leap { from: support.key }, prospect, pose.rect.x, estimate);
        }
        let at_hand = pose.rect.grown(Vec2::new(scale.place.x, 0));
        for body in run.state().bodies.iter().filter(|it| it.rect.overlaps(at_hand)) {
            if run.world().at(body.key).kind == Kind::Crate
                && let Some(on) = ground_of(run.state(), body.key)
            {
                let is_to_the_right = body.rect.x > pose.rect.x;
                let push = Stunt::Push { load: body.key, on, is_to_the_right };
                self.add(push, prospect, pose.rect.x, estimate);
            }
        }
    }

    /// A leap is tried from as near to the aim as can be, and a push from before the crate was moved.
    fn add(&mut self, stunt: Stunt, prospect: Prospect, x: Fixed, estimate: f64) {
        let name = (stunt, prospect.stage, prospect.visited);
        match self.known.get(&name).map(|&index| &mut self.all[index]) {
            Some(known) if estimate < known.estimate => {
                known.estimate = estimate;
                if matches!(stunt, Stunt::Leap { .. }) {
                    known.prospect = prospect;
                }
            }
            None if self.known.len() < MOST_OPENINGS => {
                self.known.insert(name, self.all.len());
                self.all.push(Opening { stunt, prospect, x, estimate, is_tried: false });
            }
            _ => {}
        }
    }

    fn next(&mut self, furthest: Fixed) -> Option<(Stunt, Prospect)> {
        let rank = |it: &Opening| match it.stunt {
            Stunt::Push { is_to_the_right, .. } if is_to_the_right != (furthest > it.x) => {
                it.estimate + BACKWARDS
            }
            _ => it.estimate,
        };
        let left = self.all.iter_mut().filter(|it| !it.is_tried);
        let best = left.min_by(|a, b| rank(a).total_cmp(&rank(b)))?;
        best.is_tried = true;
        Some((best.stunt, best.prospect))
    }
}

impl GuidedSearch {
    /// One that notes where it could [try stunts](Self::try_stunts).
    pub fn daring(self) -> Self {
        Self { openings: Some(Openings::default()), ..self }
    }

    /// Tries those nearest to the aim for about that many ticks. The search goes on from where
    /// they land.
    pub async fn try_stunts(&mut self, ticks: u64, meter: &mut Meter) -> Result<TurnResult, Stop> {
        let end = meter.ticks() + ticks;
        while meter.ticks() < end && !self.tree.is_full() {
            let furthest = self.best.map_or(Fixed::ZERO, |(_, pose, _)| pose.rect.x);
            let Some((stunt, origin)) = self.openings.as_mut().and_then(|it| it.next(furthest))
            else {
                break;
            };
            for (way, run_up) in self.rehearse(stunt, origin, meter).await? {
                if let Some(win) = self.leap(origin, &run_up.buttons, way, meter).await? {
                    let meter = &mut meter.overtime();
                    let buttons = self.tree.buttons_to(win, &mut self.run, meter).await?;
                    return Ok(TurnResult::Route(buttons));
                }
            }
        }
        Ok(TurnResult::Nothing)
    }

    /// The run-ups of a stunt, each with its direction.
    async fn rehearse(
        &mut self,
        stunt: Stunt,
        origin: Prospect,
        meter: &mut Meter,
    ) -> Result<Vec<(Buttons, Take)>, Stop> {
        let pose = self.tree.restore(origin, &mut self.run, meter).await?;
        let (start, mut run_ups) = (Take::first(&self.run, pose), Vec::new());
        for way in [Buttons::RIGHT, Buttons::LEFT] {
            let mut rehearsal = Rehearsal { run: &mut self.run, meter, scale: self.scale, way };
            let mut stands = Vec::new();
            match stunt {
                Stunt::Leap { .. } => stands.push(start.clone()),
                Stunt::Push { load, is_to_the_right, .. } => {
                    if is_to_the_right != (way == Buttons::RIGHT) {
                        continue;
                    }
                    for placed in rehearsal.place_crate(&start, load).await? {
                        stands.extend(rehearsal.mount(&placed, load).await?);
                    }
                }
            }
            for stand in stands {
                run_ups.extend(rehearsal.run_up(&stand).await?.map(|it| (way, it)));
            }
        }
        Ok(run_ups)
    }

    /// Plays a run-up, and jumps from each of its last ticks. Returns the tick that achieves the
    /// aim, if one does.
    async fn leap(
        &mut self,
        mut here: Prospect,
        run_up: &[Buttons],
        way: Buttons,
        meter: &mut Meter,
    ) -> Result<Option<Prospect>, Stop> {
        let mut pose = self.tree.restore(here, &mut self.run, meter).await?;
        let (earliest, stride) = (self.scale.ticks_in(EARLIEST), self.scale.ticks_in(1.0 / 60.0));
        for (left, &held) in (0..run_up.len() as u32).rev().zip(run_up) {
            let action = WholeMove::exactly(held);
            if action != here.action || here.ticks == 0 {
                let node = self.tree.keep(here, &self.run, pose);
                here = Prospect { node, action, ticks: 0, ..here };
            }
            meter.step(&mut self.run, held).await?;
            (here.ticks, here.cost) = (here.ticks + 1, here.cost.saturating_add(1));
            pose = match (self.terms.judge(self.aim, &self.run, &mut here.visited), self.run.pose())
            {
                (Attainment::Achieved, _) => return Ok(Some(here)),
                (Attainment::Open, Some(pose)) => pose,
                _ => return Ok(None),
            };
            if left > earliest || !left.is_multiple_of(stride) {
                continue;
            }
            let (node, state) = (self.tree.keep(here, &self.run, pose), self.run.state().clone());
            let is_late = left < CUT_JUMPS * stride;
            let presses = 1..if is_late { self.scale.ticks_in(LONGEST_PRESS) as u16 } else { 0 };
            for press in presses.step_by(stride as usize).chain([u16::MAX]) {
                let jump = Prospect { node, action: WholeMove::leap(way, press), ticks: 0, ..here };
                if let Some(win) = self.play(jump, pose, meter, &mut None).await? {
                    return Ok(Some(win));
                }
                self.run.rewind_to(&state);
            }
        }
        Ok(None)
    }
}
