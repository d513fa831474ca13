//! Whether a stored replay still ends as it should.

use std::fmt;

use super::{Death, Plan};
use crate::host::pause;
use crate::input::Script;
use crate::level::{Replay, Status};
use crate::limits::counted;
use crate::sim::{Outcome, Run, UnknownObject, World};

/// How a replay went.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub expected: Option<Status>,
    pub status: Status,
    /// The tick at which the run ended, or else the script's last.
    pub tick: u64,
    pub outcome: Option<Outcome>,
    /// Those that a respawn undid too.
    pub deaths: Vec<Death>,
    pub unknown: Option<UnknownObject>,
    /// For a replay that has to survive, the death that comes just after its inputs end.
    pub late_death: Option<Outcome>,
}

/// Runs a replay to its end.
pub async fn judge(world: &World, replay: &Replay) -> Judgement {
    let script = &replay.inputs;
    let unknown = script.actions().find_map(|(_, action)| world.knows_target_of(action).err());
    let mut run = world.start_with_seed(replay.seed.unwrap_or(world.settings().seed));
    let deaths = run_until(&mut run, script, script.ticks()).await;
    let (status, tick, outcome) = (run.status(), run.tick(), run.outcome());
    let mut late_death = None;
    if (replay.expect, status) == (Some(Status::Running), Status::Running) {
        let half_a_second = u64::from(world.settings().physics.tick_rate).div_ceil(2);
        run_until(&mut run, script, tick + half_a_second).await;
        late_death = run.outcome().filter(|_| run.status() == Status::Dead);
    }
    Judgement { expected: replay.expect, status, tick, outcome, deaths, unknown, late_death }
}

/// Stops sooner if the run is over. Gives the deaths on the way.
async fn run_until(run: &mut Run, script: &Script, tick: u64) -> Vec<Death> {
    let (stride, mut deaths) = (Plan::stride(run.world()), Vec::new());
    while run.tick() < tick && !run.is_over(script) {
        run.step_script(script);
        deaths.extend(Death::just_now(run));
        if run.tick().is_multiple_of(stride) {
            pause().await;
        }
    }
    deaths
}

impl Judgement {
    pub fn passes(&self) -> bool {
        self.unknown.is_none() && self.expected.is_none_or(|expected| expected == self.status)
    }

    /// Whether it passes only because its inputs end just before a death.
    pub fn is_doomed(&self) -> bool {
        self.passes() && self.late_death.is_some()
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(unknown) = &self.unknown {
            return write!(f, "its inputs cannot act: {unknown}");
        }
        if let Some(expected) = self.expected.filter(|_| !self.passes()) {
            write!(f, "expected {expected:?}, but ")?;
        }
        if let Some(death) = &self.late_death {
            let (end, later) = (self.tick, counted((death.tick - self.tick) as usize, "tick"));
            return write!(
                f,
                "alive at tick {end}, where its inputs end, but dead {later} later: {death}"
            );
        }
        match (&self.outcome, self.status) {
            (Some(outcome), Status::Won) => write!(f, "won at tick {}: {outcome}", self.tick),
            (Some(outcome), _) => write!(f, "dead at tick {}: {outcome}", self.tick),
            (None, _) => write!(f, "still running at tick {}, where its inputs end", self.tick),
        }
    }
}
