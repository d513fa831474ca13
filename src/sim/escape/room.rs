//! What the escapes of one tick have found out about where there is room.

use super::region::Region;
use crate::geometry::{Rect, Vec2};
use crate::index::Index;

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
    key_count: u32,
}

impl Room {
    /// With nothing ruled out, so that it needs none of the departures so far.
    pub fn new(size: Vec2, departures: &[Rect]) -> Self {
        let regions = [(0, Region::everywhere().rect())].into_iter().collect();
        Self { size, departures: departures.len(), regions, spare_keys: Vec::new(), key_count: 1 }
    }

    /// The places that bodies may have freed since it last asked.
    pub fn catch_up<'a>(
        &mut self,
        departures: &'a [Rect],
    ) -> impl Iterator<Item = Region> + use<'a> {
        let (size, first) = (self.size, std::mem::replace(&mut self.departures, departures.len()));
        departures[first..].iter().map(move |rect| Region::blocked_by(*rect, size))
    }

    pub fn near(&self, area: Rect, visit: impl FnMut(u32, Rect)) {
        self.regions.near(area, visit);
    }

    pub fn add(&mut self, region: Region) {
        let key = self.spare_keys.pop().unwrap_or(self.key_count);
        self.key_count = self.key_count.max(key + 1);
        self.regions.put_afar(key, region.rect());
    }

    pub fn remove(&mut self, key: u32) {
        self.regions.set(key, None);
        self.spare_keys.push(key);
    }
}
