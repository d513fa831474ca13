use super::*;

impl User {
    fn arranges(&mut self, verb: LayerVerb) -> &mut Self {
        self.apply(EditVerb::Layer(verb));
        self
    }

    /// From the front. The default layer is with the player.
    fn stack(&self) -> String {
        let rows = self.outline().layers(self.document());
        let names = rows.iter().map(|it| if it.name.is_empty() { "|" } else { &it.name });
        names.collect::<Vec<_>>().join(" ")
    }

    /// A picture `sky`, tiles, and `a` on the layer `props`.
    fn layered() -> Self {
        let mut user = Self::with_sheets();
        user.selects(&["a"]).apply(EditVerb::MoveToLayer("props".into()));
        user.does(Command::AddTileLayer).clicks(at(8, 8));
        user.arranges(LayerVerb::AddPicture { image: "far/sky.png".into(), size: (200, 100) });
        user.apply(TileVerb::ChooseLayer("Tiles".into()));
        user
    }
}

#[test]
fn layers_pass_one_another_and_the_player() {
    let mut user = User::layered();
    assert_eq!(user.stack(), "| props Tiles sky");
    user.apply(TileVerb::ChooseLayer("sky".into()));
    assert_eq!(user.document().art_layer().unwrap().picture.as_ref().unwrap().rect.w, 1200.into());
    let forward = Command::ShiftLayer { forwards: true };
    assert_eq!(user.does(forward).stack(), "| props sky Tiles");
    assert_eq!(user.does(forward).stack(), "sky | props Tiles");
    assert!(!user.can(forward));
    let (layer, beside) = ("props".into(), "sky".into());
    user.arranges(LayerVerb::Restack { layer, beside, in_front: true });
    assert_eq!(user.stack(), "props sky | Tiles");
    let back = Command::ShiftLayer { forwards: false };
    assert_eq!(user.does(back).stack(), "props | sky Tiles");
    assert_eq!(Level::from_ron(user.text()).unwrap(), user.document().content().level());
}

#[test]
fn a_level_whose_layers_are_all_with_the_player_is_of_version_1() {
    let mut user = User::new();
    user.does(Command::AddLayer).wields(Kind::Solid).drags(at(400, 100), at(464, 164));
    let plain = user.text();
    assert!(plain.contains("version: 1") && !plain.contains("layers"));
    assert!(user.does(Command::ShiftLayer { forwards: true }).text().contains("version: 2"));
    assert_eq!(user.arranges(LayerVerb::Unstack("Layer 2".into())).text(), plain);
}

#[test]
fn a_new_name_takes_objects_and_tiles_along_and_never_swallows_art() {
    let mut user = User::layered();
    user.types(Property::LayerName("Tiles".into()), "props");
    user.types(Property::LayerName("props".into()), "rocks");
    assert_eq!(user.stack(), "| rocks sky");
    assert_eq!(user.world().object("a").unwrap().layer, "rocks");
    assert_eq!(user.document().art_layer().unwrap().rows.cells(), 1);
    for taken in ["sky", ""] {
        user.types(Property::LayerName("rocks".into()), taken);
        assert!(user.fields().draft().unwrap().objection.is_some());
        assert_eq!(user.does(Command::Escape).stack(), "| rocks sky");
    }
}

#[test]
fn a_layer_is_deleted_with_its_objects_or_without_unless_it_is_locked() {
    let mut user = User::layered();
    let before = user.text();
    user.apply(EditVerb::ToggleLocked("Tiles".into()));
    assert!(user.does(Command::RemoveLayer).is_warned_of("locked"));
    assert_eq!(user.does(Command::Undo).does(Command::RemoveLayer).stack(), "| props sky");
    assert_eq!(user.tools().tool(), Tool::Select);
    user.selects(&["a", "b"]).arranges(LayerVerb::Delete("props".into()));
    assert_eq!((user.stack(), user.only_selected().id.as_str()), ("| sky".into(), "b"));
    assert_eq!(user.does(Command::Undo).does(Command::Undo).text(), before);
}

#[test]
fn the_fields_of_a_layer_take_sums_and_refuse_what_a_file_may_not_hold() {
    let mut user = User::layered();
    let opacity = || Property::LayerNumber("props".into(), LayerNumber::Opacity);
    let tint = || Property::LayerColor("props".into(), LayerColor::Tint);
    user.types(opacity(), "/=2").types(tint(), "F80");
    assert!(user.text().contains(r##"(name: "props", opacity: 50, tint: "#ff8800")"##));
    let cell = Property::LayerNumber("Tiles".into(), LayerNumber::Cell(Axis::X));
    for (field, text) in [(opacity(), "101"), (cell, "0"), (tint(), "x")] {
        assert!(user.types(field, text).fields().draft().unwrap().objection.is_some());
    }
}
