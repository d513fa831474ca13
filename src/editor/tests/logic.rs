//! Building with signals, enemies and checkpoints.

use super::*;
use crate::explain::Influence;
use crate::frames::MarkKind;
use crate::level::condition::Demand;
use crate::level::field::Field;
use crate::level::{Acts, Logic};
use crate::replay::Breakpoint;
use crate::scene::{Piece, Role, Shape};
use crate::sim::EventKind;

const KEY_AND_DOOR: &str = r#"Marker(id: "key", rect: (96, 40, 16, 16), signal: "red"),
    Solid(id: "door", rect: (400, 32, 32, 128), when: "!red"),"#;
const LEVERS: &str = r#"Marker(id: "lever", rect: (200, 32, 24, 24), signal: "blue", acts: Toggle),
    Solid(id: "lift", rect: (600, 200, 96, 16), path: [(600, 400)]),"#;

impl User {
    fn places(&mut self, piece: Piece, point: Vec2) -> Object {
        self.does(Command::Use(Tool::Piece(piece))).clicks(point).only_selected().clone()
    }

    fn wires(&mut self, from: &str, to: &str) -> &mut Self {
        let [from, to] = [from, to].map(|id| self.rect(id).center());
        self.does(Command::Use(Tool::Wire)).drags(from, to)
    }

    fn logic(&self, id: &str) -> &Logic {
        self.world().object(id).unwrap().logic_or_default()
    }

    fn rewires(&mut self, rewiring: Rewiring) -> &mut Self {
        self.apply(EditVerb::Rewire(rewiring));
        self
    }

    /// The signals and conditions of the selection.
    fn wired(&self) -> Vec<String> {
        let logics = self.document().selected().map(Object::logic_or_default);
        logics.map(|it| format!("{}{}{}", it.signal, it.when, it.moves_when)).collect()
    }
}

#[test]
fn switches_and_doors_pair_up_in_either_order() {
    let mut user = User::new();
    let key = user.places(Piece::Key, at(100, 100));
    user.places(Piece::Coin, at(140, 100));
    let door = user.places(Piece::Door, at(400, 80));
    assert_eq!((&*key.logic_or_default().signal, &*door.logic_or_default().when), ("red", "!red"));
    assert!(key.id.starts_with("key-") && door.id.starts_with("door-"));
    assert_eq!(user.places(Piece::Door, at(500, 80)).logic_or_default().when, "!blue");
    assert_eq!(user.places(Piece::Plate, at(200, 40)).logic_or_default().signal, "blue");
    let lever = user.places(Piece::Lever, at(260, 60));
    assert_eq!(
        (&*lever.logic_or_default().signal, lever.logic_or_default().acts),
        ("green", Acts::Toggle)
    );
    for piece in [Piece::Crumbling, Piece::Breakable] {
        assert_eq!(Piece::of(&user.places(piece, at(600, 500))), Some(piece));
    }
    assert_eq!(user.undo_all(), 8);
}

#[test]
fn what_stands_drops_onto_ground_that_is_near() {
    let mut user = User::new();
    for (kind, height) in [(Kind::Enemy, 75), (Kind::Checkpoint, 20), (Kind::Checkpoint, 78)] {
        assert_eq!(user.wields(kind).clicks(at(300, height)).only_selected().rect.y, 32.into());
    }
    assert!(user.wields(Kind::Enemy).clicks(at(600, 200)).only_selected().rect.y > 150.into());
}

#[test]
fn a_wire_opens_a_solid_starts_a_lift_and_gives_an_enemy_a_signal() {
    let enemy = r#"Enemy(id: "slime", rect: (700, 32, 32, 24)), Goal(id: "flag", rect: (760, 100, 32, 64))"#;
    let mut user = User::among(&format!("{LEVERS}{enemy},"));
    user.wires("lever", "a").wires("lift", "lever").wires("slime", "flag");
    assert_eq!((&*user.logic("a").when, &*user.logic("lift").moves_when), ("!blue", "blue"));
    assert_eq!((&*user.logic("slime").signal, &*user.logic("flag").when), ("red", "red"));
    user.wires("lever", "a").wires("a", "b").wires("lever", "hero");
    assert_eq!(user.undo_all(), 3, "a wire that stands already, or joins no switch, is no step");
}

