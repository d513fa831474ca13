use std::ops::Range;

use crate::geometry::Axis;
use crate::images::Bitmap;

/// Premultiplied, so that all that is clear is alike. Each channel is from 0 to 255.
pub type Shade = [f32; 4];

pub fn distance(a: Shade, b: Shade) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// What is known of a column or a row of pixels.
#[derive(Clone, Copy)]
pub struct PixelLine {
    /// Its colour, if it has only one.
    pub flat: Option<Shade>,
    /// The mean distance of its pixels from those of the line before.
    pub change: f32,
}

impl PixelLine {
    pub fn is_clear(self) -> bool {
        self.flat == Some([0.0; 4])
    }
}

pub struct Scan<'a> {
    image: &'a Bitmap,
    /// The columns, and the rows.
    lines: [Vec<PixelLine>; 2],
}

fn shade(image: &Bitmap, x: u32, y: u32) -> Shade {
    let ([width, height], x, y) = (image.size(), x as usize, y as usize);
    if x < width && y < height { image.pixels()[y * width + x].map(f32::from) } else { [0.0; 4] }
}

fn lines(count: u32, length: u32, at: impl Fn(u32, u32) -> Shade) -> Vec<PixelLine> {
    let line = |line: u32| {
        let changes =
            (0..length).map(|along| distance(at(line, along), at(line.saturating_sub(1), along)));
        PixelLine {
            flat: Some(at(line, 0))
                .filter(|first| (1..length).all(|along| at(line, along) == *first)),
            change: changes.sum::<f32>() / length as f32,
        }
    };
    (0..count).map(line).collect()
}

impl<'a> Scan<'a> {
    pub fn new(image: &'a Bitmap) -> Self {
        let (width, height) = image.dimensions();
        let columns = lines(width, height, |x, y| shade(image, x, y));
        Self { image, lines: [columns, lines(height, width, |y, x| shade(image, x, y))] }
    }

    /// The columns for [`Axis::X`], and otherwise the rows.
    pub fn lines(&self, axis: Axis) -> &[PixelLine] {
        &self.lines[axis as usize]
    }

    /// The mean change at every so many columns and rows.
    pub fn change_every(&self, step: u32) -> f32 {
        let lines = self.lines.iter().flat_map(|it| it.iter().step_by(step as usize).skip(1));
        lines.clone().map(|it| it.change).sum::<f32>() / lines.count().max(1) as f32
    }

    pub fn is_opaque(&self) -> bool {
        self.image.pixels().iter().all(|pixel| pixel[3] == u8::MAX)
    }

    pub fn mean(&self, across: Range<u32>, down: Range<u32>) -> Shade {
        let count = (across.len() * down.len()).max(1) as f32;
        let all = down.flat_map(|y| across.clone().map(move |x| shade(self.image, x, y)));
        all.fold([0.0; 4], |sum, it| std::array::from_fn(|at| sum[at] + it[at] / count))
    }
}
