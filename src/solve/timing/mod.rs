//! How hard each jump of a route is: on how many ticks it could be pressed, and still come off.

mod bench;
mod gauge;
mod leaps;

pub use bench::shift_press;
pub use gauge::{WindowGauge, WindowProfile};
pub use leaps::{PRESSES, has_landed};

use std::fmt;

use super::meter::{Meter, Stop};
use super::verdict::Route;
use crate::geometry::Rect;
use crate::id::Id;
use crate::limits::counted;
use crate::sim::{EventKind, World};
use bench::Bench;
use leaps::Playhead;

/// One jump, wall jump or dash of a route. It prints as its window: "3 ticks, 50 ms".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jump {
    /// `Jump`, `WallJump` or `Dash`.
    pub kind: EventKind,
    /// The tick in which the player jumps.
    pub tick: u64,
    /// The player as that tick starts.
    pub place: Rect,
    /// What it jumps from. `None` in the air, or afloat.
    pub from: Option<Id>,
    /// How many ticks earlier the button could be pressed.
    pub early: u32,
    /// And how many later.
    pub late: u32,
    /// Whether the window goes on beyond what was measured.
    pub is_open: bool,
    /// Whether the window is the time that a runner takes to cross the ground that it works from,
    /// which is less than the time that the route has there.
    pub is_cramped: bool,
    tick_rate: u32,
}

/// A window's length in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    /// At least 200 ms.
    Easy,
    /// At least 100 ms.
    Fair,
    /// Less.
    Tight,
    /// One tick, or at most 17 ms.
    FramePerfect,
}

impl Jump {
    /// The one that a route is rated by: the first with the narrowest window.
    pub fn narrowest(jumps: &[Self]) -> Option<&Self> {
        jumps.iter().min_by_key(|jump| (jump.is_open, jump.window()))
    }

    /// The number of ticks on which the button could be pressed. At least 1.
    pub fn window(&self) -> u32 {
        self.early + 1 + self.late
    }

    /// The window, to the nearest millisecond.
    pub fn milliseconds(&self) -> u32 {
        milliseconds(self.window(), self.tick_rate)
    }

    /// Where it starts, and what it is if no plain jump: "from `ledge`", or "dash in the air".
    pub fn origin(&self) -> String {
        let from = self.from.as_ref().map_or("in the air".into(), |id| format!("from `{id}`"));
        match self.kind {
            EventKind::WallJump => format!("wall jump {from}"),
            EventKind::Dash => format!("dash {from}"),
            _ => from,
        }
    }

    /// The window in words.
    pub fn difficulty(&self) -> Difficulty {
        if self.is_open { Difficulty::Easy } else { Difficulty::of(self.window(), self.tick_rate) }
    }
}

fn milliseconds(ticks: u32, tick_rate: u32) -> u32 {
    (ticks * 1000 + tick_rate / 2) / tick_rate
}

impl Difficulty {
    /// That of the narrowest of a route's jumps. A route without any is easy.
    pub fn of_route(jumps: &[Jump]) -> Self {
        Jump::narrowest(jumps).map_or(Self::Easy, Jump::difficulty)
    }

    pub(super) fn of(window: u32, tick_rate: u32) -> Self {
        match milliseconds(window, tick_rate) {
            _ if window == 1 => Self::FramePerfect,
            ..=17 => Self::FramePerfect,
            18..100 => Self::Tight,
            100..200 => Self::Fair,
            200.. => Self::Easy,
        }
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ticks, prefix) =
            (counted(self.window() as usize, "tick"), if self.is_open { "at least " } else { "" });
        f.pad(&format!("{prefix}{ticks}, {} ms", self.milliseconds()))
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Fair => "fair",
            Self::Tight => "tight",
            Self::FramePerfect => "frame-perfect",
        })
    }
}

/// The jumps of a route through this world, in order.
///
/// # Errors
/// If the meter stops the work.
pub async fn jumps(world: &World, route: &Route, meter: &mut Meter) -> Result<Vec<Jump>, Stop> {
    let (buttons, start) = (route.buttons(), world.start_with_seed(route.seed));
    let visited = route.terms.visited_at(&start);
    let mut head = Playhead::new(start, visited, (route.aim, &route.terms), &buttons);
    let (leaps, mut jumps) = (leaps::leaps(head.clone(), meter).await?.0, Vec::new());
    for leap in &leaps {
        jumps.push(Bench::new(leap, &mut head, u32::MAX, meter).await?.measure(meter).await?);
    }
    Ok(jumps)
}
