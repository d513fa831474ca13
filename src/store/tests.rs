use super::*;
use crate::formats::Loaded;
use crate::testing::level_text;

const ARTISTS_MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <layer name="art" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;

fn level() -> Level {
    Level::from_ron(level_text(r#"Solid(id: "floor", rect: (0, 0, 64, 8))"#)).unwrap()
}

fn exported(format: Format) -> Exported {
    if format == Format::Html {
        let host = crate::testing::bare_host().0;
        crate::testing::put_runtime(&host, Path::new("runtime"));
        let runtime = formats::PageRuntime::load(&host, Path::new("runtime")).unwrap();
        let opener = formats::Opener { level: level(), file: Path::new("a.ron"), name: "a.ron" };
        let bytes = formats::GamePage::new(&host, &runtime, opener).unwrap().bytes;
        return Exported { bytes, level: level(), warnings: Vec::new() };
    }
    formats::export(Loaded { source: Source::default(), level: level() }, format, false).unwrap()
}

fn text(format: Format) -> String {
    String::from_utf8(exported(format).bytes).unwrap()
}

/// What stands in the way of writing that format over these contents.
fn loss(old: impl AsRef<[u8]>, format: Format) -> Option<String> {
    let (host, path) =
        (crate::testing::bare_host().0, Path::new("file").with_extension(format.extension()));
    host.storage.write(&path, old.as_ref()).unwrap();
    let output = || Output::export(&host, &path, format, exported(format)).unwrap();
    assert!(output().clear(&host, &[], Consent::Given).is_ok());
    match output().clear(&host, &[], Consent::Withheld) {
        Ok(_) => None,
        Err(Refusal::WouldLose { holds, .. }) => Some(holds),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn each_format_replaces_its_own_sort_and_no_other() {
    for old in Format::ALL {
        let bytes = exported(old).bytes;
        for new in Format::ALL {
            assert_eq!(loss(&bytes, new).is_none(), old == new, "{new:?} over {old:?}");
        }
        assert_eq!(loss("", old), None, "an empty file holds nothing");
    }
}

#[test]
fn what_cholla_cannot_read_or_did_not_make_is_spared() {
    let latin_1 = [b"// caf\xE9\n", text(Format::Ron).as_bytes()].concat();
    let mut sprite = Vec::new();
    let pixels = image::RgbaImage::from_pixel(4, 4, [200, 0, 0, 255].into());
    pixels.write_to(&mut std::io::Cursor::new(&mut sprite), image::ImageFormat::Png).unwrap();
    let cases = [
        (text(Format::Ron).replace("version", "verison").into(), Format::Ron, "verison"),
        (text(Format::Ron).replace("version: 1", "version: 99").into(), Format::Ron, "newer"),
        (latin_1, Format::Ron, "UTF-8"),
        (b"(physics: (gravity: 9))".into(), Format::Ron, "tuning"),
        (Rules::default().to_ron().into(), Format::Ron, "rules"),
        (b"Buy milk".into(), Format::Ron, "other text"),
        (br#"{"name": "my-game", "private": true}"#.into(), Format::Json, "JSON"),
        (ARTISTS_MAP.into(), Format::Tmx, "1 tile layer"),
        (b"<svg/>".into(), Format::Svg, "picture"),
        (sprite, Format::Png, "picture"),
    ];
    for (old, format, word) in cases {
        let holds = loss(old, format).unwrap_or_default();
        assert!(holds.contains(word), "{word}: {holds}");
    }
}

#[test]
fn an_exported_map_is_spared_once_an_artist_has_added_to_it() {
    let with = |more: &str| text(Format::Tmx).replace("</map>", &format!("{more}</map>"));
    let tiles = r#"<layer name="art" width="1" height="1"><data encoding="csv">0</data></layer>"#;
    let hill = r#"<objectgroup name="hills"><object id="9" type="Solid" x="0" y="0">
        <polygon points="0,0 32,0 32,-32"/></object></objectgroup>"#;
    for more in [tiles, hill, r#"<imagelayer name="sky"/>"#] {
        assert!(loss(with(more), Format::Tmx).is_some(), "{more}");
    }
    assert_eq!(loss(text(Format::Tmx).replace(r#"x="1000""#, r#"x="8""#), Format::Tmx), None);
}

#[cfg(unix)]
#[test]
fn no_consent_replaces_an_input_under_any_name() {
    use std::fs;

    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("level.ron"), text(Format::Ron)).unwrap();
    fs::create_dir(at("sub")).unwrap();
    fs::hard_link(at("level.ron"), at("hard.ron")).unwrap();
    std::os::unix::fs::symlink("level.ron", at("soft.ron")).unwrap();
    for name in ["level.ron", "hard.ron", "soft.ron", "sub/../level.ron"] {
        let host = Host::desktop();
        let output = Output::export(&host, &at(name), Format::Ron, exported(Format::Ron)).unwrap();
        let refusal = output.clear(&host, &[at("level.ron")], Consent::Given).err();
        assert!(matches!(refusal, Some(Refusal::OwnInput { .. })), "{name}");
    }
}

#[test]
fn a_text_that_reads_back_otherwise_is_refused() {
    for (old, new) in [("64", "65"), ("Solid", "Soild")] {
        let bytes = text(Format::Ron).replace(old, new).into();
        let refusal = Output::level(Path::new("a.ron"), bytes, &level()).err();
        assert!(matches!(refusal, Some(Refusal::Altered { .. })), "{new}");
    }
}

#[test]
fn a_picture_is_chollas_only_until_somebody_works_on_it() {
    let drawn = |bounds: &str| {
        let level = Level::from_ron(level_text(&format!("Solid(rect: {bounds})"))).unwrap();
        formats::export(Loaded { source: Source::default(), level }, Format::Png, false)
            .unwrap()
            .bytes
    };
    assert_eq!(loss(drawn("(-9000, -9000, 20000, 20000)"), Format::Png), None, "it has no margin");

    let signed = drawn("(0, 0, 8, 8)");
    let (mut unsigned, mut painted) = (signed.clone(), signed.clone());
    unsigned.drain(signed.len() - 56..signed.len() - 12);
    painted[100] ^= 1;
    assert!(image::load_from_memory(&signed).is_ok());
    assert_eq!([unsigned, painted].map(|old| loss(old, Format::Png).is_some()), [false, true]);

    let svg = text(Format::Svg);
    let unsigned = svg[..svg.rfind("<!--").unwrap()].to_owned();
    let edited =
        [unsigned, svg.replace('\n', "\r\n"), svg.replace("</svg>", "<text>here</text></svg>")];
    assert_eq!(edited.map(|old| loss(old, Format::Svg).is_some()), [false, false, true]);
}
