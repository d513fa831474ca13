//! Sheets, skins, sprites and colours.

use super::*;
use crate::dress::{Outfit, Wardrobe};
use crate::editor::new_image::tests::{figures, painted};
use crate::level::art::{Arrangement, Art, ArtLayer, Sheet, TileGrid};
use crate::level::field::{Field, Value};

pub fn sheet(name: &str) -> KitName {
    KitName::Sheet(name.into())
}

pub fn look(name: &str) -> KitName {
    KitName::Look(name.into())
}

impl User {
    pub(super) fn art(&self) -> &Art {
        &self.settings().art
    }

    pub(super) fn asks(&mut self, verb: impl Into<Verb>) -> &mut Self {
        self.apply(verb);
        self.settle();
        self
    }

    /// What the dialog is filled in with.
    pub(super) fn drops_image(&mut self, name: &str, image: &image::RgbaImage) -> Box<NewImage> {
        let path = self.beside(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        image.save(&path).unwrap();
        self.apply(FileVerb::Dropped(path));
        match self.take_requests().pop() {
            Some(Request::AskAbout(image)) => image,
            other => panic!("{other:?}"),
        }
    }

    pub(super) fn adds_ground(&mut self) -> &mut Self {
        let image =
            self.drops_image("art/earth.png", &painted(Arrangement::Nine, 16, (0, 0), true));
        self.asks(Verb::AddImage(image))
    }

    pub(super) fn adds_figures(&mut self) -> &mut Self {
        let image = self.drops_image("art/walk.png", &figures(4, (16, 16)));
        self.asks(Verb::AddImage(image))
    }

    pub(super) fn types_art(&mut self, name: KitName, detail: ArtDetail, text: &str) -> &mut Self {
        self.types(Property::Art(name, detail), text)
    }

    pub(super) fn worn_by(&self, id: &str) -> Option<String> {
        let object = self.world().object(id)?;
        match Wardrobe::new(self.world(), 0.0).outfit(object, object.kind)? {
            Outfit::Skin(skin, _) => Some(skin.name.clone()),
            Outfit::Sprite(sprite, _) => Some(sprite.name.clone()),
            _ => None,
        }
    }

    pub(super) fn warning(&self) -> &str {
        &self.notice().filter(|it| it.is_warning).unwrap().text
    }

    fn paints_rows(&mut self, row: &'static str) -> &mut Self {
        self.asks(EditVerb::settings("Paint", move |it| {
            let rows =
                TileGrid::from_rows([row.split(' ').map(|it| it.parse().unwrap()).collect()]);
            let sheets = vec!["earth".into(), "other".into()];
            it.art_mut().layers.push(ArtLayer { sheets, rows, ..ArtLayer::new("moss") });
        }))
    }
}

#[test]
fn a_dropped_sheet_dresses_every_solid_in_one_undo_step() {
    let mut user = User::new();
    user.adds_ground();
    assert_eq!(["floor", "a"].map(|id| user.worn_by(id).unwrap()), ["solid", "solid"]);
    let earth = user.art().sheet("earth").unwrap();
    assert_eq!(
        (&*earth.image, earth.tile_size().x),
        ("art/earth.png", user.settings().editor.grid)
    );
    assert_eq!(user.take_requests(), [Request::ShowArt(look("solid"))]);
    assert_eq!((user.undo_all(), user.text()), (1, START.into()));
}

#[test]
fn an_image_that_is_dropped_again_stays_one_sheet_and_its_new_skin_takes_over() {
    let mut user = User::new();
    user.adds_ground().adds_ground();
    assert_eq!((user.art().own.sheets.len(), user.art().own.skins[0].kind), (1, None));
    assert_eq!(user.worn_by("floor").unwrap(), "solid-2");
}

#[test]
fn an_image_that_is_cut_another_way_is_another_sheet() {
    let mut user = User::new();
    let mut image = user
        .adds_ground()
        .drops_image("art/earth.png", &painted(Arrangement::Nine, 16, (0, 0), true));
    image.sheet.tile = (16, 24);
    user.asks(Verb::AddImage(image));
    let sheets: Vec<_> = user.art().own.sheets.iter().map(|it| (&*it.name, it.tile.1)).collect();
    assert_eq!(sheets, [("earth", 16), ("earth-2", 24)]);

    let moved = user.beside("moved.png");
    fs::rename(user.beside("art/earth.png"), &moved).unwrap();
    user.asks(FileVerb::Relink("earth".into()))
        .asks(FileVerb::Picked(Purpose::SheetImage, Some(moved)));
    assert_eq!(user.art().images().collect::<Vec<_>>(), ["moved.png"; 2]);
}

#[test]
fn figures_go_to_the_selection_or_else_to_the_player() {
    let mut user = User::new();
    user.adds_figures();
    assert_eq!(user.worn_by("hero").unwrap(), "player");
    assert_eq!(
        (&user.art().own.sprites[0].run[..], user.art().own.sheets[0].scale),
        (&[0, 1, 2, 3][..], 2.into())
    );
    user.selects(&["b"]).adds_figures();
    assert_eq!([user.worn_by("a"), user.worn_by("b")], [None, Some("b".into())]);
    assert_eq!(user.undo_all(), 2);
}

#[test]
fn an_image_can_still_be_traced_and_a_broken_one_is_refused() {
    let mut user = User::new();
    let mut image = user.drops_image("sketch.png", &figures(1, (40, 30)));
    image.use_as(ImageUse::Reference, false);
    user.asks(Verb::AddImage(image));
    assert_eq!(user.settings().editor.image.as_ref().unwrap().rect, Rect::new(0, 0, 40, 30));
    assert!(user.art().is_empty());

    let broken = user.beside("broken.png");
    fs::write(&broken, b"\x89PNG\r\n\x1a\nno more").unwrap();
    user.asks(FileVerb::Dropped(broken));
    assert!(
        matches!(user.files().prompt(), Some(Prompt::Failure { cause, .. }) if cause.contains("broken.png"))
    );
}

#[test]
fn whatever_names_a_sheet_or_a_look_follows_its_renaming() {
    let mut user = User::new();
    user.adds_ground().paints_rows("1").selects(&["b"]).adds_figures();
    user.types_art(sheet("earth"), ArtDetail::Name, "rock").types_art(
        look("b"),
        ArtDetail::Name,
        " bat ",
    );
    assert_eq!([&user.art().own.skins[0].sheet, &user.art().layers[0].sheets[0]], ["rock", "rock"]);
    assert_eq!(user.worn_by("b").unwrap(), "bat");
    for (name, objection) in
        [("solid", "The name `solid` is taken"), ("", "A name cannot be empty")]
    {
        user.types_art(look("bat"), ArtDetail::Name, name);
        assert_eq!(user.fields().draft().unwrap().objection.as_deref(), Some(objection));
    }
}

#[test]
fn a_sheet_takes_its_looks_with_it_but_never_painted_tiles() {
    let mut user = User::new();
    user.adds_ground().paints_rows("1").selects(&["b"]).adds_figures();
    user.asks(ArtVerb::Delete(sheet("walk")));
    assert!(user.art().own.sprites.is_empty());
    assert_eq!(user.only_selected().appearance_or_default().look, "");
    user.asks(ArtVerb::Delete(sheet("earth")));
    assert_eq!(user.warning(), "The layer `moss` is painted with `earth`");
    assert_eq!(user.does(Command::Undo).worn_by("b").unwrap(), "b");
}

#[test]
fn numbers_that_make_no_sheet_are_refused() {
    let mut user = User::new();
    user.adds_ground();
    let before = user.art().clone();
    let width = ArtDetail::Tile(Axis::X);
    for (detail, text) in [
        (width, "0"),
        (width, "1.5"),
        (width, "-1"),
        (width, "1e30"),
        (ArtDetail::Scale, "0"),
        (ArtDetail::SeeThrough, "pink"),
    ] {
        user.types_art(sheet("earth"), detail, text);
        assert!(user.fields().draft().unwrap().objection.is_some(), "{text}");
        user.apply(FieldVerb::Discard);
    }
    assert_eq!(*user.art(), before);
    assert_eq!(user.types_art(sheet("earth"), width, "/=2").art().own.sheets[0].tile, (8, 16));
}

#[test]
fn tiles_stay_what_they_were_when_an_image_gets_wider() {
    let mut user = User::new();
    user.adds_ground().paints_rows("4h . 1:4 8");
    let mut skin = user.art().own.skins[0].clone();
    skin.slopes = vec![5];
    user.asks(ArtVerb::Put("Slope", Box::new(KitEntry::Skin(skin))))
        .asks(ArtVerb::Resize("earth".into(), (80, 48)));
    assert_eq!(format!("{:?}", user.art().layers[0].rows.row(0)), "[6h, ., 1:4, 12]");
    assert_eq!(user.art().own.skins[0].slopes, [7]);

    user.asks(ArtVerb::Resize("earth".into(), (32, 48)));
    assert!(user.warning().contains("tiles in use"));
    assert_eq!(user.art().own.sheets[0].size, (80, 48));
}

#[test]
fn a_sheet_is_given_another_image() {
    let mut user = User::new();
    user.adds_ground().paints_rows("4");
    let other = user.beside("other.png");
    painted(Arrangement::Sixteen, 16, (0, 0), true).save(&other).unwrap();
    user.asks(FileVerb::Relink("earth".into()))
        .asks(FileVerb::Picked(Purpose::SheetImage, Some(other)));
    let Sheet { image, size, .. } = &user.art().own.sheets[0];
    assert_eq!(
        (&**image, *size, user.art().layers[0].rows.get(0, 0).index()),
        ("other.png", (64, 64), 5)
    );
}

#[test]
fn a_drag_through_many_colours_is_one_undo_step() {
    let mut user = User::new();
    user.selects(&["a", "b"]);
    for color in ["#ff0000", "#00ff00", "#0000ff80"] {
        user.asks(FieldVerb::SlideField(Field::Color, Value::Text(color.into())));
    }
    user.asks(FieldVerb::LetGo("Change the colour"));
    assert_eq!(user.text().matches("color: \"#0000ff80\"").count(), 2);
    assert_eq!((user.undo_all(), user.text()), (1, START.into()));
}

#[test]
fn an_object_is_pasted_into_a_level_that_lacks_its_look() {
    let mut user = User::new();
    user.selects(&["b"]).adds_figures().asks(Verb::Copy);
    let Some(Request::Copy(text)) = user.take_requests().pop() else { panic!("nothing copied") };
    let mut other = User::new();
    other.asks(Verb::Paste(text));
    assert_eq!(other.only_selected().appearance_or_default().look, "b");
    assert_eq!(other.worn_by(&other.only_selected().id), None);
}
