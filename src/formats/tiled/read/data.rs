//! A layer's tiles in each of their encodings. None is read further than the layer's size.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use crate::formats::import::{BYTES_AT_ONCE, quoted, whole_number};
use crate::host::pause;
use crate::level::validate;
use crate::limits::{self, Grouped};

/// The most tiles in all the layers of a map. A few compressed bytes can ask for any number.
const MOST_TILES: u64 = 100_000_000;

/// How much of the limits a map has used.
#[derive(Default)]
pub struct TileBudget {
    tiles: u64,
    objects: usize,
}

impl TileBudget {
    /// The number of tiles in a block of that size.
    pub fn take_tiles(&mut self, [columns, rows]: [u32; 2]) -> Result<usize, String> {
        let count = u64::from(columns) * u64::from(rows);
        self.tiles = self.tiles.saturating_add(count);
        if self.tiles > MOST_TILES {
            return Err(format!("a map's layers hold at most {} tiles", Grouped(MOST_TILES)));
        }
        Ok(count as usize)
    }

    pub fn take_object(&mut self) -> Result<(), String> {
        self.objects += 1;
        if self.objects > limits::OBJECTS { Err(validate::too_many_objects()) } else { Ok(()) }
    }
}

pub fn of_length(gids: Vec<u32>, expected: usize) -> Result<Vec<u32>, String> {
    let (found, size) = (Grouped(gids.len()), Grouped(expected));
    match gids.len().cmp(&expected) {
        std::cmp::Ordering::Equal => Ok(gids),
        std::cmp::Ordering::Less => {
            Err(format!("the tile data ends after {found} of its layer's {size} tiles"))
        }
        std::cmp::Ordering::Greater => {
            Err(format!("the tile data is larger than its layer's {size} tiles"))
        }
    }
}

/// The error has the index of the number at fault.
pub async fn csv(text: &str, expected: usize) -> Result<Vec<u32>, (usize, String)> {
    let text = text.trim();
    let mut rest = Some(text.strip_suffix(',').unwrap_or(text)).filter(|_| !text.is_empty());
    let mut gids = Vec::new();
    while let Some(text) = rest.filter(|_| gids.len() <= expected) {
        let batch;
        (batch, rest) = first_numbers(text);
        for number in batch.split(',').take(expected + 1 - gids.len()) {
            let failed = |cause| (gids.len(), format!("in the tile data, {cause}"));
            gids.push(whole_number(number.trim_ascii()).map_err(failed)?);
        }
        pause().await;
    }
    of_length(gids, expected).map_err(|cause| (0, cause))
}

/// As many numbers as are read between two pauses, and what follows their last comma.
fn first_numbers(text: &str) -> (&str, Option<&str>) {
    match text.bytes().skip(BYTES_AT_ONCE).position(|byte| byte == b',') {
        Some(past) => (&text[..BYTES_AT_ONCE + past], Some(&text[BYTES_AT_ONCE + past + 1..])),
        None => (text, None),
    }
}

pub async fn base64(text: &str, compression: &str, expected: usize) -> Result<Vec<u32>, String> {
    let mut letters = Vec::with_capacity(text.len());
    for batch in text.as_bytes().chunks(BYTES_AT_ONCE) {
        letters.extend(batch.iter().filter(|byte| !byte.is_ascii_whitespace()));
        pause().await;
    }
    let packed = STANDARD_PAD_INDIFFERENT.decode(letters);
    let packed = packed.map_err(|error| format!("the tile data is not valid base64: {error}"))?;
    let broken = |error: &dyn std::error::Error| {
        format!("the tile data is not valid {compression}: {error}")
    };
    let stream: Box<dyn Read + Send> = match compression {
        "" => Box::new(&*packed),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&*packed)),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&*packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(&*packed).map_err(|e| broken(&e))?)
        }
        other => {
            return Err(format!(
                "unknown compression {}; Tiled has gzip, zlib and zstd",
                quoted(other)
            ));
        }
    };
    of_length(gids(stream, expected + 1).await.map_err(|error| broken(&error))?, expected)
}

/// Up to `most` numbers. Stray bytes at the end count as one more.
async fn gids(stream: impl Read, most: usize) -> io::Result<Vec<u32>> {
    const BLOCK: u64 = BYTES_AT_ONCE as u64;
    let (mut stream, mut gids, mut block) = (stream.take(4 * most as u64), Vec::new(), Vec::new());
    while stream.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        let (whole, stray) = block.as_chunks();
        gids.extend(whole.iter().copied().map(u32::from_le_bytes));
        gids.extend((!stray.is_empty() && gids.len() + 1 == most).then_some(0));
        block.clear();
        pause().await;
    }
    Ok(gids)
}
