//! One run of the game, from a header or a fresh count of ticks to the next.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cast::StandIns;
use super::notes::{GameNotes, LogLine, ValueSeries};
use super::packing::TickPage;

use crate::id::Id;
use crate::level::{Kind, Level, Object};
use crate::sim::Key;
use crate::trace::levels::level_around;
use crate::trace::solids::blocks_bodies;
use crate::trace::stills::TraceHeader;
use crate::trace::tick::{TickNotes, TraceBody, TraceEvent, TraceTick};

/// A page is full at this many bytes, with the notes of its ticks.
const PAGE: usize = 64 << 10;
/// About what an object takes, with its id and its place in an index.
const OBJECT: usize = size_of::<Object>() + 128;

/// A clone shares the ticks, so it is a quick way to take them along for long work.
#[derive(Clone, Debug)]
pub struct TraceTake {
    number: usize,
    pub(super) header: TraceHeader,
    /// Whether its still objects are also those of the take before, which has counted them.
    pub(super) shares_stills: bool,
    /// None is empty.
    pages: VecDeque<Arc<TickPage>>,
    /// Of all but the last page.
    sealed_weight: usize,
    /// What it has gained since the last page was begun.
    growth: usize,
    stand_ins: StandIns,
    pub(super) notes: GameNotes,
}

impl TraceTake {
    pub(super) fn new(number: usize, header: TraceHeader) -> Self {
        let (pages, stand_ins, notes) = Default::default();
        let shares_stills = false;
        Self { number, header, shares_stills, pages, sealed_weight: 0, growth: 0, stand_ins, notes }
    }

