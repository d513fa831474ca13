//! What `cholla check` says of art, and art files among levels.

use crate::common::*;

const KIT: &str = r#"(sheets: [(name: "rock", image: "rock.png", size: (32, 16), tile: (16, 16))],
    skins: [(name: "ground", sheet: "rock", layout: Nine)])"#;

fn level(fields: &str) -> String {
    format!("Level(version: 2, bounds: (0, 0, 96, 96),\n{fields})")
}

#[test]
fn each_flaw_is_a_warning_with_its_place_and_its_cause() {
    let fields = r#"art: "art/kit.ron",
sheets: [(name: "bad", image: "bad.png", size: (8, 8), tile: (8, 8))],
sprites: [(name: "hero", sheet: "nowhere")],
objects: [Solid(id: "s", rect: (0, 0, 8, 8), look: "grund")],
layers: [(name: "Sky", picture: (image: "sky.png", size: (8, 8), rect: (0, 0, 8, 8))),
(name: "Deco", sheets: ["rock"], rows: ["1",
". 2"])]"#;
    let folder = Folder::with(&[
        ("a.ron", &level(fields)),
        ("bare.ron", &level("objects: []")),
        ("art/kit.ron", KIT),
        ("bad.png", "text"),
    ]);
    folder.converts("bare.ron sky.png --tiles-only");
    let Ran { status, said } = folder.run("check a.ron");
    assert_eq!((status, said.lines().count()), (Some(0), 7), "{said}");
    assert_has(
        &said,
        &[
            "a.ron:2:6: in `art/kit.ron`, the image `art/rock.png` of the sheet `rock` cannot be shown: there is no such file",
            "the skin `ground` has tile 6, but the sheet `rock` has 2 tiles",
            "a.ron:3:31: the image `bad.png` of the sheet `bad` cannot be shown",
            "a.ron:4:11: the sprite `hero` needs the sheet `nowhere`",
            "a.ron:5:52: `s` has the look `grund`",
            "`sky.png` of the layer `Sky` is 96 × 96 pixels, but its `size` says 8 × 8",
            "a.ron:8:1: column 2 of row 2 of the layer `Deco` has tile 2",
        ],
    );
    folder.write("art/kit.ron", "Art(sheets: 1)");
    let Ran { status, said } = folder.run("check a.ron");
    assert_eq!(status, Some(0));
    assert_has(&said, &["the art file `art/kit.ron` cannot be used", "kit.ron:1:"]);
}

#[test]
fn an_art_file_is_tidied_and_checked_and_never_taken_for_a_level() {
    let folder = Folder::with(&[("kit.ron", KIT), ("a.ron", &level("objects: []"))]);
    assert_eq!(folder.run("fmt kit.ron").status, Some(0));
    assert!(folder.read("kit.ron").starts_with("Art(\n    sheets: [\n"));
    assert_has(&folder.run("check kit.ron").said, &["kit.ron:3:", "`rock.png`"]);
    assert_eq!(folder.run("check .").said, "");
    assert_has(&folder.convert("a.ron kit.ron").said, &["art that other levels may use"]);
    assert_has(&folder.convert("kit.ron b.json").said, &["this is an art file, not a level"]);
}
