//! The guided search. It finds routes, and proves nothing.
//!
//! From a state it plays a few whole [`moves`], such as a jump to the right until the landing. Any
//! tick along them that has some [`novelty`] may be the start of further moves, and the
//! [`frontier`] decides which is next, with the help of the [`guide`].

mod frontier;
mod guide;
mod moves;
mod novelty;

pub use guide::Guide;

use frontier::{Candidate, Frontier};
use novelty::Novelty;

use super::scale::Scale;
use super::{Aim, Effort, Finding, Meter, Stop};
use crate::input::Buttons;
use crate::level::Status;
use crate::sim::identity::Pose;
use crate::sim::{Run, State};

/// Beyond this many bytes of saved states, nodes are played again from an earlier one.
const STATE_MEMORY: usize = 128 << 20;
/// Beyond this many bytes of tables, the search ends.
const TABLE_MEMORY: usize = 192 << 20;
/// A press costs as much as a detour of this many seconds.
const PRESS: f64 = 0.1;

/// A state that moves were played from.
struct Node {
    origin: Candidate,
    state: Option<Box<(State, Pose)>>,
}

pub struct Search {
    run: Run,
    aim: Aim,
    scale: Scale,
    guide: Guide,
    /// The first is the start.
    nodes: Vec<Node>,
    state_bytes: usize,
    start: (State, Pose),
    novelty: Novelty,
    frontier: Frontier,
    /// The footing with the lowest estimate so far, and its tick.
    best: Option<(f64, Pose, u64)>,
}

/// Looks at the run after each tick that a move plays.
pub type Observer<'a> = &'a mut dyn FnMut(&Run);

impl Search {
    /// `None` without a player.
    pub fn new(start: &Run, aim: Aim, guide: Guide) -> Option<Self> {
        let scale = Scale::of(start.world());
        Some(Self {
            run: start.clone(),
            aim,
            scale,
            guide,
            nodes: Vec::new(),
            state_bytes: 0,
            start: (start.state().clone(), start.pose()?),
            novelty: Novelty::new(start, aim, scale),
            frontier: Frontier::default(),
            best: None,
        })
    }

    /// Goes on for about that many ticks, or until a run achieves the aim.
    pub fn advance(&mut self, ticks: u64, meter: &mut Meter<'_>) -> Result<Finding, Stop> {
        let end = meter.ticks() + ticks;
        while meter.ticks() < end {
            match self.expand(meter, None)? {
                Finding::Nothing => {}
                finding => return Ok(finding),
            }
        }
        Ok(Finding::Nothing)
    }

