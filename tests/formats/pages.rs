//! A game in one page. The runtime here is the real page without its code.

use std::path::Path;

use cholla::Level;
use cholla::formats::{PageContents, PageRuntime};
use cholla::host::{Host, Memory, Storage};

use crate::common::{Folder, object_layer, tmx};

const RUNTIME: &str = "runtime/cholla-player.html";
const SHEET: &[u8] = include_bytes!("../../levels/art/canyon.png");

fn runtime(version: &str) -> String {
    include_str!("../../web/player/page.html").replace("@VERSION@", version)
}

fn folder(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    folder.write(RUNTIME, runtime(env!("CARGO_PKG_VERSION")));
    folder
}

fn level(fields: &str, nexts: &[&str]) -> String {
    let goals = nexts.iter().map(|next| format!("Goal(rect: (0, 0, 8, 8), next: {next:?}),"));
    let goals: String = goals.collect();
    format!("Level(version: 2, bounds: (0, 0, 64, 64), {fields} objects: [{goals}])")
}

fn dressed(image: &str) -> String {
    format!(r#"sheets: [(name: "s", image: {image:?}, tile: (16, 16), size: (16, 16))],"#)
}

/// A page as the runtime finds it.
struct Unpacked {
    said: String,
    page: String,
    first: String,
    files: Memory,
}

impl Unpacked {
    fn of(folder: &Folder, input: &str) -> Self {
        let said = folder.converts(&format!("{input} game.html --runtime runtime"));
        let page = folder.read("game.html");
        let (_, script) = page.split_once(r#"<script id="game" type="text/plain">"#).unwrap();
        let contents = PageContents::from_script(script.split_once('<').unwrap().0).unwrap();
        Self { said, files: contents.unpack().unwrap(), first: contents.first, page }
    }

    fn names(&self) -> Vec<String> {
        let files: &dyn Storage = &self.files;
        files.list(Path::new("/")).iter().map(|it| cholla::host::file_name(it)).collect()
    }

    fn file(&self, name: &str) -> Vec<u8> {
        self.files.read_part(Path::new(name), 0, usize::MAX).unwrap()
    }

    fn level(&self, name: &str) -> Level {
        Level::from_ron(self.file(name)).unwrap()
    }

    fn nexts(&self, name: &str) -> Vec<String> {
        let logics = self.level(name).objects.into_iter().filter_map(|it| it.logic);
        logics.map(|it| it.next.clone()).collect()
    }
}

#[test]
fn a_world_goes_in_whole_with_its_tuning_and_one_copy_of_its_image() {
    let folder = folder(&[]);
    for name in ["1", "2", "3", "art", "tuning"].map(|it| format!("canyon-{it}.ron")) {
        folder.write(&name, std::fs::read(Path::new("levels").join(&name)).unwrap());
    }
    folder.write("art/canyon.png", SHEET);
    let game = Unpacked::of(&folder, "canyon-1.ron");
    assert_eq!((&*game.said, &*game.first), ("", "canyon-1.ron"));
    assert_eq!(game.names(), ["canyon-1.ron", "canyon-2.ron", "canyon-3.ron", "image-1"]);
    assert_eq!(game.file("image-1"), SHEET);
    let (packed, own) = (game.level("canyon-3.ron"), Level::load("levels/canyon-3.ron").unwrap());
    assert_eq!((packed.settings.movement, packed.objects), (own.settings.movement, own.objects));
    assert!(packed.replays.is_empty() && game.page.contains("<title>Slime Creek</title>"));
}

#[test]
fn links_are_followed_round_loops_and_through_folders_and_no_path_goes_along() {
    let folder = folder(&[]);
    let [far, image] = ["private/b/one.ron", "private/sheet.png"].map(|it| folder.path(it));
    let traced = r#"editor: (image: (file: "private.png", rect: (0, 0, 8, 8), opacity: 50)),"#;
    let first = level(traced, &[r"private\a\one.ron", far.to_str().unwrap()]);
    folder.write("one.ron", format!("// A private remark.\n{first}"));
    folder.write("private/a/one.ron", level(&dressed("../sheet.png"), &["../b/one.ron"]));
    folder.write("private/b/one.ron", level(&dressed(image.to_str().unwrap()), &["../../one.ron"]));
    folder.write("private/sheet.png", SHEET);
    let game = Unpacked::of(&folder, "one.ron");
    assert_eq!(game.names(), ["2-one.ron", "3-one.ron", "image-1", "one.ron"]);
    assert_eq!(game.nexts("one.ron"), ["2-one.ron", "3-one.ron"]);
    assert_eq!([game.nexts("2-one.ron"), game.nexts("3-one.ron")], [["3-one.ron"], ["one.ron"]]);
    assert!(!game.page.contains("private"));
}

#[test]
fn what_cannot_be_read_is_named_and_left_out() {
    let fields = format!(r#"art: "lost.ron", {}"#, dressed("diary.txt"));
    let first = level(&fields, &["gone.ron", "broken.ron"]);
    let folder = folder(&[("a.ron", &first), ("broken.ron", "Level(]"), ("diary.txt", "Dear")]);
    let game = Unpacked::of(&folder, "a.ron");
    for cause in ["`lost.ron`", "`diary.txt`: it is no PNG", "`gone.ron`", "broken.ron:1:"] {
        assert!(game.said.contains(cause), "{cause} in {}", game.said);
    }
    assert_eq!((game.names(), game.nexts("a.ron")), (vec!["a.ron".into()], vec![]));
}

#[test]
fn a_map_is_taken_in_full_at_the_start_or_further_on() {
    let map = tmx(&object_layer("a", "<object type='Enemy' x='0' y='0' width='8' height='8'/>"));
    let folder = folder(&[("a.ron", &level("", &["cave.tmx"])), ("cave.tmx", &map)]);
    for input in ["a.ron", "cave.tmx"] {
        let cave = Unpacked::of(&folder, input).level("cave.tmx");
        assert_eq!(cave.objects[0].kind, cholla::Kind::Enemy);
    }
}

#[test]
fn text_stays_text() {
    let text = "</title></script><!--game--><!--title--> &amp; \u{2028}🌵 $& \"\\";
    let fields = format!("name: {text:?}, props: {{{text:?}: {text:?}}},");
    let folder = folder(&[("a&b.ron", &level(&fields, &[]))]);
    let game = Unpacked::of(&folder, "a&b.ron");
    assert_eq!(game.level("a&b.ron"), Level::load(folder.path("a&b.ron")).unwrap());
    let tags = |page: &str| page.matches('<').count();
    assert_eq!(tags(&game.page), tags(&folder.read(RUNTIME)) - 1, "two places, for one signature");
    assert!(game.page.contains("--&gt; &amp;amp; "));
}

#[test]
fn without_a_fitting_runtime_one_line_says_how_to_make_it() {
    let (folder, whole) =
        (folder(&[("a.ron", &level("", &[]))]), runtime(env!("CARGO_PKG_VERSION")));
    folder.write("game/cholla-player.html", Unpacked::of(&folder, "a.ron").page);
    folder.write("old/cholla-player.html", runtime("0.0.1"));
    folder.write("cut/cholla-player.html", whole.replace("</html>", ""));
    for (place, cause) in
        [("none", "missing"), ("old", "Cholla 0.0.1"), ("cut", "not all"), ("game", "not Cholla's")]
    {
        let ran = folder.convert(&format!("a.ron new.html --runtime {place}"));
        assert_eq!((ran.status, ran.said.lines().count()), (Some(1), 1), "{}", ran.said);
        assert!(ran.said.contains(cause) && ran.said.contains("`web/build`"), "{}", ran.said);
    }
    assert!(!folder.path("new.html").exists());
    assert_eq!(folder.convert("a.ron a.json --runtime runtime").status, Some(2));
}

#[test]
fn the_runtime_is_looked_for_beside_the_program_and_then_in_its_checkout() {
    let folder = Folder::new();
    let program = folder.path("target/debug/cholla");
    let found = || PageRuntime::usual_folder(&Host::desktop(), Some(&program));
    folder.write("web/dist/cholla-player.html", "");
    assert_eq!(found(), Path::new("web/dist"), "it is no checkout yet");
    folder.write("web/build", "");
    let astray = PageRuntime::usual_folder(&Host::desktop(), Some(&folder.path("a/b/cholla")));
    assert_eq!(astray, Path::new("web/dist"));
    for place in ["web/dist", "target/debug/runtime"] {
        folder.write(&format!("{place}/cholla-player.html"), "");
        assert_eq!(found(), folder.path(place));
    }
}

#[test]
fn only_an_unedited_page_is_replaced_unasked_and_never_an_input() {
    let folder = folder(&[("a.ron", &level("", &["b.ron"])), ("b.ron", &level("", &[]))]);
    let page = Unpacked::of(&folder, "a.ron").page;
    let status = |rest: &str| folder.convert(&format!("a.ron {rest} --runtime runtime")).status;
    for (old, expected) in [
        (page.replace("\r\n", "\n").replace('\n', "\r\n"), 0),
        (page.replace("<title>", "<title>My "), 1),
        ("<!-- Mine --><p>Hello".into(), 1),
    ] {
        folder.write("game.html", old);
        assert_eq!(status("game.html"), Some(expected));
    }
    assert_eq!(status("game.html --replace"), Some(0));
    for input in ["b.ron", RUNTIME] {
        assert_eq!(status(&format!("{input} --format html --replace")), Some(2));
    }
}

#[test]
fn a_page_is_no_level() {
    let folder = folder(&[("a.ron", &level("", &[]))]);
    Unpacked::of(&folder, "a.ron");
    for command in ["check game.html", "simulate game.html", "convert game.html b.ron"] {
        let ran = folder.run(command);
        assert!(ran.status == Some(1) && ran.said.contains("a web page"), "{}", ran.said);
    }
}

#[test]
fn art_that_makes_a_page_heavy_is_warned_of() {
    let folder = folder(&[("a.ron", &level(&dressed("sheet.png"), &[]))]);
    let next = |it: &u64| Some(it.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let noise = std::iter::successors(Some(1), next).map(|it| (it >> 56) as u8).take(3_100_000);
    folder.write("sheet.png", SHEET.iter().copied().chain(noise).collect::<Vec<_>>());
    assert!(Unpacked::of(&folder, "a.ron").said.contains("over 3 MB even when gzipped"));
}
