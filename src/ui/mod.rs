//! The windows. A view reads the editor and calls its verbs; it keeps only what is about itself.

mod canvas;
mod desktop;
mod dialogs;
mod game;
mod icons;
mod inspector;
mod keyboard;
mod menus;
mod pacing;
mod painter;
mod sidebar;
mod status;
mod theme;
mod timeline;
mod toolbar;
mod verdict;
mod widgets;
mod window;

use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui, ViewportCommand};
use serde::{Deserialize, Serialize};
pub(crate) use window::{edit, play};

use crate::editor::{Command, Dialog, Editor, Property, Request};
use crate::game::{Game, Scores};
use crate::scene::Role;
use theme::Colored;

/// Which tabs are open. It is remembered between launches, as the sizes of the panels are.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Layout {
    sidebar: sidebar::Tab,
    inspector: inspector::Tab,
    timeline: timeline::Tab,
}

/// All that the editor's window shows.
pub struct Workbench {
    pub editor: Editor,
    layout: Layout,
    keyboard: keyboard::Keyboard,
    canvas: canvas::Canvas,
    sidebar: sidebar::Sidebar,
    inspector: inspector::Inspector,
    timeline: timeline::TimelineView,
    status: status::StatusBar,
    dialogs: dialogs::Dialogs,
    /// While the level is played as a game, that fills the window.
    game: Option<game::GameView>,
    title: String,
    may_close: bool,
}

impl Workbench {
    /// Without `native_dialogs`, files are picked inside the window.
    pub fn new(ctx: &Context, editor: Editor, native_dialogs: bool) -> Self {
        theme::install(ctx);
        ctx.add_plugin(pacing::Pacer::default());
        Self {
            editor,
            layout: Layout::default(),
            keyboard: keyboard::Keyboard::default(),
            canvas: canvas::Canvas::default(),
            sidebar: sidebar::Sidebar::default(),
            inspector: inspector::Inspector::default(),
            timeline: timeline::TimelineView::default(),
            status: status::StatusBar::default(),
            dialogs: dialogs::Dialogs::new(native_dialogs),
            game: None,
            title: String::new(),
            may_close: false,
        }
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        theme::apply(&ctx, self.editor.preferences.theme, self.editor.preferences.scale);

        if let Some(game) = &mut self.game {
            if game.show(ui) == game::Wish::Leave {
                self.leave_game();
            }
        } else {
            let has_dialog = self.dialogs.is_open(&self.editor);
            self.keyboard.handle(&ctx, &mut self.editor, has_dialog);
            let controls = self.canvas.controls(&ctx, &self.editor);
            self.editor.advance(frame_time(&ctx), &controls);
            self.panels(ui);
            self.dialogs.show(&ctx, &mut self.editor);
            self.end_frame(&ctx);
        }
        // After the panels, so that a field has taken what was typed in this frame.
        self.heed_window(&ctx);
        self.editor.refresh();
        self.serve_requests(&ctx);
        let is_playing = self.game.is_some() || self.editor.is_driving();
        ctx.with_plugin(|pacer: &mut pacing::Pacer| pacer.is_off = is_playing);
    }

    /// Any panel may change the level, so each starts from a refreshed editor.
    fn panels(&mut self, ui: &mut Ui) {
        let Self { editor, layout, .. } = self;
        let plain = Frame::new().fill(ui.color(Role::Panel));
        let padded = |x, y| plain.inner_margin(Margin::symmetric(x, y));
        editor.refresh();
        Panel::top("menus").frame(padded(8, 3)).show(ui, |ui| menus::bar(ui, editor));
        Panel::bottom("status").frame(padded(10, 2)).show(ui, |ui| self.status.show(ui, editor));
        editor.refresh();
        let right =
            Panel::right("inspector").frame(plain).default_size(312.0).size_range(300.0..=520.0);
        right.show(ui, |ui| self.inspector.show(ui, editor, &mut layout.inspector));
        editor.refresh();
        let bottom =
            Panel::bottom("timeline").frame(padded(8, 4)).resizable(true).default_size(170.0);
        bottom
            .size_range(68.0..=420.0)
            .show(ui, |ui| self.timeline.show(ui, editor, &mut layout.timeline));
        let tools = Panel::left("tools").frame(padded(4, 4)).resizable(false).exact_size(38.0);
        tools.show(ui, |ui| toolbar::tools(ui, editor));
        editor.refresh();
        let left = Panel::left("sidebar")
            .frame(padded(8, 4))
            .default_size(216.0)
            .size_range(200.0..=420.0);
        if editor.preferences.sidebar {
            left.show(ui, |ui| self.sidebar.show(ui, editor, &mut layout.sidebar));
        }
        Panel::top("overlays").frame(padded(6, 3)).show(ui, |ui| toolbar::overlays(ui, editor));
        editor.pointed_at = widgets::take_pointed_at(ui.ctx());
        CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, editor));
    }

    /// Ends what a control left open when it went out of sight.
    fn end_frame(&mut self, ctx: &Context) {
        if ctx.memory(|memory| memory.focused().is_none()) {
            self.editor.finish_typing();
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            self.editor.let_go();
        }
        if self.editor.is_playing() || self.editor.is_driving() {
            ctx.request_repaint();
        }
        self.keyboard.end_frame(ctx);
    }

    fn heed_window(&mut self, ctx: &Context) {
        let title = format!(
            "{}{} — Cholla",
            self.editor.file_name(),
            if self.editor.is_modified() { " •" } else { "" }
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave_game();
            self.editor.run(Command::Quit);
            ctx.request_repaint();
        }
        let dropped =
            ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped {
            self.leave_game();
            self.editor.file_dropped(path);
            ctx.request_repaint();
        }
    }

    /// The tries become takes, and the last one is on the timeline.
    fn leave_game(&mut self) {
        for take in self.game.take().into_iter().flat_map(|view| view.game.into_tries()) {
            self.editor.add_played(take);
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        for request in self.editor.take_requests() {
            match request {
                Request::PickFile(purpose) => self.dialogs.pick(ctx, &self.editor, purpose),
                Request::Copy(text) => ctx.copy_text(text),
                Request::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Play(corner) => {
                    let game = Game::new(self.editor.world(), Scores::default(), corner);
                    self.game = Some(game::GameView::inside_editor(game));
                }
                Request::Show(Dialog::Search) => {
                    (self.layout.sidebar, self.editor.preferences.sidebar) =
                        (sidebar::Tab::Objects, true);
                    self.sidebar.focus_search();
                }
                Request::Show(Dialog::Greeting) => {
                    self.editor.preferences.greeted = false;
                    self.editor.run(Command::OpenExample(0));
                }
                Request::Show(dialog) => self.dialogs.open(dialog, &self.editor),
                Request::Focus(property @ Property::LayerName(_)) => {
                    (self.layout.sidebar, self.editor.preferences.sidebar) =
                        (sidebar::Tab::Objects, true);
                    self.sidebar.rename(ctx, property);
                }
                Request::Focus(property) => {
                    self.layout.inspector = inspector::Tab::holding(&property);
                    widgets::focus_field(ctx, &property);
                }
                Request::Quit => {
                    self.may_close = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
            ctx.request_repaint();
        }
    }
}

fn frame_time(ctx: &Context) -> Duration {
    Duration::try_from_secs_f32(ctx.input(|input| input.stable_dt)).unwrap_or_default()
}