    /// The lowest estimate so far, in places.
    pub fn remaining(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |(estimate, ..)| estimate)
    }

    pub fn describe(&self, effort: &mut Effort) {
        let Some((_, pose, tick)) = self.best else { return };
        let footing = pose.support.and_then(|it| self.run.world().get(it.key));
        (effort.furthest, effort.at_tick) = (Some(pose.rect), tick);
        effort.footing = footing.map(|object| object.id.clone());
    }

    /// Plays the moves of one state. With an observer it only explores, and returns no route.
    pub fn expand(
        &mut self,
        meter: &mut Meter<'_>,
        mut observer: Option<Observer<'_>>,
    ) -> Result<Finding, Stop> {
        // Tables double as they grow.
        if 2 * (size_of_val(&*self.nodes) + self.novelty.bytes() + self.frontier.bytes())
            > TABLE_MEMORY
        {
            return Ok(Finding::Spent);
        }
        let (origin, thoroughness) = match self.frontier.pop() {
            _ if self.nodes.is_empty() => (Candidate::START, frontier::Thoroughness::Patient),
            Some(next) => next,
            None => return Ok(Finding::Spent),
        };
        let pose = self.replay(origin, meter, false)?.0;
        let (node, state) = (self.keep(origin, pose), self.run.state().clone());
        for action in moves::choose(&self.run, &pose, self.scale, thoroughness, node) {
            self.run.rewind_to(&state);
            let start = Candidate { node, action, ticks: 0, ..origin };
            if let Some(win) = self.play(start, pose, meter, &mut observer)? {
                let replay = |meter: &mut Meter<'_>| self.replay(win, meter, true);
                return Ok(Finding::Route(meter.overtime(replay)?.1));
            }
        }
        Ok(Finding::Nothing)
    }

    /// Makes a node of the state that the run is in.
    fn keep(&mut self, origin: Candidate, pose: Pose) -> u32 {
        let fits = self.state_bytes < STATE_MEMORY;
        self.state_bytes += self.run.state().bytes() + size_of::<Pose>();
        let state = fits.then(|| Box::new((self.run.state().clone(), pose)));
        self.nodes.push(Node { origin, state });
        self.nodes.len() as u32 - 1
    }

    /// Puts the run in a candidate's state, by playing from the nearest saved one or from the start.
    /// Returns the pose there, and the buttons that were played.
    fn replay(
        &mut self,
        candidate: Candidate,
        meter: &mut Meter<'_>,
        from_start: bool,
    ) -> Result<(Pose, Vec<Buttons>), Stop> {
        let (mut legs, mut leg, mut base) = (Vec::new(), candidate, &self.start);
        while leg.ticks > 0 {
            legs.push(leg);
            let node = &self.nodes[leg.node as usize];
            if let Some(saved) = node.state.as_deref().filter(|_| !from_start) {
                base = saved;
                break;
            }
            leg = node.origin;
        }
        self.run.rewind_to(&base.0);
        let (mut pose, mut buttons) = (base.1, Vec::new());
        for leg in legs.iter().rev() {
            for age in 0..leg.ticks {
                buttons.push(leg.action.buttons(age, &pose));
                meter.step(&mut self.run, leg.action.buttons(age, &pose))?;
                pose = self.run.pose().unwrap_or(pose);
            }
        }
        Ok((pose, buttons))
    }

    /// Plays one move to its end, offering each tick to the frontier. Returns the tick that
    /// achieves the aim, if one does.
    fn play(
        &mut self,
        mut here: Candidate,
        mut pose: Pose,
        meter: &mut Meter<'_>,
        observer: &mut Option<Observer<'_>>,
    ) -> Result<Option<Candidate>, Stop> {
        let (press, stride) = (self.scale.ticks_in(PRESS), self.scale.ticks_in(1.0 / 90.0));
        let (mut course, mut last_sight) = (moves::Course::new(here.action, self.scale), None);
        loop {
            let (before, held) = (here, here.action.buttons(here.ticks, &pose));
            meter.step(&mut self.run, held)?;
            observer.iter_mut().for_each(|observe| observe(&self.run));
            here.ticks += 1;
            here.cost =
                here.cost.saturating_add(1 + press * held.without(pose.held).bits().count_ones());
            if self.aim.is_met(&self.run) {
                return Ok(observer.is_none().then_some(here));
            }
            let Some(now) = self.run.pose().filter(|_| self.run.status() == Status::Running) else {
                return Ok(None);
            };
            // The last tick on which a jump still works starts the longest one.
            if let Some(sight) =
                last_sight.filter(|_| pose.in_grace && !now.in_grace && !now.holding_jump)
            {
                self.offer(before, &pose, sight, true);
            }
            let ends = course.ends(&pose, &now);
            last_sight = None;
            if ends || now.in_grace || here.ticks.is_multiple_of(stride) {
                let sight = self.novelty.look(&self.run, &now);
                self.note_footing(&mut here, &now);
                if ends || here.ticks.is_multiple_of(stride) {
                    self.offer(here, &now, sight, false);
                }
                last_sight = Some(sight);
            }
            if ends {
                return Ok(None);
            }
            // A long wait is cut into nodes, so that its ticks are cheap to get back to.
            if here.action.is_wait() && here.ticks >= self.scale.ticks_in(1.0) {
                (here.node, here.ticks) = (self.keep(here, now), 0);
            }
            pose = now;
        }
    }

    fn note_footing(&mut self, here: &mut Candidate, pose: &Pose) {
        here.piece = self.guide.locate(pose, here.piece);
        if pose.support.is_some() || self.aim != Aim::Win {
            let estimate = self.guide.estimate(pose, here.piece, self.run.tick());
            if self.best.is_none_or(|(best, ..)| estimate < best) {
                self.best = Some((estimate, *pose, self.run.tick()));
            }
        }
    }

    fn offer(&mut self, candidate: Candidate, pose: &Pose, sight: novelty::Sight, is_brink: bool) {
        let has_room = |grain| self.frontier.has_room(sight.place, grain);
        if let Some(grain) = self.novelty.judge(&sight, is_brink, has_room) {
            let estimate = self.guide.estimate(pose, candidate.piece, sight.tick);
            self.frontier.push(sight.place, grain, candidate, estimate);
        }
    }
}
