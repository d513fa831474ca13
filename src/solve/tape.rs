//! A route that can be edited, where an edit stands only if the route still achieves its aim.

use std::collections::VecDeque;
use std::ops::Range;

use super::meter::{Meter, Stop};
use super::question::Aim;
use super::scale::Scale;
use super::terms::{Attainment, RouteTerms, Visited};
use super::verdict::Route;
use crate::geometry::Rect;
use crate::input::Buttons;
use crate::sim::identity::Identity;
use crate::sim::{Run, State, World};

/// How many recent states are kept to start trials from.
const KEYFRAMES: usize = 8;
/// In seconds: how long after an edit the player must be back near its old course, and how much
/// later than before it may win.
const LEEWAY: f64 = 1.5;
/// The seconds between two identities on the tape. One costs half as much as a tick, and a run that
/// has become the old one stays so, which lets that be noticed a little later.
const IDENTIFY_EVERY: f64 = 0.1;

/// The run after one tick.
#[derive(Clone, Copy)]
struct Footprint {
    identity: Option<Identity>,
    player: Rect,
    visited: Visited,
}

pub struct Tape {
    /// One for each tick.
    pub buttons: Vec<Buttons>,
    marks: Vec<Footprint>,
    aim: Aim,
    terms: RouteTerms,
    /// By the run, and before its first tick.
    visited: Visited,
    visited_at_start: Visited,
    scale: Scale,
    counts_ticks: bool,
    /// In ticks.
    identify_every: u64,
    run: Run,
    start: State,
    /// Oldest first.
    keyframes: VecDeque<State>,
    /// Where the last seek ended, since trials often start at the same tick.
    sought: State,
}

/// Other buttons in place of those at some ticks, which are counted from 0.
#[derive(Clone)]
pub struct Splice {
    pub range: Range<usize>,
    pub buttons: Vec<Buttons>,
}

/// How an edited route went, from the edit on.
pub struct Trial {
    edit: Splice,
    marks: Vec<Footprint>,
    /// The old mark that follows these, if the run has become the old one again.
    rejoins: Option<usize>,
}

impl Trial {
    /// The old route's tick from which the run is the same again, if there is one.
    pub fn rejoins(&self) -> Option<usize> {
        self.rejoins
    }
}

impl Tape {
    pub async fn record(world: &World, route: &Route, meter: &mut Meter) -> Result<Self, Stop> {
        let (run, scale) = (world.start_with_seed(route.seed), Scale::of(world));
        let mut tape = Self {
            buttons: route.buttons(),
            marks: Vec::new(),
            aim: route.aim,
            terms: route.terms.clone(),
            visited: route.terms.visited_at(&run),
            visited_at_start: route.terms.visited_at(&run),
            scale,
            identify_every: scale.ticks_in(IDENTIFY_EVERY).into(),
            counts_ticks: route.aim.counts_ticks(world),
            start: run.state().clone(),
            sought: run.state().clone(),
            run,
            keyframes: VecDeque::new(),
        };
        for tick in 0..tape.buttons.len() {
            meter.step(&mut tape.run, tape.buttons[tick]).await?;
            tape.terms.judge(tape.aim, &tape.run, &mut tape.visited);
            tape.marks.push(tape.mark());
        }
        Ok(tape)
    }

    fn mark(&self) -> Footprint {
        let player = self.run.player_rect().unwrap_or_default();
        let is_due = self.run.tick().is_multiple_of(self.identify_every);
        Footprint { identity: is_due.then(|| self.identity()), player, visited: self.visited }
    }

    fn identity(&self) -> Identity {
        self.terms.identity(&self.run, self.counts_ticks, self.visited)
    }

