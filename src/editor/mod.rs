//! The editor's logic, in a user's verbs. It knows no GUI toolkit.
//!
//! A view reads an [`Editor`], calls its verbs, and carries out the [`Request`]s that it leaves.
//! Each verb leaves a valid level and at most one undo step.

mod arrange;
mod canvas;
mod clipboard;
mod commands;
mod document;
mod edit;
mod files;
mod layers;
mod naming;
mod outline;
mod playback;
mod preferences;
mod problems;
mod properties;
mod selection;
mod solving;
mod tools;

use std::path::PathBuf;
use std::time::Duration;

pub use arrange::Edge;
pub use commands::{
    Chord, Command, Entry, Item, MENUS, Start, Switch, items, object_menus, tools as tool_entries,
};
use document::{Content, Document};
pub use files::{
    Answer, FolderEntry, Health, Import, Leftover, Preview, Purpose, Question, Target,
};
pub use layers::Layer;
pub use playback::{LANES, LaneEdit, SPEEDS, TakeId, tilt_steps};
pub use preferences::Preferences;
pub use properties::{Draft, Knob, Owner, Property, Summary, evaluate, knobs};
pub use selection::Selection;
pub use tools::{Cursor, Modifiers, Tool};

use crate::background::Waker;
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Level, Settings};
use crate::scene::{Area, Collisions, Offset, Stage, Viewport};
use crate::sim::World;

/// What the editor needs of the program around it.
#[derive(Clone)]
pub struct Host {
    pub waker: Waker,
    /// Where recovery copies go. Without it there are none.
    pub data_folder: Option<PathBuf>,
}

impl Default for Host {
    fn default() -> Self {
        Self { waker: std::sync::Arc::new(|| {}), data_folder: None }
    }
}

/// Something that only a window can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    PickFile(Purpose),
    Copy(String),
    Paste,
    /// Play the level as a game, from its start or from that corner.
    Play(Option<Vec2>),
    Show(Dialog),
    Focus(Property),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Palette,
    Keys,
    Repeat,
    Search,
    Breakpoints,
    Greeting,
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

pub struct Editor {
    pub preferences: Preferences,
    pub viewport: Viewport,
    pub notice: Option<Notice>,
    /// The layer that new objects go on.
    pub active_layer: String,
    /// The copies and the step that Repeat would make, while they are being chosen.
    pub planned_repeat: Option<(u32, Vec2)>,
    /// The id that the pointer is on, in a sentence or a list.
    pub pointed_at: Option<crate::Id>,
    /// What the cell brush paints.
    pub brush_kind: Kind,
    /// Where the pointer last was over the canvas, and whether it still is.
    pointer: Vec2,
    pointer_on_canvas: bool,
    modifiers: Modifiers,
    /// Whether the view is as Fit left it. It then fits again when the canvas is resized.
    fitted: bool,
    host: Host,
    document: Document,
    selection: Selection,
    tool: Tool,
    gesture: Option<tools::Gesture>,
    measure: Option<tools::Measure>,
    slider: properties::Slider,
    draft: Option<properties::Draft>,
    clipboard: clipboard::Clipboard,
    namer: naming::Namer,
    playback: playback::Playback,
    files: files::Files,
    outline: outline::Outline,
    lull: problems::Lull,
    problems: problems::Problems,
    solving: solving::Solving,
    summary: Summary,
    collisions: canvas::CollisionCache,
    requests: Vec<Request>,
}

impl Editor {
    /// An editor with a new level.
    pub fn new(host: Host, preferences: Preferences) -> Self {
        let level = files::new_level();
        let screen = Area::from_min_size(crate::scene::Point::ZERO, Offset::new(800.0, 600.0));
        Self {
            preferences,
            viewport: Viewport::fitting(level.settings.bounds, screen, 0.0),
            notice: None,
            active_layer: String::new(),
            planned_repeat: None,
            pointed_at: None,
            brush_kind: Kind::Solid,
            pointer: Vec2::ZERO,
            pointer_on_canvas: false,
            modifiers: Modifiers::default(),
            fitted: true,
            files: files::Files::new(&host),
            host,
            document: Document::new(Content::fresh(level)),
            selection: Selection::default(),
            tool: Tool::Select,
            gesture: None,
            measure: None,
            slider: properties::Slider::Free,
            draft: None,
            clipboard: clipboard::Clipboard::default(),
            namer: naming::Namer::default(),
            playback: playback::Playback::default(),
            outline: outline::Outline::default(),
            lull: problems::Lull::default(),
            problems: problems::Problems::default(),
            solving: solving::Solving::default(),
            summary: Summary::default(),
            collisions: canvas::CollisionCache::default(),
            requests: Vec::new(),
        }
    }

