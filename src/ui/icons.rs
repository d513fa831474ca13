//! Which icon stands for what.

use egui::{RichText, Ui};
pub use lucide_icons::Icon;

use crate::editor::{Command, Edge, Switch, TileTool, Tool, Turning};
use crate::geometry::Axis;
use crate::level::{Kind, Object};
use crate::scene::{ArtView, Piece, Role};
use crate::trace::{Evidence, TraceFinding};
use crate::window::theme::{Colored, icon_font};

pub fn text(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(icon_font(14.0))
}

pub fn tinted(ui: &Ui, icon: Icon, role: Role) -> RichText {
    text(icon).color(ui.color(role))
}

pub fn of_kind(kind: Kind) -> Icon {
    match kind {
        Kind::Player => Icon::PersonStanding,
        Kind::Solid => Icon::BrickWall,
        Kind::Ladder => Icon::Rows4,
        Kind::Rung => Icon::ArrowUpFromLine,
        Kind::Cactus => Icon::Sprout,
        Kind::Crate => Icon::Package,
        Kind::Goal => Icon::Flag,
        Kind::Marker => Icon::MapPin,
        Kind::Spawner => Icon::Sparkles,
        Kind::Slope => Icon::TriangleRight,
        Kind::Zone => Icon::Waves,
        Kind::Enemy => Icon::Bug,
        Kind::Checkpoint => Icon::LampFloor,
    }
}

fn of_piece(piece: Piece) -> (Icon, Role) {
    match piece {
        Piece::Key => (Icon::KeyRound, Role::Red),
        Piece::Coin => (Icon::Coins, Role::Coin),
        Piece::Lever => (Icon::Joystick, Role::Blue),
        Piece::Plate => (Icon::Weight, Role::Green),
        Piece::Door => (Icon::DoorClosed, Role::Red),
        Piece::Crumbling => (Icon::SquareDashed, Role::Sand),
        Piece::Breakable => (Icon::Hammer, Role::Brick),
        Piece::Ice => (Icon::Snowflake, Role::Ice),
        Piece::Belt => (Icon::ChevronsRight, Role::Steel),
        Piece::Water => (Icon::Waves, Role::Water),
        Piece::Wind => (Icon::Wind, Role::Air),
        Piece::LowGravity => (Icon::Feather, Role::Marker),
    }
}

pub fn of_object(object: &Object) -> Icon {
    let piece = Piece::of(object).filter(|piece| piece.kind() == object.kind);
    piece.map_or(of_kind(object.kind), |piece| of_piece(piece).0)
}

/// With the name of its kind.
pub fn of_finding(finding: &TraceFinding) -> (Icon, &'static str) {
    match finding.evidence {
        Evidence::Tunnel { .. } => (Icon::ArrowRightFromLine, "Tunnel"),
        Evidence::Inside { .. } => (Icon::SquaresIntersect, "Inside"),
        Evidence::Snag { .. } => (Icon::ArrowRightToLine, "Snag"),
        Evidence::Jitter { .. } => (Icon::Activity, "Jitter"),
        Evidence::Invalid { .. } => (Icon::Ban, "Invalid"),
    }
}

/// The colour of a tool that is not in use.
pub fn tint_of_tool(tool: Tool) -> Role {
    match tool {
        Tool::Place(kind) => Role::of_kind(kind),
        Tool::Piece(piece) => of_piece(piece).1,
        _ => Role::Text,
    }
}

/// With the colour that the canvas gives to the same thing.
pub fn of_switch(switch: Switch) -> (Icon, Role) {
    match switch {
        Switch::Overlaps => (Icon::SquaresIntersect, Role::Overlap),
        Switch::Contacts => (Icon::ArrowDownToLine, Role::Normal),
        Switch::Pushes => (Icon::MoveUpRight, Role::Push),
        Switch::Velocities => (Icon::Gauge, Role::Velocity),
        Switch::Numbers => (Icon::Percent, Role::Text),
        Switch::Trail => (Icon::Route, Role::Text),
        Switch::Ghosts => (Icon::Ghost, Role::Text),
        Switch::NearMisses => (Icon::Crosshair, Role::Caution),
        Switch::ReachMap => (Icon::Radar, Role::Good),
        Switch::JumpWindows => (Icon::Timer, Role::Good),
        Switch::HeatMap => (Icon::Flame, Role::Bad),
        Switch::Solver => (Icon::Trophy, Role::Good),
        Switch::Sidebar => (Icon::PanelLeft, Role::Text),
        Switch::Logic => (Icon::Cable, Role::Text),
        Switch::Camera => (Icon::Video, Role::Text),
        Switch::Grid => (Icon::Grid3X3, Role::Text),
        Switch::SnapToGrid => (Icon::Hash, Role::Accent),
        Switch::SnapToObjects => (Icon::Magnet, Role::Accent),
    }
}

