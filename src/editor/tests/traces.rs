//! Another game's trace in the place of a level.

use std::io::{self, PipeWriter, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::frames::MarkKind;
use crate::host::Pipe;
use crate::replay::Breakpoint;
use crate::trace::TraceOptions;

/// With y down: a floor whose top is at 100, and a thin wall on it at 200.
const HEADER: &str = r#"{"trace": 1, "y": "down", "objects": [{"id": "floor", "rect": [0, 100, 9000, 20]}, {"id": "wall", "rect": [200, 0, 4, 100]}]}
"#;

/// The hero walks 2 units a tick, and at tick 90 reaches the wall. Unless the game `is_fixed`, it
/// then goes right through.
fn ticks(ticks: std::ops::Range<u64>, is_fixed: bool) -> String {
    let line = |tick: u64| {
        let x = match tick {
            ..=90 => 2 * tick,
            _ if is_fixed => 180,
            _ => 2 * tick + 38,
        };
        let wanted = if tick == 91 { 40 } else { 2 };
        format!(
            "{{\"tick\": {tick}, \"bodies\": [{{\"id\": \"hero\", \"rect\": [{x}, 80, 20, 20], \"wanted\": [{wanted}, 0.5]}}]}}\n"
        )
    };
    ticks.map(line).collect()
}

fn game(is_fixed: bool) -> String {
    format!("{HEADER}{}", ticks(10..120, is_fixed))
}

impl User {
    fn trace(&self) -> &Tracing {
        self.tracing().unwrap()
    }

    fn debugs(&mut self, name: &str, text: impl AsRef<[u8]>) -> &mut Self {
        fs::write(self.beside(name), text).unwrap();
        let file = self.beside(name);
        self.apply(FileVerb::Dropped(file));
        self.settle();
        self
    }

    fn pipes(&mut self, options: TraceOptions) -> PipeWriter {
        let (reader, writer) = io::pipe().unwrap();
        let input = TraceInput::Pipe(Pipe::drain(|| Ok(reader)));
        self.apply(FileVerb::Open(Target::Trace(TraceSource { input, options })));
        writer
    }

    /// Lets frames pass until the reading has come that far.
    fn reads_until(&mut self, holds: impl Fn(&Digest) -> bool) -> &mut Self {
        let watch = self.host().stopwatch();
        self.settle();
        while !holds(self.trace().digest()) {
            assert!(watch.elapsed() < Duration::from_secs(120), "it never came");
            std::thread::sleep(Duration::from_millis(2));
            self.settle();
        }
        self
    }

    fn hears(&mut self, game: &mut impl Write, text: &str) -> &mut Self {
        let ticks = self.trace().digest().ticks + text.matches("bodies").count() as u64;
        game.write_all(text.as_bytes()).unwrap();
        self.reads_until(|digest| digest.ticks == ticks)
    }

    fn labels(&self) -> String {
        self.picture().labels.iter().map(|label| format!("{}\n", label.texts[0])).collect()
    }
}

#[test]
fn a_finished_trace_opens_on_its_first_finding_beside_the_exact_sweep() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(false));
    assert_eq!(user.playback().playhead(), 91);
    assert!(user.viewport().visible().contains(Rect::new(180, -100, 60, 20)));
    assert!(user.viewport().scale() > 2.0);
    let labels = user.labels();
    assert!(labels.contains("went through wall\nby (40, 0)"), "{labels}");
    assert!(labels.contains("an exact sweep ends at\n(180, 80)"), "{labels}");
    assert!(!user.is_modified());
}

#[test]
fn numbers_are_in_the_traces_own_coordinates_and_the_timeline_starts_with_it() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(true)).seeks(20);
    assert!(user.labels().contains("hero was pushed by (0, -0.5)"), "{}", user.labels());
    assert_eq!(user.playback().timeline().unwrap().readings[10].1.corner, at(40, 80));
    assert_eq!(user.does(Command::ToStart).playback().playhead(), 10);
}

#[test]
fn a_trace_is_known_by_its_ticks_under_any_name_and_in_any_encoding() {
    let text = format!("\u{FEFF}Loading…\n{}", game(false)).replace('\n', "\r\n");
    let wide: Vec<_> = text.trim_end().encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut user = User::new();
    user.debugs("output.json", wide).reads_until(Digest::is_whole);
    assert_eq!((user.trace().digest().ticks, user.trace().findings().len()), (110, 1));
    assert_eq!(user.trace().read(|take| take.log()[0].text.clone()), "Loading…");
}

