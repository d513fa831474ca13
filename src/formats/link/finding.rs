//! Finding a link in what a chat or a mail program has made of it.

use percent_encoding::percent_decode_str;

use super::LinkError;
use super::packing::{MARK, unpack};

/// Whether a text is meant as a link, even if it cannot be read as one.
pub fn is_link(text: &str) -> bool {
    let text = cleaned(text);
    let address = text.trim_start_matches('<');
    text.contains(MARK) || address.starts_with("https://") || address.starts_with("http://")
}

/// What the first whole link in a text inflates to. A shortened label may come before it.
pub fn contents_in(text: &str) -> Result<String, LinkError> {
    let mut fault = LinkError::Missing;
    for candidate in cleaned(text).split(MARK).skip(1) {
        match unpack(candidate) {
            Err(error @ (LinkError::Cut | LinkError::Damaged)) => fault = error,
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
