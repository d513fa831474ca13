//! Art files that levels share, and the paths of images when a level moves.

use proptest::prelude::*;

use super::skins::{look, sheet};
use super::*;
use crate::editor::new_image::NewLook;
use crate::formats::Format;
use crate::testing::seeded;

const KIT: &str = r#"// The look of the caves.
Art(
    sheets: [
        (name: "cave", image: "./cave.png", size: (48, 48), tile: (16, 16)), // from the jam
    ],
    skins: [
        // Damp.
        (name: "rock", kind: Solid, sheet: "cave", layout: Nine),
    ],
    sprites: [
        (name: "bat", sheet: "cave", idle: [1]),
        (name: "hero", kind: Player, sheet: "cave", idle: [2]), // too small
    ],
)
"#;

impl User {
    fn in_caves() -> Self {
        let mut user = Self::new();
        fs::create_dir(user.beside("kit")).unwrap();
        fs::write(user.beside("kit/caves.ron"), KIT).unwrap();
        let file = user.beside("kit/caves.ron");
        user.asks(FileVerb::Dropped(file)).does(Command::Save);
        assert_eq!((user.files().prompt(), user.worn_by("floor")), (None, Some("rock".into())));
        user
    }

    fn kit_text(&self) -> String {
        fs::read_to_string(self.beside("kit/caves.ron")).unwrap()
    }

