//! Finding a link in what a chat or a mail program has made of it.

use std::path::Path;

use percent_encoding::percent_decode_str;

use super::LinkError;
use super::packing::{MARK, unpack};
use crate::formats::readers::import_by_default;
use crate::host::Host;

/// Whether a text is meant as a link, even if it cannot be read as one.
pub fn is_link(text: &str) -> bool {
    let text = cleaned(text);
    let address = text.trim_start_matches('<');
    text.split(MARK).skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
        || address.starts_with("https://")
        || address.starts_with("http://")
}

/// The text of a `.txt` file that is meant as a link. A level that only mentions one is a level.
pub fn link_in_file(host: &Host, path: &Path) -> Option<String> {
    let is_text = path.extension()?.eq_ignore_ascii_case("txt") && host.storage.is_file(path);
    let source = is_text.then(|| host.load(path))?.ok()?;
    (is_link(&source.text) && import_by_default(&source, false).is_err()).then_some(source.text)
}

/// What the first whole link in a text inflates to. A shortened label may come before it.
pub fn contents_in(text: &str) -> Result<String, LinkError> {
    let mut fault = LinkError::Missing;
    for candidate in cleaned(text).split(MARK).skip(1) {
        match unpack(candidate) {
            Err(error @ (LinkError::Cut | LinkError::Damaged | LinkError::Newer(_))) => {
                fault = error
            }
            whole => return whole,
        }
    }
    Err(fault)
}

fn cleaned(text: &str) -> String {
    let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    // A mail filter that wraps an address in one of its own encodes it a second time.
    let mut text = decoded(&decoded(text));
    text.retain(|it| !is_padding(it));
    text
}

/// What is put into a long word: line breaks, the marks of a quoted mail, Markdown's escapes, and
/// unseen hints at where to break.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(
            letter,
            '>' | '\\' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'
        )
}
