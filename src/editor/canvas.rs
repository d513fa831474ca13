//! All that the canvas shows, as a picture.

use super::tools::Action;
use super::{Editor, Tool};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{CameraMode, Object};
use crate::replay::Timeline;
use crate::scene::{Area, Collisions, Figure, Look, Offset, Picture, Role, Stage, brief};

/// With more selected objects in view, they are tinted instead of outlined.
const MOST_OUTLINED: usize = 2000;

#[derive(Default)]
pub struct CollisionCache {
    pub found: Collisions,
    about: Option<Circumstances>,
}

#[derive(PartialEq)]
struct Circumstances {
    revision: u64,
    /// Which run it is, and at which tick.
    moment: Option<(u64, u64)>,
    visible: Rect,
    selection: super::Selection,
}

impl Editor {
    pub fn is_selected(&self, id: &Id) -> bool {
        self.world().key_of(id).is_some_and(|key| self.selection.contains(key))
    }

    pub(super) fn refresh_collisions(&mut self) {
        let moment = self.current_run().map(|run| (self.playback.generation(), run.tick()));
        let about = Some(Circumstances {
            revision: self.document.revision(),
            moment,
            visible: self.viewport.visible(),
            selection: self.selection.clone(),
        });
        if self.collisions.about != about {
            let found =
                Collisions::find(self.stage(), self.viewport.visible(), |id| self.is_selected(id));
            self.collisions = CollisionCache { found, about };
        }
    }

    /// What goes under the reference image.
    pub fn background(&self) -> Picture {
        let mut picture = Picture::new(self.viewport);
        picture.field(self.settings().bounds);
        picture
    }

    pub fn picture(&self) -> Picture {
        let (mut picture, stage, show) =
            (Picture::new(self.viewport), self.stage(), self.preferences.overlays);
        if show.grid {
            picture.grid(self.settings().editor.grid);
        }
        if let Some(reach) = self.reach() {
            picture.reach(reach, self.world());
        }
        picture.routes(stage);
        picture.stage(stage);
        if let Some(timeline) = self.timeline() {
            if show.ghosts {
                picture.ghosts(timeline, self.playhead());
            }
            if show.trail {
                picture.foretell(stage, timeline);
                picture.trails(stage, timeline, self.playhead());
            }
        }
        picture.player_on_top(stage);
        self.draw_debugging(&mut picture);
        self.draw_driven_trail(&mut picture);
        let camera = self.settings().camera;
        if show.camera && (camera.view.is_some() || camera.mode != CameraMode::Fixed) {
            picture.camera(stage.run.map_or(self.settings().first_view(), crate::Run::view));
        }
        match self.trace().zip(self.phase()) {
            Some((trace, phase)) => picture.phase(&trace.phases[phase]),
            None => picture.collisions(self.collisions(), show, |id| self.is_selected(id)),
        }
        self.draw_measure(&mut picture);
        self.draw_planned_repeat(&mut picture);
        if let Some(id) = &self.pointed_at {
            let now = stage.run.and_then(|run| run.get(id)).map(|placed| placed.rect);
            if let Some(rect) = now.or_else(|| Some(self.world().object(id)?.rect)) {
                picture.spotlight(rect, id);
            }
        }
        if !self.is_driving() {
            // Its handles would hide the slivers that a stage of a tick is about.
            if self.phase().is_none() {
                self.draw_selection(&mut picture, stage);
            }
            self.draw_tool(&mut picture);
        }
        picture
    }

    fn draw_planned_repeat(&self, picture: &mut Picture) {
        let Some((copies, step)) = self.planned_repeat else { return };
        let offsets = (1..=i64::from(copies)).map(|count| step.map(|it| it * count));
        let rects = offsets.flat_map(|offset| self.selected().map(move |it| it.rect.moved(offset)));
        for rect in rects.take(MOST_OUTLINED) {
            picture.fill(self.viewport.area_of(rect), Role::Selection.faded(0.4));
            picture.outline(self.viewport.area_of(rect), 1.0, Role::Selection);
        }
    }

    fn draw_debugging(&self, picture: &mut Picture) {
        if let Some(pinned) = self.pinned() {
            picture.pinned_run(
                pinned,
                self.playhead(),
                self.timeline().and_then(Timeline::parting),
            );
        }
        if let Some(route) = self.route().filter(|_| self.preferences.jump_windows) {
            picture.jump_windows(route, self.jumps(), self.playhead());
        }
        if self.preferences.near_misses {
            picture
                .near_misses(self.timeline().map_or(&[], Timeline::near_misses), self.playhead());
        }
    }

