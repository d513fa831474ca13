use super::*;
use crate::solve::{Difficulty, Verdict};

const GAP: &str = r#"Level(version: 1, bounds: (0, 0, 800, 600), objects: [
    Player(id: "hero", rect: (32, 32, 24, 32)),
    Solid(id: "near", rect: (0, 0, 96, 32)),
    Solid(id: "far", rect: (192, 0, 96, 32)),
    Goal(id: "flag", rect: (256, 32, 32, 32)),
])"#;

impl User {
    /// Waits for the verdict, and not for the slower findings after it.
    fn verdict_now(&mut self) -> &Verdict {
        self.update();
        while !self.solving().is_answered() {
            std::thread::yield_now();
            self.update();
        }
        self.solving().verdict().unwrap()
    }

    /// Runs frames, with no wait for the strips under the sliders.
    fn until(&mut self, is_done: impl Fn(&Editor) -> bool) -> &mut Self {
        self.update();
        while !is_done(self) {
            std::thread::sleep(Duration::from_millis(1));
            self.update();
        }
        self
    }

    fn wonders(&mut self, kind: QueryKind, id: &str) -> (Option<bool>, String) {
        let answer = self.selects(&[id]).does(Command::Ask(kind)).query().answer().unwrap();
        assert_eq!(answer.run.is_some(), answer.is_yes == Some(true));
        (answer.is_yes, answer.text.clone())
    }
}

#[test]
fn the_verdict_follows_a_platform_out_of_reach_and_back() {
    let mut user = User::with(GAP);
    user.selects(&["far", "flag"]).apply(Command::Toggle(Switch::Solver));
    assert!(matches!(user.verdict_now(), Verdict::Beatable(_)));

    user.apply(ToolVerb::Press(at(220, 16), PLAIN));
    user.apply(ToolVerb::Drag(at(620, 16), PLAIN));
    user.update();
    assert!(
        !matches!(user.solving().verdict(), Some(Verdict::Beatable(_))),
        "a stale verdict was on show"
    );
    let Verdict::Unbeatable(reason) = user.verdict_now() else { panic!("no proof") };
    assert!(reason.to_string().contains("`near`"), "{reason}");

    user.apply(Command::Escape);
    assert!(matches!(user.verdict_now(), Verdict::Beatable(_)));
    user.apply(Command::UseRoute { keep: true });
    assert_eq!(
        user.does(Command::Toggle(Switch::Solver)).document().replays()[0].expect,
        Some(Status::Won)
    );
    assert!(user.problems().judgement(0).unwrap().passes());
}

#[test]
fn the_route_that_stands_owes_nothing_to_earlier_edits_or_to_replays() {
    let standing = |user: &mut User| {
        user.until(|editor| editor.solving().route().is_some());
        (user.solving().verdict().cloned(), user.solving().jumps().to_vec())
    };
    // A low step, so that no clock can cut a search for an easier jump short.
    let step = GAP.replace("(192, 0, 96, 32)", "(96, 0, 192, 64)").replace("256, 32", "256, 64");
    let dawdling = step.replace("])", r#"], replays: [(inputs: "40- 30R 20RJ 99R")])"#);
    let mut edited = User::with(dawdling);
    edited.apply(Command::Toggle(Switch::Solver));
    let before = standing(&mut edited);
    edited.apply(EditVerb::settings("", |it| it.physics.gravity = 900.into()));
    let mut opened = User::with(step.replace("objects:", "physics: (gravity: 900), objects:"));
    opened.apply(Command::Toggle(Switch::Solver));
    let after = standing(&mut edited);
    assert_ne!(after, before);
    assert_eq!((after.1.len(), after), (1, standing(&mut opened)));
}

#[test]
fn a_slider_keeps_its_own_samples_while_it_moves() {
    let mut user = User::with(GAP);
    user.apply(Command::Toggle(Switch::Solver));
    while user.solving().samples(&knobs::GRAVITY).is_empty() {
        user.verdict_now();
    }
    let first = user.solving().samples(&knobs::GRAVITY)[0];
    assert_eq!(first, (2000.into(), Grade::Beatable(Some(Difficulty::Easy))));
    user.apply(FieldVerb::Slide(&knobs::GRAVITY, 1900.into()));
    user.update();
    assert_eq!(user.solving().samples(&knobs::GRAVITY)[0], first);
}

/// A pit with a coin in it, a coin on the way, and one in the sky. The clock is slow, so that there
/// is little to explore.
const PIT: &str = r#"Level(version: 1, bounds: (0, 0, 300, 700), physics: (tick_rate: 20), objects: [
    Player(id: "hero", rect: (8, 300, 24, 32)),
    Solid(id: "near", rect: (0, 0, 96, 300)),
    Solid(id: "bottom", rect: (96, 0, 96, 32)),
    Solid(id: "far", rect: (192, 0, 108, 300)),
    Goal(id: "flag", rect: (256, 300, 32, 32)),
    Marker(id: "low", rect: (128, 32, 16, 16), points: 1),
    Marker(id: "easy", rect: (200, 400, 16, 16), points: 1),
    Marker(id: "sky", rect: (128, 660, 16, 16), points: 1),
])"#;

