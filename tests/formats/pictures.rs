use image::RgbImage;
use quick_xml::events::Event;

use crate::common::*;

const LEVEL: &str = r#"Level(version: 1, name: "</title> & \u{0}", bounds: (0, 0, 400, 200), objects: [
    Solid(id: "floor", rect: (0, 0, 400, 40)),
    Player(id: "<hero>", rect: (10, 40, 20, 20)),
    Marker(id: "zone", rect: (0, 40, 20, 60), tag: "<script>梯"),
], replays: [(name: "run", inputs: "20R 20RJ 20R")])"#;

fn png(options: &str) -> RgbImage {
    let folder = Folder::with(&[("a.ron", LEVEL)]);
    folder.converts(format!("a.ron a.png --width 448 {options}").trim_end());
    image::open(folder.path("a.png")).unwrap().into_rgb8()
}

/// With a margin of 24, a picture 448 wide has a pixel for each unit.
fn at(picture: &RgbImage, x: u32, y: u32) -> [u8; 3] {
    picture.get_pixel(24 + x, 224 - y).0
}

#[test]
fn a_png_shows_the_level_the_right_way_up() {
    let (dark, light) = (png(""), png("--light"));
    assert_eq!(dark.dimensions(), (448, 248));
    let ([rock_red, _, rock_blue], [air_red, _, air_blue]) =
        (at(&dark, 300, 10), at(&dark, 300, 190));
    assert!(rock_red > rock_blue && air_red < air_blue);
    assert!(at(&light, 300, 190)[0] > 200);
}

#[test]
fn a_replay_draws_its_trail_through_the_air() {
    let (plain, run) = (png(""), png("--replay run"));
    let differs = |y| (100..200).any(|x| at(&plain, x, y) != at(&run, x, y));
    assert!(differs(120) && !differs(190));
    assert_eq!(png("--replay run --tick 60"), run);
    assert_ne!(png("--replay run --tick 30"), run);
}

#[test]
fn an_svg_keeps_every_name_as_text() {
    let folder = Folder::with(&[("a.ron", LEVEL)]);
    folder.converts("a.ron a.svg --overlays");
    let svg = folder.read("a.svg");
    assert_has(
        &svg,
        &[
            "<title>&lt;/title&gt; &amp; \u{FFFD}</title>",
            "&lt;script&gt;梯",
            "50% of &lt;hero&gt;",
        ],
    );

    let mut reader = quick_xml::Reader::from_str(&svg);
    let known =
        ["svg", "title", "text", "rect", "circle", "polygon", "polyline"].map(str::as_bytes);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => assert!(known.contains(&tag.name().0)),
            Event::Eof => break,
            _ => {}
        }
    }
}

#[test]
fn a_lopsided_level_still_gives_a_picture_of_a_usable_size() {
    for (bounds, size) in [("10000000, 0.000001", (1600, 96)), ("0.000001, 10000000", (96, 1600))] {
        let objects =
            "Cactus(rect: (-10000000, 0, 10000000, 10000000)), Ladder(rect: (0, 0, 10000000, 1))";
        let folder = Folder::with(&[(
            "a.ron",
            &format!("(version: 1, bounds: (0, 0, {bounds}), objects: [{objects}])"),
        )]);
        folder.converts("a.ron a.png --overlays");
        assert_eq!(image::image_dimensions(folder.path("a.png")).unwrap(), size);
    }
}

/// A tile that is red above and blue below, as it is and turned, and a skinned floor.
fn dressed() -> Folder {
    let level = r#"(version: 2, bounds: (0, 0, 400, 200),
        sheets: [(name: "s", image: "art/a.png", size: (16, 16), tile: (16, 16))],
        skins: [(name: "rock", kind: Solid, sheet: "s")],
        layers: [
            (name: "near", sheets: ["s"], origin: (0, 200), rows: ["0 0hd"]),
            (name: "far", opacity: 50, parallax: (0, 0), anchor: (0, 0), sheets: ["s"], origin: (64, 200), rows: ["0"]),
        ],
        objects: [Solid(rect: (0, 0, 400, 16))])"#;
    let folder = Folder::with(&[("a.ron", level), ("art/a.png", "")]);
    let sheet = RgbImage::from_fn(16, 16, |_, y| if y < 8 { RED } else { BLUE }.into());
    sheet.save(folder.path("art/a.png")).unwrap();
    folder
}

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

#[test]
fn tiles_alone_have_a_pixel_a_unit_on_transparency_and_no_parallax() {
    let folder = dressed();
    folder.converts("a.ron a.png --tiles-only");
    let picture = image::open(folder.path("a.png")).unwrap().into_rgba8();
    assert_eq!(picture.dimensions(), (400, 200));
    let seen =
        [(0, 7), (0, 8), (23, 0), (24, 0), (64, 0), (32, 0), (5, 195)].map(|at| picture[at].0);
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
    assert_eq!(seen, [red, blue, blue, red, [255, 0, 0, 128], [0; 4], [0; 4]]);
    assert!(folder.convert("a.ron a.svg --tiles-only").said.contains("needs a .png"));
}

#[test]
fn pictures_hold_the_art_and_need_no_other_file() {
    let folder = dressed();
    folder.converts("a.ron a.png --width 448");
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    assert_eq!(
        [at(&picture, 4, 196), at(&picture, 300, 12), at(&picture, 300, 4)],
        [RED, RED, BLUE]
    );
    folder.converts("a.ron a.svg");
    let svg = folder.read("a.svg");
    assert!(svg.contains("href=\"data:image/png;base64,") && !svg.contains("a.png"));
}

#[test]
fn a_missing_image_is_a_warning_and_a_placeholder() {
    let folder = dressed();
    std::fs::remove_file(folder.path("art/a.png")).unwrap();
    let said = folder.converts("a.ron a.png --tiles-only");
    assert!(said.contains("cannot show `art/a.png`: there is no such file"), "{said}");
    assert_ne!(image::open(folder.path("a.png")).unwrap().into_rgba8()[(4, 4)].0[3], 0);
}

#[test]
fn many_runs_of_art_are_laid_over_one_another_in_order() {
    let layer = |place: i32| {
        let picture =
            format!("(image: \"art/a.png\", size: (16, 16), rect: ({}, 0, 400, 200))", place * 20);
        format!(r##"(name: "{place}", fill: "#00ff0000", picture: {picture})"##)
    };
    let layers = (0..6).map(layer).collect::<Vec<_>>().join(",");
    let folder = dressed();
    folder.write(
        "a.ron",
        format!(
            r##"(version: 2, bounds: (0, 0, 400, 200), objects: [],
        layers: [{layers}, (name: "veil", fill: "#00ff00", opacity: 20)])"##
        ),
    );
    folder.converts("a.ron a.png --width 448");
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    let seen = [at(&picture, 10, 150), at(&picture, 390, 150), at(&picture, 10, 50)];
    assert_eq!(seen, [[204, 51, 0], [204, 51, 0], [0, 51, 204]]);
}
