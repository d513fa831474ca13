//! What the pointer does on the canvas. Each gesture owns its drag data, and measures from its start.

mod brush;
mod draw;
mod measure;
mod pick;
mod select;
mod snap;

pub use draw::size_on_grid;
pub use measure::Measure;
pub use pick::Handle;
pub use snap::Guide;

use super::Editor;
use crate::geometry::Vec2;
use crate::level::Kind;

/// A press that moves less than this many points is a click.
const CLICK_SLOP: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place(Kind),
    Brush,
    JumpArc,
    Ruler,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Command on a Mac.
    pub ctrl: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Arrow,
    Crosshair,
    Move,
    Resize(Handle),
}

pub struct Gesture {
    pressed_at: Vec2,
    /// Whether the pointer has left the place of the press.
    is_drag: bool,
    /// The lines that the last move snapped to.
    pub guides: Vec<Guide>,
    pub action: Action,
}

pub enum Action {
    Draw(draw::Draw),
    Marquee(select::Marquee),
    Move(select::Move),
    Resize(select::Resize),
    /// A point of the one selected object's path.
    PathPoint(usize),
    Paint(brush::Paint),
    /// Where the ruler starts.
    Measure(Vec2),
}

impl Editor {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        self.interrupt();
        self.tool = tool;
        if let Tool::Place(kind) = tool
            && kind.is_scenery()
        {
            self.brush_kind = kind;
        }
    }

    /// Where the pointer is, while it is over the canvas.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer_on_canvas.then_some(self.pointer)
    }

    pub fn hover(&mut self, at: Option<Vec2>, modifiers: Modifiers) {
        self.modifiers = modifiers;
        (self.pointer, self.pointer_on_canvas) = (at.unwrap_or(self.pointer), at.is_some());
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn press(&mut self, at: Vec2, modifiers: Modifiers) {
        self.interrupt();
        self.notice = None;
        self.show_phase(None);
        if matches!(self.tool, Tool::Place(_) | Tool::Brush) && !self.is_open(&self.active_layer) {
            return self.warn("The layer being drawn on is hidden or locked");
        }
        let action = match self.tool {
            Tool::Select => self.press_to_select(at, modifiers),
            Tool::Place(kind) => Action::Draw(self.start_drawing(kind, at, modifiers)),
            Tool::Brush => Action::Paint(self.start_painting(at, modifiers)),
            Tool::JumpArc => {
                self.measure = Some(self.jump_at(at, modifiers));
                return;
            }
            Tool::Ruler => {
                self.measure = None;
                Action::Measure(self.snap_point(at, &mut self.snapper(modifiers)))
            }
        };
        self.gesture = Some(Gesture {
            pressed_at: at,
            is_drag: self.tool == Tool::Brush,
            guides: Vec::new(),
            action,
        });
        self.drag(at, modifiers);
    }

    /// A move that would make the level invalid is not followed.
    pub fn drag(&mut self, at: Vec2, modifiers: Modifiers) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let by = at - gesture.pressed_at;
        gesture.is_drag |= self.viewport.points(by.length()) > CLICK_SLOP;
        if gesture.is_drag {
            let mut snapper = self.snapper(modifiers);
            let result = match &mut gesture.action {
                Action::Draw(draw) => self.drag_to_draw(draw, at, &mut snapper),
                Action::Marquee(marquee) => {
                    self.drag_marquee(marquee, gesture.pressed_at, at);
                    Ok(())
                }
                Action::Move(moving) => self.drag_to_move(moving, by, modifiers, &mut snapper),
                Action::Resize(resize) => self.drag_to_resize(resize, by, &mut snapper),
                Action::PathPoint(index) => {
                    self.drag_path_point(*index, by, modifiers, &mut snapper)
                }
                Action::Paint(paint) => self.drag_to_paint(paint, at),
                Action::Measure(from) => {
                    self.measure =
                        Some(Measure::Length([*from, self.snap_point(at, &mut snapper)]));
                    Ok(())
                }
            };
            result.unwrap_or_else(|refusal| self.warn(refusal));
            gesture.guides = snapper.guides;
        }
        self.gesture = Some(gesture);
    }

    pub fn release(&mut self, at: Vec2, modifiers: Modifiers) {
        self.drag(at, modifiers);
        let Some(Gesture { pressed_at, is_drag, action, .. }) = self.gesture.take() else { return };
        let label = match action {
            Action::Draw(draw) => {
                if !is_drag {
                    self.place_default(draw, pressed_at, modifiers)
                        .unwrap_or_else(|refusal| self.warn(refusal));
                }
                "Draw"
            }
            Action::Marquee(_) | Action::Move(_) if !is_drag => {
                return self.click_to_select(pressed_at, modifiers, &action);
            }
            Action::Marquee(_) | Action::Measure(_) => return,
            Action::Move(moving) => moving.label(),
            Action::Resize(_) => "Resize",
            Action::PathPoint(index) => {
                if !is_drag && modifiers.alt {
                    return self.remove_path_point(index);
                }
                "Edit a path"
            }
            Action::Paint(paint) => paint.label(),
        };
        self.commit(label);
    }

    pub fn cursor(&self) -> Cursor {
        match (self.gesture.as_ref().map(|gesture| &gesture.action), self.tool) {
            (Some(Action::Resize(resize)), _) => Cursor::Resize(resize.handle),
            (Some(Action::Move(_) | Action::PathPoint(_)), _) => Cursor::Move,
            (Some(Action::Marquee(_)), _) => Cursor::Arrow,
            (_, Tool::Select) if self.path_point_at(self.pointer).is_some() => Cursor::Move,
            (_, Tool::Select) => self.handle_at(self.pointer).map_or(Cursor::Arrow, Cursor::Resize),
            _ => Cursor::Crosshair,
        }
    }

    /// What the current tool does, and its modifiers.
    pub fn hint(&self) -> String {
        match (self.gesture.as_ref().map(|gesture| &gesture.action), self.tool) {
            _ if self.is_driving() => "Arrows or WASD move · Space jumps · Q swaps priorities · Esc gives control back".into(),
            (Some(Action::Move(_)), _) => "Shift keeps to one axis · Ctrl suspends snapping · Esc cancels".into(),
            (Some(Action::PathPoint(_)), _) => "Shift keeps to one axis · Alt-click removes the point · Esc cancels".into(),
            (Some(Action::Resize(_) | Action::Draw(_)), _) => "Ctrl suspends snapping · Esc cancels".into(),
            (_, Tool::Select) => "Click or drag to select · Shift adds · Alt-click picks beneath · Alt-drag duplicates · Space-drag pans".into(),
            (_, Tool::Place(kind)) => format!("Drag to draw a {}, or click to place one · Ctrl suspends snapping · S selects", kind.name().to_lowercase()),
            (_, Tool::JumpArc) => "Point at a ledge's corner, or anywhere · Shift turns round · Click leaves the arc there".into(),
            (_, Tool::Ruler) => "Drag to measure · Ctrl suspends snapping · Esc clears".into(),
            (_, Tool::Brush) => format!("Drag to paint cells of {} · Shift-drag or right-drag erases", self.brush_kind.name().to_lowercase()),
        }
    }
}
