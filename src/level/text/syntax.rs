//! Where the values of a RON or JSON text stand. Brackets are opened one at a time, on demand, so
//! a file of a million objects never becomes a tree.

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Token, Tokens};
use crate::level::validate::PlaceStep;

pub type Span = Range<usize>;

/// A value in brackets: a struct, a tuple, a list or a map.
pub struct Group {
    /// What stands before the bracket, such as `Solid`.
    pub name: Option<Span>,
    /// Between the brackets.
    pub inside: Span,
    pub items: Vec<GroupItem>,
}

/// One of the comma-separated parts of a group.
#[derive(Clone)]
pub struct GroupItem {
    pub key: Option<Span>,
    pub value: Span,
    /// Where the comma after it stands.
    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "nothing is patched"))]
    pub comma: Option<usize>,
}

impl GroupItem {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }

    /// Just past its comma, or past its value if it has none.
    #[cfg(feature = "formats")]
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.end, |comma| comma + 1)
    }

    /// The key without quotes or escapes.
    pub fn name<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let key = &text[self.key.clone()?];
        if key.ends_with(['"', '#']) {
            ron::from_str::<String>(key).ok().map(Cow::Owned)
        } else {
            Some(key.trim_start_matches("r#").into())
        }
    }
}

impl Group {
    /// The first group in `span`. One that is never closed ends with the span.
    pub fn within(text: &str, span: Span) -> Option<Self> {
        let mut tokens = Tokens::new(text, span.clone()).filter(|(t, _)| *t != Token::Comment);
        let (name, open) = match tokens.next()? {
            (Token::Open, open) => (None, open),
            (Token::Word, name) => (Some(name), tokens.next().filter(|t| t.0 == Token::Open)?.1),
            _ => return None,
        };
        let mut group = Self { name, inside: open.end..span.end, items: Vec::new() };
        let (mut key, mut value, mut depth) = (None, None::<Span>, 0_usize);
        for (token, at) in tokens {
            match token {
                Token::Close if depth == 0 => {
                    group.inside.end = at.start;
                    break;
                }
                Token::Colon if depth == 0 => key = value.take(),
                Token::Comma if depth == 0 => group.push(key.take(), value.take(), Some(at.start)),
                _ => {
                    depth += usize::from(token == Token::Open);
                    depth -= usize::from(token == Token::Close);
                    value = Some(value.map_or(at.start, |so_far| so_far.start)..at.end);
                }
            }
        }
        group.push(key, value, None);
        Some(group)
    }

    fn push(&mut self, key: Option<Span>, value: Option<Span>, comma: Option<usize>) {
        self.items.extend(value.map(|value| GroupItem { key, value, comma }));
    }

    /// The file's one value, past any `#![enable(...)]` lines.
    pub fn root(text: &str) -> Option<Self> {
        let mut tokens = Tokens::new(text, 0..text.len());
        loop {
            let (_, first) = tokens.find(|(token, _)| *token != Token::Comment)?;
            if !text[first.clone()].starts_with('#') {
                return Self::within(text, first.start..text.len());
            }
            tokens.find(|(_, at)| &text[at.clone()] == "]")?;
        }
    }

    /// From its name to its closing bracket.
    pub fn span(&self) -> Span {
        self.name.as_ref().map_or(self.inside.start - 1, |name| name.start)..self.inside.end + 1
    }

    pub fn field(&self, text: &str, name: &str) -> Option<&GroupItem> {
        self.items.iter().find(|item| item.name(text).as_deref() == Some(name))
    }

    /// Where the value at the end of `steps` starts, or the nearest value on the way there.
    pub fn locate(&self, text: &str, steps: &[PlaceStep]) -> Option<usize> {
        let (step, rest) = steps.split_first()?;
        let item = match *step {
            PlaceStep::Field(name) => self.field(text, name)?,
            PlaceStep::Item(index) => self.items.get(index)?,
        };
        let inner = (!rest.is_empty()).then(|| Self::within(text, item.value.clone())).flatten();
        Some(inner.and_then(|inner| inner.locate(text, rest)).unwrap_or(item.value.start))
    }
}

/// The comments in `span`.
pub fn comments(text: &str, span: Span) -> impl Iterator<Item = Span> {
    // Looking for a slash is far quicker than splitting into tokens, and most spans have none.
    let span = if text[span.clone()].contains('/') { span } else { 0..0 };
    Tokens::new(text, span).filter(|(token, _)| *token == Token::Comment).map(|(_, span)| span)
}

/// How the text ends its first line.
pub fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text.as_bytes()[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

/// The text with every line end as `\n`.
pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}
