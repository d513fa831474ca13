use proptest::prelude::*;

use super::*;
use crate::editor::new_image::tests::figures;
use crate::editor::tiling::LayerCells;
use crate::level::art::ArtLayer;
use crate::scene::ArtView;
use crate::testing::seeded;

const SHIFT: Modifiers = Modifiers { shift: true, ..PLAIN };

/// The middle of a cell, counted from the top-left one of the level.
fn cell(column: i32, row: i32) -> Vec2 {
    at(column * 16 + 8, 600 - row * 16)
}

impl User {
    fn painter() -> Self {
        let mut user = Self::with_sheets();
        user.does(Command::PaintTiles);
        user
    }

    fn takes(&mut self, sheet: &str, corners: [[i64; 2]; 2]) -> &mut Self {
        let [from, to] = corners.map(|[column, row]| TileCell { column, row });
        self.apply(TileVerb::Take(sheet.into(), TileBlock::spanning(from, to)));
        self
    }

    fn uses(&mut self, tool: TileTool) -> &mut Self {
        self.does(Command::Use(Tool::Tiles(tool)))
    }

    fn picks(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.apply(ToolVerb::PressToPick(from));
        self.apply(ToolVerb::Release(to, PLAIN));
        self
    }

    fn painted(&self) -> &ArtLayer {
        self.document().art_layer().unwrap()
    }

    fn tile_at(&self, point: Vec2) -> String {
        let grid = LayerCells(self.painted());
        grid.tile(grid.cell_at(point)).to_string()
    }

    /// As the file has them.
    fn rows(&self) -> Vec<String> {
        ron::from_str(&ron::to_string(&self.painted().rows).unwrap()).unwrap()
    }
}

#[test]
fn a_coin_takes_its_tile_along_and_ground_leaves_its_own() {
    let mut user = User::painter();
    user.drags(cell(2, 1), cell(3, 1));
    let (layer, before) = (user.painted().name.clone(), user.rows());
    let mut wearer = |kind, at: Vec2| {
        user.does(Command::Use(Tool::Place(kind)))
            .drags(at - Vec2::new(8, 8), at + Vec2::new(8, 8));
        user.apply(EditVerb::MoveToLayer(layer.clone()));
        user.apply(EditVerb::Nudge(Vec2::new(0, -16)));
        user.apply(EditVerb::Nudge(Vec2::new(-16, 0)));
    };
    wearer(Kind::Solid, cell(3, 1));
    wearer(Kind::Marker, cell(2, 1));
    let rows = |user: &User| -> Vec<String> {
        let layer = user.document().settings().art.layer(&layer).unwrap();
        ron::from_str(&ron::to_string(&layer.rows).unwrap()).unwrap()
    };
    assert_eq!(rows(&user), ["", ". . . 0", ". 0"]);
    user.apply(EditVerb::Delete);
    assert_eq!(rows(&user), ["", ". . . 0"]);
    user.does(Command::Undo).does(Command::Undo).does(Command::Undo);
    assert_eq!(rows(&user), before);
}

