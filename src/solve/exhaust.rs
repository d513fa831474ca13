//! The exact search: every combination of buttons, in every state, tick by tick.

use std::collections::VecDeque;

use super::hashed::Set;
use super::{Aim, Finding, Meter, Reason, Stop};
use crate::input::Buttons;
use crate::level::{Kind, Status};
use crate::sim::{Outcome, Run, State, World};

const MEMORY: usize = 192 << 20;

pub struct Exhaustive {
    run: Run,
    aim: Aim,
    choices: Vec<Buttons>,
    counts_ticks: bool,
    seen: Set<u128>,
    /// For each state, the one before it and the buttons between them.
    trail: Vec<(u32, Buttons)>,
    /// The newest states of the trail, which have not been left yet.
    queue: VecDeque<State>,
    queued_bytes: usize,
    /// The tick of the states being left.
    tick: u64,
    /// Whether a state came up again, so that some run may go on for ever.
    loops: bool,
    last_loss: Option<Outcome>,
}

/// All the combinations that can differ in their effect.
fn choices(world: &World) -> Vec<Buttons> {
    const SIDEWAYS: [Buttons; 3] = [Buttons::NONE, Buttons::RIGHT, Buttons::LEFT];
    if world.player().is_none() {
        return vec![Buttons::NONE];
    }
    let climbs = world.objects().any(|it| matches!(it.acting_kind(), Kind::Ladder | Kind::Rung));
    // Letting go of one of two opposite buttons holds the other without pressing it.
    let vertical = [Buttons::NONE, Buttons::UP, Buttons::DOWN, Buttons::UP | Buttons::DOWN];
    let moves =
        vertical[..if climbs { 4 } else { 1 }].iter().flat_map(|&up| SIDEWAYS.map(|it| it | up));
    moves.flat_map(|held| [held, held | Buttons::JUMP]).collect()
}

impl Exhaustive {
    pub fn new(start: &Run, aim: Aim) -> Self {
        Self {
            run: start.clone(),
            aim,
            choices: choices(start.world()),
            counts_ticks: aim.counts_ticks(start.world()),
            seen: Set::default(),
            trail: vec![(0, Buttons::NONE)],
            queue: [start.state().clone()].into(),
            queued_bytes: start.state().bytes(),
            tick: 0,
            loops: false,
            last_loss: None,
        }
    }

    /// Goes on for about that many ticks.
    pub fn advance(&mut self, ticks: u64, meter: &mut Meter<'_>) -> Result<Finding, Stop> {
        let end = meter.ticks() + ticks;
        while meter.ticks() < end {
            // Tables double as they grow.
            let tables = size_of_val(&*self.trail) + self.seen.capacity() * size_of::<u128>();
            if 2 * (tables + self.queued_bytes) > MEMORY {
                return Ok(Finding::Spent);
            }
            let index = self.trail.len() - self.queue.len();
            let Some(state) = self.queue.pop_front() else {
                return Ok(Finding::Proof(self.reason()));
            };
            self.queued_bytes -= state.bytes();
            if let Some(last) = self.leave(&state, index as u32, meter)? {
                return Ok(Finding::Route(self.buttons_to(index, last)));
            }
        }
        Ok(Finding::Nothing)
    }

    /// Tries each choice in one state, until one achieves the aim.
    fn leave(
        &mut self,
        state: &State,
        index: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Buttons>, Stop> {
        if std::mem::replace(&mut self.tick, state.tick) != state.tick && self.counts_ticks {
            // No state of an earlier tick can come again.
            self.seen.clear();
        }
        for &held in &self.choices {
            self.run.rewind_to(state);
            meter.step(&mut self.run, held)?;
            if self.aim.is_met(&self.run) {
                return Ok(Some(held));
            } else if self.run.status() == Status::Dead {
                if self.last_loss.as_ref().is_none_or(|loss| loss.tick < self.run.tick()) {
                    self.last_loss = self.run.outcome();
                }
            } else if self.seen.insert(self.run.identity(self.counts_ticks)) {
                self.trail.push((index, held));
                self.queued_bytes += self.run.state().bytes();
                self.queue.push_back(self.run.state().clone());
            } else if !self.counts_ticks {
                self.loops |= self.run.tick() > 1;
            }
        }
        Ok(None)
    }

    fn buttons_to(&self, mut index: usize, last: Buttons) -> Vec<Buttons> {
        let mut buttons = vec![last];
        while index != 0 {
            buttons.push(self.trail[index].1);
            index = self.trail[index].0 as usize;
        }
        buttons.reverse();
        buttons
    }

    fn reason(&self) -> Reason {
        let lost = self.last_loss.as_ref().filter(|_| !self.loops);
        Reason::Exhausted {
            states: self.trail.len(),
            lost: lost.map(|loss| (loss.tick, loss.to_string())),
        }
    }
}