    /// Its place among all the takes that the trace has had, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn header(&self) -> &TraceHeader {
        &self.header
    }

    /// The first that is still kept.
    pub fn first_tick(&self) -> Option<u64> {
        Some(self.pages.front()?.ticks.first()?.0)
    }

    pub fn last_tick(&self) -> Option<u64> {
        Some(self.pages.back()?.ticks.last()?.0)
    }

    /// That tick, or if it was skipped, the last one before it.
    pub fn at(&self, tick: u64) -> Option<TraceTick> {
        let later = self.pages.partition_point(|page| page.ticks[0].0 <= tick);
        let page = &self.pages[later.checked_sub(1)?];
        Some(page.unpack(page.ticks.partition_point(|(at, _)| *at <= tick) - 1, |_| true))
    }

    /// The last tick that was printed before that one.
    pub fn before(&self, tick: u64) -> Option<TraceTick> {
        self.at(tick.checked_sub(1)?)
    }

    /// Each tick that was printed, from that one on.
    pub fn ticks_from(&self, tick: u64) -> impl Iterator<Item = TraceTick> {
        self.ticks_of(tick, |_| true)
    }

    /// As [`Self::ticks_from`], with only some bodies and their contacts. That is quicker.
    pub fn ticks_of(
        &self,
        tick: u64,
        wants: impl Fn(&Id) -> bool + Copy,
    ) -> impl Iterator<Item = TraceTick> {
        let first = self.pages.partition_point(|page| page.ticks[0].0 < tick).saturating_sub(1);
        self.pages.range(first..).flat_map(move |page| {
            let places = page.ticks.partition_point(|(at, _)| *at < tick)..page.ticks.len();
            places.map(move |place| page.unpack(place, wants))
        })
    }

    /// By tick.
    pub fn events(&self) -> &VecDeque<TraceEvent> {
        &self.notes.events
    }

    /// By tick.
    pub fn log(&self) -> &VecDeque<LogLine> {
        &self.notes.log
    }

    /// In the order in which the game first gave them.
    pub fn values(&self) -> &[ValueSeries] {
        &self.notes.series
    }

    /// An object for each of the first thousand bodies, where that was first seen. It only grows.
    pub fn cast(&self) -> &[Object] {
        &self.stand_ins.objects
    }

    /// The solids, slopes and rungs of the [cast](Self::cast).
    pub(in crate::trace) fn platforms(&self) -> impl Iterator<Item = &Id> {
        self.cast().iter().filter(|it| blocks_bodies(it.kind)).map(|it| &it.id)
    }

    /// Whether it has had anything that could block a body.
    pub(super) fn has_solids(&self) -> bool {
        let mut objects = self.header.stills.objects().iter().chain(self.cast());
        objects.any(|it| blocks_bodies(it.kind))
    }

    /// The body that a view should follow: the player, or else the first that solids should block.
    pub fn lead(&self) -> Option<&Object> {
        let first = |kind| self.stand_ins.first_of(kind);
        self.cast()
            .get([Kind::Player, Kind::Crate, Kind::Enemy].into_iter().find_map(first).unwrap_or(0))
    }

    /// The key in [`Self::level`] of a body's own object, or of another of its kind.
    pub fn key_of(&self, body: &TraceBody) -> Option<Key> {
        let place = self.stand_ins.place_of(&body.id).or(self.stand_ins.first_of(body.kind))?;
        Some((self.header.stills.objects().len() + place) as Key)
    }

    /// The still object or the one of the [cast](Self::cast) that has that key.
    pub fn object(&self, key: Key) -> Option<&Object> {
        let stills = self.header.stills.objects();
        stills.get(key as usize).or_else(|| self.cast().get(key as usize - stills.len()))
    }

    /// A level for the views to draw frames on: the still objects, and then the [cast](Self::cast).
    /// An object's key is its place there. Of those that share an id, the last keeps it.
    pub fn level(&self) -> Level {
        level_around([self.header.stills.objects(), self.cast()].concat(), &self.header)
    }

    /// `before` is only a hint of which bodies are known already.
    pub(super) fn record(&mut self, tick: &TraceTick, before: &TraceTick, notes: &mut TickNotes) {
        if self.pages.is_empty() {
            self.notes.log.iter_mut().for_each(|line| line.tick = tick.tick);
        }
        if self.pages.is_empty() || self.growth >= PAGE {
            self.sealed_weight += self.seal();
            self.pages.push_back(Arc::default());
            self.growth = 0;
        }
        let weight = self.weight();
        self.pages.back_mut().into_iter().for_each(|page| Arc::make_mut(page).push(tick));
        for (place, body) in tick.bodies.iter().enumerate() {
            if before.bodies.get(place).is_none_or(|it| it.id != body.id || it.rect.is_none()) {
                self.stand_ins.enter(body);
            }
        }
        let TickNotes { events, values } = notes;
        events.drain(..).for_each(|it| self.notes.add_event(TraceEvent { tick: tick.tick, ..it }));
        values.drain(..).for_each(|(name, value)| self.notes.add_value(tick.tick, name, value));
        self.growth += self.weight() - weight;
    }

    /// Seals the last page, and gives its weight.
    pub(super) fn seal(&mut self) -> usize {
        self.pages.back_mut().map_or(0, |page| {
            Arc::make_mut(page).seal();
            page.weight()
        })
    }

    /// About how much memory it holds.
    pub(super) fn weight(&self) -> usize {
        let pages = self.sealed_weight + self.pages.back().map_or(0, |page| page.weight());
        4 * size_of::<Self>() + pages + self.notes.weight + self.weight_of_objects()
    }

    pub(super) fn weight_of_objects(&self) -> usize {
        let stills = if self.shares_stills { 0 } else { self.header.stills.objects().len() };
        OBJECT * (stills + self.cast().len())
    }

    pub(super) fn tick_count(&self) -> u64 {
        self.pages.iter().map(|page| page.ticks.len() as u64).sum()
    }

    /// Unless that is the only one. It counts the ticks and the lines of the log that go.
    pub(super) fn drop_oldest_page(&mut self) -> Option<(u64, u64)> {
        let next = self.pages.get(1)?.ticks[0].0;
        let page = self.pages.pop_front()?;
        self.sealed_weight -= page.weight();
        Some((page.ticks.len() as u64, self.notes.drop_before(next)))
    }
}
