use crate::geometry::{Axis, Fixed, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::trace::axes::TraceAxes;
use crate::trace::tick::TraceBody;
use crate::trace::written_id::WrittenId;

/// Later ones are only counted.
const MOST_LISTED: usize = 20_000;

/// One episode of a bug. Its shapes are in Cholla's coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceFinding {
    /// The number of its take.
    pub take: usize,
    /// Its first tick.
    pub tick: u64,
    /// How long it lasted, from 1 up.
    pub ticks: u64,
    pub body: Id,
    pub object: Option<Id>,
    pub evidence: Evidence,
    /// Its take's.
    pub axes: TraceAxes,
    /// Whether the ids of the body and of the object were written as numbers.
    pub(super) are_numbered: [bool; 2],
}

/// What a view needs to draw a finding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    Tunnel {
        /// The body in the tick before, moved along with the solid if that moved.
        from: Rect,
        to: Rect,
        solid: Silhouette,
        /// The solid's own move.
        solid_moved: Vec2,
        is_rung: bool,
    },
    Inside {
        /// The tick in which it was deepest, which the shapes and the push are of.
        deepest: u64,
        body: Rect,
        solid: Silhouette,
        push: Vec2,
        /// The most of the body that one solid covered in any tick.
        percent: f64,
    },
    Snag {
        /// In the first tick, as are the moves.
        body: Rect,
        /// The top of the seam.
        seam: Vec2,
        beyond: Rect,
        wanted: Fixed,
        made: Fixed,
    },
    Jitter {
        /// All that the body covered while it shook.
        area: Rect,
        what: Shaking,
        /// Its longest step back.
        reach: Fixed,
    },
    Invalid {
        /// Where it was in the tick before.
        last: Option<Rect>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shaking {
    Along(Axis),
    Grounded,
}

impl TraceFinding {
    /// As the report has it.
    pub fn kind(&self) -> &'static str {
        match self.evidence {
            Evidence::Tunnel { .. } => "tunnel",
            Evidence::Inside { .. } => "inside",
            Evidence::Snag { .. } => "snag",
            Evidence::Jitter { .. } => "jitter",
            Evidence::Invalid { .. } => "invalid",
        }
    }

    pub fn written_body(&self) -> WrittenId<'_> {
        WrittenId { id: &self.body, is_number: self.are_numbered[0] }
    }

    pub fn written_object(&self) -> Option<WrittenId<'_>> {
        Some(WrittenId { id: self.object.as_ref()?, is_number: self.are_numbered[1] })
    }

    pub(super) fn blame(&mut self, object: WrittenId<'_>) {
        (self.object, self.are_numbered[1]) = (Some(object.id.clone()), object.is_number);
    }

    pub fn last_tick(&self) -> u64 {
        self.tick + self.ticks - 1
    }

    /// The tick that its evidence shows.
    pub fn best_tick(&self) -> u64 {
        if let Evidence::Inside { deepest, .. } = self.evidence { deepest } else { self.tick }
    }

    /// Where to look.
    pub fn area(&self) -> Option<Rect> {
        match self.evidence {
            Evidence::Tunnel { from, to, .. } => Some(from.union(to)),
            Evidence::Inside { body, .. } | Evidence::Snag { body, .. } => Some(body),
            Evidence::Jitter { area, .. } => Some(area),
            Evidence::Invalid { last } => last,
        }
    }
}

/// In the order in which they came to light.
#[derive(Debug, Default)]
pub struct FindingList {
    pub listed: Vec<TraceFinding>,
    pub count: usize,
    /// Changes with any that is listed.
    pub revision: u64,
}

/// Where the findings about one body in one tick go.
pub struct FindingLog<'a> {
    pub list: &'a mut FindingList,
    pub take: usize,
    pub axes: TraceAxes,
    pub tick: u64,
    pub body: &'a TraceBody,
}

impl FindingLog<'_> {
    /// Begins an episode that has lasted from `since` until now, and gives its place in the list.
    pub fn open(&mut self, since: u64, object: Option<WrittenId<'_>>, evidence: Evidence) -> usize {
        if self.list.count < MOST_LISTED {
            self.list.listed.push(TraceFinding {
                take: self.take,
                tick: since,
                ticks: self.tick - since + 1,
                body: self.body.id.clone(),
                object: object.map(|it| it.id.clone()),
                evidence,
                axes: self.axes,
                are_numbered: [self.body.is_numbered, object.is_some_and(|it| it.is_number)],
            });
            self.list.revision += 1;
        }
        self.list.count += 1;
        self.list.count - 1
    }

    /// Has an episode last until now. It gives the finding, if that is listed.
    pub fn prolong(&mut self, episode: usize) -> Option<&mut TraceFinding> {
        let finding = self.list.listed.get_mut(episode)?;
        self.list.revision += 1;
        finding.ticks = self.tick - finding.tick + 1;
        Some(finding)
    }
}