#[test]
fn traps_and_unreached_coins_follow_the_verdict_and_a_click_leads_into_a_trap() {
    let mut user = User::with(PIT);
    user.apply(Command::Toggle(Switch::Solver));
    // Far more time than it needs, however busy the machine is.
    user.apply(AnalysisVerb::SearchLonger);
    user.until(|it| !it.solving().is_exploring());
    assert_eq!(user.solving().unreached_coins(), ["sky".into()] as [crate::Id; 1]);
    let [trap] = user.solving().traps().to_vec().try_into().unwrap();
    assert!(user.picture().labels.iter().any(|label| label.texts == ["Trap"]));

    user.apply(Verb::GoToTrap(0));
    assert_eq!(user.solving().traps().len(), 1, "showing the way in is no edit");
    assert_eq!(user.does(Command::Toggle(Switch::Solver)).playback().script(), &trap.inputs);
    assert_eq!(user.current_run().unwrap().player().unwrap().rect, trap.rect);
    assert!(!user.is_modified() && !user.solving().has_findings());
}

#[test]
fn a_question_about_an_object_is_answered_and_follows_edits() {
    let mut user = User::with(PIT);
    let yes = |text: &str| (Some(true), text.to_owned());
    assert_eq!(
        user.wonders(QueryKind::CanReach, "easy"),
        yes("Yes. This run wins by way of `easy`.")
    );
    assert_eq!(user.wonders(QueryKind::CanSkip, "near").0, Some(false));
    let (is_yes, text) = user.wonders(QueryKind::CanReach, "low");
    assert!(is_yes == Some(true) && text.starts_with("Yes. This run touches `low`"), "{text}");
    let (is_yes, text) = user.wonders(QueryKind::CanReach, "sky");
    assert!(is_yes == Some(false) && text.starts_with("No run wins by way of `sky`: "), "{text}");

    user.apply(EditVerb::Nudge(at(0, -280)));
    user.settle();
    assert_eq!(user.query().answer().unwrap().is_yes, Some(true));
    assert!(user.does(Command::Delete).query().question().is_none());
    assert!(!user.selects(&["hero"]).can(Command::Ask(QueryKind::CanSkip)));
}

#[test]
fn a_broken_route_is_solved_again_in_one_undo_step() {
    let replays = r#"], replays: [(name: "old", inputs: "99R", expect: Won), (name: "doom", inputs: "1R", expect: Dead)])"#;
    let mut user = User::with(GAP.replace("\n])", replays));
    user.apply(Command::Toggle(Switch::Solver));
    user.until(|it| it.cure_for(0).is_some() && it.problems().judgement(1).is_some());
    assert!(user.cure_for(1).is_none(), "a route is no way to die");

    user.apply(Verb::SolveAgain(0));
    assert!(user.does(Command::Toggle(Switch::Solver)).problems().judgement(0).unwrap().passes());
    assert_eq!(user.document().replays()[0].name, "old");
    assert!(!user.does(Command::Undo).is_modified());
}

#[test]
fn timing_labels_cover_no_jump_no_cactus_and_no_other() {
    let cacti = [120, 250, 380].map(|x| format!("Cactus(rect: ({x}, 32, 24, 48)),")).concat();
    let mut user = User::with(format!(
        "Level(version: 1, bounds: (0, 0, 560, 300), objects: [Player(rect: (8, 32, 24, 32)),
            Solid(rect: (0, 0, 560, 32)), {cacti} Goal(rect: (520, 32, 32, 32))])"
    ));
    [Switch::JumpWindows, Switch::Solver]
        .into_iter()
        .for_each(|it| user.apply(Command::Toggle(it)));
    user.apply(AnalysisVerb::SearchLonger);
    let (picture, view) =
        (user.until(|it| it.solving().route().is_some()).picture(), user.viewport());
    let mut labels =
        picture.place_labels(view.screen, |text| (7.0 * text.len() as f32, 14.0).into());
    labels.retain(|label| label.text.ends_with(" ms"));
    assert_eq!(labels.len(), 3);

    let trail = &user.solving().route().unwrap().trails[0];
    let middle = |corner: Vec2| view.screen_from_world(corner + trail.size.map(|side| side / 2));
    let cacti: Vec<_> = user.world().objects().filter(|it| it.kind == Kind::Cactus).collect();
    for (index, label) in labels.iter().enumerate() {
        assert!(trail.points.iter().all(|(_, corner)| !label.area.contains(middle(*corner))));
        assert!(cacti.iter().all(|it| !label.area.intersects(view.area_of(it.rect))));
        assert!(labels[..index].iter().all(|it| !label.area.intersects(it.area)));
    }
}
