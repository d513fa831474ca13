//! Conditions that stop a run, in the editor and on the command line alike.

use std::fmt;
use std::str::FromStr;

use crate::explain::player_met;
use crate::geometry::Fixed;
use crate::id::Id;
use crate::level::condition::{Condition, Demand, Term};
use crate::sim::{EventKind, Run};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// The player hits the object, or overlaps it at any moment of the tick. A spawner's id stands
    /// for all that it makes.
    Contact(Id),
    /// Something covers more than this percentage of the player at any moment of the tick.
    Overlap(Fixed),
    Death,
    /// The player ends the tick faster than this, in units/s.
    Speed(Fixed),
    /// The signals meet this condition as the tick ends.
    Signal(Condition),
}

impl Breakpoint {
    /// Where that signal comes on.
    pub fn on_signal(name: &str) -> Self {
        let term = Term { signal: name.into(), demand: Demand::On };
        Self::Signal(Condition { alternatives: vec![vec![term]] })
    }

    #[must_use]
    pub fn with_signal_renamed(&self, old: &str, new: &str) -> Self {
        let mut renamed = self.clone();
        if let Self::Signal(condition) = &mut renamed {
            let terms = condition.alternatives.iter_mut().flatten();
            terms
                .filter(|term| term.signal == old)
                .for_each(|term| new.clone_into(&mut term.signal));
        }
        renamed
    }

    /// Whether the condition was met during the run's last tick.
    pub fn holds(&self, run: &Run) -> bool {
        match self {
            Self::Contact(id) => player_met(run, id),
            Self::Overlap(percent) => run.coverage().iter().any(|it| it.peak.exceeds(*percent)),
            Self::Signal(condition) => condition.holds(|name| run.signal(name)),
            Self::Death => run.event_kinds().any(|kind| kind == EventKind::Death),
            Self::Speed(limit) => run.player().is_some_and(|player| {
                player.velocity.length_squared() > i128::from(limit.millionths()).pow(2)
            }),
        }
    }
}

/// Breakpoints that are watched along a run. Each trips when it starts to hold.
#[derive(Default)]
pub struct Tripwires(Vec<(Breakpoint, bool)>);

impl Tripwires {
    pub fn new(breakpoints: &[Breakpoint]) -> Self {
        Self(breakpoints.iter().map(|breakpoint| (breakpoint.clone(), false)).collect())
    }

    /// What holds at the run's tick does not trip again at the next.
    pub fn after(breakpoints: &[Breakpoint], run: &Run) -> Self {
        let mut tripwires = Self::new(breakpoints);
        tripwires.tripped(run);
        tripwires
    }

    pub fn breakpoints(&self) -> impl Iterator<Item = &Breakpoint> {
        self.0.iter().map(|(breakpoint, _)| breakpoint)
    }

    /// Forgets which have held.
    pub fn reset(&mut self) {
        self.0.iter_mut().for_each(|(_, held)| *held = false);
    }

    /// Call it once after each tick. Gives the place of the first that tripped.
    pub fn tripped(&mut self, run: &Run) -> Option<usize> {
        self.tripped_by(|breakpoint| breakpoint.holds(run))
    }

    /// The same for a tick that is not of a [`Run`].
    pub fn tripped_by(&mut self, test: impl Fn(&Breakpoint) -> bool) -> Option<usize> {
        let mut tripped = None;
        for (place, (breakpoint, held)) in self.0.iter_mut().enumerate() {
            let holds = test(breakpoint);
            tripped = tripped.or((holds && !*held).then_some(place));
            *held = holds;
        }
        tripped
    }
}

impl FromStr for Breakpoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |value: &str, most: Fixed| match value.parse::<Fixed>() {
            Ok(number) if (Fixed::ZERO..=most).contains(&number) => Ok(number),
            Ok(number) => Err(format!("{number} is not from 0 to {most}")),
            Err(error) => Err(error.to_string()),
        };
        match text.split_once('=') {
            Some(("contact", id)) => Ok(Self::Contact(id.into())),
            Some(("overlap", percent)) => {
                number(percent.trim_end_matches('%'), 100.into()).map(Self::Overlap)
            }
            Some(("speed", speed)) => number(speed, crate::limits::SPEED * 2).map(Self::Speed),
            Some(("signal", condition)) => condition.parse().map(Self::Signal),
            None if text == "death" => Ok(Self::Death),
            _ => {
                Err("expected contact=ID, overlap=PERCENT, speed=UNITS_PER_SECOND, signal=CONDITION or death".into())
            }
        }
    }
}

/// As `--break-on` takes it.
impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Contact(id) => write!(f, "contact={id}"),
            Self::Overlap(percent) => write!(f, "overlap={percent}"),
            Self::Signal(condition) => write!(f, "signal={condition}"),
            Self::Death => f.write_str("death"),
            Self::Speed(speed) => write!(f, "speed={speed}"),
        }
    }
}
