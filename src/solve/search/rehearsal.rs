//! Play that looks ahead and takes ticks back, to get a crate or a run-up just right.

use std::collections::VecDeque;

use super::moves::patience;
use crate::geometry::Fixed;
use crate::input::Buttons;
use crate::sim::identity::Pose;
use crate::sim::state::Body;
use crate::sim::{Key, Run, State};
use crate::solve::meter::{Meter, Stop};
use crate::solve::scale::Scale;

/// In seconds: the longest that a direction is held, that stopping takes, and that a lift is awaited.
const HOLDING: f64 = 4.0;
const STOPPING: f64 = 0.3;
const WAITING: f64 = 20.0;
/// How long the player backs off for a run-up, and how long before a lift turns that may begin.
const BACKING: f64 = 0.15;
const LEAD: f64 = 0.5;
/// The time between two tries at pushing a crate onto what comes by.
const LOADING: f64 = 0.1;
/// How often a push is taken up again from rest, each time with less speed.
const NUDGES: usize = 4;
/// A run-up starts after up to so many taps, which shift where its ticks fall.
const TAPS: usize = 6;

/// A state, and the buttons that lead to it from where the rehearsal began.
#[derive(Clone)]
pub struct Take {
    state: State,
    pose: Pose,
    pub buttons: Vec<Buttons>,
}

impl Take {
    pub fn first(run: &Run, pose: Pose) -> Self {
        Self { state: run.state().clone(), pose, buttons: Vec::new() }
    }
}

fn body(state: &State, key: Key) -> Option<&Body> {
    state.bodies.iter().find(|it| it.key == key)
}

pub fn ground_of(state: &State, key: Key) -> Option<Key> {
    Some(body(state, key)?.ground?.key)
}

pub struct Rehearsal<'a> {
    pub run: &'a mut Run,
    pub meter: &'a mut Meter,
    pub scale: Scale,
    /// Left or Right.
    pub way: Buttons,
}

