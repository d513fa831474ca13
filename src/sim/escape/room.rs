//! What the escapes of one tick have found out about where there is room.

use super::region::Region;
use crate::geometry::{Rect, Vec2};
use crate::index::{Index, Nearest};

/// Regions that hold every free place for a box of `size`, and so for any larger box too.
///
/// Each search takes out what it finds blocked. So the next one starts at the rim of a pile, and
/// need not work through the inside again.
pub struct Room {
    pub size: Vec2,
    /// How many of the departures it has taken in.
    departures: usize,
    regions: Index,
    spare_keys: Vec<u32>,
    /// For each key, the sizes that are known to fit nowhere in its region.
    misfits: Vec<Vec<Vec2>>,
}

impl Room {
    /// With nothing ruled out, so that it needs none of the departures so far.
    pub fn new(size: Vec2, departures: &[Rect]) -> Self {
        let regions = [(0, Region::everywhere().rect())].into_iter().collect();
        Self {
            size,
            departures: departures.len(),
            regions,
            spare_keys: Vec::new(),
            misfits: vec![Vec::new()],
        }
    }

    /// The places that bodies may have freed since it last asked.
    pub fn catch_up<'a>(
        &mut self,
        departures: &'a [Rect],
    ) -> impl Iterator<Item = Region> + use<'a> {
        let (size, first) = (self.size, std::mem::replace(&mut self.departures, departures.len()));
        departures[first..].iter().map(move |rect| Region::blocked_by(*rect, size))
    }

    pub fn nearest(&self, to: Vec2) -> Nearest<'_> {
        self.regions.nearest(to)
    }

    pub fn may_fit(&self, key: u32, size: Vec2) -> bool {
        !self.misfits[key as usize].iter().any(|misfit| misfit.x <= size.x && misfit.y <= size.y)
    }

    pub fn note_misfit(&mut self, key: u32, size: Vec2) {
        let misfits = &mut self.misfits[key as usize];
        misfits.retain(|misfit| misfit.x < size.x || misfit.y < size.y);
        misfits.push(size);
    }

    /// Returns the region's key.
    pub fn add(&mut self, region: Region) -> u32 {
        let key = self.spare_keys.pop().unwrap_or_else(|| {
            self.misfits.push(Vec::new());
            self.misfits.len() as u32 - 1
        });
        self.regions.put_afar(key, region.rect());
        key
    }

    pub fn remove(&mut self, key: u32) {
        self.regions.take_out(key);
        self.misfits[key as usize].clear();
        self.spare_keys.push(key);
    }
}
