//! What holds for a whole take: its coordinates, its tick rate and all that stands still.

use std::sync::Arc;

use foldhash::HashSet;

use super::axes::TraceAxes;
use crate::geometry::{Rect, Silhouette};
use crate::id::Id;
use crate::index::Index;
use crate::level::{Kind, Object};
use crate::sim::Key;
use crate::sim::rules::has_route;

#[derive(Clone, Debug)]
pub struct TraceHeader {
    pub axes: TraceAxes,
    /// Its `y` or its `anchor` could not be read, so the axes are a guess and nothing is judged.
    pub has_unknown_axes: bool,
    /// Ticks a second, from 1 up.
    pub tick_rate: u32,
    pub stills: Arc<Stills>,
}

/// The objects that stand still. Their keys are their places in the list. Ids may repeat.
#[derive(Debug, Default)]
pub struct Stills {
    objects: Vec<Object>,
    /// What each object is to a body, which spares a look at it.
    natures: Vec<(Kind, i8)>,
    index: Index,
    /// The ids that were written as numbers.
    pub(super) numbered: HashSet<Id>,
}

impl Stills {
    /// Leaves out what cannot stand still. If that is in the run, it is among the bodies.
    pub(super) fn of(objects: impl IntoIterator<Item = Object>) -> Self {
        let stays =
            |it: &Object| !matches!(it.kind, Kind::Player | Kind::Spawner) && !has_route(it);
        let objects: Vec<_> = objects.into_iter().filter(stays).collect();
        Self {
            natures: objects.iter().map(|it| (it.kind, it.silhouette().uphill as i8)).collect(),
            index: (0..).zip(&objects).map(|(key, it)| (key, it.rect)).collect(),
            numbered: HashSet::default(),
            objects,
        }
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Visits each that overlaps or touches `area`, in no particular order.
    pub fn near(&self, area: Rect, mut visit: impl FnMut(Key, Kind, Silhouette)) {
        self.index.near(area, |key, rect| {
            let (kind, uphill) = self.natures[key as usize];
            visit(key, kind, Silhouette { rect, uphill: uphill.into() });
        });
    }

    pub fn extent(&self) -> Option<Rect> {
        self.index.extent()
    }
}
