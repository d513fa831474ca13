//! What the solver answers.

use std::fmt;

use super::meter::{Meter, Stop};
use super::question::Aim;
use super::repertoire::UNTRIED;
use super::terms::{Attainment, RouteTerms};
use crate::geometry::{Fixed, Rect};
use crate::id::Id;
use crate::input::{Buttons, Script};
use crate::level::Status;
use crate::limits::Grouped;
use crate::sim::World;

/// Whether a run exists that achieves the aim.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Here is one.
    Beatable(Route),
    /// It is proved that there is none.
    Unbeatable(Proof),
    /// None was found, and nothing was proved.
    Unknown(Effort),
}

/// Inputs that have been played from the start, and achieved the aim on their last tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Buttons alone.
    pub inputs: Script,
    /// The seed that they were played with.
    pub seed: u64,
    /// What they achieve.
    pub aim: Aim,
    /// How the run stands after them: what a replay of them should expect.
    pub status: Status,
    /// What they were asked to touch and to avoid.
    pub(super) terms: RouteTerms,
}

impl Route {
    /// The only way to make a route: by playing it in a fresh run.
    pub(super) async fn played(
        world: &World,
        (aim, terms): (Aim, &RouteTerms),
        seed: u64,
        buttons: impl Iterator<Item = Buttons>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let (mut run, mut inputs) = (world.start_with_seed(seed), Script::default());
        if terms.trespass(&run).is_some() {
            return Ok(None);
        }
        let mut visited = terms.visited_at(&run);
        for held in buttons.map(|held| held.without(UNTRIED)) {
            meter.step(&mut run, held).await?;
            inputs.hold(held, 1);
            match terms.judge(aim, &run, &mut visited) {
                Attainment::Open => {}
                Attainment::Failed => break,
                Attainment::Achieved => {
                    let (status, terms) = (run.status(), terms.clone());
                    return Ok(Some(Self { inputs, seed, aim, status, terms }));
                }
            }
        }
        Ok(None)
    }

    /// The buttons of each tick.
    pub(super) fn buttons(&self) -> Vec<Buttons> {
        each_tick(&self.inputs).collect()
    }
}

/// The buttons that a script holds, tick by tick.
pub(super) fn each_tick(script: &Script) -> impl Iterator<Item = Buttons> + Send {
    script.holds().flat_map(|(ticks, held)| ticks.map(move |_| held))
}

/// Why there is no route. It prints as a clause.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Proof {
    /// There is nothing to reach.
    NoGoal,
    /// There is nothing to reach it with: no player, and no vital crate.
    NoPlayer,
    /// The player touches something to avoid before it can move.
    StartsOn(Id),
    /// Something is both to be touched and to be avoided.
    Contradiction(Id),
    /// No way leads to a goal, even for a player that could fly.
    Sealed {
        /// The goal that the player gets nearest to.
        goal: Id,
        /// What is in the way there. `None` stands for the level's bounds.
        by: Option<Id>,
    },
    /// A gap is too wide.
    Gap {
        /// Where the player can get to.
        from: Id,
        /// Where it would have to get to.
        to: Id,
        /// From edge to edge.
        width: Fixed,
        /// No jump between these two clears more.
        longest: Fixed,
    },
    /// Something is too high.
    Height {
        /// Where the player can get to.
        from: Id,
        /// Where it would have to get to.
        to: Id,
        /// How far its feet would have to rise.
        rise: Fixed,
        /// No jump from there rises more.
        highest: Fixed,
    },
    /// A goal is out of reach in some other way.
    OutOfReach {
        /// The nearest that the player can get.
        from: Id,
        /// Where it would have to get to.
        to: Id,
        /// What lies between them.
        past: Option<Id>,
    },
    /// A jump would be long enough, were it not for a roof.
    Roof {
        /// Where the player can get to.
        from: Id,
        /// Where it would have to get to.
        to: Id,
        /// What is overhead between them.
        roof: Id,
    },
    /// Something waits for a change of the signals that the player cannot bring about.
    Locked {
        /// The door, or whatever else it is.
        object: Id,
        /// What it waits to do.
        waiting: Waiting,
        /// Its `when` or its `moves_when`.
        condition: String,
        /// A switch that it needs, if the level has one.
        switch: Option<Id>,
        /// Whether that is to be avoided, and not out of reach.
        is_avoided: bool,
    },
    /// Every sequence of buttons was tried.
    Exhausted {
        /// How many different states they lead to.
        states: usize,
        /// If every run is lost: the tick at which the longest is, and how.
        lost: Option<(u64, String)>,
    },
    /// That proof holds for the buttons alone: a player who tilts may get further.
    ButtonsAlone(Box<Self>),
}

/// What an object would do if its condition changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Waiting {
    /// A solid would leave the run.
    ToOpen,
    /// Anything else would.
    ToGo,
    /// It would come into the run.
    ToAppear,
    /// It would come back, having been there at the start.
    ToReturn,
    /// It would set off.
    ToMove,
}

