//! The editor's window. A view reads the editor and asks for verbs; it keeps only what is about itself.

mod canvas;
#[cfg(feature = "app")]
mod desktop;
mod dialogs;
mod icons;
mod inspector;
mod keyboard;
mod menus;
#[cfg(feature = "app")]
mod native;
mod pacing;
mod sidebar;
mod status;
mod timeline;
mod toolbar;
mod tracing;
mod verdict;
mod widgets;

pub use dialogs::{Chooser, Choosing};
use egui::{CentralPanel, Context, Frame, Margin, Panel, Ui, ViewportCommand};
pub use keyboard::is_bound;
#[cfg(feature = "app")]
pub use native::edit;
use serde::{Deserialize, Serialize};

use crate::editor::{
    Command, Dialog, Editor, FieldVerb, FileVerb, PlaybackVerb, Prefer, Property, Request, ViewVerb,
};
use crate::game::{Playthrough, Scores};
use crate::scene::Role;
use crate::window::theme::{self, Colored};
use crate::window::{clock, game};

/// Which tabs are open. It is remembered between launches, as the sizes of the panels are.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    sidebar: sidebar::SidebarTab,
    inspector: inspector::InspectorTab,
    timeline: timeline::TimelineTab,
}

/// All that the editor's window shows.
pub struct Workbench {
    pub editor: Editor,
    pub layout: Layout,
    keyboard: keyboard::Keyboard,
    canvas: canvas::Canvas,
    sidebar: sidebar::Sidebar,
    trace_lists: tracing::TraceLists,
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
    pub fn new(ctx: &Context, editor: Editor) -> Self {
        theme::install(ctx);
        ctx.add_plugin(pacing::Pacer::default());
        Self {
            editor,
            layout: Layout::default(),
            keyboard: keyboard::Keyboard::default(),
            canvas: canvas::Canvas::default(),
            sidebar: sidebar::Sidebar::default(),
            trace_lists: tracing::TraceLists::default(),
            inspector: inspector::Inspector::default(),
            timeline: timeline::TimelineView::default(),
            status: status::StatusBar::default(),
            dialogs: dialogs::Dialogs::default(),
            game: None,
            title: String::new(),
            may_close: false,
        }
    }

    /// Without a chooser, files are picked inside the window.
    #[must_use]
    pub fn picking_with(mut self, chooser: Chooser) -> Self {
        self.dialogs.pick_with(chooser);
        self
    }

    /// One frame. The panels and the pointer say what they want, the editor does it all at once, and
    /// the canvas is painted after that, so that a drag never lags.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let preferences = self.editor.preferences();
        theme::apply(&ctx, preferences.theme, preferences.scale);
        let canvas = match &mut self.game {
            Some(game) => {
                if game.show(ui).is_break() {
                    self.leave_game();
                }
                None
            }
            None => Some(self.listen(ui)),
        };
        self.heed_window(&ctx);

