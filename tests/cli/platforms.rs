//! What Windows and macOS do otherwise than Linux.

use crate::common::Folder;

/// On Windows the checkout and the scratch folder are often on two drives.
#[test]
fn a_level_that_is_written_far_away_still_finds_its_files() {
    let folder = Folder::with("");
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/canyon-1.ron");
    folder.run(0, &["convert", level, "far.ron"]);
    folder.run(0, &["convert", level, "not/made/"]);
    for copy in ["far.ron", "not/made/canyon-1.ron"] {
        assert_eq!(folder.run(0, &["check", copy]).err, "");
        assert!(!folder.read(copy).contains("//?/"), "{}", folder.read(copy));
    }
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn rules_are_not_saved_under_the_outputs_name_in_another_case() {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/cave.tmx");
    Folder::with("")
        .run(2, &["convert", map, "cave.ron", "--save-rules", "Cave.ron"])
        .complains_of(&["another file than OUT"]);
}

#[cfg(windows)]
#[test]
fn a_wildcard_stands_for_its_files_with_no_shell_to_expand_it() {
    let level = crate::common::level(&[crate::common::HERO], &[]);
    let printed = Folder::with(&level).and("other.ron", &level).run(0, &["check", "*.ron"]);
    assert!(printed.out.contains("level.ron") && printed.out.contains("other.ron"));
}

#[test]
fn a_folder_in_place_of_a_file_is_called_one() {
    let printed = Folder::with("").and("sub/other.ron", "").run(1, &["simulate", "sub"]);
    assert!(printed.err.to_lowercase().contains("is a directory"), "{}", printed.err);
}

#[test]
fn the_main_threads_stack_holds_groups_that_nest_as_deep_as_they_may() {
    let (open, close) = ("<group>".repeat(126), "</group>".repeat(126));
    let size = r#"width="2" height="1" tilewidth="16" tileheight="16""#;
    let map = format!(r#"<map orientation="orthogonal" {size}>{open}{close}</map>"#);
    assert!(
        Folder::with("").and("deep.tmx", map).run(0, &["check", "deep.tmx"]).out.contains("ok")
    );
}