/// For the commands that have a button.
pub fn of_command(command: Command) -> Icon {
    match command {
        Command::Use(Tool::Select) => Icon::MousePointer2,
        Command::Use(Tool::Place(kind)) => of_kind(kind),
        Command::Use(Tool::Piece(piece)) => of_piece(piece).0,
        Command::Use(Tool::Wire) => Icon::Cable,
        Command::Respawn => Icon::RotateCcw,
        Command::Use(Tool::Brush) => Icon::Paintbrush,
        Command::Use(Tool::JumpArc) => Icon::Spline,
        Command::Use(Tool::Ruler) => Icon::Ruler,
        Command::PaintTiles => Icon::Palette,
        Command::AddTileLayer => Icon::Grid2X2,
        Command::Use(Tool::Tiles(TileTool::Brush)) => Icon::Stamp,
        Command::Use(Tool::Tiles(TileTool::Rectangle)) => Icon::Square,
        Command::Use(Tool::Tiles(TileTool::Bucket)) => Icon::PaintBucket,
        Command::Use(Tool::Tiles(TileTool::Eraser)) => Icon::Eraser,
        Command::TurnStamp(Turning::Flip(axis)) => of_command(Command::Mirror(axis)),
        Command::TurnStamp(Turning::Rotate { clockwise: true }) => Icon::RotateCw,
        Command::TurnStamp(Turning::Rotate { clockwise: false }) => Icon::RotateCcw,
        Command::ShiftLayer { forwards: true } => Icon::ArrowUp,
        Command::ShiftLayer { forwards: false } => Icon::ArrowDown,
        Command::RemoveLayer => Icon::Trash2,
        Command::Toggle(switch) => of_switch(switch).0,
        Command::SetArtView(ArtView::Art) => Icon::Image,
        Command::SetArtView(ArtView::Boxes) => Icon::Square,
        Command::SetArtView(ArtView::Both) => Icon::Images,
        Command::Undo => Icon::Undo2,
        Command::Redo => Icon::Redo2,
        Command::Save => Icon::Save,
        Command::Align(Axis::X, Edge::Low) => Icon::AlignStartVertical,
        Command::Align(Axis::X, Edge::Middle) => Icon::AlignCenterVertical,
        Command::Align(Axis::X, Edge::High) => Icon::AlignEndVertical,
        Command::Align(Axis::Y, Edge::High) => Icon::AlignStartHorizontal,
        Command::Align(Axis::Y, Edge::Middle) => Icon::AlignCenterHorizontal,
        Command::Align(Axis::Y, Edge::Low) => Icon::AlignEndHorizontal,
        Command::Distribute(Axis::X) => Icon::AlignHorizontalSpaceBetween,
        Command::Distribute(Axis::Y) => Icon::AlignVerticalSpaceBetween,
        // These are named after the mirror's line.
        Command::Mirror(Axis::X) => Icon::FlipVertical2,
        Command::Mirror(Axis::Y) => Icon::FlipHorizontal2,
        Command::AddLayer | Command::AddPathPoint => Icon::Plus,
        Command::FitLevel | Command::FitBounds => Icon::Scan,
        Command::PlayPause => Icon::Play,
        Command::Step(1..) => Icon::ChevronRight,
        Command::Step(_) => Icon::ChevronLeft,
        Command::ToMark { forwards: true } => Icon::ChevronsRight,
        Command::ToMark { forwards: false } => Icon::ChevronsLeft,
        Command::ToStart => Icon::SkipBack,
        Command::ToEnd => Icon::SkipForward,
        Command::ToFinding { forwards: true } => Icon::ChevronDown,
        Command::ToFinding { forwards: false } => Icon::ChevronUp,
        Command::MakeLevel => Icon::BrickWall,
        Command::Control(_) | Command::Escape => Icon::Keyboard,
        Command::PlayGame(_) => Icon::Gamepad2,
        Command::KeepTake | Command::UseRoute { keep: true } => Icon::BookmarkPlus,
        Command::UseRoute { .. } => Icon::Route,
        Command::SearchLonger => Icon::Hourglass,
        Command::Pin => Icon::Pin,
        Command::Pick(_) => Icon::FolderOpen,
        _ => Icon::Dot,
    }
}
