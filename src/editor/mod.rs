//! The editor's logic. It knows no GUI toolkit.
//!
//! An [`Editor`] is made of parts, each of which keeps its state to itself. A view reads them, and
//! asks for [`Verb`]s. Once a frame [`Editor::update`] carries those out in order, and brings all
//! that follows from the level up to date. Each verb leaves a valid level and at most one undo step.

mod analyses;
mod art_cache;
mod canvas;
mod clipboard;
mod command_verbs;
mod commands;
mod document;
mod edit;
mod ends;
mod fields;
mod files;
mod handover;
mod heat_canvas;
mod kit;
mod linking;
mod memo;
mod new_image;
mod outbox;
mod playback;
mod preferences;
mod properties;
mod purpose;
mod tiling;
mod tools;
mod trace_canvas;
mod trace_verbs;
mod tracing;
mod updating;
mod verbs;
mod view;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use analyses::Analyses;
pub use analyses::{
    AnalysisVerb, Grade, HeatMap, HotSpot, Killer, LayerDepth, LayerRow, ObjectQuery, Outline,
    Problems, QueryAnswer, QueryKind, Solving, TryDeath,
};
use clipboard::Clipboard;
pub use commands::{
    Chord, Command, Item, MENUS, MenuEntry, Platform, Start, Switch, TOOLS, items, object_menus,
};
use document::Content;
pub use document::{Destination, Document, Selection, Summary, TakeId};
pub use edit::{AnyOrAll, ArtVerb, Edge, EditVerb, LayerVerb, Rewiring, WireEnd};
pub use fields::{Draft, FieldVerb, Fields, evaluate, slider_of};
pub use files::{
    FileVerb, Files, Folder, FolderEntry, Import, ImportVerb, Leftover, Preview, Prompt, Reply,
    StampEntry, StampVerb, Stamps, Target, UNTITLED, objection_to_name,
};
pub use handover::{HandedFile, Handover};
pub use kit::{KitEntry, KitName};
use memo::Memo;
pub use new_image::{ImageUse, LookSort, LookTarget, NewImage, filling_layout};
use outbox::Outbox;
pub use outbox::{Dialog, Notice, Request};
use playback::Playback;
pub use playback::{LANES, LaneEdit, PlaybackVerb, SPEEDS, Showing, tilt_steps};
pub use preferences::{Prefer, Preferences};
pub use properties::{
    ArtDetail, Knob, LayerColor, LayerNumber, Owner, Property, has_effect, knobs,
};
pub use purpose::Purpose;
pub use tiling::{TileBlock, TileCell, Turning};
use tools::CanvasView;
pub use tools::{Cursor, Modifiers, TileTool, TileVerb, Tool, ToolVerb, Tools};
pub use tracing::{Comparison, Digest, FeedStatus, TraceInput, TraceSource, TraceVerb, Tracing};
pub use verbs::Verb;
pub use view::{View, ViewVerb};

use crate::explain::Patrol;
use crate::frames::Frame;
use crate::geometry::Rect;
use crate::host::Host;
use crate::level::Settings;
use crate::scene::{ArtCache, Collisions, Stage, Viewport};
use crate::sim::{Key, World};
use crate::solve::{Route, Verdict};

pub struct Editor {
    host: Host,
    /// The address that links lead to.
    site: Option<String>,
    preferences: Preferences,
    document: Document,
    view: View,
    tools: Tools,
    fields: Fields,
    clipboard: Clipboard,
    playback: Playback,
    /// While there is one, it is open in the place of a level.
    tracing: Option<Tracing>,
    files: Files,
    analyses: Analyses,
    outbox: Outbox,
    art_cache: ArtCache,
    collisions: Memo<CollisionsKey, Collisions>,
    /// By the revision, and the enemies that they are of.
    patrols: Memo<(u64, Vec<Key>), Vec<Patrol>>,
    /// What the views have asked for since the last update.
    asked: RefCell<Vec<Verb>>,
}

/// All that the collisions in view depend on.
struct CollisionsKey {
    revision: u64,
    frame: Rc<Option<Frame>>,
    area: Rect,
    selection: Selection,
}

impl PartialEq for CollisionsKey {
    fn eq(&self, other: &Self) -> bool {
        let is_same_frame = Rc::ptr_eq(&self.frame, &other.frame)
            || (self.frame.is_none() && other.frame.is_none());
        is_same_frame
            && (self.revision, self.area, &self.selection)
                == (other.revision, other.area, &other.selection)
    }
}

impl Editor {
    /// An editor with a new level.
    pub fn new(host: Host, preferences: Preferences) -> Self {
        let content = Content::fresh(host.files(), files::new_level());
        let document = Document::new(content, host.fresh_seed() << 32 | host.fresh_seed());
        Self {
            site: linking::built_in_site(),
            preferences,
            view: View::new(&document),
            tools: Tools::default(),
            fields: Fields::default(),
            clipboard: Clipboard::default(),
            playback: Playback::new(&document),
            tracing: None,
            files: Files::new(&host),
            analyses: Analyses::default(),
            outbox: Outbox::default(),
            art_cache: ArtCache::default(),
            collisions: Memo::default(),
            patrols: Memo::default(),
            asked: RefCell::default(),
            document,
            host,
        }
    }

