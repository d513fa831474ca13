//! Places where the player can stay alive, but can never win.
//!
//! [`roaming`] fills an [`atlas`] of the spots where runs had footing, each with the [`changes`] that
//! the run had made to the level. Those from which no run was seen to win are suspects, and go to
//! [`vetting`]. Only that decides what is a trap. A trap then claims all the ground that runs from
//! it get to, so that each place is reported once.

mod atlas;
mod changes;
mod roaming;
mod vetting;

use std::cmp::Reverse;
use std::fmt;

use atlas::{Atlas, Outlook, Patch, TrailPoint};
use roaming::{RoamFor, Territory};
use vetting::{DeadEnd, LOOK_AROUND, Vetting};

use super::hashed::Set;
use super::mechanics::{Mechanics, has_goal};
use super::meter::{Meter, Stop};
use super::scale::Scale;
use super::verdict::{Proof, Route};
use crate::geometry::{Covering, Rect};
use crate::host::pause;
use crate::id::Id;
use crate::input::{Buttons, Script};
use crate::level::Status;
use crate::sim::{Run, World};

/// How exploring goes from the start, and from each later point of the route.
const FROM_START: (RoamFor, u64) = (RoamFor::News(600_000), 60_000);
const FROM_ROUTE: (RoamFor, u64) = (RoamFor::News(90_000), 30_000);
/// Those points are this many seconds apart, or further if there would be too many.
const ROUTE_STRIDE: f64 = 2.0;
const MOST_STRIDES: usize = 16;
/// How many states are examined on ground from which other runs get on. Each way to place the
/// crates makes more of them.
const MOST_VARIANTS: usize = 200;

/// A state that the buttons lead to, from which it is proved that they cannot win. It prints as
/// where that is: "on `ledge`, with `bridge` gone".
#[derive(Clone, Debug, PartialEq)]
pub struct Trap {
    /// Buttons alone, which were played from the start.
    pub inputs: Script,
    /// The player after them.
    pub rect: Rect,
    /// Why no run wins from there.
    pub reason: Proof,
    /// Buttons that were played after the inputs, and keep the player alive for 30 seconds.
    pub stay: Script,
    /// What the player stands on or holds.
    pub footing: Option<Id>,
    /// If other runs have won from the same ground: how the level stands in this one.
    pub circumstances: Option<String>,
    /// Rectangles that do not overlap, around where runs from this place had footing.
    pub area: Vec<Rect>,
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.footing {
            Some(id) => write!(f, "on `{id}`")?,
            None => write!(f, "at ({}, {})", self.rect.x.round(), self.rect.y.round())?,
        }
        match self.circumstances.as_deref() {
            None | Some("") => Ok(()),
            Some(circumstances) => write!(f, ", with {circumstances}"),
        }
    }
}

/// What a look for traps came to. That there are no others is not proved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traps {
    /// One for each place, the soonest first.
    pub found: Vec<Trap>,
    /// Whether the work came to its own end, rather than being stopped.
    pub is_settled: bool,
}

/// A trap, with all that is the same place.
struct TrapSite {
    entry: DeadEnd,
    territory: Territory,
}

struct TrapHunt<'a> {
    atlas: Atlas,
    mechanics: &'a Mechanics,
    vetting: Vetting<'a>,
    claims: Vec<TrapSite>,
    claimed: Set<Patch>,
}