#[test]
fn opening_a_trace_asks_about_unsaved_work_and_a_missing_one_changes_nothing() {
    let mut user = User::new();
    let missing = user.beside("missing.jsonl");
    user.apply(FileVerb::Open(Target::File(missing)));
    assert!(matches!(user.files().prompt(), Some(Prompt::Failure { .. })));
    user.apply(FileVerb::Reply(Reply::Cancel));

    user.selects(&["a"]).does(Command::Delete).debugs("run.jsonl", game(false));
    assert!(user.tracing().is_none() && user.world().object("hero").is_some());
    user.apply(FileVerb::Reply(Reply::Save));
    user.settle();
    assert!(!user.on_disk().contains("\"a\"") && user.trace().digest().ticks == 110);
}

#[test]
fn no_command_or_gesture_changes_a_recording() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(false));
    let before = user.document().content().level();
    let leaves = |it: &Command| {
        matches!(it, Command::New | Command::OpenExample(_) | Command::MakeLevel | Command::Quit)
    };
    for command in items().iter().map(|(_, item)| item.command).filter(|it| !leaves(it)) {
        user.selects(&["wall"]).does(command).drags(at(202, -50), at(300, -20));
        user.apply(Verb::Paste("Solid(rect: (0, 0, 8, 8))".into()));
        assert_eq!(user.document().content().level(), before, "{command:?}");
        assert!(!user.is_modified() && !user.playback().is_driving(), "{command:?}");
    }
}

#[test]
fn a_click_watches_a_body_where_it_is_now() {
    let mut user = User::new();
    let two = r#"}, {"id": "box", "rect": [500, 90, 10, 10]}]}"#;
    user.debugs("run.jsonl", format!("{HEADER}{}", ticks(0..60, true).replace("}]}", two)));
    user.apply(ViewVerb::Frame(Rect::new(0, -120, 520, 100)));
    user.seeks(50).clicks(at(505, -95));
    assert_eq!(*user.trace().watched().unwrap(), "box");
    assert!(user.clicks(at(2, -82)).selection().is_empty(), "the hero has left its start");
    assert_eq!(*user.clicks(at(110, -90)).trace().watched().unwrap(), "hero");
}

#[test]
fn a_live_trace_is_followed_held_and_caught_up_with() {
    let mut user = User::new();
    let mut game = user.pipes(TraceOptions::default());
    user.hears(&mut game, &format!("{HEADER}{}", ticks(0..30, false)));
    assert_eq!(user.playback().playhead(), 29);
    user.seeks(5).hears(&mut game, &ticks(30..60, false));
    assert_eq!((user.playback().playhead(), user.playback().length()), (5, 59));
    user.does(Command::ToEnd).hears(&mut game, &ticks(60..3000, false));
    assert_eq!(user.playback().playhead(), 2999);
    assert!(user.viewport().visible().contains(user.hero()));

    drop(game);
    assert_eq!(user.reads_until(|it| it.flow == FeedStatus::Ended).playback().playhead(), 91);
}

#[test]
fn a_quiet_pipe_does_not_wake_the_window() {
    let wakes = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&wakes);
    let waker = Arc::new(move || _ = counter.fetch_add(1, Ordering::Relaxed));
    let editor = Editor::new(Host { waker, ..Host::desktop() }, Preferences::default());
    let mut user = User { editor, folder: tempfile::tempdir().unwrap() };
    let mut game = user.pipes(TraceOptions::default());
    user.hears(&mut game, &self::game(true)).settle();
    let before = wakes.load(Ordering::Relaxed);
    (0..100).for_each(|_| _ = user.update());
    assert!(before > 0 && wakes.load(Ordering::Relaxed) == before);
}

#[test]
fn a_breakpoint_is_marked_and_holds_a_running_game() {
    let mut user = User::new();
    let mut game = user.pipes(TraceOptions::default());
    user.hears(&mut game, &format!("{HEADER}{}", ticks(0..30, true)));
    user.selects(&["wall"]).does(Command::BreakOnContact).hears(&mut game, &ticks(30..120, true));
    assert_eq!(user.playback().playhead(), 90);
    user.apply(PlaybackVerb::ToggleBreakpoint(Breakpoint::Speed(100.into())));
    user.settle();
    let marks = user.playback().timeline().unwrap().marks.iter().map(|it| (it.tick, it.kind));
    assert!(marks.eq([(1, MarkKind::Break(1)), (90, MarkKind::Break(0))]));
}

