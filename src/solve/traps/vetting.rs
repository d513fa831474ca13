//! Whether one state is a trap. All that a trap promises is settled here, on a fresh run.

use super::atlas::{Atlas, Outlook, TrailPoint};
use super::changes::crumbling;
use super::roaming::{RoamFor, Territory};
use crate::input::Buttons;
use crate::level::Status;
use crate::sim::Run;
use crate::solve::bound;
use crate::solve::exhaust::Exhaustive;
use crate::solve::mechanics::Mechanics;
use crate::solve::meter::{Meter, Stop};
use crate::solve::question::Aim;
use crate::solve::scale::Scale;
use crate::solve::search::{GuidedSearch, SearchGuide};
use crate::solve::terms::RouteTerms;
use crate::solve::turn::TurnResult;
use crate::solve::verdict::Proof;

/// The seconds for which the player must be able to stay alive.
const STAY: f64 = 30.0;
/// In seconds: how long nothing must change for a run to be at rest, and the longest wait for that,
/// without and with something that is still to crumble.
const STILL: f64 = 0.25;
const LONGEST_WAIT: [f64; 2] = [3.0, 120.0];
/// The small steps that the bound may take for one state.
const SURVEY: usize = 10_000_000;
/// The ticks of the first round of a look around one state.
pub const LOOK_AROUND: u64 = 15_000;
/// The ticks that the exact search gets: in one turn, and for all states together.
const EXACT_TURN: u64 = 10_000;
const EXACT_TICKS: u64 = 2_000_000;
/// The same for staying alive where standing still does not do.
const DODGING_TURN: u64 = 60_000;
const DODGING_TICKS: u64 = 600_000;

/// A state from which no win is possible, and in which the player can live on.
pub struct DeadEnd {
    /// It has played `way_in` and nothing else.
    pub run: Run,
    pub leg: u32,
    pub way_in: Vec<Buttons>,
    pub stay: Vec<Buttons>,
    pub proof: Proof,
}

pub struct Vetting<'a> {
    start: &'a Run,
    mechanics: &'a Mechanics,
    scale: Scale,
    exact_ticks: u64,
    dodging_ticks: u64,
    /// Where pressing nothing ended the run, each with whether it is a likely trap. They are put
    /// off, since a place is better shown by a state at rest. `None` once their turn has come.
    pub restless: Option<Vec<(TrailPoint, bool)>>,
}

impl<'a> Vetting<'a> {
    pub fn new(start: &'a Run, mechanics: &'a Mechanics) -> Self {
        let scale = Scale::of(start.world());
        Self {
            start,
            mechanics,
            scale,
            exact_ticks: EXACT_TICKS,
            dodging_ticks: DODGING_TICKS,
            restless: Some(Vec::new()),
        }
    }

    /// Plays to that point, lets the run come to rest, and looks for a proof there. The exact
    /// search is dear, and is tried only if `is_likely`. The atlas learns of a failure.
    pub async fn examine(
        &mut self,
        end: TrailPoint,
        is_likely: bool,
        atlas: &mut Atlas,
        meter: &mut Meter,
    ) -> Result<Option<DeadEnd>, Stop> {
        let (mut run, mut way_in) = (self.start.clone(), atlas.buttons_to(end));
        for &held in &way_in {
            meter.step(&mut run, held).await?;
        }
        let mut leg = end.leg;
        match self.at_rest(run.clone(), leg, atlas, meter).await? {
            Some(rested) => (run, leg) = rested,
            None if self.restless.is_some() || self.dodging_ticks == 0 => {
                self.restless.iter_mut().for_each(|it| it.push((end, is_likely)));
                return Ok(None);
            }
            None => {}
        }
        way_in.resize(run.tick() as usize, Buttons::NONE);
        let spot = atlas.spot_on(leg);
        let cleared = if is_likely { Outlook::Wins } else { Outlook::Unproved };
        if run.status() != Status::Running || atlas.at(spot).outlook >= cleared {
            return Ok(None);
        }
        let mut proof = bound::hopeless(&run, self.mechanics, SURVEY, meter).await?;
        if proof.is_none() && is_likely && self.exact_ticks > 0 {
            let (mut seen, purpose) = (Territory::default(), (RoamFor::WayOut, LOOK_AROUND));
            let before = meter.ticks();
            seen.roam((&run, leg), purpose, atlas, self.mechanics, meter).await?;
            self.exact_ticks = self.exact_ticks.saturating_sub(meter.ticks() - before);
            if !seen.got_out {
                proof = self.exhaust(&run, meter).await;
            }
        }
        let Some(proof) = proof else {
            atlas.raise(spot, Outlook::Unproved);
            return Ok(None);
        };
        let (terms, work) = (RouteTerms::default(), SURVEY / 10);
        let proof = bound::qualified(&run, self.mechanics, &terms, proof, work, meter).await;
        let stay = self.stay(&run, meter).await?;
        Ok(stay.map(|stay| DeadEnd { run, leg, way_in, stay, proof }))
    }

