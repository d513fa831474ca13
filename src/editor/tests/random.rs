//! Whatever a user does, in whatever order, the level stays valid and the history stays whole.

use proptest::prelude::*;

use super::*;
use crate::level::field::Field;
use crate::testing::seeded;

#[derive(Clone, Debug)]
enum Deed {
    Command(Command),
    Press(Vec2, Modifiers),
    Drag(Vec2, Modifiers),
    Release(Vec2),
    Type(Property, &'static str),
    Slide(i32),
    Lane(u64, u64),
    Pick(Vec2),
    Take(&'static str, i64),
    ChooseLayer(usize),
    AddPicture,
    Paste,
    PasteWired,
    Frame,
}

fn deed() -> impl Strategy<Value = Deed> {
    let leaves = |it: &Command| {
        matches!(
            it,
            Command::New
                | Command::OpenExample(_)
                | Command::Quit
                | Command::Toggle(Switch::Solver)
        )
    };
    let commands: Vec<_> =
        items().iter().map(|(_, item)| item.command).filter(|it| !leaves(it)).collect();
    let for_layers = commands.iter().copied().filter(|it| {
        use Command::*;
        it.is_for_tiles() || matches!(it, AddLayer | AddTileLayer | RemoveLayer | ShiftLayer { .. })
    });
    let for_layers: Vec<_> = for_layers.collect();
    let point = || (0..400, 0..450).prop_map(|(x, y)| at(x, y));
    let keys =
        || (0..12).prop_map(|pick| Modifiers { shift: pick == 0, ctrl: pick == 1, alt: pick == 2 });
    let fields = Field::ALL.iter().map(|field| Property::Field(*field, Axis::X));
    let others = [
        Property::Id(2),
        Property::Inputs,
        Property::LayerName(String::new()),
        Property::LayerName("Tiles".into()),
        Property::LayerNumber("Tiles".into(), LayerNumber::Cell(Axis::X)),
        Property::LayerNumber("Tiles".into(), LayerNumber::Origin(Axis::Y)),
        Property::LayerNumber("Tiles".into(), LayerNumber::Parallax(Axis::X)),
        Property::Knob(&knobs::GRID),
        Property::PathPoint(0, Axis::Y),
    ];
    let properties: Vec<_> = fields
        .chain(Axis::BOTH.map(Property::Corner).into_iter().chain(Axis::BOTH.map(Property::Size)))
        .chain(others)
        .collect();
    let texts = vec!["12", "0", "-3.5", "*=2", "a", "", "9999999", "5R"];
    prop_oneof![
        6 => prop::sample::select(commands).prop_map(Deed::Command),
        3 => prop::sample::select(vec![Command::Undo, Command::Redo, Command::SelectAll]).prop_map(Deed::Command),
        4 => (point(), keys()).prop_map(|(at, keys)| Deed::Press(at, keys)),
        4 => (point(), keys()).prop_map(|(at, keys)| Deed::Drag(at, keys)),
        4 => point().prop_map(Deed::Release),
        3 => (prop::sample::select(properties), prop::sample::select(texts)).prop_map(|(it, text)| Deed::Type(it, text)),
        1 => (0..3000).prop_map(Deed::Slide),
        1 => (0..200_u64, 0..200_u64).prop_map(|(from, to)| Deed::Lane(from, to)),
        3 => prop::sample::select(for_layers).prop_map(Deed::Command),
        1 => prop_oneof![
            point().prop_map(Deed::Pick),
            (prop::sample::select(vec!["rock", "moss"]), 0..5_i64).prop_map(|(sheet, last)| Deed::Take(sheet, last)),
            (0..4_usize).prop_map(Deed::ChooseLayer),
            Just(Deed::AddPicture),
        ],
        1 => Just(Deed::Paste),
        1 => Just(Deed::PasteWired),
        1 => Just(Deed::Command(Command::Use(Tool::Wire))),
        2 => Just(Deed::Frame),
    ]
}

fn perform(user: &mut User, deed: Deed) {
    match deed {
        Deed::Command(command) => user.apply(command),
        Deed::Press(at, keys) => user.apply(ToolVerb::Press(at, keys)),
        Deed::Drag(at, keys) => user.apply(ToolVerb::Drag(at, keys)),
        Deed::Release(at) => user.apply(ToolVerb::Release(at, PLAIN)),
        Deed::Type(property, text) => user.apply(FieldVerb::Type(property, text.into())),
        Deed::Slide(gravity) => user.apply(FieldVerb::Slide(&knobs::GRAVITY, gravity.into())),
        Deed::Lane(from, to) => {
            user.apply(PlaybackVerb::PressLane(LaneEdit::Draw(Buttons::JUMP), from));
            user.apply(PlaybackVerb::DragLane(to, 0.into()));
            user.apply(PlaybackVerb::ReleaseLane);
        }
        Deed::Pick(at) => user.apply(ToolVerb::PressToPick(at)),
        Deed::Take(sheet, last) => {
            let block = TileBlock::spanning(TileCell::ONE, TileCell { column: last, row: last });
            user.apply(TileVerb::Take(sheet.into(), block));
        }
        Deed::ChooseLayer(row) => {
            let rows = user.outline().layers(user.document());
            user.apply(TileVerb::ChooseLayer(rows[row % rows.len()].name.clone()));
        }
        Deed::AddPicture => {
            user.apply(EditVerb::Layer(LayerVerb::AddPicture { image: "a.png".into(), size: (9, 9) }));
        }
        Deed::Paste => user.apply(Verb::Paste(
            r#"Crate(id: "a", rect: (0, 0, 9, 9)), Player(rect: (9, 9, 9, 9))"#.to_string(),
        )),
        Deed::PasteWired => user.apply(Verb::Paste(
            r#"Marker(rect: (0, 0, 200, 200), signal: "a"), Enemy(rect: (200, 32, 200, 200), sight: 9),
               Solid(rect: (0, 250, 400, 200), when: "!a")"#.to_string(),
        )),
        Deed::Frame => {
            let shapes = user.waits(1, Buttons::RIGHT).picture().shapes;
            let is_in_view = |it: &Object| it.rect.overlaps(user.viewport().visible());
            let is_bare = !user.preferences().overlays.grid && !user.world().objects().any(is_in_view);
            assert!(is_bare || !shapes.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_work_undoes_to_the_first_bytes_and_redoes_to_the_last(deeds in prop::collection::vec(deed(), 1..60), has_art: bool) {
        let first = if has_art { start_with_sheets() } else { START.into() };
        let mut user = User::with(&first);
        for deed in deeds {
            perform(&mut user, deed);
            prop_assert_eq!(crate::level::validate::level(&user.document().content().level()), Ok(()));
            prop_assert!(user.selection().iter().all(|key| user.world().get(key).is_some()));
        }
        user.apply(PlaybackVerb::Seek(0));
        user.apply(Verb::CancelDrag);
        let last = user.text();
        prop_assert_eq!(Level::from_ron(&last).unwrap(), user.document().content().level());
        let steps = user.undo_all();
        prop_assert_eq!(user.text(), first);
        (0..steps).for_each(|_| user.apply(Command::Redo));
        prop_assert_eq!(user.text(), last);
    }
}
