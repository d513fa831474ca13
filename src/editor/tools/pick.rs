//! What is under the pointer: objects, resize handles, path points and the trail.

use super::CanvasView;
use crate::editor::edit::Edge;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::scene::{Point, Stage};
use crate::sim::Key;

/// How far from a handle, in screen points, a press still takes it.
const GRAB: f32 = 6.0;

/// A corner or a side of the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grip {
    pub x: Edge,
    pub y: Edge,
}

impl Grip {
    pub fn edge(self, axis: Axis) -> Edge {
        if axis == Axis::X { self.x } else { self.y }
    }
}

impl CanvasView<'_> {
    /// The objects at a point, the topmost first. One that has moved is found in both places.
    pub fn objects_at(&self, at: Vec2) -> Vec<Key> {
        self.objects_within(at, self.viewport.units(2.0))
    }

    pub(super) fn objects_within(&self, at: Vec2, slack: Fixed) -> Vec<Key> {
        let area = Rect::at(at, Vec2::ZERO).grown(Vec2::new(slack, slack));
        let frame = self.showing.frame(self.view);
        let stage = Stage { world: self.world(), frame: Option::as_ref(&frame) };
        let mut found: Vec<_> = stage.live(area).map(|placed| (placed.key, placed.rect)).collect();
        self.world().index().near(area, |key, rect| found.push((key, rect)));
        found.retain(|(key, _)| self.can_pick(self.world().at(*key)) && self.is_met(*key, area));
        // A direct hit before a near miss, and a small object before the large one around it.
        found.sort_by_key(|&(key, rect)| {
            (
                !rect.contains_point(at),
                // All else is seen through a zone.
                self.world().at(key).kind == crate::Kind::Zone,
                rect.exact_area(),
                std::cmp::Reverse((self.world().at(key).kind.painting_depth(), key)),
            )
        });
        let mut seen = std::collections::HashSet::new();
        found.into_iter().map(|(key, _)| key).filter(|key| seen.insert(*key)).collect()
    }

    /// For an area that touches the object's rectangle: whether it touches its true shape.
    pub(super) fn is_met(&self, key: Key, area: Rect) -> bool {
        self.world().at(key).silhouette().wedge().is_none_or(|wedge| wedge.touches(area))
    }

    /// The selection's handles, with their places. They sit just outside it, so that a small
    /// object can still be grabbed by its middle.
    pub fn handles(&self) -> Vec<(Grip, Point)> {
        let Some(area) =
            self.summary().bounds.map(|bounds| self.viewport.area_of(bounds).expand(3.0))
        else {
            return Vec::new();
        };
        let along = |edge| match edge {
            Edge::Low => 0.0,
            Edge::Middle => 0.5,
            Edge::High => 1.0,
        };
        let all = Edge::ALL.into_iter().flat_map(|x| Edge::ALL.map(|y| Grip { x, y }));
        let has_room = |handle: &Grip| match (handle.x, handle.y) {
            (Edge::Middle, Edge::Middle) => false,
            (Edge::Middle, _) => area.width() > 4.0 * GRAB,
            (_, Edge::Middle) => area.height() > 4.0 * GRAB || area.width() > 8.0 * GRAB,
            _ => area.height() > 3.0 * GRAB || area.width() <= 8.0 * GRAB,
        };
        all.filter(has_room)
            .map(|it| (it, area.lerp_inside([along(it.x), 1.0 - along(it.y)])))
            .collect()
    }

    pub(super) fn handle_at(&self, at: Vec2) -> Option<Grip> {
        let (point, area) =
            (self.viewport.screen_from_world(at), self.viewport.area_of(self.summary().bounds?));
        if area.shrink2((area.size() / 3.0).min(crate::scene::Offset::splat(2.0))).contains(point) {
            return None;
        }
        let near = self
            .handles()
            .into_iter()
            .filter(|(_, place)| (*place - point).abs().max_elem() <= GRAB);
        near.min_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)))
            .map(|(handle, _)| handle)
    }

    /// The middle of the one selected object at each stop of its path.
    pub fn path_handles(&self) -> Vec<Point> {
        let Some(object) = self.selection().single().and_then(|key| self.world().get(key)) else {
            return Vec::new();
        };
        let stops = object.path_or_default().points.iter();
        stops
            .map(|corner| self.viewport.area_of(Rect::at(*corner, object.rect.size())).center())
            .collect()
    }

    pub(super) fn path_point_at(&self, at: Vec2) -> Option<usize> {
        let point = self.viewport.screen_from_world(at);
        self.path_handles().iter().rposition(|place| place.distance(point) <= GRAB + 2.0)
    }

    /// The tick at which a trail passes the point. Of several passes, the one nearest in time.
    pub fn trail_tick_at(&self, at: Vec2) -> Option<u64> {
        let (timeline, reach) = (
            self.showing.timeline().filter(|_| self.preferences.overlays.trail)?,
            self.viewport.units(GRAB),
        );
        let passes = timeline.trails.iter().flat_map(|trail| {
            let corner = at - trail.size.map(|side| side / 2);
            trail.points.iter().filter_map(move |(tick, point)| {
                let miss = (*point - corner).map(crate::Fixed::abs);
                (miss.x.max(miss.y) <= reach).then_some((miss.length_squared(), *tick))
            })
        });
        passes
            .min_by_key(|(miss, tick)| (tick.abs_diff(self.showing.playhead()) / 30, *miss))
            .map(|(_, tick)| tick)
    }
}