    /// Says where in the host's storage the runtime is that games are exported with.
    pub fn set_runtime_folder(&mut self, folder: impl Into<PathBuf>) {
        self.files.set_runtime_folder(folder.into());
    }

    /// Queues a verb for the next update.
    pub fn ask(&self, verb: impl Into<Verb>) {
        self.asked.borrow_mut().push(verb.into());
    }

    pub fn host(&self) -> &Host {
        &self.host
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn tools(&self) -> &Tools {
        &self.tools
    }

    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    pub fn playback(&self) -> Showing<'_> {
        self.playback.of(&self.document)
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn outline(&self) -> &Outline {
        self.analyses.outline()
    }

    pub fn problems(&self) -> &Problems {
        self.analyses.problems()
    }

    pub fn solving(&self) -> &Solving {
        self.analyses.solving()
    }

    pub fn query(&self) -> &ObjectQuery {
        self.analyses.query()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.outbox.notice()
    }

    pub fn world(&self) -> &World {
        self.document.world()
    }

    pub fn settings(&self) -> &Settings {
        self.document.settings()
    }

    pub fn selection(&self) -> &Selection {
        self.document.selection()
    }

    pub fn viewport(&self) -> Viewport {
        self.view.viewport()
    }

    // What takes more than one part to tell.

    fn canvas(&self) -> CanvasView<'_> {
        CanvasView::new(&self.document, self.playback(), &self.view, &self.preferences)
    }

    /// What is in view at the playhead, once the run has been worked out that far.
    pub fn frame(&self) -> Rc<Option<Frame>> {
        self.playback().frame(&self.view)
    }

    pub fn collisions(&self) -> Rc<Collisions> {
        let (frame, area, selection) =
            (self.frame(), self.viewport().visible(), self.selection().clone());
        let key = CollisionsKey {
            revision: self.document.revisions().all,
            frame: Rc::clone(&frame),
            area,
            selection,
        };
        let stage = Stage { world: self.world(), frame: Option::as_ref(&frame) };
        self.collisions.get(key, || {
            let mut found = Collisions::find(stage, area, |id| self.document.is_selected(id));
            if let Some(tracing) = self.tracing() {
                found.axes = tracing.axes();
                found
                    .overlaps
                    .sort_by_key(|it| it.meeting.overlap.push.length() <= tracing.tolerance());
            }
            found
        })
    }

    /// What a field shows, exactly, or `None` for mixed values.
    pub fn text_of(&self, property: &Property) -> Option<String> {
        fields::text_of(&self.document, self.playback(), property)
    }

    /// The solver's route, if a stored replay fails and would pass with that as its inputs.
    pub fn cure_for(&self, replay: usize) -> Option<&Route> {
        let Verdict::Beatable(route) = self.solving().verdict()? else { return None };
        let (stored, judgement) =
            (self.document.replays().get(replay)?, self.problems().judgement(replay)?);
        let has_own_seed = stored.seed.is_some_and(|seed| seed != route.seed)
            && self.world().spawners().next().is_some();
        (!judgement.passes() && stored.expect == Some(route.status) && !has_own_seed)
            .then_some(route)
    }

    pub fn is_modified(&self) -> bool {
        self.files.is_modified(&self.document) || self.tracing().is_some_and(Tracing::is_unsaved)
    }

    /// Where a file dialog starts, and the name that it suggests.
    pub fn suggestion(&self, purpose: Purpose) -> (PathBuf, String) {
        self.files.suggestion(&self.host, &self.preferences, purpose)
    }

    /// Whether that is a file which nothing that is written for the purpose may replace.
    pub fn never_replaces(&self, purpose: Purpose, file: &Path) -> bool {
        let inputs = self.files.inputs(&self.document, purpose);
        inputs.iter().any(|input| self.host.storage.is_same_file(input, file))
    }

    pub fn cursor(&self) -> Cursor {
        match self.tracing() {
            Some(_) if self.tools.tool() == Tool::Select => Cursor::Arrow,
            _ => self.tools.cursor(self.canvas()),
        }
    }

    /// What the keys and the current tool do.
    pub fn hint(&self) -> String {
        match self.playback().is_driving() {
            true => {
                let dash =
                    if self.settings().movement.dash_speed.is_zero() { "" } else { " · X dashes" };
                format!(
                    "Arrows or WASD move · Space jumps{dash} · Q swaps priorities · R respawns · Esc gives control back"
                )
            }
            false if self.tracing.is_some() && self.tools.tool() == Tool::Select => {
                "Click a body to watch it · Drag pans · F8 goes to the next finding · Comma and period step · U measures".into()
            }
            false => self.tools.hint(),
        }
    }
}

/// After a panic too, the last edits reach the recovery copy.
impl Drop for Editor {
    fn drop(&mut self) {
        self.files.flush_recovery_copy(&self.host, &self.document);
    }
}

#[cfg(test)]
mod tests;
