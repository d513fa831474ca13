//! The stamp tool: each click pastes the stamp that was last taken.

use super::{CanvasView, Modifiers, Tool, Tools, ToolsMut};
use crate::editor::clipboard::place;
use crate::geometry::{Rect, Vec2};
use crate::level::Object;
use crate::scene::{Figure, Look, Picture, Role};

/// Of a stamp with more objects, the pointer carries only the outline.
const MOST_PREVIEWED: usize = 1500;

impl Tools {
    pub(in crate::editor) fn take_stamp(&mut self, objects: Vec<Object>) {
        (self.tool, self.stamp) = (Tool::Stamp, objects);
    }

    /// The box around the stamp, and the move that puts it under the pointer.
    fn stamp_at(
        &self,
        canvas: CanvasView<'_>,
        at: Vec2,
        modifiers: Modifiers,
    ) -> Option<(Rect, Vec2)> {
        let bounds = self.stamp.iter().map(|object| object.rect).reduce(Rect::union)?;
        Some((bounds, canvas.snapper(modifiers).whole_steps(at - bounds.center())))
    }

    pub(super) fn draw_stamp(&self, picture: &mut Picture, canvas: CanvasView<'_>, at: Vec2) {
        let Some((bounds, shift)) = self.stamp_at(canvas, at, self.modifiers) else { return };
        let first = picture.shapes.len();
        for object in self.stamp.iter().filter(|_| self.stamp.len() <= MOST_PREVIEWED) {
            let figure = Figure { rect: object.rect.moved(shift), ..Figure::as_drawn(object) };
            picture.figure(figure, Look::Editor);
        }
        picture.shapes[first..].iter_mut().for_each(|shape| shape.fade(0.5));
        let area = canvas.viewport.area_of(bounds.moved(shift)).expand(3.0);
        picture.dashed_outline(area, Role::Selection.faded(0.7));
    }
}

impl ToolsMut<'_> {
    pub(super) fn press_stamp(&mut self, at: Vec2, modifiers: Modifiers) {
        let Some((_, shift)) = self.tools.stamp_at(self.canvas(), at, modifiers) else { return };
        let mut objects = self.tools.stamp.clone();
        for object in &mut objects {
            self.edit.active_layer().clone_into(&mut object.layer);
        }
        self.edit.step("Place a stamp", |edit| place(edit, objects, |_| shift));
    }
}
