//! From a text to `cholla=VERSION.DATA.CHECKSUM`, and back.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use flate2::{Compression, Crc};

use super::LinkError;
use crate::limits;

pub const MARK: &str = "cholla=";
pub const VERSION: u32 = 1;

const CHECKSUM_DIGITS: usize = 8;
const MOST_BYTES: u64 = limits::LINK_MIB << 20;

/// It comes last, so that a cut link is told from a damaged one, and so that no link ends in a `-`
/// or a `_`, which chats take for punctuation.
fn checksum(data: &str) -> String {
    let mut crc = Crc::new();
    crc.update(data.as_bytes());
    format!("{:0CHECKSUM_DIGITS$x}", crc.sum())
}

pub fn pack(contents: &str) -> Result<String, LinkError> {
    if contents.len() as u64 > MOST_BYTES {
        return Err(LinkError::TooLarge);
    }
    Ok(pack_any_size(contents))
}

#[expect(clippy::expect_used, reason = "deflating from memory to memory cannot fail")]
pub fn pack_any_size(contents: &str) -> String {
    let mut deflated = Vec::new();
    let mut encoder = DeflateEncoder::new(contents.as_bytes(), Compression::best());
    encoder.read_to_end(&mut deflated).expect("a slice can be read");
    let data = URL_SAFE_NO_PAD.encode(deflated);
    format!("{MARK}{VERSION}.{data}.{}", checksum(&data))
}

/// `text` is what follows the mark. It may go on after the link's end.
pub fn unpack(text: &str) -> Result<String, LinkError> {
    let (version, rest) = text.split_once('.').ok_or(LinkError::Cut)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(newer) if newer > VERSION => return Err(LinkError::Newer(newer)),
        _ => return Err(LinkError::Damaged),
    }
    let (data, rest) = rest.split_once('.').ok_or(LinkError::Cut)?;
    let is_checksum = |text: &&str| text.bytes().all(|it| it.is_ascii_hexdigit());
    let sum = rest.get(..CHECKSUM_DIGITS).filter(is_checksum).ok_or(LinkError::Cut)?;
    if !sum.eq_ignore_ascii_case(&checksum(data)) {
        return Err(LinkError::Damaged);
    }
    inflate(&URL_SAFE_NO_PAD.decode(data).map_err(|_| LinkError::Damaged)?)
}

/// Stops at the limit, however much more there would be.
fn inflate(deflated: &[u8]) -> Result<String, LinkError> {
    let mut bytes = Vec::new();
    let mut decoder = DeflateDecoder::new(deflated).take(MOST_BYTES + 1);
    decoder.read_to_end(&mut bytes).map_err(|_| LinkError::Damaged)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(LinkError::TooLarge);
    }
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}
