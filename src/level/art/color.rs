use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Red, green, blue and opacity, in sRGB, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self([u8::MAX; 4]);

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`, with or without the `#`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).as_bytes();
        let width = match digits.len() {
            3 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let (mut color, value) = (Self::WHITE, |digit: u8| char::from(digit).to_digit(16));
        for (channel, digits) in color.0.iter_mut().zip(digits.chunks(width)) {
            *channel = (value(digits[0])? * 16 + value(digits[width - 1])?) as u8;
        }
        Some(color)
    }

    /// One tint on top of another.
    pub(crate) fn times(self, other: Self) -> Self {
        let product = |at: usize| (u16::from(self.0[at]) * u16::from(other.0[at]) + 127) / 255;
        Self(std::array::from_fn(|at| product(at) as u8))
    }
}

fn refusal(text: &str) -> String {
    format!("`{text}` is no colour; write it as \"#rrggbb\", or \"#rrggbbaa\" with an opacity")
}

pub fn is_color(text: &str) -> Result<(), String> {
    Color::parse(text).map(drop).ok_or_else(|| refusal(text))
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channels = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0 };
        f.write_str("#")?;
        channels.iter().try_for_each(|channel| write!(f, "{channel:02x}"))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        Self::parse(&text).ok_or_else(|| Error::custom(refusal(&text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_read_as_paint_programs_write_it() {
        let read = |text| Color::parse(text).map(|color| color.to_string());
        assert_eq!(read(" #FF8000"), Some("#ff8000".into()));
        assert_eq!(read("f80"), Some("#ff8800".into()));
        assert_eq!(read("#ff800040"), Some("#ff800040".into()));
        assert_eq!([read("red"), read("#12345"), read("#éé0")], [None, None, None]);
    }
}
