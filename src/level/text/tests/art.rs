use std::path::Path;
use std::sync::Arc;

use crate::Level;
use crate::host::{Memory, Storage};
use crate::level::art::{ArtLayer, Sheet};
use crate::level::text::{Source, patch};

const PAINTED: &str = r#"Level(
    version: 2,
    bounds: (0, 0, 64, 48),
    sheets: [
        (name: "s", image: "s.png", size: (64, 64), tile: (16, 16)),
    ],
    objects: [],
    layers: [
        // Far away
        (name: "Sky", sheets: ["s"], rows: [
            "1 2",
            "3*4", // The horizon
            "4h",
        ]),
        (name: "Ground", sheets: ["s"]),
    ],
)
"#;

fn saved(text: &str, change: impl FnOnce(&mut crate::level::art::Art)) -> String {
    let old = Level::from_ron(text).unwrap();
    let mut new = old.clone();
    change(new.settings.art_mut());
    let saved = patch(text, &(&old).into(), &(&new).into());
    assert_eq!(Level::from_ron(&saved).unwrap(), new, "{saved}");
    saved
}

#[test]
fn a_row_of_tiles_is_a_line() {
    let plain = PAINTED.replace("        // Far away\n", "").replace(" // The horizon", "");
    assert_eq!(Level::from_ron(PAINTED).unwrap().to_ron(), plain);
}

#[test]
fn a_stroke_changes_only_its_own_lines() {
    let paint = |layer: usize, column, row| {
        saved(PAINTED, |art| art.layers[layer].rows.set(column, row, "9".parse().unwrap()))
    };
    assert_eq!(paint(0, 0, 1), PAINTED.replace("3*4", "9 3 3 3"));
    assert_eq!(paint(0, 0, 3), PAINTED.replace("\"4h\",\n", "\"4h\",\n            \"9\",\n"));
    let opened = "[\"s\"], rows: [\n            \"\",\n            \". 9\",\n        ]),";
    assert_eq!(paint(1, 1, 1), PAINTED.replace("[\"s\"]),", opened));
}

#[test]
fn layers_come_and_go_and_change_places_and_no_comment_is_lost() {
    for text in [
        PAINTED.to_owned(),
        PAINTED.replace("\"4h\",", "\"4h\", \"\", \".\",").replace('\n', "\r\n"),
    ] {
        let changes: [fn(&mut crate::level::art::Art); _] = [
            |art| art.layers.reverse(),
            |art| art.layers.insert(1, ArtLayer { name: "Twin".into(), ..art.layers[0].clone() }),
            |art| drop(art.layers.remove(0)),
            |art| art.layers[0].rows.pad(1, 2),
            |art| art.layers[0].rows.set(0, 2, Default::default()),
            |art| art.layers[0].rows = Default::default(),
            |art| art.own.sheets[0].animations = [(1, vec![(1, 50), (2, 50)])].into(),
            |art| *art = Default::default(),
        ];
        for change in changes {
            let saved = saved(&text, change);
            assert!(saved.contains("// Far away") && saved.contains("// The horizon"), "{saved}");
        }
    }
}

#[test]
fn art_makes_a_level_version_two_only_while_it_has_any() {
    let bare = "Level(\n    version: 1,\n    bounds: (0, 0, 64, 48),\n    objects: [],\n)\n";
    let dressed =
        saved(bare, |art| art.own.sheets.push(Sheet::new("s", "s.png", (64, 64), (16, 16))));
    assert!(PAINTED.starts_with(dressed.strip_suffix(")\n").unwrap()), "{dressed}");
    assert_eq!(saved(&dressed, |art| art.own.sheets.clear()), bare);
}

#[test]
fn bad_art_is_refused_with_its_line() {
    for (from, to, line, cause) in [
        ("4h", "4x", 13, "`4x` is no tile"),
        ("3*4", "3*99999", 12, "at most 16,384 tiles wide"),
        ("tile: (16, 16)", "tile: (0, 16)", 5, "`s`: `tile` must be from 1"),
        ("Ground", "Sky", 15, "`Sky`: this name is taken"),
        (
            "objects: []",
            "objects: [Goal(rect: (0, 0, 1, 1), color: \"red\")]",
            7,
            "`red` is no colour",
        ),
    ] {
        let error = Level::from_ron(PAINTED.replace(from, to)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.line_and_column().unwrap().0, line, "{error}");
    }
}

#[test]
fn an_art_file_names_its_images_from_its_own_folder_and_may_be_missing() {
    let files = Arc::new(Memory::default());
    let level = r#"(version: 2, bounds: (0, 0, 9, 9), art: "../kit/art.ron", objects: [])"#;
    let read = || {
        let path = Some(Path::new("/levels/one.ron").to_owned());
        Source { path, files: files.clone(), ..Source::from_text(level) }
            .read()
            .unwrap()
            .settings
            .art
    };
    assert!(read().shared.as_ref().unwrap().flaw.as_ref().unwrap().contains("art.ron"));
    let kit = br#"(sheets: [(name: "s", image: "s.png", size: (8, 8), tile: (8, 8))])"#;
    files.write(Path::new("/kit/art.ron"), kit).unwrap();
    assert_eq!(read().images().collect::<Vec<_>>(), ["../kit/s.png"]);
}