impl TrapHunt<'_> {
    /// Says whether every part of it came to its own end.
    async fn explore(
        &mut self,
        start: &Run,
        route: &[Buttons],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let stride = (Scale::of(start.world()).ticks_in(ROUTE_STRIDE) as usize)
            .max(route.len().div_ceil(MOST_STRIDES));
        let (mut run, mut leg, mut points) = (start.clone(), 0, Vec::new());
        for (index, &held) in route.iter().enumerate() {
            meter.step(&mut run, held).await?;
            leg = self.atlas.observe(&run, leg);
            let has_footing = run.pose().is_some_and(|pose| self.atlas.has_footing(&pose));
            if has_footing && index / stride > points.len() && run.status() == Status::Running {
                points.push((run.clone(), leg));
            }
        }
        let parts = if points.is_empty() { 1 } else { 2 };
        let mut is_settled = self.roam((start, 0), FROM_START, &mut meter.share(parts)).await;
        for (index, (run, leg)) in points.iter().enumerate() {
            let share = &mut meter.share((points.len() - index) as u32);
            is_settled &= self.roam((run, *leg), FROM_ROUTE, share).await;
        }
        Ok(is_settled)
    }

    async fn roam(&mut self, from: (&Run, u32), how: (RoamFor, u64), meter: &mut Meter) -> bool {
        Territory::default().roam(from, how, &mut self.atlas, self.mechanics, meter).await.is_ok()
    }

    fn is_suspect(&self, spot: u32) -> bool {
        self.atlas.at(spot).outlook == Outlook::Suspect && !self.is_claimed(spot)
    }

    fn is_claimed(&self, spot: u32) -> bool {
        self.claimed.contains(&self.atlas.at(spot).patch)
    }

    /// The simplest to get to first.
    fn suspects(&self) -> Vec<u32> {
        let mut spots: Vec<_> =
            (0..self.atlas.spots.len() as u32).filter(|it| self.is_suspect(*it)).collect();
        spots.sort_by_key(|spot| self.atlas.at(*spot).cost);
        spots
    }

    /// Ground that no run got on from, whatever it had done before: a pit. It gives the states of
    /// which the bound could prove nothing.
    async fn examine_ground(&mut self, meter: &mut Meter) -> Result<Vec<TrailPoint>, Stop> {
        let (mut tried, mut unproved) = (Set::default(), Vec::new());
        for spot in self.suspects() {
            let (patch, arrival) = (self.atlas.at(spot).patch, self.atlas.at(spot).arrival);
            if self.is_suspect(spot)
                && self.atlas.outlook_of(patch) == Outlook::Suspect
                && tried.insert(patch)
            {
                match self.vetting.examine(arrival, false, &mut self.atlas, meter).await? {
                    Some(entry) => self.claim(entry, meter).await?,
                    None => unproved.push(arrival),
                }
            }
        }
        Ok(unproved)
    }

    /// Ground that is a trap only after certain deeds. The gravest and the simplest take turns.
    async fn examine_variants(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let simplest = self.suspects();
        let mut gravest = simplest.clone();
        gravest.sort_by_key(|spot| Reverse(self.atlas.at(*spot).changes));
        let (mut queues, mut tried) =
            ([gravest, simplest].map(Vec::into_iter), Set::<u64>::default());
        for turn in 0..MOST_VARIANTS {
            let is_due = |spot: &u32| self.is_suspect(*spot) && tried.insert((*spot).into());
            let Some(spot) = queues[turn % 2].find(is_due) else { break };
            let arrival = self.atlas.at(spot).arrival;
            if let Some(entry) =
                self.vetting.examine(arrival, false, &mut self.atlas, meter).await?
            {
                let entry = self.earliest(entry, meter).await;
                self.claim(entry, meter).await?;
            }
        }
        Ok(())
    }

    /// States that were put off, each with whether it is worth the exact search.
    async fn examine_again(
        &mut self,
        points: Vec<(TrailPoint, bool)>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for (point, is_likely) in points {
            let spot = self.atlas.spot_on(point.leg);
            if !self.is_claimed(spot)
                && self.atlas.at(spot).outlook != Outlook::Wins
                && let Some(entry) =
                    self.vetting.examine(point, is_likely, &mut self.atlas, meter).await?
            {
                self.claim(entry, meter).await?;
            }
        }
        Ok(())
    }

    /// Goes back along the way in to about where it could first be proved.
    async fn earliest(&mut self, mut entry: DeadEnd, meter: &mut Meter) -> DeadEnd {
        let end = TrailPoint { leg: entry.leg, tick: entry.run.tick() };
        let mut arrivals = self.atlas.arrivals_before(end);
        arrivals.retain(|it| self.is_suspect(self.atlas.spot_on(it.leg)));
        let mut left = &arrivals[..];
        while let (before, [middle, after @ ..]) = left.split_at(left.len() / 2) {
            match self.vetting.examine(*middle, false, &mut self.atlas, meter).await {
                Ok(Some(earlier)) if !self.is_claimed(self.atlas.spot_on(earlier.leg)) => {
                    (entry, left) = (earlier, before);
                }
                Ok(_) => left = after,
                Err(_) => break,
            }
        }
        entry
    }

    /// Whether other runs have won from the ground that it is on.
    fn is_variant(&self, entry: &DeadEnd) -> bool {
        self.atlas.outlook_of(self.atlas.at(self.atlas.spot_on(entry.leg)).patch) == Outlook::Wins
    }

    /// Finds how far the place goes, and joins it to the one that it leads into, if any.
    async fn claim(&mut self, entry: DeadEnd, meter: &mut Meter) -> Result<(), Stop> {
        let (mut territory, spot) = (Territory::default(), self.atlas.spot_on(entry.leg));
        if self.is_claimed(spot) {
            return Ok(());
        }
        territory.add(&self.atlas, spot, entry.run.player_rect().unwrap_or_default());
        let (from, how) = ((&entry.run, entry.leg), (RoamFor::Extent, LOOK_AROUND));
        let roamed = territory.roam(from, how, &mut self.atlas, self.mechanics, meter).await;
        debug_assert!(!territory.has_won, "a run wins, though {}", entry.proof);
        if territory.has_won {
            return roamed;
        }
        self.claimed.extend(territory.ground.keys());
        // A pit stays a place of its own, though some deed may doom all the ground around it.
        let is_same = |other: &TrapSite| match [&other.entry, &entry].map(|it| self.is_variant(it))
        {
            [true, true] => {
                let is_shared = |patch: &Patch| other.territory.ground.contains_key(patch);
                let mut shared = territory.ground.keys().filter(|it| is_shared(it));
                shared.any(|patch| self.atlas.outlook_of(*patch) == Outlook::Wins)
            }
            [false, false] => !other.territory.spots.is_disjoint(&territory.spots),
            _ => false,
        };
        match self.claims.iter().position(is_same) {
            Some(same) => self.claims[same].territory.absorb(territory),
            None => self.claims.push(TrapSite { entry, territory }),
        }
        roamed
    }

    async fn run(
        &mut self,
        start: &Run,
        route: &[Buttons],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let is_settled = self.explore(start, route, &mut meter.share(2)).await?;
        let unproved = self.examine_ground(meter).await?;
        self.examine_variants(meter).await?;
        // What is dear comes last.
        self.examine_again(unproved.into_iter().map(|it| (it, true)).collect(), meter).await?;
        let restless = self.vetting.restless.take().unwrap_or_default();
        self.examine_again(restless, meter).await?;
        Ok(is_settled)
    }

    async fn trap(&self, TrapSite { entry, territory }: &TrapSite) -> Trap {
        let DeadEnd { run, way_in, stay, proof, leg: _ } = entry;
        let script = |buttons: &[Buttons]| {
            let mut script = Script::default();
            buttons.iter().for_each(|&held| script.hold(held, 1));
            script
        };
        let ground: Vec<_> = territory.ground.values().copied().collect();
        let mut covering = Covering::new(&ground, &[]);
        while covering.advance() {
            pause().await;
        }
        let rect = run.player_rect().unwrap_or_default();
        Trap {
            inputs: script(way_in),
            rect,
            reason: proof.clone(),
            stay: script(stay),
            footing: run.pose().and_then(|pose| pose.support).map(|it| run.world().id_of(it)),
            circumstances: self.is_variant(entry).then(|| changes::circumstances(run, rect.size())),
            area: covering.finish(),
        }
    }
}

/// Looks for traps around the start, and along a route if there is one. That must have been found
/// with the same seed. If the meter stops the work, the result holds what was proved until then.
pub async fn traps(world: &World, seed: u64, route: Option<&Route>, meter: &mut Meter) -> Traps {
    let (start, mechanics) = (world.start_with_seed(seed), Mechanics::of(world));
    let Some(player) = start.player_rect().filter(|_| has_goal(world)) else {
        return Traps { found: Vec::new(), is_settled: true };
    };
    let mut hunt = TrapHunt {
        atlas: Atlas::new(&start, player),
        mechanics: &mechanics,
        vetting: Vetting::new(&start, &mechanics),
        claims: Vec::new(),
        claimed: Set::default(),
    };
    let route = route.map(Route::buttons).unwrap_or_default();
    let is_settled = hunt.run(&start, &route, meter).await.unwrap_or(false);
    let mut found = Vec::new();
    for claim in &hunt.claims {
        found.push(hunt.trap(claim).await);
    }
    found.sort_by_key(|trap| trap.inputs.ticks());
    Traps { found, is_settled }
}
