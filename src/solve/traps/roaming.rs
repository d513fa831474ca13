//! Plays in all directions from one state, and enters each tick in the atlas.

use super::atlas::{Atlas, Outlook, Patch};
use crate::geometry::Rect;
use crate::level::Status;
use crate::sim::Run;
use crate::solve::hashed::{Map, Set};
use crate::solve::mechanics::Mechanics;
use crate::solve::meter::{Meter, Stop};
use crate::solve::question::Aim;
use crate::solve::search::{GuidedSearch, SearchGuide};
use crate::solve::turn::TurnResult;

/// A round that adds less than one part in so many to the patches, and to the spots, has found next
/// to nothing.
const SETTLED: (usize, usize) = (50, 20);

/// What exploring is for. It goes in rounds, each half as long as all before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoamFor {
    /// Whatever the atlas lacks. After that many ticks, only new patches keep it going.
    News(u64),
    /// All that can be reached from here.
    Extent,
    /// The same, but getting out ends it.
    WayOut,
}

/// What the runs from one state came to.
#[derive(Default)]
pub struct Territory {
    /// Around the player wherever it had footing.
    pub ground: Map<Patch, Rect>,
    pub spots: Set<u64>,
    pub has_won: bool,
    /// Whether a run has won, or got to ground from which one has.
    pub got_out: bool,
}

impl Territory {
    pub fn add(&mut self, atlas: &Atlas, spot: u32, player: Rect) {
        self.spots.insert(spot.into());
        let around = self.ground.entry(atlas.at(spot).patch).or_insert(player);
        *around = around.union(player);
    }

    pub fn absorb(&mut self, other: Self) {
        self.spots.extend(other.spots);
        for (patch, rect) in other.ground {
            self.ground.entry(patch).and_modify(|it| *it = it.union(rect)).or_insert(rect);
        }
    }

    /// Explores from a run that is on that leg. If the meter stops it, what it found is kept.
    pub async fn roam(
        &mut self,
        (start, leg): (&Run, u32),
        (purpose, first_round): (RoamFor, u64),
        atlas: &mut Atlas,
        mechanics: &Mechanics,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let guide = SearchGuide::aimless(start.world());
        let Some(search) = GuidedSearch::new(start, mechanics, Aim::Win, guide) else {
            return Ok(());
        };
        let (mut search, began) = (search.minding_ruins(), meter.ticks());
        let found = |it: &Self, atlas: &Atlas| match purpose {
            RoamFor::News(_) => (atlas.patch_count(), atlas.spots.len()),
            RoamFor::Extent | RoamFor::WayOut => (it.ground.len(), it.spots.len()),
        };
        loop {
            let (patches, spots) = found(self, atlas);
            let end = meter.ticks() + first_round.max((meter.ticks() - began) / 2);
            while meter.ticks() < end {
                let mut observe = |run: &Run, tag: u32| {
                    let leg = atlas.observe(run, if tag == 0 { leg } else { tag });
                    self.note(run, atlas, leg);
                    leg
                };
                if matches!(search.expand(meter, Some(&mut observe)).await?, TurnResult::Spent) {
                    return Err(Stop::Memory);
                }
                if purpose == RoamFor::WayOut && self.got_out {
                    return Ok(());
                }
            }
            let (patches_now, spots_now) = found(self, atlas);
            let is_patient = matches!(purpose, RoamFor::News(most) if meter.ticks() - began < most);
            let is_fruitful = (patches_now - patches) * SETTLED.0 > patches
                || is_patient && (spots_now - spots) * SETTLED.1 > spots;
            if !is_fruitful {
                return Ok(());
            }
        }
    }

    fn note(&mut self, run: &Run, atlas: &Atlas, leg: u32) {
        self.has_won |= run.status() == Status::Won;
        self.got_out |= atlas.outlook_of(atlas.at(atlas.spot_on(leg)).patch) == Outlook::Wins;
        if let Some(pose) = run.pose().filter(|_| run.status() == Status::Running)
            && atlas.has_footing(&pose)
        {
            self.add(atlas, atlas.spot_on(leg), pose.rect);
        }
    }
}
