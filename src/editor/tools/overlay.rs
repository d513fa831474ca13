//! What the tools draw on the canvas: the selection, its handles, guides and previews.

use super::{CanvasView, Drag, Tool, Tools};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::images::Images;
use crate::level::Object;
use crate::scene::{Area, Figure, Look, Offset, Picture, Role, Stage, brief};

/// With more selected objects in view, they are tinted instead of outlined.
const MOST_OUTLINED: usize = 2000;

impl Tools {
    pub(super) fn action(&self) -> Option<&Drag> {
        self.gesture.as_ref().map(|gesture| &gesture.action)
    }

    /// What stays whatever the user does next: measurements, and copies that are being planned.
    pub(in crate::editor) fn draw_plans(&self, picture: &mut Picture, canvas: CanvasView<'_>) {
        let hovered = self.pointer().filter(|_| self.tool == Tool::JumpArc);
        let hovered = hovered
            .map(|at| canvas.jump_at(at, self.modifiers))
            .filter(|it| Some(*it) != self.measure);
        self.measure
            .into_iter()
            .chain(hovered)
            .for_each(|measure| canvas.draw_measure(picture, measure));

        let Some((copies, step)) = self.planned_repeat else { return };
        let offsets = (1..=i64::from(copies)).map(|count| step.map(|it| it * count));
        let rects = offsets
            .flat_map(|offset| canvas.document.selected().map(move |it| it.rect.moved(offset)));
        for area in rects.take(MOST_OUTLINED).map(|rect| canvas.viewport.area_of(rect)) {
            picture.fill(area, Role::Selection.faded(0.4));
            picture.outline(area, 1.0, Role::Selection);
        }
    }

    pub(in crate::editor) fn draw_selection(
        &self,
        picture: &mut Picture,
        canvas: CanvasView<'_>,
        stage: Stage<'_>,
    ) {
        let (selection, view, mut shown) = (canvas.selection(), canvas.viewport, Vec::new());
        if selection.is_empty() {
            return;
        }
        stage.world.index().near(view.visible(), |key, _| {
            shown.extend(selection.contains(key).then(|| stage.world.at(key).silhouette()))
        });
        if shown.len() > MOST_OUTLINED {
            picture.blocks(shown.into_iter(), Role::Selection.faded(0.6));
        } else {
            for shape in shown {
                picture.outline_shape(shape, 1.5, Role::Selection);
            }
        }
        let moved = stage
            .live(view.visible())
            .filter(|it| selection.contains(it.key) && it.rect != stage.world.at(it.key).rect);
        for actor in moved.take(MOST_OUTLINED) {
            picture.outline(view.area_of(actor.rect).expand(1.0), 1.0, Role::Selection.faded(0.7));
        }
        if let Some(object) = selection.single().and_then(|key| stage.world.get(key)) {
            picture.route(object, true);
            canvas.draw_gradient(picture, object);
        }
        if self.tool != Tool::Select || matches!(self.action(), Some(Drag::Marquee(_))) {
            return;
        }
        canvas.draw_selected_groups(picture);
        if let Some(bounds) = canvas.summary().bounds.filter(|_| selection.len() > 1) {
            picture.dashed_outline(view.area_of(bounds).expand(3.0), Role::Selection);
        }
        for (_, place) in canvas.handles() {
            picture.fill(Area::from_center_size(place, Offset::splat(8.0)), Role::Selection);
            picture.fill(Area::from_center_size(place, Offset::splat(5.0)), Role::Sunken);
        }
        canvas.draw_plug(picture);
        for place in canvas.path_handles() {
            picture.circle(place, 6.0, Role::Selection);
            picture.circle(place, 3.5, Role::Sunken);
        }
    }

