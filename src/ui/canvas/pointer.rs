use egui::{CursorIcon, Event, Key, PointerButton, Popup, Pos2, Response, Ui};

use crate::editor::{Cursor, Edge, Editor, Modifiers, TileTool, Tool, ToolVerb, Verb, ViewVerb};
use crate::geometry::Vec2;
use crate::ui::keyboard::modifiers;

/// A drag this near the edge, in points, scrolls the view.
const SCROLL_MARGIN: f32 = 12.0;
/// In points a second, for each point that the pointer is past that margin.
const SCROLL_RATE: f32 = 12.0;
/// The panels' resize handles reach this far into the canvas.
const PANEL_GRIP: f32 = 4.0;

#[derive(Default)]
pub struct Pointer {
    /// The button whose press is being followed, and where the pointer last was if it pans.
    held: Option<(PointerButton, Option<Pos2>)>,
    /// What the editor was last told of the drag.
    dragged_to: Option<(Vec2, Modifiers)>,
    /// A press that closes a menu does nothing else.
    menu_was_open: bool,
}

impl Pointer {
    /// Goes through the events in order, so that a slow frame loses no part of a quick drag.
    pub fn handle(&mut self, ui: &Ui, response: &Response, editor: &Editor) {
        let (events, held, place) = ui.input(|input| {
            (input.events.clone(), modifiers(input.modifiers), input.pointer.latest_pos())
        });
        let (screen, is_free) =
            (editor.viewport().screen, !self.menu_was_open && !editor.playback().is_driving());
        let is_over = |at: Pos2| {
            screen.shrink(PANEL_GRIP).contains(at)
                && ui.ctx().layer_id_at(at) == Some(ui.layer_id())
        };
        for event in events {
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers: keys }
                    if is_over(pos) && is_free && self.held.is_none() =>
                {
                    self.press(ui, editor, pos, button, modifiers(keys));
                }
                // A quick stroke keeps its curves.
                Event::PointerMoved(at) if self.is_freehand(editor) => {
                    editor.ask(ToolVerb::Drag(editor.viewport().world_from_screen(at), held));
                }
                Event::PointerButton { pos, button, pressed: false, modifiers: keys } => {
                    if let Some((_, pans)) = self.held.take_if(|(held, _)| *held == button) {
                        match pans {
                            Some(last) => editor.ask(ViewVerb::Pan(pos - last)),
                            None => editor.ask(ToolVerb::Release(
                                editor.viewport().world_from_screen(pos),
                                modifiers(keys),
                            )),
                        }
                    }
                }
                _ => {}
            }
        }
        if let Some(at) =
            place.filter(|_| is_free && response.double_clicked() && held == Modifiers::default())
        {
            editor.ask(ToolVerb::SelectMember(editor.viewport().world_from_screen(at)));
        }
        // The release may have happened where the window could not see it.
        if self
            .held
            .take_if(|(button, _)| !ui.input(|input| input.pointer.button_down(*button)))
            .is_some()
        {
            editor.ask(Verb::CancelDrag);
        }
        if let Some(at) = place {
            self.follow(ui, editor, at, held);
        }
        self.menu_was_open = Popup::is_any_open(ui.ctx());
        // The commands of a context menu act where it was opened.
        if !self.menu_was_open && !response.secondary_clicked() {
            let hovered = place.filter(|at| is_over(*at) || self.held.is_some());
            let at = hovered.map(|at| editor.viewport().world_from_screen(at));
            if (at, held) != (editor.tools().pointer(), editor.tools().modifiers()) {
                editor.ask(ToolVerb::Hover(at, held));
            }
        }
        if let Some(at) = place.filter(|at| is_over(*at) && !self.menu_was_open) {
            self.scroll(ui, editor, at);
        }
    }

    fn is_freehand(&self, editor: &Editor) -> bool {
        self.held == Some((PointerButton::Primary, None))
            && matches!(editor.tools().tile_tool(), Some(TileTool::Brush | TileTool::Eraser))
    }

    fn press(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        pos: Pos2,
        button: PointerButton,
        keys: Modifiers,
    ) {
        let at = editor.viewport().world_from_screen(pos);
        ui.memory_mut(|memory| {
            if let Some(id) = memory.focused() {
                memory.surrender_focus(id);
            }
        });
        editor.ask(ToolVerb::Hover(Some(at), keys));
        match button {
            PointerButton::Primary if !ui.input(|input| input.key_down(Key::Space)) => {
                editor.ask(ToolVerb::Press(at, keys))
            }
            PointerButton::Primary | PointerButton::Middle => {
                self.held = Some((button, Some(pos)));
                return;
            }
            PointerButton::Secondary if editor.tools().tool() == Tool::Brush => {
                editor.ask(ToolVerb::Press(at, Modifiers { shift: true, ..keys }))
            }
            PointerButton::Secondary if editor.tools().tile_tool().is_some() => {
                editor.ask(ToolVerb::PressToPick(at))
            }
            PointerButton::Secondary => return editor.ask(ToolVerb::SelectForMenu(at)),
            _ => return,
        }
        (self.held, self.dragged_to) = (Some((button, None)), None);
    }

    fn follow(&mut self, ui: &Ui, editor: &Editor, at: Pos2, keys: Modifiers) {
        match &mut self.held {
            Some((_, Some(last))) if *last != at => {
                editor.ask(ViewVerb::Pan(at - std::mem::replace(last, at)))
            }
            Some((_, None)) => {
                let beyond = editor.viewport().screen.shrink(SCROLL_MARGIN).clamp(at) - at;
                if beyond != egui::Vec2::ZERO
                    && editor.tools().is_dragging()
                    && ui.input(|input| input.pointer.is_decidedly_dragging())
                {
                    editor.ask(ViewVerb::Pan(
                        beyond * SCROLL_RATE * ui.input(|input| input.stable_dt.min(0.05)),
                    ));
                }
                let to = (editor.viewport().world_from_screen(at), keys);
                if self.dragged_to.replace(to) != Some(to) {
                    editor.ask(ToolVerb::Drag(to.0, keys));
                }
            }
            _ => {}
        }
    }

    fn scroll(&self, ui: &Ui, editor: &Editor, at: Pos2) {
        let (zoom, scroll, space) = ui.input(|input| {
            (input.zoom_delta(), input.smooth_scroll_delta(), input.key_down(Key::Space))
        });
        if zoom != 1.0 {
            editor.ask(ViewVerb::Zoom { at, factor: zoom.into() });
        }
        if scroll != egui::Vec2::ZERO {
            editor.ask(ViewVerb::Pan(scroll));
        }
        ui.ctx().set_cursor_icon(match (self.held, editor.cursor()) {
            _ if editor.playback().is_driving() => CursorIcon::Default,
            (Some((_, Some(_))), _) => CursorIcon::Grabbing,
            _ if space => CursorIcon::Grab,
            (_, Cursor::Arrow) => CursorIcon::Default,
            (_, Cursor::Crosshair) => CursorIcon::Crosshair,
            (_, Cursor::Move) => CursorIcon::Move,
            (_, Cursor::Resize(handle)) => match (handle.x, handle.y) {
                (Edge::Middle, _) => CursorIcon::ResizeVertical,
                (_, Edge::Middle) => CursorIcon::ResizeHorizontal,
                (x, y) if x == y => CursorIcon::ResizeNeSw,
                _ => CursorIcon::ResizeNwSe,
            },
        });
    }
}