        // The panels have shown how things were.
        if self.editor.update() {
            ctx.request_repaint();
        }
        if let Some(surface) = canvas {
            self.canvas.paint(&surface, &self.editor);
        }
        self.serve_requests(&ctx);
        let is_playing = self.game.is_some() || self.editor.playback().is_driving();
        ctx.with_plugin(|pacer: &mut pacing::Pacer| pacer.is_off = is_playing);
    }

    /// Shows all but the canvas's picture, and takes in the user's input.
    fn listen(&mut self, ui: &mut Ui) -> canvas::Surface {
        let (ctx, editor) = (ui.ctx().clone(), &self.editor);
        self.keyboard.handle(&ctx, editor, self.dialogs.is_open(editor));
        let controls = self.canvas.controls(&ctx, editor);
        if editor.playback().is_playing() || editor.playback().is_driving() {
            editor.ask(PlaybackVerb::Advance(clock::frame_time(&ctx), controls));
        }
        let surface = self.panels(ui);
        self.dialogs.show(&ctx, &self.editor);
        self.end_frame(&ctx);
        surface
    }

    fn panels(&mut self, ui: &mut Ui) -> canvas::Surface {
        let (editor, layout) = (&self.editor, &mut self.layout);
        let plain = Frame::new().fill(ui.color(Role::Panel));
        let padded = |x, y| plain.inner_margin(Margin::symmetric(x, y));
        Panel::top("menus").frame(padded(8, 3)).show(ui, |ui| menus::bar(ui, editor));
        Panel::bottom("status").frame(padded(10, 2)).show(ui, |ui| self.status.show(ui, editor));
        let right =
            Panel::right("inspector").frame(plain).default_size(312.0).size_range(300.0..=520.0);
        right.show(ui, |ui| match editor.tracing() {
            Some(tracing) => inspector::trace::show(ui, editor, tracing),
            None => self.inspector.show(ui, editor, &mut layout.inspector),
        });
        let bottom =
            Panel::bottom("timeline").frame(padded(8, 4)).resizable(true).default_size(170.0);
        bottom
            .size_range(68.0..=420.0)
            .show(ui, |ui| self.timeline.show(ui, editor, &mut layout.timeline));
        let tools = Panel::left("tools").frame(padded(4, 4)).resizable(false).exact_size(38.0);
        if editor.tracing().is_none() {
            tools.show(ui, |ui| toolbar::tools(ui, editor));
        }
        let left = Panel::left("sidebar")
            .frame(padded(8, 4))
            .default_size(216.0)
            .size_range(200.0..=420.0);
        if editor.preferences().sidebar {
            left.show(ui, |ui| match editor.tracing() {
                Some(tracing) => self.trace_lists.show(ui, editor, tracing),
                None => self.sidebar.show(ui, editor, &mut layout.sidebar),
            });
        }
        let shows_folder =
            editor.preferences().sidebar && layout.sidebar == sidebar::SidebarTab::Folder;
        if shows_folder != editor.files().folder().is_shown() {
            editor.ask(FileVerb::ShowFolder(shows_folder));
        }
        Panel::top("overlays").frame(padded(6, 3)).show(ui, |ui| toolbar::overlays(ui, editor));
        let pointed_at = widgets::take_pointed_at(ui.ctx());
        if pointed_at.as_ref() != editor.view().pointed_at() {
            editor.ask(ViewVerb::PointAt(pointed_at));
        }
        CentralPanel::no_frame().show(ui, |ui| self.canvas.listen(ui, editor)).inner
    }

    /// Ends what a control left open when it went out of sight.
    fn end_frame(&mut self, ctx: &Context) {
        let editor = &self.editor;
        // A field whose text is refused takes the keys back in the frame after it has lost them.
        let has_lost_keys =
            !self.keyboard.was_busy() && ctx.memory(|memory| memory.focused().is_none());
        if editor.fields().draft().is_some() && has_lost_keys {
            editor.ask(FieldVerb::Finish);
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            if editor.playback().is_editing_lane() {
                editor.ask(PlaybackVerb::ReleaseLane);
            }
            if editor.fields().holds_a_slider() {
                editor.ask(FieldVerb::LetGo("Tune"));
            }
        }
        self.keyboard.end_frame(ctx);
    }

    fn heed_window(&mut self, ctx: &Context) {
        let title = format!(
            "{}{} — Cholla",
            self.editor.files().file_name(),
            if self.editor.is_modified() { " •" } else { "" }
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leave_game();
            self.editor.ask(Command::Quit);
        }
        let dropped: Vec<_> = ctx
            .input(|input| input.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect());
        if !dropped.is_empty() {
            self.leave_game();
            self.editor.ask(FileVerb::DroppedSeveral(dropped));
        }
    }

    pub fn is_in_game(&self) -> bool {
        self.game.is_some()
    }

    /// The tries become takes, and the last one is on the timeline.
    pub fn leave_game(&mut self) {
        for take in self.game.take().into_iter().flat_map(|view| view.game.into_tries()) {
            self.editor.ask(PlaybackVerb::AddPlayed(take));
        }
    }

    fn show_list(&mut self, tab: sidebar::SidebarTab) {
        self.layout.sidebar = tab;
        self.editor.ask(Prefer::that(|it| it.sidebar = true));
    }

    fn serve_requests(&mut self, ctx: &Context) {
        for request in self.editor.take_requests() {
            match request {
                Request::PickFile(purpose) => self.dialogs.pick(&self.editor, purpose),
                Request::Copy(text) => ctx.copy_text(text),
                Request::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
                Request::Play(corner) => {
                    let game = Playthrough::new(
                        self.editor.host(),
                        self.editor.world(),
                        Scores::default(),
                        corner,
                    );
                    let game = match self.editor.document().content().link_base() {
                        Some(file) => game.found_at(self.editor.host().files(), file),
                        None => game,
                    };
                    self.game = Some(game::GameView::new(game, game::Embedding::Editor));
                }
                Request::Show(Dialog::Search) => {
                    self.show_list(sidebar::SidebarTab::Objects);
                    self.sidebar.focus_search(&self.editor);
                }
                Request::Show(Dialog::Layers) => {
                    self.show_list(sidebar::SidebarTab::Objects);
                    self.sidebar.show_palette();
                }
                Request::Show(Dialog::Folder) => self.show_list(sidebar::SidebarTab::Folder),
                Request::Show(Dialog::Replays) => self.show_list(sidebar::SidebarTab::Replays),
                Request::Show(Dialog::Greeting) => {
                    self.editor.ask(Prefer::that(|it| it.greeted = false));
                    self.editor.ask(Command::OpenExample(0));
                }
                Request::Show(dialog) => self.dialogs.open(dialog, &self.editor),
                Request::Focus(property @ Property::LayerName(_)) => {
                    self.show_list(sidebar::SidebarTab::Objects);
                    self.sidebar.rename(ctx, property);
                }
                Request::Focus(property) => {
                    self.layout.inspector = inspector::InspectorTab::holding(&property);
                    widgets::focus_field(ctx, &property);
                }
                Request::AskAbout(image) => self.dialogs.ask_about(image),
                Request::ShowArt(name) => {
                    self.layout.inspector = inspector::InspectorTab::Art;
                    self.inspector.show_art(name);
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
