use super::*;
use crate::solve::Verdict;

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
fn a_slider_keeps_its_own_samples_while_it_moves() {
    let mut user = User::with(GAP);
    user.apply(Command::Toggle(Switch::Solver));
    while user.solving().samples(&knobs::GRAVITY).is_empty() {
        user.verdict_now();
    }
    assert_eq!(user.solving().samples(&knobs::GRAVITY)[0], (2000.into(), Some(true)));
    user.apply(FieldVerb::Slide(&knobs::GRAVITY, 1900.into()));
    user.update();
    assert_eq!(user.solving().samples(&knobs::GRAVITY)[0], (2000.into(), Some(true)));
}
