//! Tile layers: their encodings, their collision shapes, and merging.

use std::io::Write;

use base64::Engine;
use cholla::{Kind, Rect};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::common::*;

const GIDS: [u32; 12] = [0, 0, 0, 7, 0, 0, 0, 0x8000_0007, 1, 2, 3, 0];
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

pub fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&*bytes, CompressionLevel::Fastest),
        _ => out = bytes,
    }
    base64::engine::general_purpose::STANDARD.encode(out)
}

fn csv(gids: &[u32]) -> String {
    gids.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

#[test]
fn every_encoding_gives_the_same_level() {
    let xml = |data: String| tmx(&format!("<layer name='walls'><data{data}</data></layer>"));
    let json = |data: String| tmj(&format!(r#""layers": [{{"name": "walls", {data}}}]"#));
    let mut maps = vec![
        xml(format!(" encoding='csv'>\n{},\n", csv(&GIDS))),
        xml(format!(">{}", GIDS.map(|gid| format!("<tile gid='{gid}'/>")).concat())
            .replace(" gid='0'", "")),
        json(format!(r#""data": [{}]"#, csv(&GIDS))),
    ];
    for how in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&GIDS, how);
        maps.push(xml(format!(" encoding='base64' compression='{how}'>\n {data}\n")));
        maps.push(json(format!(r#""compression": "{how}", "data": "{data}""#)));
    }
    for map in maps {
        let level = import(&map).level;
        assert_eq!(level.settings.bounds, Rect::new(0, 0, 64, 48));
        let expected = [Rect::new(0, 0, 48, 16), Rect::new(48, 16, 16, 32)];
        assert_eq!(rects(&level, Kind::Solid), expected, "{map}");
    }
}

#[test]
fn an_infinite_map_is_the_box_around_its_tiles_and_objects() {
    let chunk = "<chunk x='-4' y='-2' width='2' height='2'>0,0,0,1</chunk>";
    let layers = format!("<layer name='ground'><data encoding='csv'>{chunk}</data></layer>")
        + &object_layer("things", "<object name='far' x='100' y='20' width='10' height='10'/>");
    let xml = tmx(&layers).replace("<map ", "<map infinite='1' ");
    let json = tmj(r#""infinite": true, "layers": [
        {"name": "ground", "chunks": [{"x": -4, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 1]}]},
        {"name": "things", "objects": [{"name": "far", "x": 100, "y": 20, "width": 10, "height": 10}]}]"#);

    let level = import(&xml).level;
    assert_eq!(level.settings.bounds, Rect::new(0, 0, 158, 46));
    assert_eq!(rects(&level, Kind::Solid), [Rect::new(0, 30, 16, 16)]);
    assert_eq!(named(&level, "far").rect, Rect::new(148, 0, 10, 10));
    assert_eq!(import(&json).level, level);
}

#[test]
fn an_empty_infinite_map_is_one_tile() {
    let level = import(&tmx("").replace("<map ", "<map infinite='1' ")).level;
    assert_eq!((level.settings.bounds, level.objects.len()), (Rect::new(0, 0, 16, 16), 0));
}

/// Its one tile has a wall of 4 by 2, 1 from the left and at the top.
const TILESET: &str = "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='0'>\
    <objectgroup><object type='wall' x='1' y='0' width='4' height='2'/></objectgroup></tile></tileset>";

#[test]
fn collision_shapes_flip_with_their_tile() {
    for (flags, expected) in [
        (0, Rect::new(1, 46, 4, 2)),
        (FLIP_X, Rect::new(11, 46, 4, 2)),
        (FLIP_Y, Rect::new(1, 32, 4, 2)),
        (DIAGONAL, Rect::new(0, 43, 2, 4)),
        (DIAGONAL | FLIP_X, Rect::new(14, 43, 2, 4)),
        (DIAGONAL | FLIP_X | FLIP_Y | 1 << 28, Rect::new(14, 33, 2, 4)),
    ] {
        let layer = tile_layer("art", &format!("{},0,0,0,0,0,0,0,0,0,0,0", 1 | flags));
        let object = object_layer("art", &format!("<object gid='{}' y='16'/>", 1 | flags));
        for content in [layer, object] {
            let level = import(&tmx(&format!("{TILESET}{content}"))).level;
            assert_eq!(rects(&level, Kind::Solid), [expected], "{content}");
        }
    }
}

#[test]
fn a_tall_tile_stands_on_its_cell() {
    let tileset = TILESET.replace("tileheight='16'>", "tileheight='32'><tileoffset x='3' y='0'/>");
    let level = import(&tmx(&(tileset + &tile_layer("art", "0,0,0,0,0,0,0,0,1,0,0,0")))).level;
    assert_eq!(rects(&level, Kind::Solid), [Rect::new(4, 30, 4, 2)]);
}

#[test]
fn a_tile_goes_by_its_class_and_then_by_its_layer() {
    let classes = ["spike", "grass", "water"].into_iter().enumerate();
    let tiles: String = classes.map(|(id, it)| format!("<tile id='{id}' type='{it}'/>")).collect();
    let content = format!("<tileset firstgid='1'>{tiles}</tileset>")
        + &tile_layer("Platforms", "0,0,0,0,0,0,0,0,1,2,3,0")
        + &tile_layer("Sky", "4,4,4,4,0,0,0,0,0,0,0,0");
    let imported = import(&tmx(&content));

    assert_eq!(rects(&imported.level, Kind::Cactus), [Rect::new(0, 0, 16, 16)]);
    assert_eq!(rects(&imported.level, Kind::Solid), [Rect::new(16, 0, 16, 16)]);
    assert_eq!(imported.level.objects.len(), 2);
    assert_has(
        &report(&imported),
        &["left out, as it has the word \"water\": class `water`", "\"sky\": layer `Sky` (4)"],
    );
}

#[test]
fn stacked_one_way_tiles_keep_both_tops() {
    let level = import(&tmx(&tile_layer("one way", "0,0,0,0,1,1,0,0,1,1,0,0"))).level;
    assert_eq!(rects(&level, Kind::Rung), [Rect::new(0, 0, 32, 16), Rect::new(0, 16, 32, 16)]);
}

#[test]
fn an_old_json_map_with_an_xml_tileset_and_an_old_embedded_one() {
    let map = tmj(r#""version": 1, "properties": {"par": "30"}, "propertytypes": {"par": "int"},
        "tilesets": [{"firstgid": 1, "source": "sets\\a.TSX"},
                     {"firstgid": 5, "tiles": {"0": {"type": "ladder"}}, "tileproperties": {"1": {"solid": "true"}}}],
        "layers": [{"name": "art", "data": [1, 0, 0, 0, 0, 0, 0, 0, 5, 0, 6, 0]}]"#);
    let level = Folder::with(&[("map.json", &map), ("sets/a.TSX", TILESET)]).level("map.json");

    assert_eq!(rects(&level, Kind::Solid), [Rect::new(1, 46, 4, 2), Rect::new(32, 0, 16, 16)]);
    assert_eq!(rects(&level, Kind::Ladder), [Rect::new(0, 0, 16, 16)]);
    assert_eq!(level.settings.props["par"], cholla::Prop::Int(30));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn merged_tiles_cover_exactly_their_cells(columns in 1..12_i32, gids in prop::collection::vec(0..4_u32, 11 * 9)) {
        const KINDS: [Kind; 3] = [Kind::Solid, Kind::Ladder, Kind::Rung];
        let gids = &gids[..columns as usize * 9];
        let tiles: String = (0..3).map(|id| format!("<tile id='{id}' type='{}'/>", KINDS[id])).collect();
        let level = import(&format!(
            "<map width='{columns}' height='9' tilewidth='3' tileheight='5'><tileset firstgid='1'>{tiles}</tileset>\
             <layer name='a'><data encoding='csv'>{}</data></layer></map>", csv(gids))).level;

        for (index, gid) in (0..).zip(gids) {
            let cell = Rect::new(index % columns * 3, (8 - index / columns) * 5, 3, 5);
            let over: Vec<_> = level.objects.iter().filter(|it| it.rect.overlaps(cell)).collect();
            let kinds: Vec<_> = over.iter().map(|it| it.kind).collect();
            prop_assert_eq!(kinds, Vec::from_iter(gid.checked_sub(1).map(|id| KINDS[id as usize])));
            prop_assert!(over.iter().all(|it| it.rect.contains(cell) && level.settings.bounds.contains(it.rect)));
        }
        let runs = gids.chunks(columns as usize).flat_map(|row| row.chunk_by(|a, b| a == b));
        prop_assert!(level.objects.len() <= runs.filter(|run| run[0] != 0).count());
    }
}
