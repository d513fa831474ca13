//! The examples in the manual's page on the level file.

use crate::common::{Folder, level};

fn examples() -> Vec<String> {
    let page = include_str!("../../docs/level-format.md").replace('\r', "");
    let blocks = page.split("```ron\n").skip(1);
    blocks.map(|block| block.split_once("```").unwrap().0.to_owned()).collect()
}

#[test]
fn each_is_valid_and_the_whole_files_are_in_the_standard_layout() {
    let [whole, signals, spawners, art, tuning] = examples().try_into().unwrap();
    let objects = [&signals, &spawners].map(|lines| lines.trim_end_matches([',', '\n']));
    let coins = r#"Spawner(rect: (0, 0, 8, 8), spawns: Marker, signal: "coin")"#;
    let spawners = level(&[objects[0], objects[1], coins], &[r#"tuning: "hero.ron""#]);
    let folder = Folder::with(whole).and("spawners.ron", spawners).and("hero.ron", tuning);
    assert_eq!(folder.run(0, &["check", "level.ron", "spawners.ron"]).err, "");
    folder.run(0, &["fmt", "--check", "level.ron", "hero.ron"]);
    let dressed = format!("(version: 2, bounds: (0, 0, 64, 64), objects: [], {art})");
    assert!(cholla::Level::from_ron(dressed).unwrap().to_ron().contains("\"6 6h . 8*12\","));
}
