//! Which switches are worth making for, and how the level looks once some have been thrown.
//!
//! A run passes through stages. Each has a chart of the level with its doors as they then are, and
//! a lead to the goals and to the switches that are left. It is all a guess, and proves nothing.

use std::sync::Arc;

use super::lead::{Lead, Waymark};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::condition::{Condition, Demand};
use crate::level::{Acts, Kind, Object};
use crate::sim::rules::gives_way;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run, World};
use crate::solve::bound::{self, Cast, Casting, Chart, Presence};
use crate::solve::hashed::{Map, mix};
use crate::solve::meter::{Meter, Stop};
use crate::solve::scale::{Scale, point};
use crate::solve::terms::{RouteTerms, Visited};

/// The small steps that the charts and leads of all stages may take, and that one chart may.
const WORK: usize = 40_000_000;
const CHART_WORK: usize = 4_000_000;
const MOST_STAGES: usize = 4096;
const MOST_TRANSITIONS: usize = 1 << 16;
/// In places: what a way by a switch adds at least, and what throwing one a second time does.
const DETOUR: f64 = 10.0;
const AGAIN: f64 = 30.0;
/// What each place counts between the player and a crate or an enemy that it must get to, and
/// between a crate and its plate. Both outweigh the way to where the switch is drawn.
const FETCH: f64 = 1.5;
const PUSH: f64 = 3.0;
/// What a stage adds from which no way is charted. It is likely to be a dead end.
const UNCHARTED: f64 = 1e5;

/// A placed switch whose signal some condition asks about.
struct WantedSwitch {
    key: Key,
    signal: usize,
    /// Whether it is a plate that lets go too soon for the player, in a level that has crates.
    needs_crate: bool,
}

pub struct SearchStage {
    pub lead: Lead,
    /// In places: what is left to do after the lead's next target.
    beyond: f64,
    /// For each switch, whether it has been active on the way here.
    thrown: Vec<bool>,
}

impl SearchStage {
    pub fn only(lead: Lead) -> Self {
        Self { lead, beyond: 0.0, thrown: Vec::new() }
    }
}

/// Of one of the switchboard's relays.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RelayView {
    holds: bool,
    has_moved: bool,
}

pub struct SwitchPlan {
    world: World,
    scale: Scale,
    switches: Vec<WantedSwitch>,
    terms: RouteTerms,
    /// For each signal, the greatest value that a condition tells from the one below.
    enough: Vec<u32>,
    /// In places: across all the switches and goals.
    span: f64,
    charts: Map<Vec<RelayView>, Option<Arc<Chart>>>,
    stages: Map<(Vec<RelayView>, Vec<bool>, Visited), u16>,
    /// What follows a stage, by a hash of what the run looks like.
    transitions: Map<u64, u16>,
    work: usize,
}

/// For each signal, the greatest value that a condition tells from the one below.
pub fn telling_values(world: &World) -> Vec<u32> {
    let board = world.switchboard();
    let mut values = vec![0; board.signals.len()];
    for term in board.relays.iter().flat_map(|relay| relay.condition.terms()) {
        let least = match term.demand {
            Demand::On | Demand::Off => 1,
            Demand::AtLeast(least) => least,
        };
        board.signal(&term.signal).into_iter().for_each(|it| values[it] = least.max(values[it]));
    }
    values
}

impl SwitchPlan {
    pub fn new(world: &World, terms: &RouteTerms) -> Self {
        let (scale, enough) = (Scale::of(world), telling_values(world));
        let has_crates = world.objects().any(|object| object.kind == Kind::Crate);
        let switch = |(key, object): (Key, &Object)| {
            let logic = object.logic.as_ref().filter(|_| object.kind != Kind::Spawner)?;
            let signal = world.switchboard().signal(&logic.signal).filter(|it| enough[*it] > 0)?;
            let needs_crate = has_crates && logic.acts == Acts::Hold && logic.lasts < Fixed::ONE;
            Some(WantedSwitch { key, signal, needs_crate })
        };
        let mut switches: Vec<_> = world.entries().filter_map(switch).collect();
        // A plate that the player must avoid may still take a crate.
        switches.retain(|switch| switch.needs_crate || !terms.avoid.contains(&switch.key));
        switches.sort_by_key(|switch| &world.at(switch.key).id);
        let goals = world.objects().filter(|object| object.acting_kind() == Kind::Goal);
        let sought = switches.iter().map(|switch| &switch.key).chain(&*terms.via);
        let sought = sought.map(|key| world.at(*key)).chain(goals);
        let around = sought.map(|object| object.rect).reduce(Rect::union).unwrap_or_default();
        let (world, span) = (world.clone(), scale.length(around.size()) + DETOUR);
        let (charts, stages, transitions) = Default::default();
        let terms = terms.clone();
        Self {
            world,
            scale,
            switches,
            terms,
            enough,
            span,
            charts,
            stages,
            transitions,
            work: WORK,
        }
    }

