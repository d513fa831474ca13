//! The heat map on the canvas: drawing it, pointing at it and clicking it.

use std::rc::Rc;

use super::analyses::{HeatMap, HotSpot, TryDeath};
use super::document::TakeId;
use super::{Editor, Modifiers, Tool, ToolVerb};
use crate::geometry::Vec2;
use crate::limits::counted;
use crate::scene::{Glow, Picture};

/// In points: how far apart spots are at least, so that their counts can be told apart.
const SPACING: f32 = 20.0;
/// How much of a map shows while the tries are being run again.
const OUTDATED: f32 = 0.55;

impl Editor {
    pub fn heat_map(&self) -> Option<&HeatMap> {
        self.analyses.heat_map()
    }

    /// The death of that spot to show next, unless the tries are being run again.
    pub fn next_death(&self, spot: &HotSpot) -> Option<TryDeath> {
        self.heat_map().filter(|map| map.is_current(&self.document))?;
        match self.playback().shown_take() {
            TakeId::Stored(replay) => spot.after(replay, self.playback().playhead()),
            TakeId::Idle | TakeId::Loose(_) => spot.deaths.first(),
        }
        .cloned()
    }

    fn shown_spots(&self) -> Rc<Vec<HotSpot>> {
        let is_shown = self.preferences.heat_map && !self.playback().is_driving();
        let map = self.heat_map().filter(|_| is_shown);
        map.map(|it| it.spots_apart(self.viewport().units(SPACING))).unwrap_or_default()
    }

    /// `spots` has the worst first.
    fn glow_of(&self, spot: &HotSpot, spots: &[HotSpot]) -> Glow {
        let most = spots.first().map_or(1, |worst| worst.deaths.len());
        Glow::new(self.viewport().screen_from_world(spot.at), spot.deaths.len(), most)
    }

    /// Only the Select tool heeds the map.
    fn spot_at<'a>(&self, at: Vec2, spots: &'a [HotSpot]) -> Option<&'a HotSpot> {
        let point = self.viewport().screen_from_world(at);
        let distance = |spot: &HotSpot| self.glow_of(spot, spots).center.distance(point);
        let under = spots.iter().filter(|spot| self.glow_of(spot, spots).contains(point));
        let nearest = under.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|_| self.tools.tool() == Tool::Select)
    }

    /// The click still selects, and a drag still moves, whatever lies under the spot.
    pub(super) fn death_clicked_by(&self, verb: &ToolVerb) -> Option<TryDeath> {
        let ToolVerb::Release(at, modifiers) = *verb else { return None };
        let is_click =
            modifiers == Modifiers::default() && self.tools.is_clicking(at, self.viewport());
        self.next_death(self.spot_at(at, &self.shown_spots()).filter(|_| is_click)?)
    }

    /// Says whether the pointer is on a spot.
    pub(super) fn draw_heat_map(&self, picture: &mut Picture) -> bool {
        let spots = self.shown_spots();
        let is_current = self.heat_map().is_some_and(|map| map.is_current(&self.document));
        let pointer = self.tools.pointer().filter(|_| is_current && !self.tools.is_dragging());
        let pointed_at = pointer.and_then(|at| self.spot_at(at, &spots));
        picture.faded(if is_current { 1.0 } else { OUTDATED }, |picture| {
            for spot in spots.iter() {
                let story = pointed_at.filter(|it| it.at == spot.at).map(story_of);
                picture.hot_spot(self.glow_of(spot, &spots), story);
            }
            picture.death_marks(spots.iter().flat_map(|spot| &spot.deaths).map(|it| it.at));
        });
        pointed_at.is_some()
    }
}

fn story_of(spot: &HotSpot) -> String {
    let tries = spot.deaths.chunk_by(|a, b| a.replay == b.replay).count();
    let (deaths, tries) = (counted(spot.deaths.len(), "death"), counted(tries, "try"));
    format!("{deaths} in {tries}\n{}\nClick to see one", spot.causes().replace('`', ""))
}