#[test]
fn a_fast_stroke_has_no_gap_and_is_one_step_and_a_small_diff() {
    let mut user = User::painter();
    user.drags(cell(0, 0), cell(9, 0)).drags(cell(0, 1), cell(2, 3));
    assert_eq!(user.rows(), ["0*10", "0", ". 0", ". . 0"]);
    let before = user.text();
    user.takes("rock", [[1, 1]; 2]).drags(cell(3, 2), cell(4, 2));
    assert_eq!(user.text(), before.replace(r#"". 0","#, r#"". 0 . 5 5","#));
    assert_eq!(user.does(Command::Undo).text(), before);
    user.holds(cell(0, 5), cell(9, 9), PLAIN).does(Command::Escape);
    assert_eq!((user.text(), user.tools().tile_tool()), (before, Some(TileTool::Brush)));
    assert_eq!((user.undo_all(), user.text()), (3, start_with_sheets()));
    assert_eq!(user.tools().tool(), Tool::Select);
}

#[test]
fn a_stroke_copies_only_its_own_rows() {
    let mut user = User::painter();
    user.uses(TileTool::Bucket).clicks(cell(0, 0)).uses(TileTool::Eraser);
    let before = user.painted().rows.clone();
    let after = &user.drags(cell(3, 2), cell(7, 3)).painted().rows;
    let copied = (0..after.height()).filter(|&it| !std::ptr::eq(before.row(it), after.row(it)));
    assert_eq!(copied.collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_stamp_of_several_tiles_repeats_whole_with_every_tool() {
    let mut user = User::painter();
    user.takes("rock", [[0, 0], [1, 1]]).drags(cell(1, 1), cell(4, 1));
    assert_eq!(user.rows(), ["0 1 0 1 0 1", "4 5 4 5 4 5"]);
    user.does(Command::Undo).drags_with(cell(1, 1), cell(3, 3), SHIFT);
    assert_eq!(user.rows(), ["0 1", "4 5", ". . 0 1", ". . 4 5"]);
    user.does(Command::Undo).uses(TileTool::Rectangle).drags(cell(3, 2), cell(1, 0));
    assert_eq!(user.rows(), [". 0 1 0", ". 4 5 4", ". 0 1 0"]);
    user.takes("rock", [[3, 3]; 2]).drags(cell(1, 0), cell(3, 2));
    user.takes("rock", [[2, 0], [3, 1]]).uses(TileTool::Bucket).clicks(cell(2, 1));
    assert_eq!(user.rows(), [". 2 3 2", ". 6 7 6", ". 2 3 2"]);
}

#[test]
fn a_rectangle_that_shrinks_gives_back_what_it_covered() {
    let mut user = User::painter();
    user.uses(TileTool::Rectangle).holds(cell(1, 1), cell(-9, -9), PLAIN);
    user.apply(ToolVerb::Release(cell(2, 1), PLAIN));
    assert_eq!(user.rows(), ["", ". 0 0"]);
}

#[test]
fn a_click_with_shift_goes_on_from_the_last_stroke() {
    let mut user = User::painter();
    user.clicks(cell(0, 0)).drags_with(cell(4, 0), cell(4, 0), SHIFT);
    user.drags_with(cell(0, 2), cell(1, 2), SHIFT);
    assert_eq!(user.rows(), ["0*5", "", "0 0"]);
}

#[test]
fn a_picked_block_flips_and_rotates_as_a_picture_does() {
    let mut user = User::painter();
    user.takes("rock", [[1, 0], [2, 0]]).clicks(cell(1, 0)).picks(cell(0, 0), cell(1, 0));
    let mut turned = |turning| {
        user.does(Command::TurnStamp(turning)).uses(TileTool::Rectangle);
        user.drags(cell(0, 0), cell(1, 1)).rows()
    };
    assert_eq!(turned(Turning::Rotate { clockwise: true }), ["1hd 1hd", "2hd 2hd"]);
    assert_eq!(turned(Turning::Rotate { clockwise: true }), ["2hv 1hv", "2hv 1hv"]);
    assert_eq!(turned(Turning::Flip(Axis::X)), ["1v 2v", "1v 2v"]);
    assert_eq!(turned(Turning::Flip(Axis::Y)), ["1 2", "1 2"]);
    assert_eq!(turned(Turning::Rotate { clockwise: false }), ["2vd 2vd", "1vd 1vd"]);
}

#[test]
fn the_holes_of_a_stamp_leave_tiles_alone_and_an_empty_one_erases() {
    let mut user = User::painter();
    user.clicks(cell(0, 0)).takes("rock", [[1, 0]; 2]).drags(cell(0, 1), cell(2, 1));
    user.picks(cell(0, 0), cell(1, 0)).clicks(cell(1, 1));
    assert_eq!(user.rows(), ["0", "0 1 1"]);
    user.picks(cell(9, 9), cell(9, 9)).uses(TileTool::Bucket).clicks(cell(2, 1));
    assert_eq!(user.rows(), ["0", "0"]);
}

#[test]
fn tiles_keep_their_sheet_from_layer_to_layer() {
    let mut user = User::painter();
    user.clicks(cell(0, 0)).takes("moss", [[3, 0]; 2]).clicks(cell(1, 0));
    assert_eq!(user.rows(), ["0 1:3"]);
    user.picks(cell(1, 0), cell(1, 0)).does(Command::AddTileLayer).clicks(cell(0, 0));
    assert_eq!((user.rows(), &user.painted().sheets), (vec!["3".into()], &vec!["moss".into()]));
    user.does(Command::Escape).apply(TileVerb::PaintWith("rock".into()));
    assert_eq!((&*user.painted().name, user.tools().tile_state().sheet()), ("Tiles 2", "rock"));
    user.types(Property::LayerNumber("Tiles 2".into(), LayerNumber::Cell(Axis::X)), "8");
    for (layer, sheet) in [("Tiles", "rock"), ("Tiles 2", "moss")] {
        assert_eq!(
            user.asks(TileVerb::ChooseLayer(layer.into())).tools().tile_state().sheet(),
            sheet
        );
    }
}

#[test]
fn a_layer_grows_left_and_up_as_far_as_its_limit() {
    let mut user = User::painter();
    user.clicks(cell(1, 1)).takes("rock", [[1, 0]; 2]).drags(cell(0, 0), cell(-20, -20));
    let tiles = [cell(1, 1), cell(0, 0), cell(-7, -7), cell(-20, -20)].map(|it| user.tile_at(it));
    assert_eq!(tiles, ["0", "1", "1", "1"]);
    let before = user.text();
    assert!(user.clicks(cell(-16_383, 0)).is_warned_of("at most 16,384 tiles"));
    user.uses(TileTool::Rectangle).apply(ToolVerb::Press(cell(0, 0), PLAIN));
    user.apply(ToolVerb::Drag(cell(9000, 9000), PLAIN));
    assert!(user.is_warned_of("64,000,000 cells"));
    assert_eq!(user.does(Command::Escape).text(), before);
    assert_eq!(user.clicks(cell(-16_382, 0)).tile_at(cell(-16_382, 0)), "1");
    assert_eq!(user.tile_at(cell(1, 1)), "0");
}

#[test]
fn a_fill_stops_at_the_bounds_and_a_vast_one_is_refused() {
    let mut user = User::painter();
    user.uses(TileTool::Bucket).clicks(cell(-1, 0));
    assert!(user.is_warned_of("bounds"));
    assert_eq!(user.clicks(cell(5, 5)).rows(), vec!["0*50"; 38]);
    user.does(Command::Undo);
    user.apply(EditVerb::settings("Grow", |it| it.bounds = Rect::new(0, 0, 9_000_000, 9_000_000)));
    assert!(user.clicks(cell(5, 5)).is_warned_of("at most 16,384 tiles"));
    assert!(user.painted().rows.is_empty());
}

#[test]
fn a_tile_lands_under_the_pointer_on_a_layer_with_parallax() {
    let mut user = User::painter();
    user.types(Property::LayerNumber("Tiles".into(), LayerNumber::Parallax(Axis::X)), "0.5");
    user.apply(ViewVerb::Frame(Rect::new(2000, 200, 400, 200)));
    let pointer = at(2203, 301);
    let run = user.clicks(pointer).world().start();
    let drawing = run.drawing(user.viewport().visible());
    assert!(matches!(&drawing[..], [crate::Drawn::Image(it)] if it.rect.contains_point(pointer)));
}

#[test]
fn a_hidden_or_locked_layer_says_why_it_takes_no_paint() {
    let mut user = User::painter();
    user.apply(EditVerb::ToggleLocked("Tiles".into()));
    assert!(user.clicks(cell(0, 0)).is_warned_of("`Tiles` is locked"));
    user.apply(EditVerb::ToggleHidden("Tiles".into()));
    assert!(user.clicks(cell(0, 0)).is_warned_of("`Tiles` is hidden"));
    assert!(user.painted().rows.is_empty());
}

#[test]
fn nothing_is_painted_unseen() {
    let mut user = User::painter();
    let hide = LayerVerb::Change("Tiles".into(), Box::new(|layer| layer.invisible = true));
    let bare = user.asks(EditVerb::Layer(hide)).picture().shapes.len();
    assert!(user.clicks(cell(5, 5)).picture().shapes.len() > bare);
    assert_eq!(user.does(Command::Escape).picture().shapes.len(), bare);
    user.does(Command::PaintTiles).does(Command::SetArtView(ArtView::Boxes));
    assert!(user.clicks(cell(6, 6)).is_warned_of("Only boxes"));
}

#[test]
fn a_dropped_image_is_painted_with_at_once_or_becomes_a_layer() {
    let mut user = User::new();
    user.does(Command::PaintTiles);
    assert_eq!(user.take_requests().pop(), Some(Request::PickFile(Purpose::Art)));
    for (file, used_as) in [("bits.png", ImageUse::Tiles), ("sky.png", ImageUse::Picture)] {
        let mut image = user.drops_image(file, &figures(4, (16, 16)));
        image.use_as(used_as, false);
        user.asks(Verb::AddImage(image)).clicks(cell(5, 5));
    }
    let [sky, tiles] = &user.art().layers[..] else { panic!("{:?}", user.art().layers) };
    assert_eq!((&*sky.name, &*sky.picture.as_ref().unwrap().image), ("sky", "sky.png"));
    assert!(tiles.sheets == ["bits"] && !tiles.rows.is_empty());
}

#[test]
fn objects_that_are_drawn_after_painting_stay_off_the_tile_layer() {
    let mut user = User::painter();
    user.clicks(cell(0, 0)).wields(Kind::Solid).drags(at(400, 100), at(464, 164));
    assert_eq!((&*user.only_selected().layer, user.document().chosen_layer()), ("", ""));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_fill_reaches_what_a_walk_from_cell_to_cell_does(
        walls in prop::collection::vec((0..8, 0..8), 0..40),
        start in (0..8, 0..8),
    ) {
        let mut user = User::painter();
        user.apply(EditVerb::settings("Shrink", |it| it.bounds = Rect::new(0, 480, 128, 128)));
        for &(column, row) in &walls {
            user.apply(ToolVerb::Press(cell(column, row), PLAIN));
            user.apply(ToolVerb::Release(cell(column, row), PLAIN));
        }
        let (mut reached, mut open) = (Vec::new(), vec![start]);
        while let Some(at @ (x, y)) = open.pop() {
            let is_alike = walls.contains(&at) == walls.contains(&start);
            if is_alike && (0..8).contains(&x) && (0..8).contains(&y) && !reached.contains(&at) {
                reached.push(at);
                open.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        user.takes("rock", [[1, 0]; 2]).uses(TileTool::Bucket).clicks(cell(start.0, start.1));
        for at in (-1..9).flat_map(|x| (-1..9).map(move |y| (x, y))) {
            prop_assert_eq!(user.tile_at(cell(at.0, at.1)) == "1", reached.contains(&at));
        }
    }
}
