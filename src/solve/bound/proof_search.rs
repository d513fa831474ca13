//! Looks for a proof: charts the player's reach, and lets it grow with what the player sets off.

use std::sync::atomic::{AtomicBool, Ordering};

use super::allowance::{Allowance, Halt};
use super::cast::{Cast, ChartTarget, Presence};
use super::chart::Chart;
use super::crates::Crates;
use super::explain::explain;
use super::flight::{Abilities, Tilt};
use super::footing::BodyScene;
use super::outset::Outset;
use super::shoves::Shoves;
use super::tracking::CrateTracking;
use super::zones::{Zone, ZoneRole};
use super::{locks, model, scope, walkers};
use crate::geometry::Rect;
use crate::level::Kind;
use crate::sim::Key;
use crate::sim::rules::{gives_way, walks};
use crate::solve::hashed::Set;
use crate::solve::mechanics::{Mechanic, Mechanics};
use crate::solve::terms::RouteTerms;
use crate::solve::verdict::Proof;

/// After this many rounds, all that can give way is taken to. A heap of bricks would take one each.
const ROUNDS_OF_BRICKS: usize = 4;
/// The most small steps for following crates. Where more are needed, they get nearly everywhere.
const MOST_TRACKING: usize = 6_000_000;

struct ProofSearch<'a> {
    outset: &'a Outset,
    mechanics: &'a Mechanics,
    target: ChartTarget,
    tilt: Tilt,
    charts_all: bool,
    /// Whether following the crates one by one has taken too much work.
    is_cut_short: AtomicBool,
}

pub enum Finding {
    Proved(Proof),
    /// With the chart of every run, if the model has room for the player.
    Open(Option<Box<Chart>>),
}

/// A chart of one cast, and what crates may do in it.
struct Reached {
    chart: Chart,
    plates: Vec<Key>,
    /// Around all that those may cover which are disturbed.
    crates: Vec<Rect>,
}

/// Whether a goal, or something that must be touched on the way, is out of reach from the outset.
/// With `charts_all`, a chart that reaches a goal is finished all the same.
pub async fn examine(
    (outset, mechanics, terms): (&Outset, &Mechanics, &RouteTerms),
    tilt: Tilt,
    charts_all: bool,
    allowance: &mut Allowance<'_>,
) -> Result<Finding, Halt> {
    let world = outset.world();
    if !scope::covers(mechanics) {
        return Ok(Finding::Open(None));
    }
    let goals = || world.entries().filter(|(_, it)| it.kind == Kind::Goal);
    if let Some((_, goal)) = goals().next()
        && goals().all(|(key, _)| terms.avoid.contains(&key))
    {
        return Ok(Finding::Proved(Proof::Contradiction(goal.id.clone())));
    }
    let proof_search = |sought| {
        let target = ChartTarget { sought, avoided: terms.avoid.clone() };
        ProofSearch { outset, mechanics, target, tilt, charts_all, is_cut_short: false.into() }
    };
    let finding = proof_search(None).run(allowance).await?;
    if let Finding::Open(_) = finding {
        // The others are not where the level has them.
        let stays_on_its_way = |key: &&Key| {
            let object = world.at(**key);
            object.kind.is_fixture() && !walks(object) && !outset.may_have_touched(**key)
        };
        for &key in terms.via.iter().filter(stays_on_its_way) {
            if let proved @ Finding::Proved(_) = proof_search(Some(key)).run(allowance).await? {
                return Ok(proved);
            }
        }
    }
    Ok(finding)
}

