//! XML as a stream of elements that know their place, and text made safe for writing as XML.

use std::borrow::Cow;
use std::fmt;

use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::attributes::{AttrError, Attribute, Attributes};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::level::LevelError;
use crate::level::text::Source;

/// Deeper nesting is refused, since readers recurse as elements do.
const DEEPEST: usize = 128;

/// Reads forwards only, and never holds a tree. A DOCTYPE is passed over.
pub struct XmlCursor<'a> {
    source: &'a Source,
    reader: Reader<&'a [u8]>,
    /// The names of the elements that are open.
    open: Vec<&'a str>,
}

pub struct Element<'a> {
    source: &'a Source,
    pub name: &'a str,
    offset: usize,
    /// How many elements are open just inside it. An empty one never opens.
    depth: Option<usize>,
    attributes: Vec<(&'a [u8], Cow<'a, str>)>,
}

enum XmlPiece<'a> {
    Element(Element<'a>),
    Text(Cow<'a, str>),
    Other,
    End,
}

impl<'a> XmlCursor<'a> {
    /// The cursor, just inside the document's one top-level element.
    pub fn open(source: &'a Source) -> Result<(Self, Element<'a>), LevelError> {
        let mut cursor = Self { source, reader: Reader::from_str(&source.text), open: Vec::new() };
        loop {
            let offset = cursor.offset();
            match cursor.piece()? {
                XmlPiece::Element(root) => return Ok((cursor, root)),
                XmlPiece::Text(text) if !text.trim().is_empty() => {
                    return Err(source.error_at(offset, "expected XML, which starts with `<`"));
                }
                XmlPiece::End => return Err(source.error_at(offset, "the file is empty")),
                XmlPiece::Text(_) | XmlPiece::Other => {}
            }
        }
    }

    /// Makes sure that the document ends properly, and that no second one follows.
    pub fn close(mut self) -> Result<(), LevelError> {
        loop {
            let is_outside = self.open.is_empty();
            match self.piece()? {
                XmlPiece::Element(stray) if is_outside => {
                    return Err(stray.error("there is more XML after the last closing tag"));
                }
                XmlPiece::End => return Ok(()),
                _ => {}
            }
        }
    }

    /// In bytes.
    pub fn offset(&self) -> usize {
        self.reader.buffer_position() as usize
    }

    /// The next element directly inside `parent`. What was left unread of the last one is skipped.
    pub fn child(&mut self, parent: &Element<'a>) -> Result<Option<Element<'a>>, LevelError> {
        self.child_or_text(parent, |_| {})
    }

    /// Like [`Self::child`], handing over the text that stands directly in `parent` on the way.
    pub fn child_or_text(
        &mut self,
        parent: &Element<'a>,
        mut on_text: impl FnMut(Cow<'a, str>),
    ) -> Result<Option<Element<'a>>, LevelError> {
        let Some(depth) = parent.depth else { return Ok(None) };
        while self.open.len() >= depth {
            let is_direct = self.open.len() == depth;
            match self.piece()? {
                XmlPiece::Element(child) if is_direct => return Ok(Some(child)),
                XmlPiece::Text(text) if is_direct => on_text(text),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn text(&mut self, element: &Element<'a>) -> Result<String, LevelError> {
        let mut text = String::new();
        while self.child_or_text(element, |more| text.push_str(&more))?.is_some() {}
        Ok(text)
    }

    fn piece(&mut self) -> Result<XmlPiece<'a>, LevelError> {
        let (source, start) = (self.source, self.offset());
        let event = self.reader.read_event().map_err(|error| {
            let at = source.text.floor_char_boundary(self.reader.error_position() as usize);
            source.error_at(at, explain(&error))
        })?;
        let failed = |error: quick_xml::Error| source.error_at(start, explain(&error));
        Ok(match event {
            Event::Start(tag) => XmlPiece::Element(self.element(start, &tag, true)?),
            Event::Empty(tag) => XmlPiece::Element(self.element(start, &tag, false)?),
            Event::End(_) => {
                self.open.pop();
                XmlPiece::Other
            }
            Event::Text(text) => {
                XmlPiece::Text(text.xml10_content().map_err(|e| failed(e.into()))?)
            }
            Event::CData(text) => {
                XmlPiece::Text(text.xml10_content().map_err(|e| failed(e.into()))?)
            }
            Event::GeneralRef(_) => {
                let reference = source.text.get(start..self.offset()).unwrap_or_default();
                XmlPiece::Text(unescape(reference).map_err(|error| failed(error.into()))?)
            }
            Event::Eof => match self.open.last() {
                Some(name) => {
                    let cause = format!("the file ends inside <{name}>; it is cut short");
                    return Err(source.error_at(source.text.len(), cause));
                }
                None => XmlPiece::End,
            },
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {
                XmlPiece::Other
            }
        })
    }

    fn element(
        &mut self,
        offset: usize,
        tag: &BytesStart<'_>,
        opens: bool,
    ) -> Result<Element<'a>, LevelError> {
        let source = self.source;
        // Taken from the text again, so that the attributes borrow from it and not from the event.
        let end = self.offset() - if opens { ">".len() } else { "/>".len() };
        let inside = source.text.get(end - tag.len()..end).unwrap_or_default();
        let name = inside.get(..tag.name().as_ref().len()).unwrap_or_default();
        let mut attributes = Vec::with_capacity(8);
        for attribute in Attributes::new(inside, name.len()) {
            let read = attribute
                .map_err(quick_xml::Error::from)
                .and_then(|attribute| Ok((attribute.key.0, value_of(&attribute, inside)?)));
            attributes.push(read.map_err(|error| source.error_at(offset, explain(&error)))?);
        }
        if self.open.len() == DEEPEST {
            return Err(source.error_at(offset, format!("elements nest over {DEEPEST} deep")));
        }
        self.open.extend(opens.then_some(name));
        Ok(Element { source, name, offset, depth: opens.then_some(self.open.len()), attributes })
    }
}

/// Most values stand in their `tag` as they are meant, and need no decoding.
fn value_of<'a>(attribute: &Attribute<'a>, tag: &'a str) -> quick_xml::Result<Cow<'a, str>> {
    let raw = &*attribute.value;
    let start = raw.as_ptr().addr().wrapping_sub(tag.as_ptr().addr());
    match tag.get(start..).and_then(|rest| rest.get(..raw.len())) {
        Some(text) if raw.iter().all(|&byte| byte >= b' ' && byte != b'&') => Ok(text.into()),
        _ => attribute.normalized_value(XmlVersion::Implicit1_0),
    }
}

fn explain(error: &quick_xml::Error) -> String {
    use quick_xml::Error as E;
    match error {
        E::Syntax(error) => format!("{error}; the file may be cut short"),
        E::IllFormed(error) => error.to_string(),
        E::InvalidAttr(AttrError::Duplicated(..)) => "this tag gives an attribute twice".into(),
        E::InvalidAttr(_) => "each attribute of this tag must read name=\"value\"".into(),
        E::Escape(EscapeError::UnrecognizedEntity(_, name)) => format!("unknown entity `&{name};`"),
        E::Escape(EscapeError::UnterminatedEntity(_)) => "a `&` must be written `&amp;`".into(),
        other => other.to_string(),
    }
}

impl Element<'_> {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|(_, value)| &**value)
    }

    /// An attribute's text, or none.
    pub fn text(&self, name: &str) -> String {
        self.get(name).unwrap_or_default().to_owned()
    }

    /// An attribute as `parse` reads it. The error says what `parse` found wrong, and where.
    pub fn parsed<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, LevelError> {
        let located = |cause| self.error_in(name, format!("`{name}` of <{}>: {cause}", self.name));
        self.get(name).map(|text| parse(text).map_err(located)).transpose()
    }

    pub fn required<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, LevelError> {
        let missing = || self.error(format!("<{}> lacks its `{name}`", self.name));
        self.parsed(name, parse)?.ok_or_else(missing)
    }

    pub fn error(&self, cause: impl Into<String>) -> LevelError {
        self.source.error_at(self.offset, cause)
    }

    pub fn error_in(&self, attribute: &str, cause: impl Into<String>) -> LevelError {
        let start = self.source.text.as_ptr().addr();
        let offset = self.attribute(attribute).map(|(name, _)| name.as_ptr().addr() - start);
        self.source.error_at(offset.unwrap_or(self.offset), cause)
    }

    fn attribute(&self, name: &str) -> Option<&(&[u8], Cow<'_, str>)> {
        self.attributes.iter().find(|(key, _)| *key == name.as_bytes())
    }
}

/// Whether XML can hold the character at all, even as a reference.
pub fn can_hold(c: char) -> bool {
    !matches!(c, '\0'..='\u{8}' | '\u{B}' | '\u{C}' | '\u{E}'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The text, with a replacement mark for each character that XML cannot hold.
pub fn holdable(text: &str) -> Cow<'_, str> {
    if text.chars().all(can_hold) {
        text.into()
    } else {
        text.replace(|c| !can_hold(c), "\u{FFFD}").into()
    }
}

/// Whether the text can stand between an attribute's double quotes as it is.
pub fn is_plain(text: &str) -> bool {
    !text.contains(['<', '>', '&', '"', '\n', '\r', '\t']) && text.chars().all(can_hold)
}

/// Shows text as the value of an attribute in double quotes.
pub struct InAttribute<'a>(pub &'a str);

/// Shows text as the content of an element.
pub struct InElement<'a>(pub &'a str);

impl fmt::Display for InAttribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_plain(self.0) {
            return f.write_str(self.0);
        }
        // A reader turns bare line ends and tabs into spaces.
        let text = InElement(self.0).to_string().replace('"', "&quot;");
        f.write_str(&text.replace('\n', "&#xA;").replace('\r', "&#xD;").replace('\t', "&#x9;"))
    }
}

impl fmt::Display for InElement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::partial_escape(holdable(self.0)))
    }
}
