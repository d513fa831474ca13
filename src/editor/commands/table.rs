//! The one table behind the menus, the keys, the palette and the key reference.

use std::sync::LazyLock;

use super::Command::{self, *};
use super::{Platform, Start, Switch};
use crate::editor::analyses::QueryKind;
use crate::editor::edit::Edge;
use crate::editor::outbox::Dialog;
use crate::editor::purpose::Purpose;
use crate::editor::tiling::Turning;
use crate::editor::tools::{TileTool, Tool};
use crate::examples::EXAMPLES;
use crate::formats::Format;
use crate::geometry::Axis::{X, Y};
use crate::level::Kind;
use crate::scene::{ArtView, Piece, Theme};

#[derive(Clone, Debug)]
pub struct Item {
    pub command: Command,
    pub label: String,
    pub desktop_keys: Vec<&'static str>,
}

impl Item {
    /// Its keys in this build. The first is the one that is shown.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        Platform::HERE.keys(self)
    }
}

#[derive(Clone, Debug)]
pub enum MenuEntry {
    Item(Item),
    Menu(&'static str, Vec<MenuEntry>),
    /// A submenu of tools, whose labels stand alone. In the strip they share a button.
    Family(&'static str, Vec<MenuEntry>),
    RecentFiles,
    Line,
}

/// `keys` holds any number of chords, with spaces between them.
fn item(command: Command, label: impl Into<String>, keys: &'static str) -> MenuEntry {
    let desktop_keys = keys.split_whitespace().collect();
    MenuEntry::Item(Item { command, label: label.into(), desktop_keys })
}

const TILES: &str = "Tiles";

pub static MENUS: LazyLock<[(&str, Vec<MenuEntry>); 7]> = LazyLock::new(|| {
    [
        ("File", file()),
        ("Edit", edit()),
        ("Arrange", arrange()),
        ("Tools", [tools(), vec![MenuEntry::Line, MenuEntry::Family(TILES, tiles())]].concat()),
        ("View", view()),
        ("Run", run()),
        ("Help", help()),
    ]
});

fn file() -> Vec<MenuEntry> {
    let examples =
        EXAMPLES.iter().enumerate().map(|(index, it)| item(OpenExample(index), it.title, ""));
    let exports = Format::ALL.map(|format| match format {
        Format::Ron => item(Pick(Purpose::Export(format)), "RON for a game…", "Ctrl+E"),
        Format::Html => item(Pick(Purpose::Export(format)), "HTML game in one file…", ""),
        _ => {
            let purpose = if format.is_map() {
                " for Tiled"
            } else if format.is_picture() {
                " picture of this tick"
            } else {
                ""
            };
            item(
                Pick(Purpose::Export(format)),
                format!("{}{purpose}…", format.extension().to_uppercase()),
                "",
            )
        }
    });
    vec![
        item(New, "New", "Ctrl+N"),
        item(Pick(Purpose::Open), "Open…", "Ctrl+O"),
        item(Show(Dialog::OpenLink), "Open link…", ""),
        item(Pick(Purpose::Folder), "Open a folder…", ""),
        item(Pick(Purpose::Kept), "Open from this browser…", ""),
        MenuEntry::RecentFiles,
        MenuEntry::Menu("Examples", examples.collect()),
        MenuEntry::Line,
        item(Save, "Save", "Ctrl+S"),
        item(Pick(Purpose::SaveAs), "Save as…", "Ctrl+Shift+S"),
        item(Show(Dialog::RenameLevel), "Rename the level…", ""),
        item(CopyLink, "Copy link", "Alt+L"),
        MenuEntry::Line,
        item(MakeLevel, "Make a level from this trace", ""),
        item(Pick(Purpose::Import), "Import from Tiled or LDtk…", "Ctrl+I"),
        item(ImportAgain, "Import the last map again…", "Ctrl+Shift+I"),
        MenuEntry::Menu("Export", exports.into()),
        item(Pick(Purpose::Art), "Add an image…", ""),
        item(Pick(Purpose::Image), "Add a reference image…", ""),
        item(Pick(Purpose::ArtFile), "Use an art file…", ""),
        item(Pick(Purpose::ShareArt), "Share the art as a file…", ""),
        item(Pick(Purpose::Tuning), "Use a tuning file…", ""),
        item(Pick(Purpose::ShareTuning), "Share the tuning as a file…", ""),
        MenuEntry::Menu(
            "Shared tuning",
            vec![
                item(PublishOverrides, "Publish every override", ""),
                item(DropOverrides, "Drop every override", ""),
                item(RevertTuning, "Put back what broke a level", ""),
            ],
        ),
        MenuEntry::Line,
        item(Quit, "Quit", "Ctrl+Q"),
    ]
}

fn edit() -> Vec<MenuEntry> {
    vec![
        item(Undo, "Undo", "Ctrl+Z"),
        item(Redo, "Redo", "Ctrl+Shift+Z Ctrl+Y"),
        MenuEntry::Line,
        item(Cut, "Cut", "Ctrl+X"),
        item(Copy, "Copy", "Ctrl+C"),
        item(Paste, "Paste", "Ctrl+V"),
        item(Duplicate, "Duplicate", "Ctrl+D"),
        item(Show(Dialog::Repeat), "Repeat…", "Ctrl+R"),
        item(Delete, "Delete", "Delete Backspace"),
        MenuEntry::Line,
        item(Show(Dialog::NameStamp), "Save as a stamp…", "Ctrl+Shift+T"),
        item(Show(Dialog::Stamps), "Place a stamp…", "Ctrl+T"),
        MenuEntry::Line,
        item(Rename, "Rename", "F2"),
        kinds(),
        item(AddPathPoint, "Add a path point", "A"),
        item(AddLayer, "Add a layer", ""),
        item(RemoveLayer, "Remove the layer", ""),
        MenuEntry::Line,
        item(SelectAll, "Select all", "Ctrl+A"),
        item(SelectSameKind, "Select all of this kind", "Ctrl+Shift+A"),
        item(InvertSelection, "Invert the selection", ""),
        item(Escape, "Cancel or deselect", "Esc"),
        item(Show(Dialog::Search), "Find an object", "Ctrl+F"),
    ]
}

fn arrange() -> Vec<MenuEntry> {
    let nudge = |x, y, cell| Nudge { x, y, cell };
    let nudges = vec![
        item(nudge(-1, 0, false), "Left", "Left"),
        item(nudge(1, 0, false), "Right", "Right"),
        item(nudge(0, 1, false), "Up", "Up"),
        item(nudge(0, -1, false), "Down", "Down"),
        item(nudge(-1, 0, true), "A cell left", "Shift+Left"),
        item(nudge(1, 0, true), "A cell right", "Shift+Right"),
        item(nudge(0, 1, true), "A cell up", "Shift+Up"),
        item(nudge(0, -1, true), "A cell down", "Shift+Down"),
    ];
    vec![
        item(Group, "Group", "Ctrl+G"),
        item(Ungroup, "Ungroup", "Ctrl+Shift+G"),
        MenuEntry::Line,
        item(Align(X, Edge::Low), "Align left edges", "Alt+Left"),
        item(Align(X, Edge::Middle), "Align centres in a column", ""),
        item(Align(X, Edge::High), "Align right edges", "Alt+Right"),
        item(Align(Y, Edge::High), "Align tops", "Alt+Up"),
        item(Align(Y, Edge::Middle), "Align centres in a row", ""),
        item(Align(Y, Edge::Low), "Align bottoms", "Alt+Down"),
        MenuEntry::Line,
        item(Distribute(X), "Distribute across", ""),
        item(Distribute(Y), "Distribute upwards", ""),
        item(Mirror(X), "Mirror left to right", "Shift+H"),
        item(Mirror(Y), "Mirror top to bottom", "Shift+V"),
        MenuEntry::Menu("Nudge", nudges),
        MenuEntry::Line,
        item(ShiftLayer { forwards: true }, "Bring the layer forward", "Ctrl+Shift+Up"),
        item(ShiftLayer { forwards: false }, "Send the layer back", "Ctrl+Shift+Down"),
        MenuEntry::Line,
        item(FitBounds, "Fit the bounds to the objects", ""),
        item(Toggle(Switch::SnapToGrid), "Snap to the grid", "Shift+G"),
        item(Toggle(Switch::SnapToObjects), "Snap to objects", "Shift+O"),
    ]
}

/// Those of the strip.
pub static TOOLS: LazyLock<Vec<MenuEntry>> = LazyLock::new(tools);

fn tools() -> Vec<MenuEntry> {
    let place = |kind| Use(Tool::Place(kind));
    let piece = |piece| Use(Tool::Piece(piece));
    let ground = vec![
        item(place(Kind::Solid), "Rectangle", "R"),
        item(place(Kind::Slope), "Slope", "Shift+S"),
        item(piece(Piece::Ice), "Ice", "Y"),
        item(piece(Piece::Belt), "Belt", "Shift+Y"),
        item(piece(Piece::Crumbling), "Crumbling block", "Shift+R"),
        item(piece(Piece::Breakable), "Breakable block", "Shift+B"),
    ];
    let zones = vec![
        item(place(Kind::Ladder), "Ladder", "L"),
        item(piece(Piece::Water), "Water", "Z"),
        item(piece(Piece::Wind), "Wind", "Shift+Z"),
        item(piece(Piece::LowGravity), "Low gravity", ""),
    ];
    let dangers =
        vec![item(place(Kind::Cactus), "Cactus", "C"), item(place(Kind::Enemy), "Enemy", "E")];
    let goals = vec![
        item(place(Kind::Goal), "Goal", "G"),
        item(place(Kind::Checkpoint), "Checkpoint", "Shift+C"),
    ];
    let markers = vec![
        item(place(Kind::Marker), "Marker", "M"),
        item(piece(Piece::Coin), "Coin", "Shift+M"),
        item(place(Kind::Spawner), "Spawner", "W"),
    ];
    let switches = vec![
        item(piece(Piece::Key), "Key", "Shift+K"),
        item(piece(Piece::Door), "Door", "Shift+D"),
        item(piece(Piece::Lever), "Lever", "Shift+L"),
        item(piece(Piece::Plate), "Plate", "Shift+T"),
    ];
    let measures =
        vec![item(Use(Tool::JumpArc), "Jump arc", "J"), item(Use(Tool::Ruler), "Ruler", "U")];
    vec![
        item(Use(Tool::Select), "Select", "S V"),
        MenuEntry::Line,
        MenuEntry::Family("Ground", ground),
        MenuEntry::Family("Ladders and zones", zones),
        item(place(Kind::Rung), "Rung (one-way platform)", "O"),
        MenuEntry::Family("Cacti and enemies", dangers),
        item(Use(Tool::Brush), "Cell brush", "B"),
        item(PaintTiles, "Paint tiles", "Alt+B"),
        MenuEntry::Line,
        item(place(Kind::Player), "Player", "P"),
        item(place(Kind::Crate), "Crate", "X"),
        MenuEntry::Family("Goals and checkpoints", goals),
        MenuEntry::Family("Markers, coins and spawners", markers),
        MenuEntry::Family("Switches and doors", switches),
        item(Use(Tool::Wire), "Wire", "T"),
        MenuEntry::Line,
        MenuEntry::Family("Measures", measures),
    ]
}

/// With Tiled's keys.
fn tiles() -> Vec<MenuEntry> {
    let tool = |tool| Use(Tool::Tiles(tool));
    let rotate = |clockwise| TurnStamp(Turning::Rotate { clockwise });
    vec![
        item(AddTileLayer, "Add a tile layer", ""),
        MenuEntry::Line,
        item(tool(TileTool::Brush), "Stamp brush", "B"),
        item(tool(TileTool::Rectangle), "Rectangle fill", "P"),
        item(tool(TileTool::Bucket), "Bucket fill", "F"),
        item(tool(TileTool::Eraser), "Eraser", "E"),
        MenuEntry::Line,
        item(TurnStamp(Turning::Flip(X)), "Flip the stamp left to right", "X"),
        item(TurnStamp(Turning::Flip(Y)), "Flip the stamp top to bottom", "Y"),
        item(rotate(true), "Rotate the stamp right", "Z"),
        item(rotate(false), "Rotate the stamp left", "Shift+Z"),
    ]
}

fn view() -> Vec<MenuEntry> {
    let scales = [75, 90, 100, 110, 125, 150, 200]
        .map(|scale| item(SetScale(scale), format!("{scale}%"), ""));
    vec![
        item(FitLevel, "Fit the level", "F"),
        item(FrameSelection, "Zoom to the selection", "Shift+F"),
        item(Zoom { closer: true }, "Zoom in", "Ctrl+Plus Ctrl+Equals"),
        item(Zoom { closer: false }, "Zoom out", "Ctrl+Minus"),
        item(ActualSize, "Zoom to 100%", "Ctrl+0"),
        MenuEntry::Line,
        MenuEntry::Menu(
            "Art and boxes",
            vec![
                item(NextArtView, "Switch between art, boxes and both", "H"),
                MenuEntry::Line,
                item(SetArtView(ArtView::Art), "Show the art alone", ""),
                item(SetArtView(ArtView::Boxes), "Show the boxes alone", ""),
                item(SetArtView(ArtView::Both), "Show the art with its hit boxes", ""),
            ],
        ),
        item(Toggle(Switch::Overlaps), "Show overlaps", "1"),
        item(Toggle(Switch::Contacts), "Show contacts", "2"),
        item(Toggle(Switch::Pushes), "Show push vectors", "3"),
        item(Toggle(Switch::Velocities), "Show velocities", "4"),
        item(Toggle(Switch::Numbers), "Show numbers", "5"),
        item(Toggle(Switch::Trail), "Show the trail", "6"),
        item(Toggle(Switch::Ghosts), "Show ghosts", "7"),
        item(Toggle(Switch::NearMisses), "Show near misses", "8"),
        item(Toggle(Switch::ReachMap), "Show the reach map", "9"),
        item(Toggle(Switch::JumpWindows), "Show jump timing", "0"),
        item(Toggle(Switch::HeatMap), "Show the heat map", "Shift+X"),
        item(Toggle(Switch::Logic), "Show wires and patrols", "Shift+W"),
        item(Toggle(Switch::Camera), "Show the camera's view", ""),
        item(Toggle(Switch::Grid), "Show the grid", "Alt+G"),
        item(Toggle(Switch::Sidebar), "Show the lists", "Ctrl+B"),
        item(Show(Dialog::Folder), "Show the world's files", ""),
        MenuEntry::Line,
        MenuEntry::Menu(
            "Theme",
            vec![
                item(SetTheme(Theme::Dark), "Dark", ""),
                item(SetTheme(Theme::Light), "Light", ""),
            ],
        ),
        MenuEntry::Menu("Interface size", scales.into()),
    ]
}

fn run() -> Vec<MenuEntry> {
    let seeks = vec![
        item(Step(1), "The next tick", "Period"),
        item(Step(-1), "The previous tick", "Comma"),
        item(ToMark { forwards: true }, "The next mark", "N ]"),
        item(ToMark { forwards: false }, "The previous mark", "Shift+N ["),
        item(ToStart, "The start", "Home"),
        item(ToEnd, "The end, or the newest tick", "End"),
        item(ToFinding { forwards: true }, "A trace's next finding", "F8"),
        item(ToFinding { forwards: false }, "A trace's previous finding", "Shift+F8"),
        item(ToOutcome, "The win or the death", "D"),
    ];
    let loops = vec![
        item(LoopFrom, "From the playhead", "I"),
        item(LoopTo, "To the playhead", "Shift+I"),
        item(ClearLoop, "Off", "Alt+I"),
    ];
    let solver = vec![
        item(Toggle(Switch::Solver), "Solve after each edit", ""),
        item(UseRoute { keep: false }, "Show the route", ""),
        item(UseRoute { keep: true }, "Keep the route as a replay", ""),
        item(SearchLonger, "Search longer", ""),
        item(Ask(QueryKind::CanReach), "Can this be reached?", ""),
        item(Ask(QueryKind::CanSkip), "Can this be skipped?", ""),
    ];
    vec![
        item(PlayPause, "Play or pause", "Space"),
        MenuEntry::Menu("Go to", seeks),
        item(Faster(true), "Faster", "Plus Equals"),
        item(Faster(false), "Slower", "Minus"),
        MenuEntry::Menu("Loop", loops),
        breaks(),
        MenuEntry::Line,
        item(Control(Start::Playhead), "Take control", "Enter"),
        item(Control(Start::Beginning), "Take control from the start", "Shift+Enter"),
        item(Control(Start::Pointer), "Take control at the pointer", "Ctrl+Enter"),
        item(Respawn, "Respawn and take control", "Alt+Enter"),
        item(KeepTake, "Keep the take as a replay", "K"),
        item(Pin, "Pin this run to compare", "Shift+P"),
        item(Pick(Purpose::Compare), "Compare with a trace…", ""),
        MenuEntry::Line,
        MenuEntry::Menu("Solver", solver),
        item(PlayGame(Start::Beginning), "Play as a game", "F5"),
        item(PlayGame(Start::Pointer), "Play as a game from the pointer", "Shift+F5"),
    ]
}

fn kinds() -> MenuEntry {
    MenuEntry::Menu(
        "Change kind",
        Kind::ALL.map(|kind| item(ChangeKind(kind), kind.name(), "")).into(),
    )
}

fn breaks() -> MenuEntry {
    let breaks = vec![
        item(BreakOnContact, "On contact with the selection", "F9"),
        item(BreakOnSignal, "On the selection's signal", ""),
        item(BreakOnDeath, "On a death", ""),
        item(Show(Dialog::Breakpoints), "On an overlap, a speed or signals…", ""),
        item(ClearBreakpoints, "Never", "Shift+F9"),
    ];
    MenuEntry::Menu("Break", breaks)
}

/// The submenus of an object's context menu.
pub fn object_menus() -> [MenuEntry; 3] {
    [kinds(), MenuEntry::Menu("Arrange", arrange()), breaks()]
}

fn help() -> Vec<MenuEntry> {
    vec![
        item(Show(Dialog::Palette), "Command palette…", "Ctrl+Shift+P"),
        item(Show(Dialog::Keys), "Keys", "F1"),
        item(Show(Dialog::Greeting), "Getting started", ""),
    ]
}

/// Every item with its menu, or with "Tiles" if its key counts only while those are painted. One
/// from a submenu has the submenu's name before its label.
pub fn items() -> &'static [(&'static str, Item)] {
    fn flatten(entry: &MenuEntry) -> Vec<Item> {
        match entry {
            MenuEntry::Item(item) => vec![item.clone()],
            MenuEntry::Menu(name, entries) => {
                let inner = entries.iter().flat_map(flatten);
                inner
                    .map(|item| Item { label: format!("{name}: {}", item.label), ..item })
                    .collect()
            }
            MenuEntry::Family(_, entries) => entries.iter().flat_map(flatten).collect(),
            MenuEntry::RecentFiles | MenuEntry::Line => Vec::new(),
        }
    }
    static ITEMS: LazyLock<Vec<(&str, Item)>> = LazyLock::new(|| {
        let under =
            |menu, item: Item| (if item.command.is_for_tiles() { TILES } else { menu }, item);
        let menus = MENUS.iter().flat_map(|(menu, entries)| {
            entries.iter().flat_map(flatten).map(move |item| under(*menu, item))
        });
        menus.collect()
    });
    &ITEMS
}

impl Command {
    pub fn item(self) -> Option<&'static Item> {
        items().iter().map(|(_, item)| item).find(|item| item.command == self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::commands::Chord;

    #[test]
    fn no_key_or_command_or_label_stands_twice() {
        for (index, (_, item)) in items().iter().enumerate() {
            for (_, other) in &items()[..index] {
                let shares_a_key = |platform: Platform| {
                    let is_others = |key| platform.keys(other).map(Chord::of).any(|it| it == key);
                    platform.keys(item).map(Chord::of).any(is_others)
                };
                let clash = item.command.is_for_tiles() == other.command.is_for_tiles()
                    && (shares_a_key(Platform::Desktop) || shares_a_key(Platform::Browser));
                assert!(
                    !clash && item.command != other.command && item.label != other.label,
                    "{item:?} and {other:?}"
                );
            }
        }
    }
}