#[test]
fn a_piped_trace_is_not_lost_unasked_and_opens_again_once_saved() {
    let mut user = User::new();
    let mut game = user.pipes(TraceOptions::default());
    user.hears(&mut game, &format!("{{\"broken\n{}", self::game(false))).does(Command::Quit);
    assert_eq!(user.trace().digest().flaws[0].line, 1);
    assert_eq!(user.files().prompt(), Some(&Prompt::Unsaved(Target::Quit)));
    user.apply(FileVerb::Reply(Reply::Save));
    assert_eq!(user.take_requests(), [Request::PickFile(Purpose::SaveTrace)]);
    let name = user.beside("kept");
    user.apply(FileVerb::Picked(Purpose::SaveTrace, Some(name)));
    user.settle();
    assert_eq!(user.take_requests(), [Request::Quit]);

    let (findings, file) = (user.trace().findings().to_vec(), user.beside("kept.jsonl"));
    user.opens(&file);
    assert_eq!(user.reads_until(Digest::is_whole).trace().findings(), findings);
}

#[test]
fn an_endless_pipe_drops_its_oldest_ticks_from_under_the_playhead() {
    let mut user = User::new();
    let mut game = user.pipes(TraceOptions { memory: 200_000, ..TraceOptions::default() });
    user.hears(&mut game, &self::game(false))
        .seeks(20)
        .hears(&mut game, &ticks(120..20_000, false));
    let dropped = user.trace().digest().dropped.unwrap().ticks;
    assert_eq!([user.playback().start(), user.playback().playhead()], [10 + dropped; 2]);
    user.does(Command::ToFinding { forwards: false });
    assert!(user.notice().unwrap().text.contains("dropped"));
}

#[test]
fn a_growing_file_is_followed_and_a_rewritten_one_is_compared_with_its_pinned_self() {
    let mut user = User::new();
    user.debugs("run.jsonl", format!("{HEADER}{}", ticks(10..100, false)));
    let mut file = fs::File::options().append(true).open(user.beside("run.jsonl")).unwrap();
    assert_eq!(user.hears(&mut file, &ticks(100..130, false)).playback().playhead(), 129);

    user.does(Command::Pin);
    fs::write(user.beside("run.jsonl"), game(true)).unwrap();
    user.reads_until(|it| it.ticks == 110);
    let pinned = user.trace().comparison().unwrap();
    assert_eq!((pinned.findings().len(), user.trace().findings().len()), (1, 0));
    assert_eq!(pinned.parting().unwrap().tick, 91);
}

#[test]
fn takes_are_chosen_and_compared_with_each_other_and_with_a_file() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(true) + &game(false));
    assert_eq!(user.trace().take(), 2);
    user.does(Command::Pin).apply(TraceVerb::ShowTake(1));
    user.seeks(10).apply(TraceVerb::GoToParting);
    user.settle();
    assert_eq!((user.playback().playhead(), user.hero().x), (91, 180.into()));
    assert!(user.labels().contains("The runs part at tick 91"));

    let (other, watch) = (user.beside("other.jsonl"), user.host().stopwatch());
    fs::write(&other, game(true)).unwrap();
    user.apply(FileVerb::Picked(Purpose::Compare, Some(other)));
    user.settle();
    assert!(user.trace().comparison().is_some_and(|it| it.is_done() && it.parting().is_none()));

    fs::write(user.beside("other.jsonl"), game(false)).unwrap();
    while user.trace().comparison().is_some_and(|it| it.parting().is_none()) {
        assert!(watch.elapsed() < Duration::from_secs(120), "it was never read again");
        std::thread::sleep(Duration::from_millis(2));
        user.settle();
    }
    assert_eq!(user.trace().comparison().unwrap().findings().len(), 1);
}

#[test]
fn a_level_made_from_a_trace_says_what_it_measured_and_can_be_edited() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(true)).does(Command::MakeLevel).settle();
    let Some(Prompt::Account { text, .. }) = user.files().prompt() else { panic!() };
    assert!(
        text.contains("Run speed, u/s: 120") && text.contains("Jump speed, u/s: not seen"),
        "{text}"
    );
    assert!(
        user.tracing().is_none() && user.is_modified() && user.can(Command::Use(Tool::JumpArc))
    );
    assert_eq!((user.files().file_name(), user.world().len()), ("run.ron".into(), 3));
    assert!(user.playback().recorded().is_none(), "the level is simulated");
}

#[test]
fn a_game_in_metres_is_offered_a_tolerance_that_shows_its_bugs() {
    let mut user = User::new();
    let header = r#"{"trace": 1, "objects": [{"id": "floor", "rect": [0, -1, 9, 1]}]}"#;
    let tick = r#"{"bodies": [{"id": "hero", "rect": [1, -0.25, 1, 1]}]}"#;
    user.debugs("run.jsonl", [header, tick, tick, ""].join("\n"));
    assert!(user.trace().findings().is_empty() && !user.labels().contains('%'));
    let finer = user.trace().finer_tolerance().unwrap();
    user.apply(TraceVerb::Tolerate(finer));
    user.settle();
    assert_eq!((user.trace().findings().len(), user.trace().finer_tolerance()), (1, None));
    assert!(user.labels().contains("push hero by (0, 0.25)"), "{}", user.labels());
}