    /// Puts another document in the place of this one.
    fn adopt(&mut self, content: Content) {
        self.document = Document::new(content);
        (self.gesture, self.measure, self.draft, self.notice) = (None, None, None, None);
        (self.selection, self.active_layer, self.playback) = Default::default();
        (self.outline, self.problems, self.solving, self.summary, self.collisions) =
            Default::default();
        self.tool = Tool::Select;
        self.show_first_take();
        self.fit_level();
    }

    pub fn world(&self) -> &World {
        self.document.world()
    }

    pub fn settings(&self) -> &Settings {
        self.world().settings()
    }

    /// The settings as the file has them.
    pub fn saved_settings(&self) -> &Settings {
        self.document.saved_settings()
    }

    pub fn level(&self) -> Level {
        self.document.content().level()
    }

    /// What a save would write.
    pub fn text(&self) -> String {
        self.document.content().source().text
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn collisions(&self) -> &Collisions {
        &self.collisions.found
    }

    /// The level, and its run at the playhead.
    pub fn stage(&self) -> Stage<'_> {
        Stage { world: self.world(), run: self.current_run() }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    /// Brings all that follows from the level up to date. Call it after any verbs and before
    /// reading. Work that takes longer than a frame goes on in the background.
    pub fn refresh(&mut self) {
        self.refresh_waiting(Duration::ZERO);
    }

    /// Like [`Self::refresh`], but waits for the background work.
    pub fn settle(&mut self) {
        self.refresh_waiting(Duration::from_secs(3600));
    }

    /// `patience` is how long to wait for each report of a job.
    fn refresh_waiting(&mut self, patience: Duration) {
        self.tend_files(patience);
        self.refresh_playback(patience);
        self.wait_for_lull(patience);
        self.refresh_problems(patience);
        self.refresh_solver(patience);
        self.refresh_outline();
        self.refresh_summary();
        self.refresh_collisions();
    }

    /// Tells the editor where its canvas is. The panels may have left it no room at all.
    pub fn set_canvas(&mut self, screen: Area) {
        let screen = Area::from_min_size(screen.min, screen.size().max(Offset::splat(64.0)));
        let is_new = self.viewport.screen != screen;
        self.viewport.screen = screen;
        if is_new && self.fitted {
            self.fit_level();
        }
    }

    pub fn pan(&mut self, by: Offset) {
        self.viewport.pan(by);
        self.fitted = false;
    }

    pub fn zoom_at(&mut self, at: crate::scene::Point, factor: f64) {
        self.viewport.zoom_at(at, factor);
        self.fitted = false;
    }

    /// Shows the bounds, and what lies just outside them.
    pub fn fit_level(&mut self) {
        let (bounds, mut all) = (self.settings().bounds, self.settings().bounds);
        let margin = bounds.grown(bounds.size().map(|side| side / 4));
        if let Some(near) =
            self.world().index().extent().and_then(|extent| extent.intersection(margin))
        {
            all = all.union(near);
        }
        self.viewport = Viewport::fitting(all, self.viewport.screen, 28.0);
        self.fitted = true;
    }

    /// Brings an area into view by the least pan. It zooms only if the area is too small to see.
    pub fn reveal(&mut self, area: Rect) {
        let (shown, screen) = (self.viewport.area_of(area), self.viewport.screen);
        if shown.size().max_elem() < 3.0 {
            self.frame(area);
        } else if !screen.shrink(8.0).intersects(shown) {
            self.pan_into_view(shown.clamp(screen.center()));
        }
    }

    /// Pans until that point is in the middle half of the canvas.
    fn pan_into_view(&mut self, at: crate::scene::Point) {
        let screen = self.viewport.screen;
        let inside = screen.shrink2(screen.size() * 0.25).clamp(at);
        if inside != at {
            self.pan(inside - at);
        }
    }

    pub fn reveal_selection(&mut self) {
        if let Some(bounds) = self.selection_bounds() {
            self.reveal(bounds);
        }
    }

    /// Fills the canvas with an area, and with some of what is around a small one.
    pub fn frame(&mut self, area: Rect) {
        let around = Vec2::new(self.settings().editor.grid * 4, self.settings().editor.grid * 4);
        self.viewport = Viewport::fitting(area.grown(around), self.viewport.screen, 28.0);
        self.fitted = false;
    }
}

#[cfg(test)]
mod tests;
