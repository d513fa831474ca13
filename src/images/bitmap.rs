use std::fmt;
use std::sync::{Arc, OnceLock};

use emath::{Pos2, Rect as Area, vec2};

use crate::level::Color;

/// Red, green and blue in sRGB, each multiplied by the opacity, which comes last.
pub type Pixel = [u8; 4];

/// An image in memory. It has at least one pixel.
pub struct Bitmap {
    width: usize,
    /// Row by row, from the top.
    pub(super) pixels: Vec<Pixel>,
    pub(super) half: OnceLock<Arc<Self>>,
}

/// The product of two shares of 255.
pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

pub(super) fn premultiplied(Color([red, green, blue, alpha]): Color) -> Pixel {
    [times(red, alpha), times(green, alpha), times(blue, alpha), alpha]
}

pub(super) fn plain([red, green, blue, alpha]: Pixel) -> Color {
    let opacity = u16::from(alpha.max(1));
    let undo = |channel: u8| ((u16::from(channel) * 255 + opacity / 2) / opacity).min(255) as u8;
    Color([undo(red), undo(green), undo(blue), alpha])
}

impl Bitmap {
    /// One with nothing on it.
    pub fn clear([width, height]: [usize; 2]) -> Self {
        Self::of(width.max(1), vec![[0; 4]; width.max(1) * height.max(1)])
    }

    pub fn from_fn([width, height]: [usize; 2], color: impl Fn(usize, usize) -> Color) -> Self {
        let places = (0..height.max(1)).flat_map(|y| (0..width.max(1)).map(move |x| (x, y)));
        Self::of(width.max(1), places.map(|(x, y)| premultiplied(color(x, y))).collect())
    }

    pub(super) fn of(width: usize, pixels: Vec<Pixel>) -> Self {
        Self { width, pixels, half: OnceLock::new() }
    }

    /// The width and the height.
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.pixels.len() / self.width]
    }

    /// The size, as a sheet has it.
    pub fn dimensions(&self) -> (u32, u32) {
        self.size().map(|side| side as u32).into()
    }

    pub fn area(&self) -> Area {
        let [width, height] = self.size();
        Area::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32))
    }

    pub fn pixels(&self) -> &[Pixel] {
        &self.pixels
    }

    pub(super) fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Outside the image there is nothing.
    pub fn color(&self, x: usize, y: usize) -> Color {
        let row = self.pixels.chunks(self.width).nth(y);
        plain(row.and_then(|row| row.get(x)).copied().unwrap_or_default())
    }

    /// Red, green, blue and opacity for each pixel, as files hold them.
    pub fn plain_bytes(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| plain(*pixel).0).collect()
    }

    /// The same, with nothing wherever it has that colour.
    pub(super) fn without(&self, Color([red, green, blue, _]): Color) -> Self {
        let kept = |pixel: &Pixel| if *pixel == [red, green, blue, 255] { [0; 4] } else { *pixel };
        Self::of(self.width, self.pixels.iter().map(kept).collect())
    }

    /// With one pixel for each four. An odd side is rounded up.
    pub fn shrunk(&self) -> Self {
        let [width, height] = self.size();
        let mut pixels = Vec::with_capacity(width.div_ceil(2) * height.div_ceil(2));
        for y in (0..height).step_by(2) {
            let pairs = self.row(y).chunks(2).zip(self.row((y + 1).min(height - 1)).chunks(2));
            pixels.extend(pairs.map(|(upper, lower)| {
                let four = [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]];
                let sum = |at: usize| four.iter().map(|it| u16::from(it[at])).sum::<u16>();
                std::array::from_fn(|at| ((sum(at) + 2) / 4) as u8)
            }));
        }
        Self::of(width.div_ceil(2), pixels)
    }

    /// [Shrunk](Self::shrunk) so many times. The result is kept for the next time.
    pub fn halved(self: &Arc<Self>, times: u32) -> &Arc<Self> {
        (0..times).fold(self, |it, _| it.half.get_or_init(|| Arc::new(it.shrunk())))
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        (self.width, &self.pixels) == (other.width, &other.pixels)
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({:?})", self.size())
    }
}
