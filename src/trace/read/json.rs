//! A cursor over one line of JSON.
//!
//! `serde_json` refuses the `NaN` and `Infinity` that games print, which are what a trace is meant
//! to catch. This also reads decimals straight into millionths, and allocates nothing.

use std::borrow::Cow;

use super::number;
use crate::geometry::Fixed;

const DEEPEST: usize = 100;
/// In bytes, of a word in a message.
const LONGEST_QUOTED: usize = 40;

#[derive(Debug)]
pub struct LineError {
    /// In bytes, from the start of the line.
    pub at: usize,
    pub cause: String,
}

/// The error is boxed to keep the results of a hot loop small.
pub type Scanned<T = ()> = Result<T, Box<LineError>>;

#[derive(Clone)]
pub struct JsonCursor<'a> {
    line: &'a str,
    at: usize,
}

impl<'a> JsonCursor<'a> {
    pub fn new(line: &'a str, at: usize) -> Self {
        Self { line, at }
    }

    #[cold]
    pub fn error(&self, cause: impl Into<String>) -> Box<LineError> {
        Box::new(LineError { at: self.at, cause: cause.into() })
    }

    #[cold]
    pub fn expected(&self, what: &str) -> Box<LineError> {
        let rest = &self.line[self.at..];
        // A word that reaches the end of the line may have been cut too.
        let word = rest.bytes().take_while(|byte| is_in_word(*byte)).count();
        if word == rest.len() {
            return self.error("the line ends too soon; a bracket is open, or it is cut short");
        }
        // A number that is cut short would read as another number.
        let found: String = match word {
            0 => rest.chars().take(12).filter(|it| !it.is_control()).collect(),
            1..=LONGEST_QUOTED => rest[..word].into(),
            _ => format!("{}…", &rest[..LONGEST_QUOTED]),
        };
        self.error(format!("expected {what}, found `{found}`"))
    }

