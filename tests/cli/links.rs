//! A link in the place of a file.

use cholla::Level;
use cholla::formats::LevelLink;

use crate::common::{FLOOR, Folder, HERO, level};

fn shared() -> (Folder, String) {
    let text = level(&[FLOOR, HERO], &[r#"replays: [(name: "hop", inputs: "9R 30RJ", seed: 4)]"#]);
    let link = LevelLink::new(Level::from_ron(&text).unwrap(), 25);
    (Folder::with(text), link.write(Some("https://example.org/")).unwrap())
}

#[test]
fn simulate_stops_at_the_tick_that_the_sender_saw() {
    let (folder, link) = shared();
    let seen = folder.run(0, &["simulate", "level.ron", "--replay", "hop", "--ticks", "25"]);
    assert_eq!(folder.run(0, &["simulate", &link]).out, seen.out);
}

#[test]
fn the_other_commands_take_a_link() {
    let (folder, link) = shared();
    let checked = folder.run(0, &["check", &link]).out;
    assert_eq!(checked, "<link>: ok (2 objects, 1 of 1 replay passed)\n");
    folder.run(0, &["overlaps", &link]);
    folder.run(0, &["convert", &link, "bug.ron"]);
    assert_eq!(Level::load(folder.path("bug.ron")), Level::load(folder.path("level.ron")));
}

#[test]
fn a_cut_link_is_told_without_being_quoted() {
    let (folder, link) = shared();
    for command in ["check", "simulate", "solve", "play"] {
        let printed = folder.run(1, &[command, &link[..link.len() - 30]]);
        assert!(printed.err.starts_with("error: <link>: the link is cut short"), "{}", printed.err);
    }
}

#[test]
fn a_file_whose_name_looks_like_a_link_is_a_file() {
    let folder = Folder::with("").and("cholla=1.ron", level(&[FLOOR], &[]));
    assert_eq!(folder.run(0, &["check", "cholla=1.ron"]).out, "cholla=1.ron: ok (1 object)\n");
}

#[test]
fn a_link_in_a_text_file_is_a_link_but_a_level_that_mentions_one_is_a_level() {
    let (folder, link) = shared();
    let folder = folder
        .and("bug.txt", format!("\u{FEFF}Here it is:\r\n<{link}>\r\n"))
        .and("cut.txt", &link[..link.len() - 30])
        .and("floor.txt", format!("// {link}\n{}", level(&[FLOOR], &[])));
    assert_eq!(
        folder.run(0, &["simulate", "bug.txt"]).out,
        folder.run(0, &["simulate", &link]).out
    );
    folder.run(1, &["check", "cut.txt"]).complains_of(&["cut.txt: the link is cut short"]);
    assert_eq!(folder.run(0, &["check", "floor.txt"]).out, "floor.txt: ok (1 object)\n");
}

#[test]
fn a_picture_shows_the_tick_that_the_sender_saw() {
    let (folder, link) = shared();
    folder.run(0, &["convert", "level.ron", "seen.svg", "--replay", "hop", "--tick", "25"]);
    folder.run(0, &["convert", &link, "bug.svg"]);
    assert_eq!(folder.read("bug.svg"), folder.read("seen.svg"));
}

#[test]
fn what_is_made_from_a_link_is_untitled() {
    let (folder, link) = shared();
    folder.run(0, &["convert", &link, "out/"]);
    assert!(folder.path("out/untitled.ron").is_file());
}
