//! What the pointer does on the canvas. Each gesture owns its drag data, and measures from its start.

mod bevel;
mod brush;
mod draw;
mod groups;
mod jump_arc;
mod measure;
mod overlay;
mod pick;
mod pieces;
mod select;
mod snap;
mod stamp;
mod tiles;
mod wire;

use std::ops::Deref;

pub use draw::size_on_grid;
use measure::Measure;
pub use pick::Grip;
use snap::SnapLine;
pub use tiles::{TileTool, TileToolState, TileVerb};

use crate::editor::document::Document;
use crate::editor::edit::Edit;
use crate::editor::ends::Ends;
use crate::editor::playback::Showing;
use crate::editor::preferences::Preferences;
use crate::editor::view::{CLICK_SLOP, View};
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Object};
use crate::scene::{Piece, Viewport};
use crate::sim::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place(Kind),
    Piece(Piece),
    Wire,
    Brush,
    JumpArc,
    Ruler,
    /// It is picked up with a stamp, and has no button.
    Stamp,
    /// It is in hand only while a layer of tiles is chosen.
    Tiles(TileTool),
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
    Resize(Grip),
}

#[derive(Clone, Copy, Debug)]
pub enum ToolVerb {
    Use(Tool),
    /// Where the pointer is, if it is over the canvas.
    Hover(Option<Vec2>, Modifiers),
    Press(Vec2, Modifiers),
    /// Starts a drag that takes tiles from the layer being painted.
    PressToPick(Vec2),
    /// A move that would make the level invalid is not followed.
    Drag(Vec2, Modifiers),
    Release(Vec2, Modifiers),
    /// A right click selects what it is on, unless that is selected already.
    SelectForMenu(Vec2),
    /// After the second release of a double click.
    SelectMember(Vec2),
    /// Shows the copies and the step that Repeat would make, while they are being chosen.
    PlanRepeat(Option<(u32, Vec2)>),
    ClearMeasure,
}

impl ToolVerb {
    pub(super) fn ends(self) -> Ends {
        match self {
            Self::Use(_)
            | Self::Press(..)
            | Self::PressToPick(_)
            | Self::SelectForMenu(_)
            | Self::SelectMember(_) => Ends::Dragging,
            Self::Hover(..)
            | Self::Drag(..)
            | Self::Release(..)
            | Self::PlanRepeat(_)
            | Self::ClearMeasure => Ends::Nothing,
        }
    }
}

pub struct Tools {
    tool: Tool,
    /// What the cell brush paints.
    brush_kind: Kind,
    /// Where the pointer last was over the canvas, and whether it still is.
    pointer: Vec2,
    is_on_canvas: bool,
    modifiers: Modifiers,
    gesture: Option<Gesture>,
    measure: Option<Measure>,
    planned_repeat: Option<(u32, Vec2)>,
    stamp: Vec<Object>,
    tile_state: TileToolState,
}

/// The level as the canvas shows it: all that a tool may look at.
#[derive(Clone, Copy)]
pub(super) struct CanvasView<'a> {
    document: &'a Document,
    showing: Showing<'a>,
    view: &'a View,
    viewport: Viewport,
    preferences: &'a Preferences,
}

impl<'a> CanvasView<'a> {
    pub fn new(
        document: &'a Document,
        showing: Showing<'a>,
        view: &'a View,
        preferences: &'a Preferences,
    ) -> Self {
        Self { document, showing, view, viewport: view.viewport(), preferences }
    }
}

impl Deref for CanvasView<'_> {
    type Target = Document;

    fn deref(&self) -> &Document {
        self.document
    }
}

/// The tools at work, with what they are handed for that.
pub(super) struct ToolsMut<'a> {
    pub tools: &'a mut Tools,
    pub edit: Edit<'a>,
    pub view: &'a View,
    pub preferences: &'a Preferences,
}

struct Gesture {
    pressed_at: Vec2,
    /// Whether the pointer has left the place of the press.
    is_drag: bool,
    /// The lines that the last move snapped to.
    guides: Vec<SnapLine>,
    action: Drag,
}

