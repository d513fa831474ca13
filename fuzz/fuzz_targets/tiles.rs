//! Any bytes are refused, or read as a layer's tiles: alike in TMX and in TMJ.
//!
//! The first line gives the encoding, the columns and the rows, as in `zlib 4 3`. The rest is the
//! data before any base64, which no mutation would get through. With `rows` it is a level's own.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use cholla::Level;
use cholla_fuzz::{assert_reads_as, host_with, open};

const IMAGE: &str = "source='tiles.png' width='64' height='64'";

fn tmx([columns, rows]: [u8; 2], attributes: &str, data: &str) -> String {
    format!(
        "<map width='{columns}' height='{rows}' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' tilewidth='16' tileheight='16'><image {IMAGE}/></tileset>\
         <layer name='walls'><data {attributes}>{data}</data></layer></map>"
    )
}

fn tmj([columns, rows]: [u8; 2], compression: &str, data: &str) -> String {
    format!(
        r#"{{"width": {columns}, "height": {rows}, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16,
            "image": "tiles.png", "imagewidth": 64, "imageheight": 64}}],
        "layers": [{{"name": "walls", "compression": "{compression}", "data": "{data}"}}]}}"#
    )
}

fn ron(rows: &str) -> String {
    let rows: Vec<_> = rows.lines().collect();
    format!(
        r#"(version: 2, bounds: (0, 0, 9, 9), objects: [],
        layers: [(name: "a", sheets: ["a", "b"], rows: {rows:?})])"#
    )
}

fn read(text: String) -> Option<Level> {
    let level = open(&host_with([("first", text.as_bytes())]), "first")?.level;
    assert_reads_as(level.to_ron(), &level);
    Some(level)
}

fn examine(bytes: &[u8]) -> Option<Level> {
    let (header, data) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n')? + 1);
    let mut words = str::from_utf8(header).ok()?.split_whitespace();
    let encoding = words.next()?;
    let size = [words.next()?.parse().ok()?, words.next()?.parse().ok()?];
    let compression = match encoding {
        "rows" => return read(ron(str::from_utf8(data).ok()?)),
        "csv" => return read(tmx(size, "encoding='csv'", str::from_utf8(data).ok()?)),
        "xml" => return read(tmx(size, "", str::from_utf8(data).ok()?)),
        // Only TMX takes no data for an empty layer.
        _ if data.is_empty() => return None,
        "base64" => "",
        "gzip" | "zlib" | "zstd" => encoding,
        _ => return None,
    };
    let data = BASE64_STANDARD.encode(data);
    let level = read(tmx(size, &format!("encoding='base64' compression='{compression}'"), &data));
    assert_eq!(read(tmj(size, compression, &data)), level);
    level
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    examine(bytes);
});
