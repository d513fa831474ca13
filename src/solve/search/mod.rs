//! The guided search. It finds routes, and proves nothing.
//!
//! From a state it plays a few whole [`moves`], such as a jump to the right until the landing. Any
//! tick along them that has some [`novelty`] may be the start of further moves, and the
//! [`frontier`] decides which is next, with the help of the [`guide`].

mod care;
mod changes;
mod frontier;
mod guide;
mod lead;
mod moves;
mod novelty;
mod record;
mod rehearsal;
mod stunts;
mod switch_plan;
mod tree;

pub use care::CareLimits;
pub use guide::SearchGuide;

use frontier::{Frontier, Prospect, Thoroughness};
use moves::WholeMove;
use novelty::Novelty;
use stunts::Openings;
use tree::Tree;

use super::hashed::Set;
use super::mechanics::Mechanics;
use super::meter::{Meter, Stop};
use super::question::Aim;
use super::repertoire::Repertoire;
use super::scale::Scale;
use super::terms::{Attainment, RouteTerms};
use super::turn::TurnResult;
use super::verdict::Effort;
use crate::sim::Run;
use crate::sim::identity::Pose;

/// Beyond this many bytes of tables, the search forgets what it has seen and what is least promising.
const TABLE_MEMORY: usize = 128 << 20;
/// A press costs as much as a detour of this many seconds.
const PRESS: f64 = 0.1;

pub struct GuidedSearch {
    run: Run,
    aim: Aim,
    terms: RouteTerms,
    start: Prospect,
    scale: Scale,
    repertoire: Repertoire,
    guide: SearchGuide,
    tree: Tree,
    novelty: Novelty,
    frontier: Frontier,
    /// The footing with the lowest estimate so far, and its tick.
    best: Option<(f64, Pose, u64)>,
    /// In a search that takes [`care`]: the places where it has had footing.
    trodden: Option<Set<u64>>,
    /// In a search that may try [`stunts`].
    openings: Option<Openings>,
}

/// Looks at the run after each tick that a move plays. It is given what it returned for the tick
/// before, which is 0 at the start.
pub type Observer<'a> = &'a mut (dyn FnMut(&Run, u32) -> u32 + Send);

impl GuidedSearch {
    /// `None` without a player.
    pub fn new(start: &Run, mechanics: &Mechanics, aim: Aim, guide: SearchGuide) -> Option<Self> {
        let scale = Scale::of(start.world());
        Some(Self {
            run: start.clone(),
            aim,
            terms: RouteTerms::default(),
            start: Prospect::START,
            scale,
            repertoire: Repertoire::of(mechanics),
            guide,
            tree: Tree::new(start)?,
            novelty: Novelty::new(start, mechanics, aim, scale),
            frontier: Frontier::default(),
            best: None,
            trodden: None,
            openings: None,
        })
    }

    /// One that has not begun, for routes on those terms.
    pub fn under(self, terms: &RouteTerms) -> Self {
        let start = Prospect { visited: terms.visited_at(&self.run), ..self.start };
        Self { terms: terms.clone(), start, ..self }
    }

    /// One to which every place is new again once something more has crumbled.
    pub fn minding_ruins(mut self) -> Self {
        self.novelty.minds_ruins = true;
        self
    }

