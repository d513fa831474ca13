//! All that a view can ask for.

use super::analyses::{AnalysisVerb, TryDeath};
use super::commands::Command;
use super::edit::{ArtVerb, EditVerb};
use super::fields::FieldVerb;
use super::files::FileVerb;
use super::new_image::NewImage;
use super::outbox::Request;
use super::playback::PlaybackVerb;
use super::preferences::Prefer;
use super::tools::{TileVerb, ToolVerb};
use super::tracing::TraceVerb;
use super::view::ViewVerb;
use crate::check::Warning;
use crate::id::Id;
use crate::level::Object;

/// Most verbs belong to one part of the editor. The last few concern several.
pub enum Verb {
    /// One that cannot be run says so, and does nothing.
    Command(Command),
    Edit(EditVerb),
    Tool(ToolVerb),
    Tiles(TileVerb),
    Field(FieldVerb),
    Playback(PlaybackVerb),
    Trace(TraceVerb),
    File(FileVerb),
    View(ViewVerb),
    Analysis(AnalysisVerb),
    Prefer(Prefer),
    /// Passed on to the window.
    Request(Request),

    Copy,
    /// Puts a link to the level at the playhead on the clipboard.
    CopyLink,
    /// Adds the objects in the text: at the pointer if it is over the canvas, else where they were.
    /// A file that was copied in a file manager counts as dropped, and a link is opened.
    Paste(String),
    /// Puts an image to the use that has been chosen for it.
    AddImage(Box<NewImage>),
    /// Makes each click on the canvas paste these objects.
    TakeStamp(Vec<Object>),
    /// Takes back the drag under way, wherever that is.
    CancelDrag,
    /// Seeks, selects that object, and brings the player into view.
    GoTo(u64, Option<Id>),
    /// Selects what a warning is about, and brings it into view.
    GoToWarning(Warning),
    /// Goes to the tick and the object that ended a stored replay.
    GoToEndOf(usize),
    /// Puts the try on the timeline, and goes to that death in it.
    GoToDeath(TryDeath),
    /// Puts the way into that one of the solver's traps on the timeline, and goes to its end.
    GoToTrap(usize),
    /// Gives a stored replay that fails the solver's route.
    SolveAgain(usize),
    Say(String),
    Warn(String),
    /// Clears the status bar.
    Hush,
}

impl From<ArtVerb> for Verb {
    fn from(verb: ArtVerb) -> Self {
        EditVerb::Art(Box::new(verb)).into()
    }
}

macro_rules! verbs_from {
    ($($variant:ident($part:ty)),*) => {
        $(impl From<$part> for Verb {
            fn from(verb: $part) -> Self {
                Self::$variant(verb)
            }
        })*
    };
}

verbs_from!(
    Command(Command),
    Edit(EditVerb),
    Tool(ToolVerb),
    Tiles(TileVerb),
    Field(FieldVerb),
    Playback(PlaybackVerb),
    File(FileVerb),
    View(ViewVerb),
    Analysis(AnalysisVerb),
    Prefer(Prefer),
    Trace(TraceVerb),
    Request(Request)
);