#[test]
fn a_wire_starts_at_a_switch_that_is_narrowly_missed_and_replaces_a_loose_one() {
    let mut user = User::among(&format!(
        r#"{LEVERS} Solid(id: "door", rect: (400, 32, 32, 99), when: "!lost"),"#
    ));
    user.does(Command::Use(Tool::Wire)).drags(at(210, 29), at(410, 80));
    assert_eq!((&*user.logic("door").when, &*user.logic("floor").when), ("!blue", ""));
}

#[test]
fn several_wires_mean_any_or_all_and_each_can_be_inverted_or_removed() {
    let mut user = User::among(&format!("{KEY_AND_DOOR}{LEVERS}"));
    let [door, lift] = ["door", "lift"].map(|id| user.world().key_of(id).unwrap());
    user.wires("lever", "door").wires("lever", "lift").wires("key", "lift");
    assert_eq!(
        (&*user.logic("door").when, &*user.logic("lift").moves_when),
        ("!red & !blue", "blue | red")
    );
    user.rewires(Rewiring::Join(door, Influence::Presence, AnyOrAll::All));
    user.rewires(Rewiring::Join(lift, Influence::Motion, AnyOrAll::All));
    assert_eq!(
        (&*user.logic("door").when, &*user.logic("lift").moves_when),
        ("!red | !blue", "blue & red")
    );

    let end =
        |signal: &str| WireEnd { key: lift, influence: Influence::Motion, signal: signal.into() };
    assert_eq!(user.rewires(Rewiring::Invert(end("red"))).logic("lift").moves_when, "blue & !red");
    user.rewires(Rewiring::Remove(end("red"))).rewires(Rewiring::Remove(end("blue")));
    assert_eq!(user.world().at(lift).logic, None);
}

#[test]
fn a_click_on_a_wire_inverts_it_and_with_shift_removes_it() {
    let mut user = User::among(KEY_AND_DOOR);
    let view = user.viewport();
    let curve = crate::scene::Curve::between(
        view.area_of(user.rect("key")),
        view.area_of(user.rect("door")),
    );
    let middle = view.world_from_screen(curve.at(0.5));
    assert_eq!(user.does(Command::Use(Tool::Wire)).clicks(middle).logic("door").when, "red");
    user.drags_with(middle, middle, Modifiers { shift: true, ..PLAIN });
    assert_eq!(user.logic("door").when, "");
}

