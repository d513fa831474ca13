//! The window's own typeface, which is built in, so a picture is the same on every machine.

use emath::vec2;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use vello_cpu::kurbo::{self, BezPath};

use crate::scene::{Offset, Point};

/// In pixels.
pub const TEXT_SIZE: f32 = 13.0;

pub struct Font {
    face: FontRef<'static>,
    pub ascent: f32,
    pub line_height: f32,
}

impl Font {
    pub fn bundled() -> Result<Self, String> {
        let face = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT);
        let face = face.map_err(|error| format!("cannot read the built-in font: {error}"))?;
        let metrics = face.metrics(Size::new(TEXT_SIZE), LocationRef::default());
        let line_height = metrics.ascent - metrics.descent + metrics.leading;
        Ok(Self { face, ascent: metrics.ascent, line_height })
    }

    pub fn measure(&self, text: &str) -> Offset {
        let widths = text.lines().map(|line| self.glyphs(line).map(|(_, advance)| advance).sum());
        vec2(widths.fold(0.0, f32::max), text.lines().count() as f32 * self.line_height)
    }

    /// The letters of one line, whose baseline starts there.
    pub fn outline(&self, line: &str, start: Point) -> BezPath {
        let (outlines, mut pen) =
            (self.face.outline_glyphs(), Pen { path: BezPath::new(), origin: start });
        for (glyph, advance) in self.glyphs(line) {
            if let Some(outline) = outlines.get(glyph) {
                // A glyph that cannot be drawn leaves a gap.
                let _ = outline.draw(Size::new(TEXT_SIZE), &mut pen);
            }
            pen.origin.x += advance;
        }
        pen.path
    }

    /// Each with how far it moves the pen. A letter that the font lacks shows as a question mark.
    fn glyphs(&self, line: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        let metrics = self.face.glyph_metrics(Size::new(TEXT_SIZE), LocationRef::default());
        let letters = self.face.charmap();
        line.chars().map(move |c| {
            let glyph = letters.map(c).or_else(|| letters.map('?')).unwrap_or_default();
            (glyph, metrics.advance_width(glyph).unwrap_or_default())
        })
    }
}

struct Pen {
    path: BezPath,
    origin: Point,
}

impl Pen {
    /// A font's y points up.
    fn at(&self, x: f32, y: f32) -> kurbo::Point {
        (self.origin.x + x, self.origin.y - y).into()
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(cx0, cy0), self.at(cx1, cy1), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