enum Drag {
    Draw(draw::Draw),
    Marquee(select::Marquee),
    Move(select::Move),
    Resize(select::Resize),
    /// A point of the one selected object's path.
    PathPoint(usize),
    Paint(brush::Paint),
    Tiles(tiles::TileStroke),
    /// Where the ruler starts.
    Measure(Vec2),
    /// What the wire starts at.
    Wire(Option<Key>),
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Select,
            brush_kind: Kind::Solid,
            pointer: Vec2::ZERO,
            is_on_canvas: false,
            modifiers: Modifiers::default(),
            gesture: None,
            measure: None,
            planned_repeat: None,
            stamp: Vec::new(),
            tile_state: TileToolState::default(),
        }
    }
}

impl ToolsMut<'_> {
    fn canvas(&self) -> CanvasView<'_> {
        CanvasView::new(&self.edit, self.edit.showing(), self.view, self.preferences)
    }

    /// Gives the tick that the user asks to see, by a click on a trail.
    pub fn apply(&mut self, verb: ToolVerb) -> Option<u64> {
        let tools = &mut *self.tools;
        match verb {
            ToolVerb::Use(Tool::Tiles(tool)) => self.take_up(tool),
            ToolVerb::Use(tool) => {
                tools.tool = tool;
                if let Tool::Place(kind) = tool
                    && kind.is_fixture()
                    && !matches!(kind, Kind::Enemy | Kind::Checkpoint)
                {
                    tools.brush_kind = kind;
                }
            }
            ToolVerb::Hover(at, modifiers) => {
                (tools.pointer, tools.is_on_canvas) = (at.unwrap_or(tools.pointer), at.is_some());
                tools.modifiers = modifiers;
            }
            ToolVerb::Press(at, modifiers) => self.press(at, modifiers),
            ToolVerb::PressToPick(at) => self.press_tiles(at, Modifiers::default(), true),
            ToolVerb::Drag(at, modifiers) => self.drag(at, modifiers),
            ToolVerb::Release(at, modifiers) => return self.release(at, modifiers),
            ToolVerb::SelectForMenu(at) => self.select_for_menu(at),
            ToolVerb::SelectMember(at) => self.select_member(at),
            ToolVerb::PlanRepeat(plan) => tools.planned_repeat = plan,
            ToolVerb::ClearMeasure => tools.measure = None,
        }
        None
    }

    fn press(&mut self, at: Vec2, modifiers: Modifiers) {
        let tool = self.tools.tool;
        self.edit.outbox.hush();
        if matches!(tool, Tool::Place(_) | Tool::Piece(_) | Tool::Brush | Tool::Stamp)
            && !self.edit.is_open(self.edit.active_layer())
        {
            return self.edit.outbox.warn("The layer being drawn on is hidden or locked");
        }
        let action = match tool {
            Tool::Select => match self.canvas().plug_at(at) {
                Some(switch) => Drag::Wire(Some(switch)),
                None => self.press_to_select(at, modifiers),
            },
            Tool::Place(kind) => Drag::Draw(self.start_drawing(
                Object::new(kind, "", Rect::default()),
                at,
                modifiers,
            )),
            Tool::Piece(piece) => {
                Drag::Draw(self.start_drawing(self.canvas().new_piece(piece), at, modifiers))
            }
            Tool::Wire => Drag::Wire(self.canvas().wire_start_at(at)),
            Tool::Brush => Drag::Paint(self.start_painting(at, modifiers)),
            Tool::JumpArc => {
                self.tools.measure = Some(self.canvas().jump_at(at, modifiers));
                return;
            }
            Tool::Stamp => return self.press_stamp(at, modifiers),
            Tool::Tiles(_) => return self.press_tiles(at, modifiers, false),
            Tool::Ruler => {
                self.tools.measure = None;
                Drag::Measure(self.canvas().snap_point(at, &mut self.canvas().snapper(modifiers)))
            }
        };
        self.begin(action, at, modifiers);
    }

    fn press_tiles(&mut self, at: Vec2, modifiers: Modifiers, picks: bool) {
        self.edit.outbox.hush();
        if let Some(stroke) = self.start_stroke(at, modifiers, picks) {
            self.begin(Drag::Tiles(stroke), at, modifiers);
        }
    }

    fn begin(&mut self, action: Drag, at: Vec2, modifiers: Modifiers) {
        let is_drag = matches!(action, Drag::Paint(_) | Drag::Tiles(_));
        self.tools.gesture = Some(Gesture { pressed_at: at, is_drag, guides: Vec::new(), action });
        self.drag(at, modifiers);
    }

    fn drag(&mut self, at: Vec2, modifiers: Modifiers) {
        let Some(mut gesture) = self.tools.gesture.take() else { return };
        let by = at - gesture.pressed_at;
        gesture.is_drag |= self.view.viewport().points(by.length()) > CLICK_SLOP;
        if gesture.is_drag {
            let mut snapper = self.canvas().snapper(modifiers);
            let result = match &mut gesture.action {
                Drag::Draw(draw) => self.drag_to_draw(draw, at, &mut snapper),
                Drag::Marquee(marquee) => {
                    self.drag_marquee(marquee, gesture.pressed_at, at);
                    Ok(())
                }
                Drag::Move(moving) => self.drag_to_move(moving, by, modifiers, &mut snapper),
                Drag::Resize(resize) => self.drag_to_resize(resize, by, &mut snapper),
                Drag::PathPoint(index) => self.drag_path_point(*index, by, modifiers, &mut snapper),
                Drag::Paint(paint) => self.drag_to_paint(paint, at),
                Drag::Tiles(stroke) => self.drag_stroke(stroke, at),
                Drag::Wire(_) => Ok(()),
                Drag::Measure(from) => {
                    self.tools.measure =
                        Some(Measure::Length([*from, self.canvas().snap_point(at, &mut snapper)]));
                    Ok(())
                }
            };
            result.unwrap_or_else(|objection| self.edit.outbox.warn(objection));
            gesture.guides = snapper.guides;
        }
        self.tools.gesture = Some(gesture);
    }

    fn release(&mut self, at: Vec2, modifiers: Modifiers) -> Option<u64> {
        self.drag(at, modifiers);
        let Gesture { pressed_at, is_drag, action, .. } = self.tools.gesture.take()?;
        let label = match action {
            Drag::Draw(draw) => {
                if !is_drag {
                    self.place_default(draw, pressed_at, modifiers)
                        .unwrap_or_else(|objection| self.edit.outbox.warn(objection));
                }
                "Draw"
            }
            Drag::Marquee(_) | Drag::Move(_) if !is_drag => {
                return self.click_to_select(pressed_at, modifiers, &action);
            }
            Drag::Marquee(_) | Drag::Measure(_) => return None,
            Drag::Wire(from) => {
                match is_drag {
                    true => self.finish_wire(from, at),
                    false => self.click_wire(from, pressed_at, modifiers),
                }
                return None;
            }
            Drag::Move(moving) => moving.label(),
            Drag::Resize(_) => "Resize",
            Drag::PathPoint(index) => {
                if !is_drag && modifiers.alt {
                    self.edit.remove_path_point(index);
                }
                "Edit a path"
            }
            Drag::Paint(paint) => paint.label(),
            Drag::Tiles(stroke) => self.finish_stroke(&stroke),
        };
        self.edit.commit(label);
        None
    }
}

