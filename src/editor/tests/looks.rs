//! What changes only how a level looks leaves its run and its verdict alone.

use super::*;
use crate::level::art::ArtLayer;
use crate::level::field::Field;

/// Enough objects that the analyses wait for a lull after an edit.
fn large_level() -> String {
    let far = (0..2001).map(|at| format!("Marker(rect: ({}, 9000, 8, 8)),", at * 16));
    format!(r#"Goal(id: "flag", rect: (96, 32, 32, 32)), {}"#, far.collect::<String>())
}

#[test]
fn a_change_of_looks_keeps_the_run_the_verdict_and_the_playhead() {
    let mut user = User::among(&large_level());
    user.selects(&["a"]).seeks(40).apply(Command::Toggle(Switch::Solver));
    while user.solving().verdict().is_none() {
        user.update();
        std::thread::sleep(Duration::from_millis(1));
    }
    let color = Property::Field(Field::Color, Axis::X);
    let verbs: [Verb; _] = [
        EditVerb::settings("Art", |it| it.art_mut().layers.push(ArtLayer::new("sky"))).into(),
        FieldVerb::Type(color, "#f80".into()).into(),
        FieldVerb::Submit.into(),
        EditVerb::MoveToLayer("sky".into()).into(),
        Command::Undo.into(),
        Command::Undo.into(),
        Command::Undo.into(),
        Command::Redo.into(),
    ];
    for verb in verbs {
        user.apply(verb);
        assert_eq!(user.current_run().map(crate::Run::tick), Some(40));
        user.update();
        assert!(user.solving().verdict().is_some() && user.problems().judgement(0).is_some());
        assert!(user.problems().warnings().is_some());
    }
    assert_eq!(user.settings().art.layers.len(), 1);
    user.apply(EditVerb::Nudge(at(1, 0)));
    assert!(user.current_run().is_none());
}