    /// The stage of a run that was in stage `from` a moment ago. A new one is added to `stages`.
    pub async fn stage_of(
        &mut self,
        run: &Run,
        visited: Visited,
        from: u16,
        stages: &mut Vec<SearchStage>,
        meter: &mut Meter,
    ) -> Result<u16, Stop> {
        let Some(logic) = &run.state().logic else {
            let name = (Vec::new(), Vec::new(), visited);
            return self.stage_for(name, stages, meter).await.map(|it| it.unwrap_or(from));
        };
        let active = self.switches.iter().map(|switch| is_active(switch, run));
        let moved = logic.relays.iter().map(|relay| relay.clock > 0);
        let flags = active.clone().chain(moved.clone());
        let look = flags.fold(mix(mix(0, visited.0.cast_signed()), from.into()), |hash, flag| {
            mix(hash, flag.into())
        });
        let look = logic
            .values
            .iter()
            .zip(&self.enough)
            .fold(look, |hash, (value, enough)| mix(hash, (*value.min(enough)).into()));
        if let Some(&stage) = self.transitions.get(&look) {
            return Ok(stage);
        }

        let (mut values, mut thrown) =
            (logic.values.clone(), stages[usize::from(from)].thrown.clone());
        thrown.resize(self.switches.len(), false);
        let mut lacking = self.lacking(&thrown);
        for ((switch, is_active), is_thrown) in self.switches.iter().zip(active).zip(&mut thrown) {
            if is_active && !*is_thrown && lacking[switch.signal] > 0 {
                (*is_thrown, lacking[switch.signal]) = (true, lacking[switch.signal] - 1);
            } else if !is_active && logic.active.contains(&ThingHandle::placed(switch.key)) {
                values[switch.signal] -= 1;
            }
        }
        let board = self.world.switchboard();
        let value_of = |name: &str| board.signal(name).map_or(0, |signal| values[signal]);
        let view = board.relays.iter().zip(moved);
        let view = view
            .map(|(it, has_moved)| RelayView { holds: it.condition.holds(value_of), has_moved });
        let name = (view.collect(), thrown, visited);
        let stage = self.stage_for(name, stages, meter).await?.unwrap_or(from);
        if self.transitions.len() == MOST_TRANSITIONS {
            self.transitions.clear();
        }
        self.transitions.insert(look, stage);
        Ok(stage)
    }

    /// For each signal, how many more of its switches are worth throwing.
    fn lacking(&self, thrown: &[bool]) -> Vec<u32> {
        let mut lacking = self.enough.clone();
        let thrown = self.switches.iter().zip(thrown).filter(|(_, is_thrown)| **is_thrown);
        thrown.for_each(|(switch, _)| lacking[switch.signal] -= 1);
        lacking
    }