impl ProofSearch<'_> {
    async fn run(&self, allowance: &mut Allowance<'_>) -> Result<Finding, Halt> {
        let (run, world) = (&self.outset.run, self.outset.world());
        let loosest = Cast::ahead_of(run, &|_| true).on(&self.target).with_sought(world);
        let Some(Reached { chart: widest, .. }) = self.chart(&loosest, false, allowance).await?
        else {
            return Ok(Finding::Open(None));
        };
        if widest.proves_unbeatable() {
            let proof = explain(world, widest, allowance).await;
            return Ok(proof.map_or(Finding::Open(None), Finding::Proved));
        }
        let changes = [Mechanic::Conditions, Mechanic::GivingWay];
        if changes.into_iter().any(|it| self.mechanics.uses(it))
            && let Some((chart, thrown)) = self.follow_switches(&loosest, allowance).await?
        {
            let cast = chart.cast.clone();
            let miss = explain(world, chart, allowance).await;
            let casts = widest.reaches_a_goal().then_some([&cast, &loosest]);
            let lock = casts.and_then(|casts| locks::blame(run, casts, &thrown, miss.as_ref()));
            if let Some(proof) = lock.or(miss) {
                return Ok(Finding::Proved(proof));
            }
        }
        match self.is_cut_short.load(Ordering::Relaxed) {
            true => Err(Halt::TooLarge),
            false => Ok(Finding::Open(Some(widest.into()))),
        }
    }

    /// The chart in which just those switches are thrown that it reaches, with those, if it is a proof.
    /// No run can be the first to throw another, since until then the chart holds for it.
    async fn follow_switches(
        &self,
        loosest: &Cast,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<(Chart, Set<Key>)>, Halt> {
        let (run, world, mut thrown) = (&self.outset.run, self.outset.world(), Set::default());
        let cast_with =
            |thrown: &Set<Key>| Cast::ahead_of(run, &|key| thrown.contains(&key)).on(&self.target);
        let mut cast = cast_with(&thrown);
        for round in 1.. {
            if cast == *loosest {
                break;
            }
            let reached = self.chart(&cast, true, allowance).await?;
            let Some(Reached { chart, plates, .. }) =
                reached.filter(|it| it.chart.proves_unbeatable())
            else {
                break;
            };
            thrown.extend(plates);
            thrown.extend(chart.reached().filter_map(|piece| match piece.role {
                ZoneRole::Switch(key) => Some(key),
                _ => None,
            }));
            if round == ROUNDS_OF_BRICKS {
                thrown.extend(world.entries().filter(|(_, it)| gives_way(it)).map(|(key, _)| key));
            }
            if std::mem::replace(&mut cast, cast_with(&thrown)) == cast {
                return Ok(Some((chart, thrown)));
            }
        }
        Ok(None)
    }

    /// `None` if the model has no room for the player where it is.
    async fn chart(
        &self,
        cast: &Cast,
        has_triggers: bool,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<Reached>, Halt> {
        let (outset, world, start) = (self.outset, self.outset.world(), self.outset.player.rect);
        allowance.spend(world.len() * 4).await?;
        let mut abilities = Abilities::of(world, world.at(outset.player.key), self.tilt);
        abilities.may_fly |= scope::grants_flight(self.mechanics);
        let (space, universe) = model::space(world, cast, &abilities, start, allowance).await?;
        let size = start.size();
        let shoves = Shoves { world, cast, space: &space, universe, size }.zones(allowance).await?;
        let is_sound = model::wraps_well(world, &abilities, start) && shoves.is_some();
        let (shoved, shoving) = shoves.unwrap_or_default();

        let scene =
            BodyScene { world, cast, abilities: &abilities, size, universe, is_player: true };
        let mut zones = scene.zones();
        zones.extend(shoved);
        let stomps = match self.mechanics.uses(Mechanic::Stomping) {
            true => walkers::stomps(outset, scene, allowance).await?,
            false => Some(Vec::new()),
        };
        if has_triggers {
            zones.extend(scene.triggers());
            let enemies = world.entries().filter(|(key, it)| {
                it.kind == Kind::Enemy && !cast.avoids(*key) && stomps.is_none()
            });
            let places = stomps.iter().flatten().map(|zone| (zone.key, zone.rect));
            let places = places.chain(enemies.map(|(key, _)| (key, universe)));
            zones.extend(places.map(|(key, rect)| Zone { rect, role: ZoneRole::Switch(key), key }));
        }
        abilities.may_fly |= stomps.is_none();
        zones.extend(stomps.into_iter().flatten());

        let chart = Chart::new(cast.clone(), space, abilities, is_sound);
        let Some(mut reached) = self.with_crates(chart, cast, zones, universe, allowance).await?
        else {
            return Ok(None);
        };
        let crates = || outset.crates(cast).map(|it| it.rect).chain(reached.crates.iter().copied());
        reached.chart.is_sound &= !shoving.iter().any(|area| crates().any(|it| it.touches(*area)));
        if has_triggers {
            let is_under_a_crate = |key: &&Key| {
                let range = cast.range_of(world, **key).0;
                outset.crates(cast).any(|it| it.rect.touches(range))
            };
            reached.plates.extend(world.switchboard().plates.iter().filter(is_under_a_crate));
        }
        Ok(Some(reached))
    }

    /// Floods the chart, and again each time that the player gets crates to go further.
    async fn with_crates(
        &self,
        mut chart: Chart,
        cast: &Cast,
        scenery: Vec<Zone>,
        universe: Rect,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<Reached>, Halt> {
        let (outset, world, player) = (self.outset, self.outset.world(), &self.outset.player);
        if self.mechanics.uses(Mechanic::Crates) && chart.is_sound {
            // Half of the work at least is kept for the coarser model.
            let kept = allowance.left - (allowance.left / 2).min(MOST_TRACKING);
            allowance.left -= kept;
            let followed =
                self.follow_crates(&mut chart, cast, &scenery, universe, allowance).await;
            allowance.left += kept;
            match followed {
                Ok(Some((plates, crates))) => return Ok(Some(Reached { chart, plates, crates })),
                Ok(None) => {}
                Err(Halt::TooLarge) => self.is_cut_short.store(true, Ordering::Relaxed),
                Err(stop) => return Err(stop),
            }
            chart.overhangs.clear();
        }
        let sleeps = |it: &_| self.tilt == Tilt::Own && outset.sleeps_on(it, cast);
        let mut crates = Crates::new(world, outset.crates(cast), sleeps);
        loop {
            let (mut zones, size) = (scenery.clone(), player.rect.size());
            zones.extend(crates.zones(crates.pen(&chart, universe, size), size));
            let flies = model::clear_for_flight(&mut zones, &chart.abilities, player.key, universe);
            zones.extend(outset.zones());
            let mut extent = crates.extent();
            if let Some(extent) = &mut extent {
                chart.abilities.meet_crates();
                extent.h = if flies { extent.w } else { extent.h };
            }
            if !chart.flood(&zones, !self.charts_all, allowance).await? {
                return Ok(None);
            } else if chart.reaches_a_goal() && !self.charts_all || !crates.disturb_touched(&chart)
            {
                let is_pressed = |key: &Key| {
                    let is_there = cast.presence(*key) != Presence::Never;
                    is_there && extent.is_some_and(|it| it.touches(cast.range_of(world, *key).0))
                };
                let plates =
                    world.switchboard().plates.iter().copied().filter(is_pressed).collect();
                return Ok(Some(Reached { chart, plates, crates: Vec::from_iter(extent) }));
            }
        }
    }

    /// The same with each crate followed by itself, if they can be. Gives the plates that they may
    /// press, and all that they may cover.
    async fn follow_crates(
        &self,
        chart: &mut Chart,
        cast: &Cast,
        scenery: &[Zone],
        universe: Rect,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<(Vec<Key>, Vec<Rect>)>, Halt> {
        let outset = self.outset;
        let tracking =
            CrateTracking::new((outset, self.mechanics), cast, &chart.abilities, universe);
        let Some(mut tracking) = tracking else { return Ok(None) };
        let (mut reached, mut charted) = (Vec::new(), None);
        loop {
            if !tracking.follow(&reached, allowance).await? {
                return Ok(None);
            }
            let offered = (tracking.zones(outset.player.key), tracking.overhangs());
            if charted.as_ref() == Some(&offered) {
                return Ok(Some((tracking.plates().collect(), tracking.extents().collect())));
            }
            if tracking.is_any_awake() {
                chart.abilities.meet_crates();
            }
            chart.overhangs.clone_from(&offered.1);
            let zones: Vec<_> =
                scenery.iter().chain(&offered.0).copied().chain(outset.zones()).collect();
            if !chart.flood(&zones, true, allowance).await? {
                return Ok(None);
            } else if chart.reaches_a_goal() {
                return Ok(Some(Default::default()));
            }
            (reached, charted) = (chart.reached().copied().collect(), Some(offered));
        }
    }
}
