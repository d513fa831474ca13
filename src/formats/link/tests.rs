use proptest::prelude::*;

use super::packing::{pack, pack_any_size};
use super::*;
use crate::sim::World;
use crate::testing::seeded;

const SMALL: &str = r#"(version: 1, name: "Ünï \"x\"", bounds: (0, 0, 64, 64), objects: [])"#;
const SITE: &str = "https://example.org/cholla/";

fn shipped(name: &str) -> LevelLink {
    LevelLink::new(Level::load(format!("levels/{name}.ron")).unwrap(), 90)
}

fn hash_at_playhead(level: Level, playhead: u64) -> u64 {
    let replay = level.replays.first().cloned().unwrap_or_default();
    let seed = replay.seed.unwrap_or(level.settings.seed);
    let mut run = World::new(level).unwrap().start_with_seed(seed);
    (0..playhead).for_each(|_| run.step_script(&replay.inputs));
    run.hash()
}

#[test]
fn every_shipped_level_comes_through_with_the_same_hash() {
    for example in crate::examples::EXAMPLES {
        let level = example.source().read().unwrap();
        let sent = LevelLink::new(level.clone(), 200);
        let received = LevelLink::read(&sent.write(Some(SITE)).unwrap()).unwrap();
        assert_eq!(received, sent);
        let hashes = [level, received.into_level()].map(|it| hash_at_playhead(it, 200));
        assert_eq!(hashes[0], hashes[1], "{}", example.title);
    }
}

#[test]
fn every_shipped_level_fits_a_chat() {
    let length = |example: &crate::examples::Example| {
        LevelLink::new(example.source().read().unwrap(), 200).write(Some(SITE)).unwrap().len()
    };
    let lengths: Vec<_> = crate::examples::EXAMPLES.iter().map(length).collect();
    assert!(lengths.iter().all(|length| *length <= LevelLink::CHAT_LENGTH), "{lengths:?}");
}

#[test]
fn a_link_names_no_file_of_the_sender() {
    let contents = finding::contents_in(&shipped("canyon-1").write(None).unwrap()).unwrap();
    assert!(!contents.contains(".ron") && !contents.contains(".png"), "{contents}");
}

#[test]
fn a_link_made_by_hand_names_no_file_of_the_receiver() {
    let level = r#"(version: 2, bounds: (0, 0, 64, 64), art: "levels/canyon-art.ron",
        editor: (image: (file: "/a.png", rect: (0, 0, 1, 1), opacity: 50)),
        sheets: [(name: "s", image: "/b.png", size: (16, 16), tile: (16, 16))],
        objects: [Goal(rect: (0, 0, 1, 1), next: "/c.ron", look: "flag")])"#;
    let text = LevelLink::from_contents(&format!("0\n{level}")).unwrap().into_level().to_ron();
    assert!([".ron", ".png", "flag"].iter().all(|it| !text.contains(it)), "{text}");

    let tuned = SMALL.replace("objects", r#"tuning: "levels/canyon-tuning.ron", objects"#);
    let error = LevelLink::from_contents(&format!("0\n{tuned}")).unwrap_err();
    assert!(error.to_string().contains("names a tuning file"), "{error}");
}

#[test]
fn a_mangled_link_reads_like_a_clean_one() {
    let link = shipped("first-steps");
    let (url, bare) = (link.write(Some(SITE)).unwrap(), link.write(None).unwrap());
    let lines: Vec<_> = url.as_bytes().chunks(31).map(String::from_utf8_lossy).collect();
    let encoded = url.replace('#', "%23").replace('=', "%3D").replace('-', "%2d");
    for text in [
        format!("#{bare}"),
        format!("  {url}\n"),
        format!("<{url}>"),
        format!("<{url}|the bug>"),
        format!("Look at {url}. Bad, isn't it?"),
        format!("(see {url})."),
        format!("With cholla = 2.0: {url}"),
        format!("[{}…]({url})", &url[..60]),
        lines.join("\r\n"),
        lines.join("\n> "),
        lines.join("\u{200B}"),
        url.replace('_', "\\_"),
        format!("https://filter.example/?url={}&data=1", encoded.replace('%', "%25")),
        encoded,
    ] {
        assert!(is_link(&text), "{text}");
        assert_eq!(LevelLink::read(&text).as_ref(), Ok(&link), "{text}");
    }
}

#[test]
fn a_mark_with_no_version_is_no_link() {
    assert!(!is_link("missing/cholla=x.ron"));
}

#[test]
fn a_site_loses_its_own_fragment() {
    let link = shipped("first-steps");
    assert_eq!(link.write(Some(&format!("{SITE}#cholla=1.old"))), link.write(Some(SITE)));
}

#[test]
fn a_link_cut_anywhere_is_called_cut() {
    let whole = pack(&format!("7\n{SMALL}")).unwrap();
    for end in packing::MARK.len()..whole.len() {
        for ending in ["", "…", "...", ". Have a look"] {
            let text = format!("{}{ending}", &whole[..end]);
            let is_told_exactly = ending.is_empty() || end > "cholla=1.".len();
            let error = LevelLink::read(&text).unwrap_err();
            assert!(error == LinkError::Cut || !is_told_exactly, "{text}: {error}");
        }
    }
}

#[test]
fn a_change_of_any_letter_is_noticed() {
    let whole = pack(&format!("7\n{SMALL}")).unwrap();
    for at in "cholla=1.".len()..whole.rfind('.').unwrap() {
        let other = if &whole[at..=at] == "A" { "B" } else { "A" };
        let changed = [&whole[..at], other, &whole[at + 1..]].concat();
        assert_eq!(LevelLink::read(&changed), Err(LinkError::Damaged));
    }
}

#[test]
fn what_passes_a_limit_is_refused_by_name() {
    let message = |text: &str| LevelLink::read(text).unwrap_err().to_string();
    let at = |tick: &str| pack(&format!("{tick}\n{SMALL}")).unwrap();
    assert_eq!(LevelLink::read(&at("100000000")).unwrap().playhead(), limits::TICKS);
    assert!(message(&at("100000001")).contains("100,000,000 ticks"));
    assert!(message(&at("99999999999999999999999")).contains("100,000,000 ticks"));
    assert!(message(&at("0").replace("=1.", "=2.")).contains("version 2"));
    assert!(message(SITE).contains("no link"));
    let newer_level = pack(&format!("0\n{}", SMALL.replace("version: 1", "version: 9"))).unwrap();
    assert!(message(&newer_level).contains("a newer Cholla"));

    let spaces = " ".repeat((limits::LINK_MIB << 20) as usize + 1);
    assert_eq!(pack(&spaces), Err(LinkError::TooLarge));
    assert!(message(&pack_any_size(&spaces)).contains("limit of 8 MiB"));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_other_text_reads_as_a_link(text in "(cholla=|1|\\.|%|#|[0-9a-f]{8}|\\PC){0,12}") {
        prop_assert!(LevelLink::read(&text).is_err());
    }
}