impl Proof {
    /// The objects that it names, to point at.
    pub fn objects(&self) -> Vec<&Id> {
        match self {
            Self::NoGoal | Self::NoPlayer | Self::Exhausted { .. } => Vec::new(),
            Self::StartsOn(id) | Self::Contradiction(id) => vec![id],
            Self::Sealed { goal, by } => [goal].into_iter().chain(by).collect(),
            Self::Gap { from, to, .. } | Self::Height { from, to, .. } => vec![from, to],
            Self::OutOfReach { from, to, past } => [from, to].into_iter().chain(past).collect(),
            Self::Roof { from, to, roof } => vec![from, to, roof],
            Self::Locked { object, switch, .. } => [object].into_iter().chain(switch).collect(),
            Self::ButtonsAlone(proof) => proof.objects(),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoGoal => write!(f, "the level has no goal"),
            Self::NoPlayer => write!(f, "the level has no player"),
            Self::StartsOn(id) => write!(f, "the player touches `{id}` at the start"),
            Self::Contradiction(id) => write!(f, "no run both touches `{id}` and avoids it"),
            Self::Sealed { goal, by: Some(by) } => write!(f, "`{goal}` is sealed off by `{by}`"),
            Self::Sealed { goal, by: None } => write!(f, "`{goal}` lies beyond the level's bounds"),
            Self::Gap { from, to, width, longest } => write!(
                f,
                "the gap from `{from}` to `{to}` is {width} wide; no jump clears more than {longest}"
            ),
            Self::Height { from, to, rise, highest } => write!(
                f,
                "it takes a rise of {rise} to get from `{from}` to `{to}`; no jump rises more than \
                 {highest}"
            ),
            Self::OutOfReach { from, to, past: Some(past) } if from == to => {
                write!(f, "no jump from `{from}` gets past `{past}`")
            }
            Self::OutOfReach { from, to, past: Some(past) } => {
                write!(f, "no jump from `{from}` gets past `{past}` to `{to}`")
            }
            Self::OutOfReach { from, to, past: None } => {
                write!(f, "no jump gets from `{from}` to `{to}`")
            }
            Self::Roof { from, to, roof } => {
                write!(f, "`{roof}` is too low for any jump from `{from}` to get to `{to}`")
            }
            Self::Locked { object, waiting, condition, switch, is_avoided } => {
                let does = match waiting {
                    Waiting::ToOpen => "opens",
                    Waiting::ToGo => "goes away",
                    Waiting::ToAppear => "appears",
                    Waiting::ToReturn => "comes back",
                    Waiting::ToMove => "moves",
                };
                write!(f, "`{object}` never {does}, because ")?;
                match switch {
                    Some(id) if *is_avoided => write!(f, "`{id}` must not be touched"),
                    Some(id) => write!(f, "`{id}` cannot be reached"),
                    None => write!(f, "nothing can change `{condition}`"),
                }
            }
            Self::Exhausted { lost: Some((tick, how)), .. } => {
                write!(f, "every run is lost by tick {tick}; in the longest, {how}")
            }
            Self::Exhausted { states, lost: None } => write!(
                f,
                "none of the {} states that the buttons can lead to is a win",
                Grouped(states)
            ),
            Self::ButtonsAlone(proof) => {
                write!(f, "{proof}; this holds for the buttons alone, and tilting may get further")
            }
        }
    }
}

/// How far a search got. It prints as a clause.
#[derive(Clone, Debug, PartialEq)]
pub struct Effort {
    /// Why it ended.
    pub stop: Stop,
    /// What it looked for.
    pub aim: Aim,
    /// Ticks simulated.
    pub ticks: u64,
    /// The player's most advanced place, if the search began.
    pub furthest: Option<Rect>,
    /// What the player stood on there.
    pub footing: Option<Id>,
    /// The tick at which it was there.
    pub at_tick: u64,
}

impl Effort {
    pub(super) fn new(aim: Aim) -> Self {
        Self { stop: Stop::Budget, aim, ticks: 0, furthest: None, footing: None, at_tick: 0 }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.stop {
            Stop::Budget => "the budget ran out",
            Stop::Memory => "the search filled its memory",
        };
        write!(f, "{why} after {} simulated ticks", Grouped(self.ticks))?;
        let Some((x, y)) = self.furthest.map(|it| (it.x.round(), it.y.round())) else {
            return Ok(());
        };
        match (self.aim, &self.footing) {
            (Aim::Survive(_), _) => write!(f, "; the longest run lasted {} ticks", self.at_tick),
            (Aim::Win, Some(id)) => write!(f, "; it got as far as `{id}`, at ({x}, {y})"),
            (Aim::Win, None) => write!(f, "; it got as far as ({x}, {y})"),
        }
    }
}
