//! The exact search: every combination of buttons, in every state, tick by tick.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use super::hashed::Map;
use super::{Aim, Finding, Meter, Reason, Stop};
use crate::input::Buttons;
use crate::level::{Kind, Status, TiltMode};
use crate::sim::identity::Identity;
use crate::sim::{Outcome, Run, State, World};

/// In bytes.
const MEMORY: usize = 192 << 20;
const NARROW: usize = 10_000;

pub struct Exhaustive {
    run: Run,
    aim: Aim,
    choices: Vec<Buttons>,
    counts_ticks: bool,
    /// Each state, with the tick that first had it.
    seen: Map<Identity, u32>,
    /// For each state, the one before it and the buttons between them.
    trail: Vec<(u32, Buttons)>,
    /// The newest states of the trail, which have not been left yet.
    queue: VecDeque<State>,
    queued_bytes: usize,
    /// The tick of the states being left.
    tick: u64,
    /// Whether a state came up again at a later tick, so that some run may go on for ever.
    loops: bool,
    last_loss: Option<Outcome>,
}

/// The ways to steer that can differ in their effect, with none first.
pub fn sideways(world: &World) -> &'static [Buttons] {
    let settings = world.settings();
    match settings.movement.run_speed.is_zero() && settings.physics.tilt_mode != TiltMode::Steer {
        true => &[Buttons::NONE],
        false => &[Buttons::NONE, Buttons::RIGHT, Buttons::LEFT],
    }
}

/// All the combinations that can differ in their effect.
fn choices(world: &World) -> Vec<Buttons> {
    if world.player().is_none() {
        return vec![Buttons::NONE];
    }
    let climbs = world.objects().any(|it| matches!(it.acting_kind(), Kind::Ladder | Kind::Rung));
    // Letting go of one of two opposite buttons holds the other without pressing it.
    let vertical = [Buttons::NONE, Buttons::UP, Buttons::DOWN, Buttons::UP | Buttons::DOWN];
    let moves = vertical[..if climbs { 4 } else { 1 }]
        .iter()
        .flat_map(|&up| sideways(world).iter().map(move |&it| it | up));
    moves.flat_map(|held| [held, held | Buttons::JUMP]).collect()
}

impl Exhaustive {
    pub fn new(start: &Run, aim: Aim) -> Self {
        Self {
            run: start.clone(),
            aim,
            choices: choices(start.world()),
            counts_ticks: aim.counts_ticks(start.world()),
            seen: Map::default(),
            trail: vec![(0, Buttons::NONE)],
            queue: [start.state().clone()].into(),
            queued_bytes: start.state().bytes(),
            tick: 0,
            loops: false,
            last_loss: None,
        }
    }

    /// Whether so few states wait that it stands a fair chance of running out of them.
    pub fn is_narrow(&self) -> bool {
        self.queue.len() < NARROW
    }

    /// Goes on for about that many ticks.
    pub fn advance(&mut self, ticks: u64, meter: &mut Meter<'_>) -> Result<Finding, Stop> {
        let end = meter.ticks() + ticks;
        while meter.ticks() < end {
            // Tables double as they grow.
            let tables =
                size_of_val(&*self.trail) + self.seen.capacity() * size_of::<(Identity, u32)>();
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
        for choice in 0..self.choices.len() {
            let held = self.choices[choice];
            self.run.rewind_to(state);
            meter.step(&mut self.run, held)?;
            if self.aim.is_met(&self.run) {
                return Ok(Some(held));
            } else if self.run.status() == Status::Dead {
                if self.last_loss.as_ref().is_none_or(|loss| loss.tick < self.run.tick()) {
                    self.last_loss = self.run.outcome();
                }
            } else {
                self.arrive((index, held));
            }
        }
        Ok(None)
    }

    /// Queues the run's state, unless it has come up before.
    fn arrive(&mut self, from: (u32, Buttons)) {
        let (tick, state) = (self.run.tick(), self.run.state());
        match self.seen.entry(self.run.identity(self.counts_ticks)) {
            Entry::Occupied(first) => self.loops |= *first.get() != tick as u32,
            Entry::Vacant(entry) => {
                entry.insert(tick as u32);
                self.trail.push(from);
                self.queued_bytes += state.bytes();
                self.queue.push_back(state.clone());
            }
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Budget;
    use crate::testing::world;

    fn search(objects: &str) -> Finding {
        let mut exact = Exhaustive::new(&world(objects).start(), Aim::Win);
        exact.advance(50_000, &mut Meter::new(Budget::ticks(u64::MAX))).unwrap()
    }

    #[test]
    fn it_finds_the_shortest_route_even_one_that_needs_a_drop() {
        let level =
            "Player(rect: (0, 0, 8, 8)), Rung(rect: (-99, -2, 200, 2)), Goal(rect: (0, -9, 8, 8))";
        let Finding::Route(buttons) = search(level) else { panic!("no route") };
        // A fall from rest covers 0.25, 1 and 2.25.
        assert_eq!((buttons.len(), buttons[0]), (3, Buttons::DOWN | Buttons::JUMP));
    }

    #[test]
    fn it_says_how_the_longest_run_is_lost() {
        let level =
            r#"Player(id: "p", rect: (0, 1, 8, 8)), Cactus(id: "c", rect: (-99, -9, 200, 9))"#;
        let Finding::Proof(reason) = search(level) else { panic!("no proof") };
        assert!(
            reason
                .to_string()
                .starts_with("every run is lost by tick 3; in the longest, `c` covered"),
            "{reason}"
        );
    }
}