#[test]
fn a_selected_switch_has_a_plug_and_coins_are_counted() {
    let coins: String = (0..3)
        .map(|n| {
            format!(r#"Marker(id: "c{n}", rect: ({n}00, 200, 16, 16), points: 1, signal: "coin"),"#)
        })
        .collect();
    let mut user = User::among(&format!("{coins}{LEVERS}"));
    let view = user.selects(&["c1"]).viewport();
    let plug = view.area_of(user.rect("c1")).center_top() - emath::vec2(0.0, 20.0);
    user.drags(view.world_from_screen(plug), at(640, 208));
    assert_eq!(user.logic("lift").moves_when, "coin >= 3");
    assert_eq!(
        Option::as_ref(&user.frame()).unwrap().standing,
        ["`lift` stands still: `coin` is 0 of 3."]
    );
}

#[test]
fn coins_that_are_wired_to_a_wall_make_a_gate_that_counts() {
    let coin = |n| {
        format!(r#"Marker(id: "c{n}", rect: ({n}00, 200, 16, 16), points: 1, signal: "coin"),"#)
    };
    let gate = r#"Solid(id: "gate", rect: (500, 32, 32, 96)),"#;
    let mut user = User::among(&format!("{}{}{gate}", coin(1), coin(2)));
    user.wires("c1", "gate");
    assert_eq!(user.only_selected().path_or_default().points, [Vec2::new(500, -64)]);
    assert_eq!(
        Option::as_ref(&user.frame()).unwrap().standing,
        ["`gate` is shut: `coin` is 0 of 2."]
    );
    let key = user.selection().single().unwrap();
    let end = || WireEnd { key, influence: Influence::Motion, signal: "coin".into() };
    assert_eq!(user.rewires(Rewiring::Invert(end())).logic("gate").moves_when, "coin >= 2");
    assert_eq!(user.rewires(Rewiring::Remove(end())).only_selected().path, None);
}

#[test]
fn a_door_becomes_a_lift_by_a_choice_and_a_wire_leaves_other_terms_alone() {
    let door = r#"Solid(id: "door", rect: (400, 32, 32, 99), when: "!lost & !boss"),"#;
    let mut user = User::among(&format!("{LEVERS}{door}"));
    assert!(user.wires("lever", "door").logic("door").when.starts_with("!lost & !boss & "));
    let key = user.selection().single().unwrap();
    let end = WireEnd { key, influence: Influence::Presence, signal: "blue".into() };
    user.rewires(Rewiring::Recast(end, Influence::Motion, Demand::On));
    assert_eq!(
        (&*user.logic("door").when, &*user.logic("door").moves_when),
        ("!lost & !boss", "blue")
    );
}

#[test]
fn a_new_signal_takes_a_colour_that_is_not_on_show() {
    let mut user = User::among(r#"Marker(id: "k", rect: (0, 99, 9, 9), signal: "big_red"),"#);
    assert_eq!(user.places(Piece::Key, at(300, 200)).logic_or_default().signal, "blue");
}

#[test]
fn a_bad_condition_is_kept_as_typed_with_the_parsers_message() {
    let mut user = User::among(KEY_AND_DOOR);
    user.selects(&["door"]).types(Property::Field(Field::When, Axis::X), "my_coin < 3");
    let draft = user.fields().draft().unwrap();
    assert!(
        draft
            .objection
            .as_ref()
            .unwrap()
            .starts_with("Bad condition `my_coin < 3` at character 1: `<`")
    );
    assert_eq!((&*draft.text, &*user.logic("door").when), ("my_coin < 3", "!red"));
}

#[test]
fn renaming_a_signal_follows_everywhere_in_one_step() {
    let mut user = User::among(&format!("{KEY_AND_DOOR}{LEVERS}"));
    let (before, signal) = (user.text(), Property::Field(Field::Signal, Axis::X));
    user.selects(&["key"]).does(Command::BreakOnSignal).types(signal.clone(), "gold");
    assert_eq!(user.logic("door").when, "!gold");
    assert_eq!(**user.document().breakpoints(), [Breakpoint::on_signal("gold")]);
    for refused in ["blue", "two words", ""] {
        assert!(
            user.types(Property::SignalName("gold".into()), refused).fields().draft().is_some()
        );
        user.apply(FieldVerb::Discard);
    }
    assert_eq!((user.undo_all(), user.text()), (1, before));
    assert_eq!(**user.document().breakpoints(), [Breakpoint::on_signal("red")]);

    user.selects(&["key"]).types(signal, "blue");
    assert_eq!(
        (&*user.logic("key").signal, &*user.logic("door").when),
        ("blue", "!red"),
        "it joins that signal"
    );
}

#[test]
fn copies_with_both_ends_of_a_wire_get_a_signal_of_their_own() {
    let mut user = User::among(KEY_AND_DOOR);
    assert_eq!(user.selects(&["key", "door"]).does(Command::Duplicate).wired(), ["blue", "!blue"]);
    user.apply(EditVerb::Repeat(2, at(0, 200)));
    assert_eq!(user.wired(), ["blue", "!blue", "green", "!green", "yellow", "!yellow"]);
    assert_eq!(user.selects(&["door"]).does(Command::Duplicate).wired(), ["!red"]);
    assert_eq!(user.selects(&["key"]).does(Command::Duplicate).wired(), ["red"]);
    for expected in [["vault", "!vault | !red"], ["vault-2", "!vault-2 | !red"]] {
        user.apply(Verb::Paste(
            KEY_AND_DOOR.replace("\"red", "\"vault").replace("!red", "!vault | !red"),
        ));
        assert_eq!(user.wired(), expected);
    }
}

#[test]
fn mirroring_and_changing_kind_mind_the_new_fields() {
    let things = r#"Enemy(id: "slime", rect: (700, 32, 32, 24)), Solid(id: "brick", rect: (0, 200, 32, 32), breaks: true, returns: 2),"#;
    let mut user = User::among(things);
    assert_eq!(
        user.selects(&["slime"]).does(Command::Mirror(Axis::X)).logic("slime").walk,
        60.into()
    );
    assert_eq!(user.does(Command::Mirror(Axis::Y)).logic("slime").walk, 60.into());
    assert_eq!(user.does(Command::Mirror(Axis::X)).only_selected().logic, None);
    assert_eq!(
        user.selects(&["brick"]).does(Command::ChangeKind(Kind::Rung)).only_selected().logic,
        None
    );
}

#[test]
fn a_signal_has_a_lane_a_lit_wire_and_a_breakpoint_and_an_open_door_can_be_picked() {
    let mut user = User::among(KEY_AND_DOOR);
    let is_lit = |user: &User| {
        let glows =
            |it: &Shape| matches!(it, Shape::Line { width: 6.0, ink, .. } if ink.role == Role::Red);
        user.picture().shapes.iter().any(glows)
    };
    assert!(!is_lit(&user));
    user.selects(&["door"])
        .does(Command::BreakOnSignal)
        .does(Command::PlayPause)
        .waits(60, Buttons::NONE);
    let (showing, tick) = (user.playback(), user.playback().playhead());
    assert_eq!(
        (showing.is_playing(), &showing.timeline().unwrap().signals[0].changes),
        (false, &vec![(tick, 1)])
    );
    assert!(is_lit(&user));
    assert_eq!(
        Option::as_ref(&user.frame()).unwrap().standing,
        ["`door` is open from the next tick: `red` is on."]
    );
    assert_eq!(user.selects(&[]).seeks(tick + 1).clicks(at(410, 140)).only_selected().id, "door");
}

#[test]
fn an_enemy_that_falls_out_has_a_mark() {
    let user = User::among(r#"Enemy(rect: (900, 32, 32, 24)),"#);
    let marks = &user.playback().timeline().unwrap().marks;
    assert!(marks.iter().any(|mark| mark.kind == MarkKind::Mishap(EventKind::Fall)));
}

#[test]
fn taking_control_after_a_death_respawns_at_the_checkpoint() {
    let mut user =
        User::among("Checkpoint(rect: (100, 32, 24, 48)), Cactus(rect: (200, 32, 32, 48)),");
    user.does(Command::Control(Start::Beginning)).waits(60, Buttons::RIGHT);
    assert!(!user.playback().is_driving());
    user.does(Command::Control(Start::Playhead)).waits(3, Buttons::NONE);
    assert_eq!(user.hero().x, 100.into());
    user.waits(5, Buttons::RIGHT)
        .does(Command::Respawn)
        .does(Command::Respawn)
        .waits(3, Buttons::NONE);
    assert_eq!(user.does(Command::Escape).hero().x, 100.into());
    assert_eq!(user.playback().script().to_string().matches("respawn()").count(), 2);
}

#[test]
fn with_tilting_off_driving_records_no_tilt() {
    let recorded = |tilts| {
        let mut user = User::new();
        user.apply(EditVerb::settings("", move |it| it.game.tilts = tilts));
        let leaning =
            Controls { pointer: Some(at(700, 300)), leaning: true, ..Controls::default() };
        user.does(Command::Control(Start::Beginning));
        user.apply(PlaybackVerb::Advance(Duration::from_millis(50), leaning));
        tilt_steps(user.playback().script()).count()
    };
    assert_eq!([true, false].map(recorded), [1, 0]);
}