    fn picks_for(&mut self, purpose: Purpose, name: &str) -> &mut Self {
        let path = self.beside(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        self.asks(FileVerb::Picked(purpose, Some(path)));
        assert_eq!(self.files().prompt(), None);
        self
    }

    /// The images that the level in that file names, each of which must be there.
    fn images_of(&self, name: &str) -> Vec<String> {
        let path = self.beside(name);
        let art = Level::load(&path).unwrap().settings.art;
        assert_eq!(art.shared.as_ref().and_then(|it| it.flaw.as_ref()), None);
        let found = art.images().inspect(|it| assert!(path.with_file_name(it).is_file(), "{it}"));
        found.map(str::to_owned).collect()
    }
}

#[test]
fn art_is_shared_and_taken_in_again() {
    let mut user = User::new();
    user.adds_ground().picks_for(Purpose::ShareArt, "kit/caves.ron").does(Command::Save);
    assert!(user.kit_text().contains(r#"image: "../art/earth.png""#), "{}", user.kit_text());
    assert!(
        user.on_disk().contains(r#"art: "kit/caves.ron""#) && !user.on_disk().contains("skins")
    );
    assert_eq!(user.worn_by("floor").unwrap(), "solid");

    user.asks(FileVerb::UnlinkArt).does(Command::Save);
    assert!(!user.on_disk().contains("caves.ron"));
    assert_eq!(
        (user.images_of("level.ron"), user.worn_by("floor").unwrap()),
        (vec!["art/earth.png".into()], "solid".into())
    );
}

#[test]
fn an_edit_overrides_the_file_until_it_is_published_or_dropped() {
    let mut user = User::in_caves();
    user.types_art(look("hero"), ArtDetail::Rate, "12");
    assert_eq!((user.kit_text(), user.art().own.sprites.len()), (KIT.into(), 1));
    user.asks(ArtVerb::Delete(look("hero")));
    assert_eq!((user.worn_by("hero").unwrap(), user.art().own.sprites.len()), ("hero".into(), 0));
    user.asks(ArtVerb::Delete(look("hero")));
    assert!(user.warning().contains("belongs to kit/caves.ron"));

    user.types_art(look("hero"), ArtDetail::Rate, "12").asks(ArtVerb::Publish(look("hero")));
    assert!(user.kit_text().contains("fps: 12") && user.art().own.sprites.is_empty());
}

#[test]
fn edits_of_the_file_keep_its_comments_and_undo_gives_its_bytes_back() {
    let mut user = User::in_caves();
    user.asks(ArtVerb::Aim(Destination::File)).types_art(sheet("cave"), ArtDetail::Scale, "2");
    assert_eq!(user.kit_text(), KIT.replace("(16, 16))", "(16, 16), scale: 2)"));
    user.asks(ArtVerb::Delete(look("bat")))
        .types_art(sheet("cave"), ArtDetail::Name, "den")
        .adds_ground();
    let text = user.kit_text();
    let kept = [
        "// The look",
        "// from the jam",
        "// Damp.",
        "// too small",
        "./cave.png",
        "../art/earth.png",
    ];
    assert!(kept.iter().all(|it| text.contains(it)) && !text.contains("bat"), "{text}");
    assert!(!user.is_modified());
    for _ in 0..4 {
        user.does(Command::Undo);
    }
    assert_eq!(user.kit_text(), KIT);
    assert_eq!(user.does(Command::Redo).art().sheet("cave").unwrap().scale, 2.into());
}

#[test]
fn a_published_look_brings_its_sheet() {
    let mut user = User::in_caves();
    user.adds_figures().asks(ArtVerb::Publish(look("player")));
    assert!(user.kit_text().contains("../art/walk.png") && user.art().own.sheets.is_empty());
    assert_eq!(user.worn_by("hero").unwrap(), "player");
}

#[test]
fn changes_outside_are_followed_and_never_written_over() {
    let mut user = User::in_caves();
    let file = user.beside("kit/caves.ron");
    fs::write(&file, KIT.replace("rock", "slate")).unwrap();
    assert_eq!(user.asks(FileVerb::LookAtFiles).worn_by("floor").unwrap(), "slate");
    assert!(!user.is_modified());

    let theirs = KIT.replace("idle: [1]", "idle: [7]");
    fs::write(&file, &theirs).unwrap();
    user.apply(ArtVerb::Aim(Destination::File));
    user.apply(FieldVerb::Type(Property::Art(look("bat"), ArtDetail::Rate), "3".into()));
    user.apply(FieldVerb::Submit);
    assert!(user.warning().contains("`bat` has been changed by another program"));
    assert_eq!((user.kit_text(), user.art().own.sprites[0].fps), (theirs, 3.into()));
    assert!(user.is_modified());
}

#[test]
fn a_broken_art_file_loses_nothing() {
    let mut user = User::in_caves();
    let (file, level) = (user.beside("kit/caves.ron"), user.file());
    fs::write(&file, "Art(sheets: [").unwrap();
    user.asks(ArtVerb::Aim(Destination::File)).asks(FileVerb::LookAtFiles);
    assert!(user.warning().contains("caves.ron"));
    user.types_art(look("hero"), ArtDetail::Rate, "12").does(Command::Save);
    assert_eq!(
        (user.worn_by("floor").unwrap(), user.kit_text()),
        ("rock".into(), "Art(sheets: [".into())
    );
    assert!(user.on_disk().contains("kit/caves.ron") && user.on_disk().contains("fps: 12"));

    user.opens(&level);
    assert_eq!(user.worn_by("floor"), None);
    fs::write(&file, KIT).unwrap();
    assert_eq!(user.asks(FileVerb::LookAtFiles).worn_by("floor").unwrap(), "rock");
}

#[test]
fn a_level_that_had_no_file_gets_relative_paths() {
    let mut user = User::new();
    user.does(Command::New)
        .adds_ground()
        .picks_for(Purpose::ShareArt, "kit/caves.ron")
        .adds_figures();
    user.picks_for(Purpose::SaveAs, "levels/one.ron");
    assert_eq!(user.images_of("levels/one.ron"), ["../kit/../art/earth.png", "../art/walk.png"]);
    assert!(user.art().images().all(|it| user.images().get(it, None).is_ok()));
}

#[test]
fn paths_stay_right_after_save_as_and_an_export() {
    let mut user = User::new();
    user.adds_ground().picks_for(Purpose::ShareArt, "kit/caves.ron").adds_figures();
    user.picks_for(Purpose::SaveAs, "deep/er/two.ron")
        .picks_for(Purpose::Export(Format::Ron), "out/two.ron");
    assert_eq!(user.images_of("deep/er/two.ron")[1], "../../art/walk.png");
    assert_eq!(user.images_of("out/two.ron"), ["../art/earth.png", "../art/walk.png"]);
    user.picks_for(Purpose::Export(Format::Json), "out/two.json");
    let json = user.beside("out/two.json");
    user.opens(&json);
    user.picks_for(Purpose::SaveAs, "three.ron");
    assert_eq!(user.images_of("three.ron"), ["kit/../art/earth.png", "art/walk.png"]);
}

#[test]
fn recovered_work_finds_its_images() {
    for is_new in [false, true] {
        let mut user = User::new();
        if is_new {
            user.does(Command::New);
        } else {
            user.picks_for(Purpose::SaveAs, "moved/level.ron");
        }
        user.adds_ground().picks_for(Purpose::ShareArt, "kit/caves.ron").adds_figures();
        let User { editor, folder } = user;
        drop(editor);
        let mut user = User { editor: editor_in(&folder), folder };
        user.asks(FileVerb::Open(Target::Leftover));
        assert_eq!(user.art().images().filter(|it| user.images().get(it, None).is_ok()).count(), 2);
    }
}

#[test]
fn an_imported_map_finds_its_images_wherever_it_is_saved() {
    let mut user = User::new();
    user.adds_ground().picks_for(Purpose::Export(Format::Tmx), "maps/map.tmx").does(Command::Save);
    let map = user.beside("maps/map.tmx");
    user.asks(FileVerb::Dropped(map)).asks(FileVerb::Open(Target::Import));
    assert!(user.art().images().all(|it| user.images().get(it, None).is_ok()));
    user.picks_for(Purpose::SaveAs, "deep/er/map.ron");
    assert_eq!(user.images_of("deep/er/map.ron")[0], "../../art/earth.png");
}

#[test]
fn a_dressed_example_keeps_its_art_when_it_is_saved_elsewhere() {
    let mut user = User::new();
    let canyon = crate::examples::Example::named("canyon-1").unwrap();
    user.asks(FileVerb::Open(Target::Example(canyon))).picks_for(Purpose::SaveAs, "mine/creek.ron");
    assert!(!user.images_of("mine/creek.ron").is_empty());
}

impl User {
    /// One of the things that the Art tab can ask for, done to one of the entries.
    fn dabbles(&mut self, deed: u8, pick: usize) {
        let entries: Vec<_> = self.art().whole_kit().entries().collect();
        let Some(entry) = entries.get(pick % entries.len().max(1)) else { return };
        let (name, cut) = (entry.name(), self.art().sheet(entry.sheet()).cloned());
        let new_look =
            NewLook { cut: LookSort::Sprite, at: 4, audience: LookTarget::Kind(Kind::Player) };
        match (deed, cut) {
            (0, _) => self.asks(ArtVerb::Aim([Destination::Level, Destination::File][pick % 2])),
            (1, _) => self.asks(ArtVerb::Delete(name)),
            (2, _) => self.asks(ArtVerb::Publish(name)),
            (3, _) => self.types_art(name, ArtDetail::Name, ["bat", "cave", "é \"x\""][pick % 3]),
            (4, _) => self.types_art(name.clone(), ArtDetail::Rate, "+=1").types_art(
                name,
                ArtDetail::Scale,
                "+=1",
            ),
            (5, Some(cut)) => self.asks(ArtVerb::AddLook(cut.into(), new_look)),
            (6, Some(cut)) => self.asks(ArtVerb::Resize(cut.name, (48 + pick as u32 * 16, 48))),
            (7, _) => self.adds_ground(),
            (8, _) => self.does(Command::Undo),
            _ => self.does(Command::Redo),
        };
        self.apply(FieldVerb::Discard);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_edits_are_what_the_files_hold_and_can_all_be_undone(
        deeds in prop::collection::vec((0..10_u8, 0..12_usize), 1..16),
    ) {
        let mut user = User::in_caves();
        let (file, first) = (user.file(), user.on_disk());
        user.opens(&file);
        user.asks(ArtVerb::Aim(Destination::File));
        deeds.into_iter().for_each(|(deed, pick)| user.dabbles(deed, pick));
        user.does(Command::Save);
        prop_assert_eq!(&*Level::load(&file).unwrap().settings.art, user.art());
        user.undo_all();
        prop_assert_eq!((user.text(), user.kit_text()), (first, KIT.into()));
    }
}
