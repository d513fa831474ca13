//! The exact search: every combination of buttons, in every state, tick by tick.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use super::hashed::Map;
use super::mechanics::Mechanics;
use super::meter::{Meter, Stop};
use super::question::Aim;
use super::repertoire::Repertoire;
use super::terms::{Attainment, RouteTerms, Visited};
use super::turn::TurnResult;
use super::verdict::Proof;
use crate::input::Buttons;
use crate::level::Status;
use crate::sim::identity::Identity;
use crate::sim::{Outcome, Run, State};

/// In bytes.
const MEMORY: usize = 192 << 20;
const NARROW: usize = 10_000;

pub struct Exhaustive {
    run: Run,
    aim: Aim,
    terms: RouteTerms,
    choices: Vec<Buttons>,
    counts_ticks: bool,
    /// Each state, with the tick that first had it.
    seen: Map<Identity, u32>,
    /// For each state, the one before it and the buttons between them.
    trail: Vec<(u32, Buttons)>,
    /// The newest states of the trail, which have not been left yet.
    queue: VecDeque<(State, Visited)>,
    queued_bytes: usize,
    /// The tick of the states being left.
    tick: u64,
    /// Whether a state came up again at a later tick, so that some run may go on for ever.
    loops: bool,
    /// Whether a run was given up for the terms alone.
    has_strayed: bool,
    last_loss: Option<Outcome>,
}

impl Exhaustive {
    pub fn new(start: &Run, mechanics: &Mechanics, aim: Aim) -> Self {
        Self {
            run: start.clone(),
            aim,
            terms: RouteTerms::default(),
            choices: Repertoire::of(mechanics).combinations(),
            counts_ticks: aim.counts_ticks(start.world()),
            seen: Map::default(),
            trail: vec![(0, Buttons::NONE)],
            queue: [(start.state().clone(), Visited::default())].into(),
            queued_bytes: start.state().bytes(),
            tick: 0,
            loops: false,
            has_strayed: false,
            last_loss: None,
        }
    }

    /// One that has not begun, for routes on those terms.
    pub fn under(mut self, terms: &RouteTerms) -> Self {
        self.queue[0].1 = terms.visited_at(&self.run);
        Self { terms: terms.clone(), ..self }
    }

    /// Whether so few states wait that it stands a fair chance of running out of them.
    pub fn is_narrow(&self) -> bool {
        self.queue.len() < NARROW
    }

    /// Goes on for about that many ticks.
    pub async fn advance(&mut self, ticks: u64, meter: &mut Meter) -> Result<TurnResult, Stop> {
        let end = meter.ticks() + ticks;
        while meter.ticks() < end {
            // Tables double as they grow.
            let tables =
                size_of_val(&*self.trail) + self.seen.capacity() * size_of::<(Identity, u32)>();
            if 2 * (tables + self.queued_bytes) > MEMORY {
                return Ok(TurnResult::Spent);
            }
            let index = self.trail.len() - self.queue.len();
            let Some((state, visited)) = self.queue.pop_front() else {
                return Ok(TurnResult::Proof(self.proof()));
            };
            self.queued_bytes -= state.bytes();
            if let Some(last) = self.leave(&state, visited, index as u32, meter).await? {
                return Ok(TurnResult::Route(self.buttons_to(index, last)));
            }
        }
        Ok(TurnResult::Nothing)
    }

    /// Tries each choice in one state, until one achieves the aim.
    async fn leave(
        &mut self,
        state: &State,
        visited: Visited,
        index: u32,
        meter: &mut Meter,
    ) -> Result<Option<Buttons>, Stop> {
        if std::mem::replace(&mut self.tick, state.tick) != state.tick && self.counts_ticks {
            // No state of an earlier tick can come again.
            self.seen.clear();
        }
        for choice in 0..self.choices.len() {
            let held = self.choices[choice];
            self.run.rewind_to(state);
            meter.step(&mut self.run, held).await?;
            let mut visited = visited;
            match self.terms.judge(self.aim, &self.run, &mut visited) {
                Attainment::Achieved => return Ok(Some(held)),
                Attainment::Open => self.arrive((index, held), visited),
                Attainment::Failed if self.run.status() != Status::Dead => self.has_strayed = true,
                Attainment::Failed => {
                    if self.last_loss.as_ref().is_none_or(|loss| loss.tick < self.run.tick()) {
                        self.last_loss = self.run.outcome();
                    }
                }
            }
        }
        Ok(None)
    }

    /// Queues the run's state, unless it has come up before.
    fn arrive(&mut self, from: (u32, Buttons), visited: Visited) {
        let (tick, state) = (self.run.tick(), self.run.state());
        match self.seen.entry(self.terms.identity(&self.run, self.counts_ticks, visited)) {
            Entry::Occupied(first) => self.loops |= *first.get() != tick as u32,
            Entry::Vacant(entry) => {
                entry.insert(tick as u32);
                self.trail.push(from);
                self.queued_bytes += state.bytes();
                self.queue.push_back((state.clone(), visited));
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

    fn proof(&self) -> Proof {
        let lost = self.last_loss.as_ref().filter(|_| !self.loops && !self.has_strayed);
        Proof::Exhausted {
            states: self.trail.len(),
            lost: lost.map(|loss| (loss.tick, loss.to_string())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::finish;
    use crate::solve::meter::Budget;
    use crate::testing::{bare_host, world};

    fn search(objects: &str) -> TurnResult {
        let world = world(objects);
        let mut exact = Exhaustive::new(&world.start(), &Mechanics::of(&world), Aim::Win);
        let mut meter = Meter::new(Budget::ticks(u64::MAX), bare_host().0.stopwatch());
        finish(exact.advance(50_000, &mut meter)).unwrap()
    }

    #[test]
    fn it_finds_the_shortest_route_even_one_that_needs_a_drop() {
        let level =
            "Player(rect: (0, 0, 8, 8)), Rung(rect: (-99, -2, 200, 2)), Goal(rect: (0, -9, 8, 8))";
        let TurnResult::Route(buttons) = search(level) else { panic!("no route") };
        // A fall from rest covers 0.25, 1 and 2.25.
        assert_eq!((buttons.len(), buttons[0]), (3, Buttons::DOWN | Buttons::JUMP));
    }

    #[test]
    fn it_says_how_the_longest_run_is_lost() {
        let level =
            r#"Player(id: "p", rect: (0, 1, 8, 8)), Cactus(id: "c", rect: (-99, -9, 200, 9))"#;
        let TurnResult::Proof(proof) = search(level) else { panic!("no proof") };
        assert!(
            proof
                .to_string()
                .starts_with("every run is lost by tick 3; in the longest, `c` covered"),
            "{proof}"
        );
    }
}
