//! Where the testers' tries die in the level as it stands.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::editor::document::Document;
use crate::editor::memo::Memo;
use crate::geometry::{Fixed, Vec2};
use crate::id::Id;
use crate::level::Status;
use crate::limits::Grouped;
use crate::replay::{Death, Judgement};
use crate::sim::World;
use crate::sim::state::Cause;

/// A death in the stored replay at that place.
#[derive(Clone, Debug, PartialEq)]
pub struct TryDeath {
    pub replay: usize,
    pub tick: u64,
    pub at: Vec2,
    pub killer: Killer,
}

/// What a spawner made counts as the spawner.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Killer {
    Touch(Id),
    Squeeze(Id),
    Fall,
}

impl Killer {
    fn of(Death { outcome, .. }: &Death, world: &World) -> Self {
        let object = outcome.object.as_ref().and_then(|id| world.object(id));
        match (object.map(|it| it.id.clone()), outcome.cause) {
            (None, _) => Self::Fall,
            (Some(id), Cause::Squeezed { .. }) => Self::Squeeze(id),
            (Some(id), _) => Self::Touch(id),
        }
    }
}

/// Deaths that lie close together.
#[derive(Clone, Debug, PartialEq)]
pub struct HotSpot {
    /// The middle of where they are thickest.
    pub at: Vec2,
    /// In the order of the replays, and then of their ticks.
    pub deaths: Vec<TryDeath>,
}

impl HotSpot {
    /// "20 killed by `thorn`, 4 fell"
    pub fn causes(&self) -> String {
        const MOST_NAMED: usize = 3;
        let mut counts = BTreeMap::<_, usize>::new();
        self.deaths.iter().for_each(|it| *counts.entry(&it.killer).or_default() += 1);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| Reverse(*count));
        let named = counts.iter().take(MOST_NAMED).map(|&(killer, count)| match killer {
            Killer::Touch(id) => format!("{} killed by `{id}`", Grouped(count)),
            Killer::Squeeze(id) => format!("{} squeezed by `{id}`", Grouped(count)),
            Killer::Fall => format!("{} fell", Grouped(count)),
        });
        let rest: usize = counts.iter().skip(MOST_NAMED).map(|(_, count)| count).sum();
        let rest = (rest > 0).then(|| format!("{} otherwise", Grouped(rest)));
        Vec::from_iter(named.chain(rest)).join(", ")
    }

    /// The death that follows that one, so that click after click goes through them all.
    pub fn after(&self, replay: usize, tick: u64) -> Option<&TryDeath> {
        let shown = self.deaths.iter().position(|it| (it.replay, it.tick) == (replay, tick));
        shown.and_then(|place| self.deaths.get(place + 1)).or(self.deaths.first())
    }
}

pub struct HeatMap {
    /// That of the runs which it is about.
    revision: u64,
    pub tries: usize,
    pub wins: usize,
    pub deaths: Vec<TryDeath>,
    /// The side of the squares in which deaths are counted, in units.
    cell: Fixed,
    spots: Rc<Vec<HotSpot>>,
    /// By the side of their squares.
    coarser: Memo<Fixed, Vec<HotSpot>>,
}

impl HeatMap {
    /// `judgements` are those of all the stored replays. Without tries there is no map.
    pub(super) fn of(document: &Document, judgements: &[Judgement]) -> Option<Self> {
        let world = document.world();
        let is_of_try = |(replay, _): &(usize, &Judgement)| document.replays()[*replay].is_try();
        let tries: Vec<_> = judgements.iter().enumerate().filter(is_of_try).collect();
        let deaths = tries.iter().flat_map(|&(replay, judgement)| {
            judgement.deaths.iter().map(move |death| TryDeath {
                replay,
                tick: death.outcome.tick,
                at: death.at,
                killer: Killer::of(death, world),
            })
        });
        let deaths: Vec<_> = deaths.collect();
        let body = world.player().or_else(|| world.first_body()).map(|key| world.at(key).rect);
        let cell = body.map_or(Fixed::ONE, |rect| rect.w.max(rect.h));
        (!tries.is_empty()).then(|| Self {
            revision: document.revisions().runs,
            tries: tries.len(),
            wins: tries.iter().filter(|(_, it)| it.status == Status::Won).count(),
            spots: gather(&deaths, cell).into(),
            coarser: Memo::default(),
            deaths,
            cell,
        })
    }

    /// After an edit, the last map stays until the tries have been run again.
    pub fn is_current(&self, document: &Document) -> bool {
        self.revision == document.revisions().runs
    }

    /// Each is a few bodies wide. The worst comes first.
    pub fn spots(&self) -> &[HotSpot] {
        &self.spots
    }

    /// The same for a view from afar, where they must be at least that many units apart.
    pub fn spots_apart(&self, least: Fixed) -> Rc<Vec<HotSpot>> {
        // By doubling, so that the spots stay put through most of a zoom.
        let mut cell = self.cell;
        while cell < least {
            cell = cell * 2;
        }
        match cell == self.cell {
            true => Rc::clone(&self.spots),
            false => self.coarser.get(cell, || gather(&self.deaths, cell)),
        }
    }
}

/// The fullest square takes in its neighbours, then the fullest that is left, and so on.
fn gather(deaths: &[TryDeath], cell: Fixed) -> Vec<HotSpot> {
    let mut squares = BTreeMap::<_, Vec<_>>::new();
    for it in deaths {
        squares.entry((it.at.x.div_floor(cell), it.at.y.div_floor(cell))).or_default().push(it);
    }
    let mut order: Vec<_> = squares.iter().map(|(at, all)| (Reverse(all.len()), *at)).collect();
    order.sort_unstable();
    let mut spots = Vec::new();
    for (_, (x, y)) in order {
        let Some(at) = squares.get(&(x, y)).map(|core| middle(core)) else { continue };
        let around = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        let mut deaths: Vec<_> =
            around.filter_map(|square| squares.remove(&square)).flatten().cloned().collect();
        deaths.sort_by_key(|it| (it.replay, it.tick));
        spots.push(HotSpot { at, deaths });
    }
    spots.sort_by_key(|spot| Reverse(spot.deaths.len()));
    spots
}

fn middle(deaths: &[&TryDeath]) -> Vec2 {
    let share = |it: &&TryDeath| it.at.map(|part| part / deaths.len() as i64);
    deaths.iter().map(share).fold(Vec2::ZERO, |sum, share| sum + share)
}
