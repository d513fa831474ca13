//! A large map is imported a little at a time.

use std::io::Write;
use std::sync::Mutex;

use base64::Engine;
use cholla::formats::{self, ImportOptions, ImportProgress, Loaded};
use cholla::host::finish_unless;
use cholla::{Kind, Level, Rect};
use serde_json::json;

use crate::common::*;
use crate::ldtk::project;

const CELLS: usize = 200_000;
const OBJECTS: usize = 5_000;

/// The level, and the pauses in reading its map and in building it.
fn sliced(map: &str) -> (Level, [usize; 2]) {
    let folder = Folder::with(&[("map", map)]);
    let Loaded { source, level } = formats::load(&folder.path("map")).unwrap();
    let (options, stage, mut pauses) = (ImportOptions::default(), Mutex::new(0), [0; 2]);
    let listener = |it: ImportProgress| *stage.lock().unwrap() = usize::from(it.stage != "Reading");
    let imported = finish_unless(formats::import_in_slices(&source, &options, &listener), || {
        pauses[*stage.lock().unwrap()] += 1;
        false
    });
    assert_eq!(imported.unwrap().unwrap().level, level);
    (level, pauses)
}

/// For one row of solid cells, which leaves no row's end to pause at.
#[track_caller]
fn assert_row_is_sliced(map: &str, least_reading: usize) {
    let (level, [reading, building]) = sliced(map);
    assert_eq!(rects(&level, Kind::Solid), [Rect::new(0, 0, CELLS as i32, 1)]);
    assert!(reading >= least_reading && building >= CELLS / 1000, "{reading} and {building}");
}

fn zipped_row() -> String {
    let mut zipper = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zipper.write_all(&[1, 0, 0, 0].repeat(CELLS)).unwrap();
    base64::engine::general_purpose::STANDARD.encode(zipper.finish().unwrap())
}

fn tmx_of_cells([columns, rows]: [usize; 2], data: &str) -> String {
    format!(
        "<map width='{columns}' height='{rows}' tilewidth='1' tileheight='1'>\
         <group><layer name='walls'>{data}</layer></group></map>"
    )
}

#[test]
fn tiles_in_any_encoding() {
    let csv = format!("<data encoding='csv'>{}</data>", "1,".repeat(CELLS));
    let zlib = format!("<data encoding='base64' compression='zlib'>{}</data>", zipped_row());
    for data in [csv, zlib] {
        assert_row_is_sliced(&tmx_of_cells([CELLS, 1], &data), 10);
    }
    let layer = json!({"name": "walls", "compression": "zlib", "data": zipped_row()});
    let map =
        json!({"width": CELLS, "height": 1, "tilewidth": 1, "tileheight": 1, "layers": [layer]});
    assert_row_is_sliced(&map.to_string(), 10);
}

#[test]
fn a_bad_tile_is_placed_however_far_in_it_lies() {
    let data = format!("<data encoding='csv'>{}x,1</data>", "1,\n".repeat(CELLS - 2));
    let error = Folder::with(&[("map", &tmx_of_cells([CELLS, 1], &data))]).error("map");
    assert_has(&error, &[&format!(":{}:1", CELLS - 1), "`x`"]);
}

#[test]
fn an_ldtk_grid() {
    let layer = json!({"__identifier": "Terrain", "__type": "IntGrid", "__gridSize": 1,
        "__cWid": CELLS, "intGridCsv": vec![2; CELLS]});
    let level = json!({"identifier": "Row", "pxWid": CELLS, "pxHei": 1, "layerInstances": [layer]});
    assert_row_is_sliced(&project(&[level]).to_string(), 1);
}

#[test]
fn merging_cells_and_making_objects_of_them() {
    let pauses = |pair_of_cells: &str| {
        let data = format!("<data encoding='csv'>{}</data>", pair_of_cells.repeat(101 * 100));
        let (level, [_, building]) = sliced(&tmx_of_cells([101, 200], &data));
        (level.objects.len(), building)
    };
    let ((one, for_block), (many, for_chessboard)) = (pauses("1,1,"), pauses("1,0,"));
    assert_eq!((one, many), (1, 101 * 100));
    assert!(for_chessboard >= for_block + 80, "{for_chessboard} and {for_block}");
}

#[test]
fn objects() {
    let in_xml = object_layer("walls", &"<object width='8' height='8'/>".repeat(OBJECTS));
    let in_json = json!([{"name": "walls", "objects": vec![json!({"width": 8}); OBJECTS]}]);
    for map in [tmx(&in_xml), tmj(&format!(r#""layers": {in_json}"#))] {
        let (level, pauses) = sliced(&map);
        assert_eq!(level.objects.len(), OBJECTS);
        assert!(pauses.iter().all(|count| *count >= OBJECTS / 1000), "{pauses:?}");
    }
}
