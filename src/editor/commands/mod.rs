//! Everything that a menu, a key or the palette can ask for.

mod platform;
mod table;
#[cfg(test)]
mod tests;

pub use platform::Platform;
pub use table::{Item, MENUS, MenuEntry, TOOLS, items, object_menus};

use crate::editor::analyses::QueryKind;
use crate::editor::edit::Edge;
use crate::editor::outbox::Dialog;
use crate::editor::preferences::Preferences;
use crate::editor::purpose::Purpose;
use crate::editor::tiling::Turning;
use crate::editor::tools::{Modifiers, Tool};
use crate::geometry::Axis;
use crate::level::Kind;
use crate::scene::{ArtView, Theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Pick(Purpose),
    /// By its place among the examples.
    OpenExample(usize),
    Save,
    CopyLink,
    ImportAgain,
    PublishOverrides,
    DropOverrides,
    /// Gives the tuning file the values from before the changes that broke a level.
    RevertTuning,
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Rename,
    SelectAll,
    SelectSameKind,
    InvertSelection,
    /// Cancels what is under way, or else lets go of the tool or the selection.
    Escape,
    /// By one unit, or else by one cell.
    Nudge {
        x: i8,
        y: i8,
        cell: bool,
    },
    Align(Axis, Edge),
    Distribute(Axis),
    Mirror(Axis),
    Group,
    Ungroup,
    ChangeKind(Kind),
    AddPathPoint,
    AddLayer,
    AddTileLayer,
    /// Moves the chosen layer by one place in the order of drawing.
    ShiftLayer {
        forwards: bool,
    },
    /// The chosen one. Its objects go to the default layer.
    RemoveLayer,
    /// Takes up the tile brush from any other tool.
    PaintTiles,
    TurnStamp(Turning),
    FitBounds,
    Use(Tool),

    FitLevel,
    FrameSelection,
    Zoom {
        closer: bool,
    },
    ActualSize,
    Toggle(Switch),
    SetArtView(ArtView),
    NextArtView,
    SetTheme(Theme),
    /// In percent.
    SetScale(u16),
    Show(Dialog),

    PlayPause,
    Step(i8),
    ToStart,
    ToEnd,
    ToMark {
        forwards: bool,
    },
    ToOutcome,
    ToFinding {
        forwards: bool,
    },
    /// From the open trace.
    MakeLevel,
    Faster(bool),
    LoopFrom,
    LoopTo,
    ClearLoop,
    Control(Start),
    /// Puts `respawn()` into the run at the playhead, and plays on from there.
    Respawn,
    PlayGame(Start),
    KeepTake,
    Pin,
    BreakOnContact,
    BreakOnSignal,
    BreakOnDeath,
    ClearBreakpoints,
    /// Puts the solver's route on the timeline, and in the level if it is to be kept.
    UseRoute {
        keep: bool,
    },
    SearchLonger,
    /// Asks the solver about the selected object.
    Ask(QueryKind),
}

impl Command {
    /// Whether its keys count only while tiles are being painted. They then come before any other's.
    pub fn is_for_tiles(self) -> bool {
        matches!(self, Self::Use(Tool::Tiles(_)) | Self::TurnStamp(_))
    }

    /// Whether holding its key runs it again and again.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(
            self,
            Undo | Redo | Duplicate | Nudge { .. } | Zoom { .. } | Step(_) | ToMark { .. }
        )
    }
}

/// Where playing by hand begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Playhead,
    Beginning,
    Pointer,
}

/// A preference that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Overlaps,
    Contacts,
    Pushes,
    Velocities,
    Numbers,
    Trail,
    Ghosts,
    Logic,
    NearMisses,
    Camera,
    Grid,
    SnapToGrid,
    SnapToObjects,
    Solver,
    ReachMap,
    JumpWindows,
    HeatMap,
    Sidebar,
}

impl Switch {
    pub(super) fn flag(self, preferences: &mut Preferences) -> &mut bool {
        let overlays = &mut preferences.overlays;
        match self {
            Self::Overlaps => &mut overlays.overlaps,
            Self::Contacts => &mut overlays.contacts,
            Self::Pushes => &mut overlays.pushes,
            Self::Velocities => &mut overlays.velocities,
            Self::Numbers => &mut overlays.numbers,
            Self::Trail => &mut overlays.trail,
            Self::Ghosts => &mut overlays.ghosts,
            Self::Logic => &mut overlays.logic,
            Self::Camera => &mut overlays.camera,
            Self::Grid => &mut overlays.grid,
            Self::NearMisses => &mut preferences.near_misses,
            Self::SnapToGrid => &mut preferences.snap_to_grid,
            Self::SnapToObjects => &mut preferences.snap_to_objects,
            Self::Sidebar => &mut preferences.sidebar,
            Self::Solver => &mut preferences.solver,
            Self::ReachMap => &mut preferences.reach_map,
            Self::JumpWindows => &mut preferences.jump_windows,
            Self::HeatMap => &mut preferences.heat_map,
        }
    }
}

/// A key with its modifiers, read from text such as `Ctrl+Shift+S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub modifiers: Modifiers,
    pub key: &'static str,
}

impl Chord {
    pub fn of(text: &'static str) -> Self {
        let [ctrl, shift, alt] = ["Ctrl+", "Shift+", "Alt+"].map(|name| text.contains(name));
        let key = text
            .trim_start_matches("Ctrl+")
            .trim_start_matches("Shift+")
            .trim_start_matches("Alt+");
        Self { modifiers: Modifiers { shift, ctrl, alt }, key }
    }
}
