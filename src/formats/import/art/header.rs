//! The size of an image, from the start of its file.

use std::path::Path;

use crate::reading::SharedFiles;

const MOST_BYTES: u64 = 64 << 20;

/// In pixels. `None` if the file is missing, or no PNG, JPEG, GIF or BMP.
pub fn image_size(files: &SharedFiles, path: &Path) -> Option<(u32, u32)> {
    let bytes = files.is_file(path).then(|| files.read(path, MOST_BYTES))?.ok()??;
    let [width, height] = in_header(&bytes).filter(|size| !size.contains(&0))?;
    Some((width.into(), height.into()))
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
