//! Splits RON, or JSON, into tokens. It never fails: judging the text is the parser's job.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Open,
    Close,
    Comma,
    Colon,
    Comment,
    /// A name, a number or quoted text.
    Word,
}

/// The tokens of a part of a text, with their places in the whole.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, span: Range<usize>) -> Self {
        Self { text: &text[..span.end], at: span.start }
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.at..].trim_start_matches(is_space);
        let (token, length) = match rest.as_bytes() {
            [] => return None,
            [b'(' | b'[' | b'{', ..] => (Token::Open, 1),
            [b')' | b']' | b'}', ..] => (Token::Close, 1),
            [b',', ..] => (Token::Comma, 1),
            [b':', ..] => (Token::Colon, 1),
            [b'/', b'/', ..] => (Token::Comment, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            [b'/', b'*', ..] => (Token::Comment, block_comment_length(rest.as_bytes())),
            [quote @ (b'"' | b'\''), ..] => (Token::Word, quoted_length(rest.as_bytes(), *quote)),
            _ => (Token::Word, raw_string_length(rest).unwrap_or_else(|| word_length(rest))),
        };
        let start = self.text.len() - rest.len();
        self.at = start + length;
        Some((token, start..self.at))
    }
}

/// RON also skips the two marks of writing direction.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}')
}

fn word_length(text: &str) -> usize {
    let ends_word = |c: char| {
        is_space(c) || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '/' | '"')
    };
    text.char_indices().skip(1).find(|(_, c)| ends_word(*c)).map_or(text.len(), |(at, _)| at)
}

fn quoted_length(bytes: &[u8], quote: u8) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == quote {
            return at;
        }
    }
    bytes.len()
}

/// For `r"…"`, `r#"…"#` and so on.
fn raw_string_length(text: &str) -> Option<usize> {
    let after_hashes = text.strip_prefix('r')?.trim_start_matches('#');
    let body = after_hashes.strip_prefix('"')?;
    let closing = format!("\"{}", &text[1..text.len() - after_hashes.len()]);
    Some(body.find(&closing).map_or(text.len(), |at| text.len() - body.len() + at + closing.len()))
}

/// Block comments nest.
fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    loop {
        match &bytes[at..] {
            [] => return at,
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
}