impl Rehearsal<'_> {
    /// Pushes a crate as far as it goes without falling. Says where that is on its own ground, and
    /// on a lift if one comes by.
    pub async fn place_crate(&mut self, from: &Take, key: Key) -> Result<Vec<Take>, Stop> {
        let stands = |state: &State| ground_of(state, key).is_some();
        let pushed = self.creep(from, self.way, (HOLDING, NUDGES), stands).await?;
        self.run.rewind_to(&pushed.state);
        let latest = from.buttons.len() + self.scale.ticks_in(self.wait(&pushed)) as usize - 1;
        let (mut places, mut waited) = (vec![pushed], Some(from.clone()));
        while let Some(start) = waited.as_ref().filter(|it| it.buttons.len() < latest) {
            let pushed = self.creep(start, self.way, (HOLDING, 1), stands).await?;
            let [was_on, is_on] = [from, &pushed].map(|it| it.pose.support.map(|it| it.key));
            let is_parted = is_on != ground_of(&pushed.state, key);
            if is_on != was_on && !is_parted {
                places.push(self.creep(&pushed, self.way, (HOLDING, NUDGES), stands).await?);
                break;
            }
            // Where the crate gets aboard alone, the moment for both is near, and may be brief.
            let pause = self.scale.ticks_in(if is_parted { 1.0 / 60.0 } else { LOADING });
            waited = self.hold(start, Buttons::NONE, pause).await?;
        }
        Ok(places)
    }

    /// Hops onto the crate ahead without pushing it.
    pub async fn mount(&mut self, from: &Take, key: Key) -> Result<Option<Take>, Stop> {
        let mut take = from.clone();
        self.run.rewind_to(&take.state);
        for age in 0..self.scale.ticks_in(HOLDING) {
            let Some(it) = body(self.run.state(), key).map(|it| it.rect) else { break };
            let (player, off) = (take.pose.rect, it.center().x - take.pose.rect.center().x);
            let is_over = player.y >= it.top() && player.x < it.right() && it.x < player.right();
            let way = if off > Fixed::ZERO { Buttons::RIGHT } else { Buttons::LEFT };
            let held = Buttons::JUMP.when(!is_over && (age == 0 || take.pose.holding_jump))
                | way.when(player.y >= it.top() && off.abs() > it.w / 4);
            if !self.step(&mut take, held).await? {
                break;
            } else if age > 0 && take.pose.support.is_some() {
                return Ok(Some(self.saved(take)));
            }
        }
        Ok(None)
    }

    /// The run that gets furthest and highest with a jump still to be had, up to its last such tick.
    pub async fn run_up(&mut self, from: &Take) -> Result<Option<Take>, Stop> {
        let back = (Buttons::LEFT | Buttons::RIGHT).without(self.way);
        let mut start = self.creep(from, back, (BACKING, 1), |_| true).await?;
        let (lead, mut best) = (self.scale.ticks_in(LEAD), None::<Take>);
        let turn = self.turn_of_lift(&start, 2 * lead).await?;
        if let Some(turn) = turn {
            let Some(waited) = self.hold(&start, Buttons::NONE, turn - 2 * lead).await? else {
                return Ok(None);
            };
            start = waited;
        }
        let (begun, stride) = (start.buttons.len(), self.scale.ticks_in(1.0 / 60.0));
        for _ in 0..TAPS {
            let spent = (start.buttons.len() - begun) as u32;
            let idle = turn.map_or(0, |_| lead.saturating_sub(spent));
            let mut waited = self.hold(&start, Buttons::NONE, idle).await?;
            for _ in 0..turn.map_or(1, |_| lead / stride) {
                let Some(set) = &waited else { break };
                let mut run = self.trail(set, self.way, (HOLDING, 1), |_, it| it.in_grace).await?;
                best = best.into_iter().chain(run.pop_back()).max_by_key(|it| self.gain(&it.pose));
                waited = self.hold(set, Buttons::NONE, stride).await?;
            }
            let Some(tapped) = self.hold(&start, self.way, 1).await? else { break };
            let Some(tapped) = self.stop(&tapped).await? else { break };
            start = tapped;
        }
        Ok(best)
    }

    /// How good a place is to jump from.
    fn gain(&self, pose: &Pose) -> Fixed {
        pose.rect.y + if self.way == Buttons::RIGHT { pose.rect.x } else { -pose.rect.x }
    }

    /// The seconds that it takes to see all that moves around there. The run must be in that state.
    fn wait(&self, at: &Take) -> f64 {
        let moves = self.run.world().keeps_time();
        if moves { patience(self.run, at.pose.rect, self.scale).min(WAITING) } else { 0.0 }
    }

    /// In how many ticks, and no fewer than `least`, a player that is carried is best placed.
    async fn turn_of_lift(&mut self, from: &Take, least: u32) -> Result<Option<u32>, Stop> {
        self.run.rewind_to(&from.state);
        let (mut take, mut best, mut is_carried) = (from.clone(), None, false);
        for ticks in 1..=least + self.scale.ticks_in(self.wait(from)) {
            if !self.step(&mut take, Buttons::NONE).await? || take.pose.support.is_none() {
                break;
            }
            is_carried |= take.pose.rect != from.pose.rect;
            best = best.max((ticks >= least).then(|| (self.gain(&take.pose), ticks)));
        }
        Ok(best.filter(|_| is_carried).map(|(_, ticks)| ticks))
    }

    /// Goes that way, in so many pushes of up to so many seconds, as far as the player can come to
    /// rest with footing while `is_well` holds.
    async fn creep(
        &mut self,
        from: &Take,
        way: Buttons,
        (seconds, pushes): (f64, usize),
        is_well: impl Fn(&State) -> bool,
    ) -> Result<Take, Stop> {
        let is_well = |state: &State, pose: &Pose| pose.support.is_some() && is_well(state);
        let (mut furthest, kept) = (from.clone(), self.scale.ticks_in(STOPPING) as usize);
        'pushes: for _ in 0..pushes {
            for take in self.trail(&furthest, way, (seconds, kept), &is_well).await?.iter().rev() {
                if let Some(rest) = self.stop(take).await?.filter(|it| is_well(&it.state, &it.pose))
                {
                    furthest = rest;
                    continue 'pushes;
                }
            }
            break;
        }
        Ok(furthest)
    }

    /// The last `kept` ticks of holding a direction while all is well, or until it is blocked.
    async fn trail(
        &mut self,
        from: &Take,
        way: Buttons,
        (seconds, kept): (f64, usize),
        is_well: impl Fn(&State, &Pose) -> bool,
    ) -> Result<VecDeque<Take>, Stop> {
        let (mut take, mut trail) = (from.clone(), VecDeque::new());
        self.run.rewind_to(&take.state);
        for _ in 0..self.scale.ticks_in(seconds) {
            let before = take.pose.rect;
            if !self.step(&mut take, way).await? || !is_well(self.run.state(), &take.pose) {
                break;
            } else if trail.len() == kept {
                trail.pop_front();
            }
            let (state, buttons) = (self.run.state().clone(), take.buttons.clone());
            trail.push_back(Take { state, pose: take.pose, buttons });
            if take.pose.rect == before {
                break;
            }
        }
        Ok(trail)
    }

    /// Lets go until the player has stood for a tick, by when whatever has lost its ground shows it.
    async fn stop(&mut self, from: &Take) -> Result<Option<Take>, Stop> {
        let mut take = from.clone();
        self.run.rewind_to(&take.state);
        for _ in 0..=self.scale.ticks_in(STOPPING) {
            let has_stopped = take.pose.velocity.x.is_zero();
            if !self.step(&mut take, Buttons::NONE).await? || take.pose.support.is_none() {
                break;
            } else if has_stopped {
                return Ok(Some(self.saved(take)));
            }
        }
        Ok(None)
    }

    async fn hold(&mut self, from: &Take, held: Buttons, ticks: u32) -> Result<Option<Take>, Stop> {
        let mut take = from.clone();
        self.run.rewind_to(&take.state);
        for _ in 0..ticks {
            if !self.step(&mut take, held).await? {
                return Ok(None);
            }
        }
        Ok(Some(self.saved(take)))
    }

    /// Leaves the take's state behind until it is `saved`. Says whether there is still a player.
    async fn step(&mut self, take: &mut Take, held: Buttons) -> Result<bool, Stop> {
        self.meter.step(self.run, held).await?;
        take.buttons.push(held);
        Ok(self.run.pose().map(|pose| take.pose = pose).is_some())
    }

    fn saved(&self, take: Take) -> Take {
        Take { state: self.run.state().clone(), ..take }
    }
}