    /// The gesture under way, or what a click would do.
    pub(in crate::editor) fn draw_tool(
        &self,
        picture: &mut Picture,
        canvas: CanvasView<'_>,
        images: &Images,
    ) {
        let view = canvas.viewport;
        match (&self.gesture, self.tool, self.pointer()) {
            (_, Tool::Tiles(_), _) => self.draw_tile_tool(picture, canvas, images),
            (_, Tool::Brush, Some(at)) => {
                picture.outline(view.area_of(canvas.cell_under(at)), 1.5, Role::Selection)
            }
            (Some(gesture), ..) => {
                if let Drag::Marquee(marquee) = &gesture.action {
                    let Some(area) = marquee.area.map(|area| view.area_of(area)) else { return };
                    picture.fill(area, Role::Selection.faded(0.12));
                    return picture.outline(area, 1.0, Role::Selection);
                }
                if let Drag::Wire(Some(from)) = gesture.action
                    && gesture.is_drag
                {
                    return canvas.draw_loose_wire(picture, from, self.pointer);
                }
                for guide in &gesture.guides {
                    picture.dashed_line(
                        guide.ends.map(|end| view.screen_from_world(end)),
                        1.0,
                        Role::Guide,
                    );
                }
                if let Some(bounds) = canvas.summary().bounds.filter(|_| canvas.in_gesture()) {
                    canvas.draw_distances(picture, bounds, matches!(gesture.action, Drag::Move(_)));
                }
            }
            (None, Tool::Place(kind), Some(at)) => {
                self.draw_preview(picture, canvas, &Object::new(kind, "", Rect::default()), at)
            }
            (None, Tool::Piece(piece), Some(at)) => {
                self.draw_preview(picture, canvas, &canvas.new_piece(piece), at)
            }
            (None, Tool::Wire, Some(at)) => self.draw_wire_hover(picture, canvas, at),
            (None, Tool::Stamp, Some(at)) => self.draw_stamp(picture, canvas, at),
            (None, Tool::Select, Some(at)) => canvas.draw_hover(picture, at),
            (None, ..) => {}
        }
    }

    fn draw_preview(
        &self,
        picture: &mut Picture,
        canvas: CanvasView<'_>,
        object: &Object,
        at: Vec2,
    ) {
        let (rect, first) = (canvas.click_rect(object, at, self.modifiers), picture.shapes.len());
        picture.figure(Figure { rect, ..Figure::as_drawn(object) }, Look::Editor);
        picture.shapes[first..].iter_mut().for_each(|shape| shape.fade(0.4));
    }
}

impl CanvasView<'_> {
    fn draw_gradient(&self, picture: &mut Picture, object: &Object) {
        let Some(wedge) = object.silhouette().wedge() else { return };
        let (gradient, limit) =
            (wedge.rect.h.to_f64() / wedge.rect.w.to_f64(), self.settings().physics.max_slope);
        let text = format!("gradient {} ({:.0}°)", brief(gradient), gradient.atan().to_degrees());
        let (role, text) = match wedge.is_steeper_than(limit) {
            true => (Role::Caution, format!("{text}\ntoo steep to stand on: the limit is {limit}")),
            false => (Role::Selection, text),
        };
        picture.label(self.viewport.area_of(wedge.rect), 13, role, [text]);
    }

    fn draw_hover(&self, picture: &mut Picture, at: Vec2) {
        if self.plug_at(at).is_some() {
            let subject =
                Area::from_center_size(self.viewport.screen_from_world(at), Offset::splat(16.0));
            picture.label(subject, 10, Role::Accent, ["Drag to a door or a lift".into()]);
        } else if let Some(&key) = self.objects_at(at).first() {
            picture.outline_shape(
                self.world().at(key).silhouette(),
                1.0,
                Role::Selection.faded(0.6),
            );
            self.draw_group_of(picture, key);
        } else if let Some(tick) = self.trail_tick_at(at) {
            let point = self.viewport.screen_from_world(at);
            picture.circle(point, 4.0, Role::Accent);
            let subject = Area::from_center_size(point, Offset::splat(16.0));
            picture.label(subject, 10, Role::Accent, [format!("Go to tick {tick}")]);
        }
    }

    /// The place or the size of what is being dragged, and the distance to a neighbour on each side.
    fn draw_distances(&self, picture: &mut Picture, rect: Rect, is_move: bool) {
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
            let subject = Area::from_center_size(ends[0].lerp(ends[1], 0.5), Offset::splat(2.0));
            picture.label(subject, 11, Role::Guide, [brief(gap.to_f64())]);
        }
    }
}