    /// Puts the run where it is after that many ticks. It is quick if that is near the last seek.
    async fn seek(&mut self, ticks: usize, meter: &mut Meter) -> Result<(), Stop> {
        self.keyframes.retain(|state| state.tick as usize <= ticks);
        let keyframe = self.keyframes.back().unwrap_or(&self.start);
        let is_nearer = (keyframe.tick..=ticks as u64).contains(&self.sought.tick);
        self.run.rewind_to(if is_nearer { &self.sought } else { keyframe });
        let spacing = self.scale.ticks_in(0.25) as usize;
        for tick in self.run.tick() as usize..ticks {
            meter.step(&mut self.run, self.buttons[tick]).await?;
            if (tick + 1).is_multiple_of(spacing) && ticks - tick <= spacing * KEYFRAMES {
                self.keyframes.push_back(self.run.state().clone());
            }
        }
        self.keyframes.drain(..self.keyframes.len().saturating_sub(KEYFRAMES));
        self.sought.clone_from(self.run.state());
        self.visited = self.marks[..ticks].last().map_or(self.visited_at_start, |it| it.visited);
        Ok(())
    }

    /// Plays the route with an edit. With `must_rejoin` it gives up unless the run soon becomes
    /// exactly the old one, which saves playing the rest.
    pub async fn attempt(
        &mut self,
        edit: Splice,
        must_rejoin: bool,
        meter: &mut Meter,
    ) -> Result<Option<Trial>, Stop> {
        self.seek(edit.range.start, meter).await?;
        let (leeway, mut marks) = (self.scale.ticks_in(LEEWAY) as usize, Vec::new());
        let last = self.last_buttons(&edit);
        let new = edit.buttons.iter().map(|&held| (held, None));
        let old = (edit.range.end..self.buttons.len() + leeway)
            .map(|it| (*self.buttons.get(it).unwrap_or(&last), Some(it)));
        let mut ending = None;
        for (held, old_tick) in new.chain(old) {
            meter.step(&mut self.run, held).await?;
            let attainment = self.terms.judge(self.aim, &self.run, &mut self.visited);
            let mark = self.mark();
            marks.push(mark);
            if attainment == Attainment::Achieved {
                ending = Some(None);
                break;
            } else if attainment == Attainment::Failed {
                break;
            }
            let Some((tick, old)) = old_tick.and_then(|it| Some((it, self.marks.get(it)?))) else {
                continue;
            };
            if old.player == mark.player && old.identity.is_some_and(|it| it == self.identity()) {
                ending = Some(Some(tick + 1));
                break;
            }
            let strays =
                || self.aim == Aim::Win && self.scale.distance(old.player, mark.player) > 1.0;
            if tick > edit.range.end + leeway && (must_rejoin || strays()) {
                break;
            }
        }
        Ok(ending.map(|rejoins| Trial { edit, marks, rejoins }))
    }

    /// What is held past the end of the edited route.
    fn last_buttons(&self, edit: &Splice) -> Buttons {
        let edited = self.buttons[..edit.range.start].iter().chain(&edit.buttons);
        edited.chain(&self.buttons[edit.range.end..]).next_back().copied().unwrap_or_default()
    }

    /// The run after that many ticks, and what it has touched.
    pub async fn run_at(
        &mut self,
        ticks: usize,
        meter: &mut Meter,
    ) -> Result<(Run, Visited), Stop> {
        self.seek(ticks, meter).await?;
        Ok((self.run.clone(), self.visited))
    }

    /// The buttons that the route would have with that edit.
    pub fn edited(&self, trial: &Trial) -> Vec<Buttons> {
        let (Trial { edit, marks, rejoins }, mut buttons) = (trial, self.buttons.clone());
        let kept = rejoins.map_or(0, |tick| self.marks.len() - tick);
        buttons.splice(edit.range.clone(), edit.buttons.iter().copied());
        buttons.resize(edit.range.start + marks.len() + kept, self.last_buttons(edit));
        buttons
    }

    /// Keeps the edit that was tried last.
    pub fn accept(&mut self, Trial { edit, marks, rejoins }: Trial) {
        let (start, last) = (edit.range.start, self.last_buttons(&edit));
        self.keyframes.retain(|state| state.tick as usize <= start);
        self.marks.splice(start..rejoins.unwrap_or(self.marks.len()), marks);
        self.buttons.splice(edit.range, edit.buttons);
        self.buttons.resize(self.marks.len(), last);
    }
}
