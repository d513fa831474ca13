//! What a level's data means but does not show: paths, velocities, spawn areas and the camera.

use emath::vec2;

use super::{Area, Offset, Picture, Role, Stage, brief, on_screen};
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Object};
use crate::sim::rules::spawn_corners;

/// Beyond this many in view, only the paths of selected objects are drawn.
const MOST_PATHS: usize = 300;

impl Picture {
    pub fn routes(&mut self, stage: Stage<'_>) {
        let visible = self.view.visible();
        let is_seen = |object: &&Object| {
            let stops = object
                .path_or_default()
                .points
                .iter()
                .map(|corner| Rect::at(*corner, object.rect.size()));
            stage.shows(object) && stops.fold(object.rect, Rect::union).touches(visible)
        };
        for object in
            stage.world.moving().map(|key| stage.world.at(key)).filter(is_seen).take(MOST_PATHS)
        {
            self.route(object, false);
        }
        for spawner in
            stage.world.spawners().map(|key| stage.world.at(key)).filter(is_seen).take(MOST_PATHS)
        {
            self.spawn_preview(spawner);
        }
    }

    /// Where an object in motion goes.
    pub fn route(&mut self, object: &Object, selected: bool) {
        let ink =
            if selected { Role::Selection.into() } else { Role::of_kind(object.kind).faded(0.7) };
        let stop_at = |corner: Vec2| Rect::at(corner, object.rect.size());
        let path = object.path_or_default();
        let home = [object.rect.corner()];
        let stops = home.iter().chain(&path.points).chain(home.iter().filter(|_| path.looped));
        let stops: Vec<_> = stops.map(|corner| self.view.area_of(stop_at(*corner))).collect();
        for leg in stops.windows(2) {
            self.dashed_line([leg[0].center(), leg[1].center()], 1.5, ink);
            self.dashed_outline(leg[1], ink);
        }
        if object.velocity != Vec2::ZERO && !object.kind.is_body() {
            self.arrow(stops[0].center(), on_screen(object.velocity).normalized() * 36.0, 1.5, ink);
        }
    }

    /// The least and the greatest object that a spawner makes, at the two ends of its area.
    fn spawn_preview(&mut self, spawner: &Object) {
        let (spawn, area) = (spawner.spawn_or_default(), spawner.rect);
        let role = Role::of_kind(spawn.kind);
        let room = spawn_corners(spawner).size();
        let furthest = Vec2 { y: spawn.gap.map_or(room.y, |gap| gap.y), ..room };
        for rect in [
            Rect::at(area.corner(), spawn.size),
            Rect::at(area.corner() + furthest, spawn.largest_size()),
        ] {
            self.fill(self.view.area_of(rect), role.faded(0.15));
            self.dashed_outline(self.view.area_of(rect), role);
        }
        let when = match spawn.gap {
            Some(gap) => format!("{} to {} higher", gap.x, gap.y),
            None => format!("{} s", brief(spawn.every.to_f64())),
        };
        let chance =
            if spawn.chance < 100.into() { format!(", {}%", spawn.chance) } else { String::new() };
        let (id, kind) = (&spawner.id, spawn.kind.name());
        self.label(
            self.view.area_of(area),
            1,
            Role::of_kind(Kind::Spawner),
            [format!("{id}: {kind} every {when}{chance}")],
        );
        if spawn.gap.is_some() {
            self.arrow(self.view.area_of(area).center_top(), Offset::UP * 28.0, 1.5, Role::Spawner);
        }
    }

    /// Outlines the camera's view, with brackets at its corners.
    pub fn camera(&mut self, view: Rect) {
        let area: Area = self.view.area_of(view);
        self.dashed_outline(area, Role::Camera.faded(0.5));
        let arm = 14.0_f32.min(area.size().min_elem() / 3.0);
        for corner in [area.left_top(), area.right_top(), area.left_bottom(), area.right_bottom()] {
            let inward = area.center() - corner;
            let [along, down] = [vec2(inward.x.signum(), 0.0), vec2(0.0, inward.y.signum())];
            self.line([corner + along * arm, corner, corner + down * arm], 2.0, Role::Camera);
        }
        self.label(
            Area::from_min_size(area.left_top(), Offset::splat(arm)),
            0,
            Role::Camera,
            ["Camera".into()],
        );
    }
}