    /// Goes on for about that many ticks, or until a run achieves the aim.
    pub async fn advance(&mut self, ticks: u64, meter: &mut Meter) -> Result<TurnResult, Stop> {
        let end = meter.ticks() + ticks;
        while meter.ticks() < end {
            match self.expand(meter, None).await? {
                TurnResult::Nothing => {}
                result => return Ok(result),
            }
        }
        Ok(TurnResult::Nothing)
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
    pub async fn expand(
        &mut self,
        meter: &mut Meter,
        mut observer: Option<Observer<'_>>,
    ) -> Result<TurnResult, Stop> {
        if self.tree.is_full() {
            return Ok(TurnResult::Spent);
        }
        let (origin, thoroughness) = self.draw();
        let pose = self.tree.restore(origin, &mut self.run, meter).await?;
        let (node, state) = (self.tree.keep(origin, &self.run, pose), self.run.state().clone());
        for action in self.moves(&pose, thoroughness, node) {
            self.run.rewind_to(&state);
            let start = Prospect { node, action, ticks: 0, ..origin };
            if let Some(win) = self.play(start, pose, meter, &mut observer).await? {
                let meter = &mut meter.overtime();
                return self
                    .tree
                    .buttons_to(win, &mut self.run, meter)
                    .await
                    .map(TurnResult::Route);
            }
        }
        Ok(TurnResult::Nothing)
    }

    fn draw(&mut self) -> (Prospect, Thoroughness) {
        if self.novelty.bytes() + self.frontier.bytes() > TABLE_MEMORY {
            self.novelty.forget();
            self.frontier.keep_best_quarter();
        }
        self.frontier.pop().unwrap_or_else(|| {
            // If all has been tried it starts afresh, since the random moves will be others.
            self.novelty.forget();
            (self.start, Thoroughness::Patient)
        })
    }

    /// Those from the run's state, which is that node.
    fn moves(&self, pose: &Pose, thoroughness: Thoroughness, node: u32) -> Vec<WholeMove> {
        moves::choose(&self.run, pose, &self.repertoire, self.scale, thoroughness, node)
    }

    /// Plays one move to its end, offering each tick to the frontier. Returns the tick that
    /// achieves the aim, if one does.
    async fn play(
        &mut self,
        mut here: Prospect,
        mut pose: Pose,
        meter: &mut Meter,
        observer: &mut Option<Observer<'_>>,
    ) -> Result<Option<Prospect>, Stop> {
        let (press, stride) = (self.scale.ticks_in(PRESS), self.scale.ticks_in(1.0 / 90.0));
        let (mut course, mut last_glimpse) = (moves::Course::new(here.action, self.scale), None);
        loop {
            let (before, held) = (here, here.action.buttons(here.ticks, &pose));
            meter.step(&mut self.run, held).await?;
            observer.iter_mut().for_each(|observe| here.tag = observe(&self.run, here.tag));
            here.ticks += 1;
            here.cost =
                here.cost.saturating_add(1 + press * held.without(pose.held).bits().count_ones());
            let attainment = self.terms.judge(self.aim, &self.run, &mut here.visited);
            if self.trodden.is_some() {
                here.jumps.note(&self.run, &pose, &self.run.pose().unwrap_or(pose));
            }
            if attainment == Attainment::Achieved {
                return Ok(observer.is_none().then_some(here));
            }
            let Some(now) = self.run.pose().filter(|_| attainment == Attainment::Open) else {
                return Ok(None);
            };
            // The last tick on which a jump still works starts the longest one.
            if let Some(glimpse) =
                last_glimpse.filter(|_| pose.in_grace && !now.in_grace && !now.holding_jump)
            {
                self.offer(before, &pose, glimpse, true);
            }
            let ends = course.ends(&pose, &now);
            last_glimpse = None;
            if ends || now.in_grace || here.ticks.is_multiple_of(stride) {
                let glimpse = self.novelty.look(&self.run, &now, here.visited);
                if self.guide.has_stages() {
                    self.guide.restage(&mut here, &self.run, &now, meter).await?;
                }
                self.note_footing(&mut here, &now);
                // A dash heeds no button, so there is no choice to make until it is over.
                if ends || here.ticks.is_multiple_of(stride) && !now.agility.is_dashing {
                    self.offer(here, &now, glimpse, false);
                }
                last_glimpse = Some(glimpse);
            }
            if ends {
                return Ok(None);
            }
            // A long wait is cut into nodes, so that its ticks are cheap to get back to.
            if here.action.is_wait() && here.ticks >= self.scale.ticks_in(1.0) {
                (here.node, here.ticks) = (self.tree.keep(here, &self.run, now), 0);
            }
            pose = now;
        }
    }

    fn note_footing(&mut self, here: &mut Prospect, pose: &Pose) {
        here.piece = self.guide.locate(here, pose);
        if pose.support.is_some() || self.aim != Aim::Win {
            let estimate = self.guide.estimate(here, &self.run, pose, self.run.tick());
            if self.best.is_none_or(|(best, ..)| estimate < best) {
                self.best = Some((estimate, *pose, self.run.tick()));
            }
        }
    }

    fn offer(
        &mut self,
        prospect: Prospect,
        pose: &Pose,
        glimpse: novelty::Glimpse,
        is_brink: bool,
    ) {
        if glimpse.place.has_footing {
            self.tread(&prospect, glimpse.place.key);
        }
        let has_room = |grain| self.frontier.has_room(glimpse.place, grain);
        if let Some(grain) = self.novelty.judge(&glimpse, is_brink, has_room) {
            let estimate = self.guide.estimate(&prospect, &self.run, pose, glimpse.tick);
            self.frontier.push(glimpse.place, grain, prospect, estimate);
            // The run is a tick past a brink.
            if let Some(openings) = self.openings.as_mut().filter(|_| !is_brink) {
                openings.note(prospect, estimate, &self.run, pose, self.scale);
            }
        }
    }
}