#[test]
fn a_body_that_stops_at_another_is_not_set_against_a_sweep_through_solids() {
    let mut user = User::new();
    let two = r#"}, {"id": "box", "rect": [200, 90, 10, 10]}]}"#;
    let header = HEADER.replace("[200, 0", "[900, 0");
    user.debugs("run.jsonl", header + &ticks(0..99, true).replace("}]}", two)).seeks(95);
    assert_eq!(user.trace().exact_move().unwrap().jostler.as_deref(), Some("box"));
    assert!(!user.labels().contains("exact"));
}

#[test]
fn a_save_holds_what_had_come_and_a_later_crash_report_is_unsaved() {
    let mut user = User::new();
    let mut game = user.pipes(TraceOptions::default());
    user.hears(&mut game, &self::game(true));
    let file = user.beside("kept.jsonl");
    user.apply(FileVerb::Picked(Purpose::SaveTrace, Some(file.clone())));
    user.settle();
    assert!(!user.trace().is_unsaved());
    assert_eq!(user.files().file_name(), "kept.jsonl");
    assert_eq!(user.preferences().recent.first(), Some(&file));

    game.write_all(b"Traceback\n").unwrap();
    drop(game);
    assert!(user.reads_until(|it| it.flow == FeedStatus::Ended).trace().is_unsaved());
    assert_eq!(fs::read_to_string(file).unwrap().lines().count(), 111);
}

#[test]
fn a_push_is_all_that_a_move_lost_at_a_seam_or_to_nothing_in_sight() {
    let tiles = r#"{"trace": 1, "objects": [{"id": "a", "rect": [0, -32, 32, 32]}, {"id": "b", "rect": [32, -32, 32, 32]}]}"#;
    for (y, others) in [(0, &["b", "a"][..]), (50, &["hero"])] {
        let tick = format!(
            r#"{{"bodies": [{{"id": "hero", "rect": [8, {y}, 24, 32], "wanted": [2.5, -1]}}]}}"#
        );
        let mut user = User::new();
        user.debugs("run.jsonl", [tiles, &tick, &tick, ""].join("\n")).seeks(1);
        assert!(user.labels().contains("hero was pushed by (-2.5, 1)"), "{}", user.labels());
        assert!(
            user.collisions().contacts.iter().map(|it| it.b.as_str()).eq(others.iter().copied())
        );
    }
}

#[test]
fn a_finished_file_with_no_tick_is_refused_before_anything_is_given_up() {
    let mut user = User::new();
    let path = user.beside("log.jsonl");
    fs::write(&path, "just a log\n").unwrap();
    let file = fs::File::options().append(true).open(&path).unwrap();
    file.set_modified(std::time::SystemTime::now() - Duration::from_secs(60)).unwrap();
    user.selects(&["a"]).does(Command::Delete).apply(FileVerb::Open(Target::File(path)));
    let Some(Prompt::Failure { cause, .. }) = user.files().prompt() else { panic!() };
    assert!(cause.starts_with("log.jsonl: there is no tick"), "{cause}");
    assert!(user.tracing().is_none() && user.is_modified());
}

#[test]
fn the_playhead_and_the_view_stay_when_the_fix_is_run_into_the_same_file() {
    let mut user = User::new();
    let view = user.debugs("run.jsonl", game(false)).viewport().visible();
    let mut file = fs::File::create(user.beside("run.jsonl")).unwrap();
    user.reads_until(|it| it.ticks == 0)
        .hears(&mut file, &format!("{HEADER}{}", ticks(10..50, true)));
    user.hears(&mut file, &ticks(50..120, true)).reads_until(Digest::is_whole);
    assert_eq!((user.playback().playhead(), user.viewport().visible()), (91, view));
}

#[test]
fn a_thin_wall_is_behind_the_push_that_kept_a_fast_body_from_going_through() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(true)).seeks(91);
    let contact = user.collisions().contacts[0].clone();
    assert_eq!((contact.b.as_str(), contact.push.x), ("wall", (-40).into()));
}

#[test]
fn the_findings_wrap_around() {
    let mut user = User::new();
    user.debugs("run.jsonl", game(false) + &game(false));
    let takes = [true, true, false]
        .map(|forwards| user.does(Command::ToFinding { forwards }).trace().take());
    assert_eq!(takes, [2, 1, 2]);
}