    /// The run once it has pressed nothing for a while. `None` if that ends it.
    async fn at_rest(
        &self,
        mut run: Run,
        mut leg: u32,
        atlas: &mut Atlas,
        meter: &mut Meter,
    ) -> Result<Option<(Run, u32)>, Stop> {
        let (mut waited, mut still) = (0, 0);
        loop {
            let spot = atlas.spot_on(leg);
            meter.step(&mut run, Buttons::NONE).await?;
            leg = atlas.observe(&run, leg);
            let Some(pose) = run.pose().filter(|_| run.status() == Status::Running) else {
                return Ok(None);
            };
            waited += 1;
            still = if spot == atlas.spot_on(leg) { still + 1 } else { 0 };
            let crumbles = crumbling(&run).next().is_some();
            let rests =
                !crumbles && still >= self.scale.ticks_in(STILL) && atlas.has_footing(&pose);
            if rests || waited >= self.scale.ticks_in(LONGEST_WAIT[usize::from(crumbles)]) {
                return Ok(Some((run, leg)));
            }
        }
    }

    /// Tries every button in every state, for as long as that may come to an end.
    async fn exhaust(&mut self, run: &Run, meter: &mut Meter) -> Option<Proof> {
        let (mut search, share) =
            (Exhaustive::new(run, self.mechanics, Aim::Win), &mut meter.share(2));
        while search.is_narrow() && self.exact_ticks > 0 {
            self.exact_ticks = self.exact_ticks.saturating_sub(EXACT_TURN);
            match search.advance(EXACT_TURN, share).await.ok()? {
                TurnResult::Nothing => {}
                TurnResult::Proof(proof) => return Some(proof),
                TurnResult::Route(_) | TurnResult::Spent => break,
            }
        }
        None
    }

    /// Buttons that were played from that state, and keep the run going for [`STAY`].
    async fn stay(&mut self, run: &Run, meter: &mut Meter) -> Result<Option<Vec<Buttons>>, Stop> {
        let ticks = self.scale.ticks_in(STAY);
        let idle = vec![Buttons::NONE; ticks as usize];
        if lives_through(run, &idle, meter).await? {
            return Ok(Some(idle));
        } else if self.dodging_ticks == 0 {
            return Ok(None);
        }
        self.dodging_ticks = self.dodging_ticks.saturating_sub(DODGING_TURN);
        let end = run.tick() + u64::from(ticks);
        let guide = SearchGuide::until(run.world(), end);
        let Some(mut search) = GuidedSearch::new(run, self.mechanics, Aim::Survive(end), guide)
        else {
            return Ok(None);
        };
        let TurnResult::Route(buttons) = search.advance(DODGING_TURN, meter).await? else {
            return Ok(None);
        };
        Ok(lives_through(run, &buttons, meter).await?.then_some(buttons))
    }
}

async fn lives_through(run: &Run, buttons: &[Buttons], meter: &mut Meter) -> Result<bool, Stop> {
    let mut run = run.clone();
    for &held in buttons {
        meter.step(&mut run, held).await?;
        if run.status() != Status::Running {
            return Ok(false);
        }
    }
    Ok(true)
}
