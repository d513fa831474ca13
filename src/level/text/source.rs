use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::syntax::{Group, with_plain_line_ends};
use crate::level::LevelError;
use crate::level::validate::Invalid;
use crate::limits;
use crate::reading::{Disk, NoFiles, SharedFiles};

/// How a file spells its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

#[cfg(feature = "formats")]
impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithMark => format!("\u{FEFF}{text}").into(),
            Self::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text of a file, with what it takes to point into it and to write it back as it was.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: Option<PathBuf>,
    /// Where the files that it names are.
    pub files: SharedFiles,
    pub text: String,
    #[cfg_attr(not(feature = "host"), expect(dead_code, reason = "nothing is written back"))]
    pub encoding: Encoding,
}

impl Default for Source {
    fn default() -> Self {
        Self::from_text("")
    }
}

impl Source {
    pub fn from_text(text: impl Into<String>) -> Self {
        Self { path: None, files: Arc::new(NoFiles), text: text.into(), encoding: Encoding::Utf8 }
    }

    /// Reads a file from the disk.
    pub fn load(path: &Path) -> Result<Self, LevelError> {
        Self::load_from(&(Arc::new(Disk) as SharedFiles), path)
    }

    pub fn load_from(files: &SharedFiles, path: &Path) -> Result<Self, LevelError> {
        let unread = |cause: String| {
            LevelError::new(Some(path), None, format!("cannot read the file: {cause}"))
        };
        let bytes = files.read(path, MAX_BYTES).map_err(|error| unread(error.to_string()))?;
        let source = Self::decode(bytes.ok_or_else(|| unread(too_large()))?, Some(path))?;
        Ok(Self { files: Arc::clone(files), ..source })
    }

    pub fn decode(bytes: Vec<u8>, path: Option<&Path>) -> Result<Self, LevelError> {
        let (encoding, decoded) = match bytes.as_slice() {
            _ if bytes.len() as u64 > MAX_BYTES => {
                return Err(LevelError::new(path, None, too_large()));
            }
            [0xFF, 0xFE, rest @ ..] => (Encoding::Utf16Little, utf16(rest, u16::from_le_bytes)),
            [0xFE, 0xFF, rest @ ..] => (Encoding::Utf16Big, utf16(rest, u16::from_be_bytes)),
            [0xEF, 0xBB, 0xBF, rest @ ..] => (Encoding::Utf8WithMark, utf8(rest.to_vec())),
            _ => (Encoding::Utf8, utf8(bytes)),
        };
        let source = |text: String| Self {
            path: path.map(Path::to_owned),
            encoding,
            ..Self::from_text(text)
        };
        decoded.map(source).map_err(|readable| {
            let readable = source(readable);
            let cause =
                "this is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8";
            readable.error_at(readable.text.len(), cause)
        })
    }

    /// The line and column of a byte offset.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let before = with_plain_line_ends(&self.text[..offset]);
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    pub fn error_at(&self, offset: usize, cause: impl Into<String>) -> LevelError {
        LevelError::new(self.path.as_deref(), Some(self.position(offset)), cause)
    }

    /// The error for a broken rule, at the value that breaks it.
    pub fn locate(&self, invalid: Invalid) -> LevelError {
        let offset =
            Group::root(&self.text).and_then(|root| root.locate(&self.text, &invalid.place));
        self.error_at(offset.unwrap_or(0), invalid.cause)
    }

    /// A file that this one names. Backslashes count as slashes, whatever the platform.
    #[cfg(feature = "formats")]
    pub fn sibling(&self, name: &str) -> Option<PathBuf> {
        Some(self.files.beside(self.path.as_deref()?, name))
    }
}

const MAX_BYTES: u64 = limits::FILE_MIB << 20;

fn too_large() -> String {
    format!("it is larger than the limit of {} MiB", limits::FILE_MIB)
}

/// On failure, gives the text before the first bad byte.
fn utf8(bytes: Vec<u8>) -> Result<String, String> {
    let readable = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    // UTF-16 without a mark passes for UTF-8, with a zero beside each letter.
    if let Some(zero) = bytes.iter().take(2).position(|byte| *byte == 0) {
        return Err(readable(&bytes[..zero]));
    }
    String::from_utf8(bytes)
        .map_err(|bad| readable(&bad.as_bytes()[..bad.utf8_error().valid_up_to()]))
}

/// On failure, gives the text before the first bad unit.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(c) = c else { return Err(text) };
        text.push(c);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
}
