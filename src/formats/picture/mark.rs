//! A mark that says that Cholla drew a picture. It holds a fingerprint of all the rest, so it no
//! longer fits once somebody has worked on the picture.

use crate::formats::signature::Signature;
use crate::host::fingerprint;

pub const SVG: Signature = Signature("<!-- Drawn by Cholla ");
const PNG_MARK: &[u8] = b"tEXtSoftware\0Cholla ";
/// The chunk that ends every PNG has this many bytes.
const PNG_END: usize = 12;
/// So has the signature that starts one.
const PNG_START: usize = 8;

fn png_mark(picture: &[u8]) -> Vec<u8> {
    let named = [PNG_MARK, format!("{:016x}", fingerprint(picture)).as_bytes()].concat();
    let mut sum = flate2::Crc::new();
    sum.update(&named);
    [&(named.len() as u32 - 4).to_be_bytes()[..], &named, &sum.sum().to_be_bytes()].concat()
}

pub fn sign_png(png: Vec<u8>) -> Vec<u8> {
    let (picture, end) = png.split_at(png.len().saturating_sub(PNG_END));
    [picture, &png_mark(picture), end].concat()
}

/// `None` if it has no mark.
pub fn png_is_as_signed(png: &[u8]) -> Option<bool> {
    let name = png.windows(PNG_MARK.len()).rposition(|bytes| bytes == PNG_MARK)?;
    let (picture, rest) = png.split_at(name.checked_sub(4)?);
    Some(rest.strip_prefix(&*png_mark(picture)).is_some_and(|end| end.len() == PNG_END))
}

pub fn chunk_names(png: &[u8]) -> impl Iterator<Item = &[u8; 4]> {
    let mut rest = png.get(PNG_START..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (name, after) = after.split_first_chunk()?;
        rest = after
            .get((u32::from_be_bytes(*length) as usize).saturating_add(4)..)
            .unwrap_or_default();
        Some(name)
    })
}