    /// `None` if it would be one too many.
    async fn stage_for(
        &mut self,
        name: (Vec<RelayView>, Vec<bool>, Visited),
        stages: &mut Vec<SearchStage>,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Stop> {
        if self.stages.contains_key(&name) || stages.len() == MOST_STAGES {
            return Ok(self.stages.get(&name).copied());
        }
        let (view, thrown, visited) = &name;
        // Until they have been touched, these stand in for the goals.
        let calls = self.terms.left(*visited).map(|key| Waymark { key, beyond: 0.0 });
        let mut targets: Vec<_> = calls.collect();
        let calls_left = targets.len();
        targets.extend(self.targets(thrown));
        // Boxed, or the future that is made at each tick would be as large as those of charting.
        let chart = Box::pin(self.chart(view, meter)).await?;
        let cost = chart.as_ref().map_or(0, |chart| chart.size());
        let chart = chart.filter(|_| cost <= self.work);
        self.work = self.work.saturating_sub(cost);
        let is_charted = chart.is_some();
        let lead = Box::pin(Lead::to(&self.world, chart, &targets, calls_left == 0)).await;
        let is_lost = is_charted && matches!(lead, Lead::Straight(_));
        let left = (calls_left + thrown.iter().filter(|is_thrown| !**is_thrown).count()) as f64;
        let beyond = left * (2.0 * self.span + AGAIN) + if is_lost { UNCHARTED } else { 0.0 };
        let stage = stages.len() as u16;
        stages.push(SearchStage { lead, beyond, thrown: thrown.clone() });
        self.stages.insert(name, stage);
        Ok(Some(stage))
    }

    /// The switches that may still change something.
    fn targets(&self, thrown: &[bool]) -> Vec<Waymark> {
        let lacking = self.lacking(thrown);
        let target = |(switch, &is_thrown): (&WantedSwitch, &bool)| {
            let is_fresh = !is_thrown && lacking[switch.signal] > 0;
            let repeats = self.world.at(switch.key).logic_or_default().acts != Acts::Pickup;
            let beyond = if is_fresh { self.span } else { 2.0 * self.span + AGAIN };
            (is_fresh || repeats).then_some(Waymark { key: switch.key, beyond })
        };
        self.switches.iter().zip(thrown).filter_map(target).collect()
    }

    async fn chart(
        &mut self,
        view: &[RelayView],
        meter: &mut Meter,
    ) -> Result<Option<Arc<Chart>>, Stop> {
        if let Some(chart) = self.charts.get(view) {
            return Ok(chart.clone());
        }
        let cast = Cast::by(&self.world, |object| self.casting(object, view));
        let mut switches: Vec<_> = self.switches.iter().map(|switch| switch.key).collect();
        switches.extend(&*self.terms.via);
        let mut work = self.work.min(CHART_WORK);
        self.work -= work;
        let chart =
            bound::sketch(&self.world, cast, &switches, &mut work, meter).await?.map(Arc::new);
        self.work += work;
        self.charts.insert(view.to_vec(), chart.clone());
        Ok(chart)
    }

    fn casting(&self, object: &Object, view: &[RelayView]) -> Casting {
        let (logic, relays) = (object.logic_or_default(), &self.world.switchboard().relays);
        let failing = |condition: Option<Condition>| {
            let condition = condition?;
            let relay = relays.binary_search_by(|relay| relay.condition.cmp(&condition)).ok()?;
            Some(view[relay]).filter(|it| !it.holds)
        };
        // What follows a path comes back, and a gate that has slid away does not.
        let is_home = |it: RelayView| !it.has_moved || object.velocity == Vec2::ZERO;
        let is_halted = failing(logic.motion()).is_some_and(is_home);
        // Charted on all its way, a gate that slides off for good would look like an endless lift.
        let is_gate = object.kind == Kind::Solid
            && object.velocity != Vec2::ZERO
            && object.rect.h > object.rect.w
            && !logic.moves_when.is_empty();
        // A wall that is to be avoided is still in the way, but a floor is no use.
        let is_shunned = self.terms.avoid.iter().any(|key| self.world.at(*key).id == object.id)
            && (!object.kind.is_impassable() || object.rect.w > object.rect.h)
            && logic.signal.is_empty();
        let presence = match failing(logic.presence()) {
            _ if is_shunned => Presence::Never,
            Some(_) => Presence::Never,
            None if is_gate && !is_halted => Presence::Never,
            None if gives_way(object) => Presence::Sometimes,
            None => Presence::Always,
        };
        Casting { presence, is_halted }
    }

    /// In places: all that a stage's lead leaves out, for a player in that piece of its chart.
    pub fn rest(&self, stage: &SearchStage, piece: Option<u32>, run: &Run, player: Rect) -> f64 {
        stage.beyond + stage.lead.switch_from(piece).map_or(0.0, |key| self.chore(key, run, player))
    }

    /// In places: what it takes to throw that switch, beyond getting to where it is drawn.
    fn chore(&self, key: Key, run: &Run, player: Rect) -> f64 {
        let (scale, drawn) = (self.scale, self.world.at(key).rect);
        if let Some(walker) = run.state().walker(ThingHandle::placed(key)) {
            return FETCH * scale.distance(player, walker.rect);
        } else if !self.switches.iter().any(|switch| switch.key == key && switch.needs_crate) {
            return 0.0;
        }
        let is_in_use = |rect: &Rect| {
            self.switches
                .iter()
                .any(|it| it.needs_crate && self.world.at(it.key).rect.overlaps(*rect))
        };
        let push = |rect: Rect| {
            let x = if rect.center().x < drawn.center().x { rect.x } else { rect.right() };
            let behind = point(Vec2::new(x, rect.y));
            PUSH * scale.distance(rect, drawn) + FETCH * scale.distance(player, behind)
        };
        crates(run).filter(|rect| !is_in_use(rect)).map(push).reduce(f64::min).unwrap_or(self.span)
    }
}

fn crates(run: &Run) -> impl Iterator<Item = Rect> {
    let crates = run.body_rects().filter(|(key, _)| run.world().at(*key).kind == Kind::Crate);
    crates.filter_map(|(_, rect)| rect)
}

/// Whether the switch is active, and would stay so if the player left.
fn is_active(switch: &WantedSwitch, run: &Run) -> bool {
    let (logic, handle) = (run.state().logic.as_ref(), ThingHandle::placed(switch.key));
    let is_weighted = || crates(run).any(|rect| rect.overlaps(run.world().at(switch.key).rect));
    logic.is_some_and(|logic| logic.active.binary_search(&handle).is_ok())
        && (!switch.needs_crate || is_weighted())
}