impl Tools {
    /// Puts down all that was about the last level.
    pub(super) fn start_afresh(&mut self) {
        (self.tool, self.gesture, self.measure) = (Tool::Select, None, None);
        self.tile_state = TileToolState::default();
    }

    /// Forgets the gesture, and says whether there was one.
    pub(super) fn drop_drag(&mut self) -> bool {
        self.gesture.take().is_some()
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Where the pointer is, while it is over the canvas.
    pub fn pointer(&self) -> Option<Vec2> {
        self.is_on_canvas.then_some(self.pointer)
    }

    /// Where it last was over the canvas.
    pub(super) fn last_pointer(&self) -> Vec2 {
        self.pointer
    }

    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    /// Whether a release there would end a click, and no drag.
    pub(super) fn is_clicking(&self, at: Vec2, viewport: crate::scene::Viewport) -> bool {
        let is_near = |from: Vec2| viewport.points((at - from).length()) <= CLICK_SLOP;
        self.gesture.as_ref().is_some_and(|it| !it.is_drag && is_near(it.pressed_at))
    }

    pub(super) fn has_measure(&self) -> bool {
        self.measure.is_some()
    }

    pub fn planned_repeat(&self) -> Option<(u32, Vec2)> {
        self.planned_repeat
    }

    pub(super) fn cursor(&self, canvas: CanvasView<'_>) -> Cursor {
        match (self.gesture.as_ref().map(|gesture| &gesture.action), self.tool) {
            (Some(Drag::Resize(resize)), _) => Cursor::Resize(resize.handle),
            (Some(Drag::Move(_) | Drag::PathPoint(_)), _) => Cursor::Move,
            (Some(Drag::Marquee(_)), _) => Cursor::Arrow,
            (Some(Drag::Wire(_)), _) => Cursor::Crosshair,
            (_, Tool::Select) if canvas.plug_at(self.pointer).is_some() => Cursor::Crosshair,
            (_, Tool::Select) if canvas.path_point_at(self.pointer).is_some() => Cursor::Move,
            (_, Tool::Select) => {
                canvas.handle_at(self.pointer).map_or(Cursor::Arrow, Cursor::Resize)
            }
            _ => Cursor::Crosshair,
        }
    }

    /// What the current tool does, and its modifiers.
    pub(super) fn hint(&self) -> String {
        match (self.gesture.as_ref().map(|gesture| &gesture.action), self.tool) {
            (Some(Drag::Move(_)), _) => "Shift keeps to one axis · Ctrl suspends snapping · Esc cancels".into(),
            (Some(Drag::PathPoint(_)), _) => "Shift keeps to one axis · Alt-click removes the point · Esc cancels".into(),
            (Some(Drag::Resize(_) | Drag::Draw(_)), _) => "Ctrl suspends snapping · Esc cancels".into(),
            (Some(Drag::Wire(_)), _) => "Let go on a door, a lift or anything else · Esc cancels".into(),
            (_, Tool::Wire) => "Drag from a switch or an enemy to a door or a lift · Click inverts a wire · Shift-click removes it".into(),
            (_, Tool::Piece(piece)) => piece.hint().into(),
            (_, Tool::Tiles(tool)) => tool.hint().into(),
            (_, Tool::Place(Kind::Enemy)) => "Click to place an enemy · Shift+H turns it round · A gives it a path to fly".into(),
            (_, Tool::Place(Kind::Slope)) => "Drag along the slope's surface, up or down · Shift+H turns it round · B bevels stairs with the brush".into(),
            (_, Tool::Brush) if self.brush_kind == Kind::Slope => "Drag along stairs to bevel them into slopes · Shift-drag or right-drag erases slopes".into(),
            (_, Tool::Select) => "Click or drag to select · Shift adds · Alt-click picks beneath · Alt-drag duplicates · Space-drag pans".into(),
            (_, Tool::Place(kind)) => format!("Drag to draw a {}, or click to place one · Ctrl suspends snapping · S selects", kind.name().to_lowercase()),
            (_, Tool::JumpArc) => "Point at a ledge's corner, a slope, a wall or anywhere · Shift turns round · Click leaves the arc there".into(),
            (_, Tool::Stamp) => "Click to place the stamp · Ctrl suspends snapping · Esc puts it down".into(),
            (_, Tool::Ruler) => "Drag to measure · Ctrl suspends snapping · Esc clears".into(),
            (_, Tool::Brush) => format!("Drag to paint cells of {} · Shift-drag or right-drag erases · Shift+S, then B, bevels stairs", self.brush_kind.name().to_lowercase()),
        }
    }
}
