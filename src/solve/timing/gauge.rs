//! Windows that are measured only as far as it takes to tell the easier of two routes.

use std::ops::Range;

use super::bench::Bench;
use super::leaps::{Playhead, leaps};
use crate::input::Buttons;
use crate::sim::Run;
use crate::sim::identity::Identity;
use crate::solve::hashed::{Map, mix};
use crate::solve::meter::{Meter, Stop};
use crate::solve::question::Aim;
use crate::solve::terms::{RouteTerms, Visited};

/// How many measures are remembered.
const MOST_KNOWN: usize = 1 << 16;

pub struct WindowGauge {
    aim: Aim,
    terms: RouteTerms,
    /// In ticks: all windows from this one up are as good as each other.
    pub enough: u32,
    known: Map<Identity, u32>,
}

/// The jumps of a stretch of buttons that are too narrow.
pub struct WindowProfile {
    /// The tick and the window of each, in order.
    pub narrow: Vec<(u64, u32)>,
    /// The tick of the first jump whose flight is not over when the buttons are.
    pub undecided: Option<u64>,
    enough: u32,
}

impl WindowProfile {
    /// In ticks, and no more than is enough.
    pub fn narrowest(&self) -> u32 {
        self.narrow.iter().map(|(_, window)| *window).min().unwrap_or(self.enough)
    }

    /// The greater, the easier: the narrowest jump decides, then the next, and so on.
    pub fn ease(&self) -> Vec<u32> {
        let mut windows: Vec<_> = self.narrow.iter().map(|(_, window)| *window).collect();
        windows.sort_unstable();
        windows.push(self.enough);
        windows
    }
}

impl WindowGauge {
    pub fn new(aim: Aim, terms: &RouteTerms, enough: u32) -> Self {
        Self { aim, terms: terms.clone(), enough, known: Map::default() }
    }

    /// Of the jumps that the buttons make in those ticks of the run. To be measured in full, a press
    /// needs as many buttons before it as are enough.
    pub async fn profile(
        &mut self,
        (start, visited): (Run, Visited),
        buttons: &[Buttons],
        ticks: Range<u64>,
        meter: &mut Meter,
    ) -> Result<WindowProfile, Stop> {
        let counts_ticks = self.aim.counts_ticks(start.world());
        let mut head = Playhead::new(start, visited, (self.aim, &self.terms), buttons);
        let (leaps, is_whole) = leaps(head.clone(), meter).await?;
        let mut profile =
            WindowProfile { narrow: Vec::new(), undecided: None, enough: self.enough };
        for leap in leaps.iter().filter(|leap| ticks.contains(&leap.jump.tick)) {
            if !is_whole && leap.landing.is_none() && leap.relay.is_none() {
                profile.undecided = Some(leap.jump.tick);
                break;
            }
            let mut bench = Bench::new(leap, &mut head, self.enough, meter).await?;
            let (start, buttons, press) = bench.subject();
            let held = buttons.iter().fold(0, |hash, held| mix(hash, held.bits().into()));
            let subject = self.terms.identity(&start.run, counts_ticks, start.visited);
            let subject = subject.with([held, (press as u64) << 8 | u64::from(leap.button.bits())]);
            let window = match self.known.get(&subject) {
                Some(&window) => window,
                None => bench.measure(meter).await?.window(),
            };
            if self.known.len() < MOST_KNOWN {
                self.known.insert(subject, window);
            }
            profile.narrow.extend((window < self.enough).then_some((leap.jump.tick, window)));
        }
        Ok(profile)
    }
}
