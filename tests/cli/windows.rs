//! The commands that open a window, where there is none to open, and shell completions.

use crate::common::{Folder, HERO, level};

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_editor_and_the_games_say_so() {
    let folder = Folder::with(level(&[HERO], &[]));
    for arguments in [&[][..], &["level.ron"], &["play", "level.ron"], &["play", "tilt-jump"]] {
        folder.run(1, arguments).complains_of(&["display"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn debug_reports_a_missing_file_before_it_opens_a_window_and_with_no_display_offers_a_report() {
    let folder = Folder::with("").and("run.jsonl", "{\"bodies\": []}\n");
    folder.run(1, &["debug", "none.jsonl"]).complains_of(&["none.jsonl: cannot read"]);
    folder.run(1, &["debug", "run.jsonl"]).complains_of(&["display", "--report"]);
}

#[test]
fn play_reports_a_bad_file_before_it_opens_a_window() {
    let folder = Folder::with(level(&[HERO], &[])).and("bad.ron", "Level(version: 1, oops)");
    folder.run(1, &["play", "bad.ron"]).complains_of(&["bad.ron:1:"]);
    folder
        .run(1, &["play", "level.ron", "--record", "bad.ron"])
        .complains_of(&["neither this level nor an unedited recording"]);
}

#[test]
fn completions_know_the_commands() {
    let printed = Folder::with("").run(0, &["completions", "bash"]);
    assert!(printed.out.contains("simulate") && printed.out.contains("--break-on"));
}