    fn draw_selection(&self, picture: &mut Picture, stage: Stage<'_>) {
        if self.selection.is_empty() {
            return;
        }
        let (view, mut shown) = (self.viewport, Vec::new());
        self.world().index().near(view.visible(), |key, rect| {
            shown.extend(self.selection.contains(key).then_some(rect))
        });
        if shown.len() > MOST_OUTLINED {
            picture.blocks(shown.into_iter(), Role::Selection.faded(0.6));
        } else {
            for rect in shown {
                picture.outline(view.area_of(rect).expand(1.5), 1.5, Role::Selection);
            }
        }
        let live = stage.live(view.visible());
        for placed in live
            .iter()
            .filter(|it| self.selection.contains(it.key) && it.rect != it.object.rect)
            .take(MOST_OUTLINED)
        {
            picture.outline(view.area_of(placed.rect).expand(1.0), 1.0, Role::Selection.faded(0.7));
        }
        if let Some(object) = self.selection.single().and_then(|key| self.world().get(key)) {
            picture.route(object, true);
        }
        if self.tool != Tool::Select
            || matches!(self.gesture.as_ref().map(|it| &it.action), Some(Action::Marquee(_)))
        {
            return;
        }
        if let Some(bounds) = self.summary.bounds.filter(|_| self.selection.len() > 1) {
            picture.dashed_outline(view.area_of(bounds).expand(3.0), Role::Selection);
        }
        for (_, place) in self.handles() {
            picture.fill(Area::from_center_size(place, Offset::splat(8.0)), Role::Selection);
            picture.fill(Area::from_center_size(place, Offset::splat(5.0)), Role::Sunken);
        }
        for place in self.path_handles() {
            picture.circle(place, 6.0, Role::Selection);
            picture.circle(place, 3.5, Role::Sunken);
        }
    }

    fn draw_tool(&self, picture: &mut Picture) {
        let view = self.viewport;
        match (&self.gesture, self.tool, self.pointer()) {
            (_, Tool::Brush, Some(at)) => {
                picture.outline(view.area_of(self.cell_under(at)), 1.5, Role::Selection)
            }
            (Some(gesture), ..) => {
                if let Action::Marquee(marquee) = &gesture.action {
                    let Some(area) = marquee.area.map(|area| view.area_of(area)) else { return };
                    picture.fill(area, Role::Selection.faded(0.12));
                    return picture.outline(area, 1.0, Role::Selection);
                }
                for guide in &gesture.guides {
                    picture.dashed_line(
                        guide.ends.map(|end| view.screen_from_world(end)),
                        1.0,
                        Role::Guide,
                    );
                }
                if let Some(bounds) = self.summary.bounds.filter(|_| self.document.in_gesture()) {
                    self.draw_measures(picture, bounds, matches!(gesture.action, Action::Move(_)));
                }
            }
            (None, Tool::Place(kind), Some(at)) => {
                let object = Object::new(kind, "", self.click_rect(kind, at, self.modifiers));
                let first = picture.shapes.len();
                picture.figure(Figure::as_drawn(&object), Look::Editor);
                picture.shapes[first..].iter_mut().for_each(|shape| shape.fade(0.4));
            }
            (None, Tool::Select, Some(at)) => match self.objects_at(at).first() {
                Some(&key) => picture.outline(
                    view.area_of(self.world().at(key).rect).expand(1.0),
                    1.0,
                    Role::Selection.faded(0.6),
                ),
                None => self.draw_trail_hover(picture, at),
            },
            (None, ..) => {}
        }
    }

    fn draw_trail_hover(&self, picture: &mut Picture, at: Vec2) {
        if let Some(tick) = self.trail_tick_at(at) {
            let point = self.viewport.screen_from_world(at);
            picture.circle(point, 4.0, Role::Accent);
            picture.label(
                Area::from_center_size(point, Offset::splat(16.0)),
                10,
                Role::Accent,
                [format!("Go to tick {tick}")],
            );
        }
    }

    /// The place or the size of what is being dragged, and the distance to a neighbour on each side.
    fn draw_measures(&self, picture: &mut Picture, rect: Rect, is_move: bool) {
        let text = if is_move {
            format!("x {}  y {}", rect.x, rect.y)
        } else {
            format!("{} × {}", rect.w, rect.h)
        };
        picture.label(self.viewport.area_of(rect), 12, Role::Selection, [text]);
        let neighbours = self.neighbours(rect);
        for (axis, forwards) in
            Axis::BOTH.into_iter().flat_map(|axis| [(axis, false), (axis, true)])
        {
            let facing = neighbours.iter().filter(|other| other.shares(rect, axis.other()));
            let gaps = facing.map(|other| match forwards {
                true => (other.low(axis) - rect.high(axis), rect.high(axis), other),
                false => (rect.low(axis) - other.high(axis), other.high(axis), other),
            });
            let nearest = gaps.filter(|(gap, ..)| *gap >= Fixed::ZERO).min_by_key(|(gap, ..)| *gap);
            let Some((gap, from, other)) = nearest.filter(|(gap, ..)| !gap.is_zero()) else {
                continue;
            };
            let across = rect.low(axis.other()).max(other.low(axis.other()))
                + rect.shared_length(*other, axis.other()) / 2;
            let ends = [from, from + gap].map(|end| {
                self.viewport
                    .screen_from_world(Vec2::along(axis, end) + Vec2::along(axis.other(), across))
            });
            picture.line(ends, 1.0, Role::Guide);
            picture.label(
                Area::from_center_size(ends[0].lerp(ends[1], 0.5), Offset::splat(2.0)),
                11,
                Role::Guide,
                [brief(gap.to_f64())],
            );
        }
    }
}
