//! The size of a tile's image, where the tileset does not give it.

use crate::geometry::Vec2;
use crate::level::text::Source;

const MOST_BYTES: u64 = 16 << 20;

/// `None` if the file is missing, or no PNG, JPEG, GIF or BMP.
pub fn size_of(tileset: &Source, name: &str) -> Option<Vec2> {
    let path = tileset.sibling(name).filter(|path| tileset.files.is_file(path))?;
    let [width, height] = in_header(&tileset.files.read(&path, MOST_BYTES).ok()??)?;
    Some(Vec2::new(i32::from(width), i32::from(height)))
}

fn in_header(bytes: &[u8]) -> Option<[u16; 2]> {
    let pair = |at: usize| bytes.get(at..)?.first_chunk().copied();
    let (big, little) =
        (|at| pair(at).map(u16::from_be_bytes), |at| pair(at).map(u16::from_le_bytes));
    match bytes {
        [0x89, b'P', b'N', b'G', ..] if [big(16)?, big(20)?] == [0; 2] => {
            Some([big(18)?, big(22)?])
        }
        [b'G', b'I', b'F', ..] => Some([little(6)?, little(8)?]),
        [b'B', b'M', ..] => Some([little(18)?, little(22)?.cast_signed().unsigned_abs()]),
        [0xFF, 0xD8, ..] => {
            let mut at = 2;
            while !matches!(pair(at)?, [0xFF, 0xC0..=0xC3]) {
                at += 2 + usize::from(big(at + 2)?);
            }
            Some([big(at + 7)?, big(at + 5)?])
        }
        _ => None,
    }
}
