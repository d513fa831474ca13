use super::*;
use crate::formats::{Choice, RuleKey, RuleSubject};

const MAP: &str = r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
  <objectgroup name="Collision"><object id="1" name="ground" x="0" y="144" width="320" height="16"/></objectgroup>
  <objectgroup name="Things"><object id="2" name="pool" type="Water" x="64" y="128" width="32" height="16"/></objectgroup>
</map>"#;

impl User {
    fn drops_map(&mut self, map: &str) -> &mut Self {
        let path = self.beside("cave.tmx");
        fs::write(&path, map).unwrap();
        self.apply(FileVerb::Dropped(path));
        self.settle();
        self
    }
}

#[test]
fn a_map_is_overruled_given_a_player_and_imported_again() {
    let mut user = User::new();
    let water = RuleKey { subject: RuleSubject::Class, name: "Water".into() };
    user.drops_map(MAP)
        .apply(FileVerb::Import(ImportVerb::SetRule(water, Some(Choice::Kind(Kind::Cactus)))));
    user.settle();
    user.apply(FileVerb::Import(ImportVerb::PlacePlayer(at(20, 20))));
    user.apply(FileVerb::Import(ImportVerb::Finish { into_open_level: false }));
    assert_eq!((user.files().file_name(), user.rect("player").y), ("cave.ron".into(), 16.into()));

    user.types(Property::Knob(&knobs::GRAVITY), "900")
        .drops_map(&MAP.replace("x=\"64\"", "x=\"96\""));
    assert!(user.files().import().unwrap().ready().unwrap().is_again());
    user.apply(FileVerb::Import(ImportVerb::Finish { into_open_level: true }));
    let pool = user.world().object("pool").unwrap();
    assert_eq!(
        (pool.kind, pool.rect.x, user.settings().physics.gravity),
        (Kind::Cactus, 96.into(), 900.into())
    );
    assert!(user.world().player().is_some());
    assert_eq!(user.does(Command::Undo).rect("pool").x, 64.into());
}

#[test]
fn a_broken_map_says_where_and_changes_nothing() {
    let mut user = User::new();
    user.drops_map(&MAP.replace("144", "14x"))
        .apply(FileVerb::Import(ImportVerb::Finish { into_open_level: true }));
    assert!(
        matches!(&user.files().import().unwrap().preview, Some(Err(cause)) if cause.contains("cave.tmx:2:"))
    );
    assert_eq!(user.text(), START);
}

#[test]
fn a_tall_hero_gets_a_jump_to_match_and_the_import_counts_as_unsaved() {
    let mut user = User::new();
    let hero = r#"<object id="3" type="Player" x="0" y="48" width="48" height="96"/></objectgroup>
</map>"#;
    user.drops_map(&MAP.replace("</objectgroup>\n</map>", hero));
    assert_eq!(user.files().import().unwrap().ready().unwrap().update, [3, 0, 4]);
    user.apply(FileVerb::Import(ImportVerb::Finish { into_open_level: false }));
    assert_eq!(user.text_of(&Property::Knob(&knobs::JUMP_HEIGHT)).unwrap(), "300");
    assert!(user.is_modified());
}

#[test]
fn a_maps_images_stay_linked_and_are_problems_while_they_are_missing() {
    let sky = r#"<imagelayer name="Sky"><image source="art/sky.png" width="8" height="8"/></imagelayer></map>"#;
    let (mut user, map) = (User::new(), MAP.replace("</map>", sky));
    let images = |user: &User| {
        let names = user.settings().art.images();
        names.map(|name| user.document().content().resolve(name)).collect::<Vec<_>>()
    };
    for into_open_level in [true, false] {
        user.drops_map(&map).apply(FileVerb::Import(ImportVerb::Finish { into_open_level }));
        user.settle();
        assert!(matches!(&images(&user)[..], [only] if only.ends_with("art/sky.png")));
        let [missing] = user.problems().of_art() else { panic!("one warning") };
        assert!(missing.message.contains("there is no such file"), "{missing:?}");
        user.does(Command::Undo).settle();
    }
    let saved = user.beside("cave.ron");
    user.apply(FileVerb::Picked(Purpose::SaveAs, Some(saved.clone())));
    assert!(fs::read_to_string(saved).unwrap().contains(r#"image: "art/sky.png""#));
}

#[test]
fn the_preview_has_the_maps_images() {
    let mut user = User::new();
    fs::write(user.beside("sky.png"), crate::testing::png([4, 2], |_, _| [9; 4])).unwrap();
    let sky =
        r#"<imagelayer name="Sky"><image source="sky.png" width="4" height="2"/></imagelayer>"#;
    let import = user.drops_map(&MAP.replace("</map>", &format!("{sky}</map>"))).files().import();
    let (import, preview) = (import.unwrap(), import.and_then(Import::ready).unwrap());
    assert_eq!(import.art_cache.images.size(preview.world.images()[0]), Ok((4, 2)));
}