    /// The next byte that is no space.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.line.as_bytes().get(self.at) {
                Some(b' ' | b'\t') => self.at += 1,
                next => return next.copied(),
            }
        }
    }

    #[inline]
    fn eats(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    #[inline]
    pub fn expect(&mut self, byte: u8, what: &str) -> Scanned {
        if self.eats(byte) { Ok(()) } else { Err(self.expected(what)) }
    }

    pub fn eats_null(&mut self) -> bool {
        let is_next = self.peek() == Some(b'n') && self.line[self.at..].starts_with("null");
        self.at += 4 * usize::from(is_next);
        is_next
    }

    /// Visits each entry whose value is not `null`. The visitor reads or skips the value.
    #[inline]
    pub fn object(&mut self, mut entry: impl FnMut(&mut Self, &str) -> Scanned) -> Scanned {
        self.entries(|json, key| if json.eats_null() { Ok(()) } else { entry(json, key) })
    }

    /// As [`Self::object`], with the `null`s.
    #[inline]
    pub fn entries(&mut self, mut entry: impl FnMut(&mut Self, &str) -> Scanned) -> Scanned {
        self.expect(b'{', "an object")?;
        let mut is_closed = self.eats(b'}');
        while !is_closed {
            let key = self.text()?;
            self.expect(b':', "`:`")?;
            entry(self, &key)?;
            is_closed = !self.eats(b',') && self.expect(b'}', "`,` or `}`").map(|()| true)?;
        }
        Ok(())
    }

    #[inline]
    pub fn list(&mut self, mut item: impl FnMut(&mut Self) -> Scanned) -> Scanned {
        if self.eats_empty(b'{', b'}') {
            return Ok(());
        }
        self.expect(b'[', "a list")?;
        let mut is_closed = self.eats(b']');
        while !is_closed {
            item(self)?;
            is_closed = !self.eats(b',') && self.expect(b']', "`,` or `]`").map(|()| true)?;
        }
        Ok(())
    }

    /// Lua has one type for lists and objects, so it may print an empty one as the other.
    pub fn eats_empty(&mut self, opening: u8, closing: u8) -> bool {
        let start = self.at;
        let is_next = self.eats(opening) && self.eats(closing);
        self.at = if is_next { self.at } else { start };
        is_next
    }

    #[inline]
    pub fn text(&mut self) -> Scanned<Cow<'a, str>> {
        self.expect(b'"', "text in double quotes")?;
        let rest = &self.line[self.at..];
        match rest.bytes().position(|byte| byte == b'"' || byte == b'\\') {
            Some(length) if rest.as_bytes()[length] == b'"' => {
                self.at += length + 1;
                Ok(Cow::Borrowed(&rest[..length]))
            }
            _ => self.escaped_text().map(Cow::Owned),
        }
    }

    #[cold]
    fn escaped_text(&mut self) -> Scanned<String> {
        let start = self.at - 1;
        let mut texts = serde_json::Deserializer::from_str(&self.line[start..]).into_iter();
        match texts.next() {
            Some(Ok(text)) => {
                self.at = start + texts.byte_offset();
                Ok(text)
            }
            Some(Err(error)) if !error.is_eof() => {
                Err(self.error("this text has a bad escape; a backslash is written `\\\\`"))
            }
            _ => Err(Self::new(self.line, self.line.len()).expected("`\"`")),
        }
    }

    /// A number, or another value that has no quotes or brackets, as it is written.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        let rest = &self.line[self.at..];
        let length = rest.bytes().take_while(|byte| is_in_word(*byte)).count();
        self.at += length;
        &rest[..length]
    }

    /// A word that `read` can make sense of.
    pub fn word_as<T>(&mut self, what: &str, read: impl Fn(&'a str) -> Option<T>) -> Scanned<T> {
        self.peek();
        let start = self.at;
        read(self.word()).ok_or_else(|| Self::new(self.line, start).expected(what))
    }

    /// Any value. It gives `None` for all but a finite number.
    #[inline]
    pub fn number(&mut self) -> Scanned<Option<Fixed>> {
        self.peek();
        if let Some((number, length)) = number::plain(&self.line.as_bytes()[self.at..]) {
            self.at += length;
            return Ok(Some(number));
        }
        Ok(number::finite(self.skip()?).map(Fixed::from))
    }

    /// A list of just so many values. It gives `None` unless all are finite numbers.
    #[inline]
    pub fn numbers<const N: usize>(&mut self, what: &str) -> Scanned<Option<[Fixed; N]>> {
        let (mut numbers, mut are_finite) = ([Fixed::ZERO; N], true);
        for (place, slot) in numbers.iter_mut().enumerate() {
            self.expect(if place == 0 { b'[' } else { b',' }, what)?;
            let number = self.number()?;
            (*slot, are_finite) = (number.unwrap_or_default(), are_finite && number.is_some());
        }
        self.expect(b']', what)?;
        Ok(are_finite.then_some(numbers))
    }

    pub fn flag(&mut self) -> Scanned<bool> {
        self.word_as("`true` or `false`", |word| match word {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        })
    }

    /// Reads a value if it has the form that `read` wants, and skips it if not.
    pub fn leniently<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Scanned<T>,
    ) -> Scanned<Option<T>> {
        let start = self.at;
        read(self).map(Some).or_else(|_| {
            self.at = start;
            self.skip().map(|_| None)
        })
    }

    /// Passes over a value, and gives it as it is written.
    pub fn skip(&mut self) -> Scanned<&'a str> {
        self.peek();
        let start = self.at;
        self.skip_at(0)?;
        Ok(&self.line[start..self.at])
    }

    fn skip_at(&mut self, depth: usize) -> Scanned {
        match self.peek() {
            _ if depth > DEEPEST => Err(self.error(format!("brackets nest over {DEEPEST} deep"))),
            Some(b'{') => self.entries(|json, _| json.skip_at(depth + 1)),
            Some(b'[') => self.list(|json| json.skip_at(depth + 1)),
            Some(b'"') => self.text().map(drop),
            _ => self.word_as("a value", |word| number::is_value(word).then_some(())),
        }
    }
}

/// The brackets are for `-nan(ind)`, which C prints on Windows.
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.' | b'(' | b')')
}
