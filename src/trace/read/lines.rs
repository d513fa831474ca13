//! From bytes in any chunks, in UTF-8 or UTF-16, to numbered lines.

use std::borrow::Cow;

/// The longest line that is read.
pub const LINE_MIB: usize = 64;
/// Of a longer line this many bytes are kept, to tell what it was.
const STUB: usize = 4096;

pub struct TextualLine<'a> {
    /// From 1.
    pub number: u64,
    pub text: Cow<'a, str>,
    /// If so, the text is only its start.
    pub is_overlong: bool,
}

#[derive(Default)]
pub struct LineSplitter {
    /// Unknown until there are two bytes.
    coding: Option<Coding>,
    /// Bytes that are not a whole character yet, or too few to tell the coding by.
    undecoded: Vec<u8>,
    unfinished: Unfinished,
}

#[derive(Clone, Copy)]
enum Coding {
    Narrow,
    Wide(fn([u8; 2]) -> u16),
}

/// The line that has begun, in UTF-8.
#[derive(Default)]
struct Unfinished {
    bytes: Vec<u8>,
    is_overlong: bool,
    /// Editors count lines by their feeds, and by their returns only in a text that has no feed.
    feeds: u64,
    returns: u64,
    follows_a_return: bool,
}

impl LineSplitter {
    pub fn feed(&mut self, bytes: &[u8], visit: &mut impl FnMut(TextualLine<'_>)) {
        if let Some(Coding::Narrow) = self.coding {
            return self.unfinished.feed(bytes, visit);
        }
        self.undecoded.extend_from_slice(bytes);
        self.coding = self.coding.or(match self.undecoded[..] {
            [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Some(Coding::Wide(u16::from_le_bytes)),
            [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Some(Coding::Wide(u16::from_be_bytes)),
            [_, _, ..] => Some(Coding::Narrow),
            _ => None,
        });
        match self.coding {
            None => {}
            Some(Coding::Narrow) => {
                self.unfinished.feed(&std::mem::take(&mut self.undecoded), visit)
            }
            Some(Coding::Wide(unit)) => {
                let pairs = self.undecoded.as_chunks().0;
                let mut units: Vec<_> = pairs.iter().copied().map(unit).collect();
                // The first half of a character waits for the second.
                units.pop_if(|last| (0xD800..0xDC00).contains(last));
                self.undecoded.drain(..2 * units.len());
                self.unfinished.feed(String::from_utf16_lossy(&units).as_bytes(), visit);
            }
        }
    }

    /// Gives up waiting for the end of the last line.
    pub fn finish(&mut self, visit: &mut impl FnMut(TextualLine<'_>)) {
        self.unfinished.end_with(&[], visit);
    }
}

impl Unfinished {
    fn feed(&mut self, mut bytes: &[u8], visit: &mut impl FnMut(TextualLine<'_>)) {
        while let Some(end) = memchr::memchr2(b'\n', b'\r', bytes) {
            if !(self.follows_a_return && end == 0 && self.bytes.is_empty()) {
                self.end_with(&bytes[..end], visit);
            }
            self.follows_a_return = bytes[end] == b'\r';
            self.returns += u64::from(self.follows_a_return);
            self.feeds += u64::from(!self.follows_a_return);
            bytes = &bytes[end + 1..];
        }
        self.append(bytes);
    }

    fn append(&mut self, bytes: &[u8]) {
        if self.is_overlong {
            return;
        }
        self.is_overlong = self.bytes.len() + bytes.len() > LINE_MIB << 20;
        if self.is_overlong {
            self.bytes = self.bytes.iter().chain(bytes).take(STUB).copied().collect();
        } else {
            self.bytes.extend_from_slice(bytes);
        }
    }

    fn end_with(&mut self, last: &[u8], visit: &mut impl FnMut(TextualLine<'_>)) {
        let is_whole = self.bytes.is_empty() && last.len() <= LINE_MIB << 20;
        if !is_whole {
            self.append(last);
        }
        let bytes = if is_whole { last } else { &self.bytes };
        // The strict check is the quicker one.
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from);
        let number = 1 + if self.feeds > 0 { self.feeds } else { self.returns };
        visit(TextualLine { number, text, is_overlong: self.is_overlong });
        (self.bytes, self.is_overlong) = (Vec::new(), false);
    }
}
