//! Drawing one bitmap on another, with no GPU.

use std::iter::StepBy;
use std::ops::Range;

use emath::Rect as Area;

use super::Patch;
use super::bitmap::{Bitmap, Pixel, plain, times};
use crate::level::Color;

/// Along each side of one pixel.
const MOST_SAMPLES: usize = 16;

/// What becomes of several pixels that fall on one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    PickOne,
    Average,
}

/// The columns, or the rows, that go into one pixel.
type Samples = StepBy<Range<usize>>;

fn spread(range: Range<usize>) -> Samples {
    let step = range.len().div_ceil(MOST_SAMPLES).max(1);
    range.step_by(step)
}

fn blend(under: &mut Pixel, over: Pixel) {
    match over[3] {
        0 => {}
        u8::MAX => *under = over,
        alpha => {
            *under = std::array::from_fn(|at| over[at].saturating_add(times(under[at], !alpha)));
        }
    }
}

impl Bitmap {
    fn mean(&self, columns: &Samples, rows: &Samples) -> Pixel {
        let (mut sums, count) = ([0; 4], (columns.len() * rows.len()).max(1));
        for row in rows.clone().map(|y| self.row(y)) {
            for pixel in columns.clone().map(|x| row[x]) {
                sums = std::array::from_fn(|at| sums[at] + usize::from(pixel[at]));
            }
        }
        sums.map(|sum| if count == 1 { sum } else { (sum + count / 2) / count } as u8)
    }

    /// The colour of a part, as it looks from far away.
    pub fn average(&self, part: Area) -> Color {
        let part = part.intersect(self.area());
        let along = |axis: usize| spread(part.min[axis] as usize..part.max[axis].ceil() as usize);
        plain(self.mean(&along(0), &along(1)))
    }

    /// Draws a patch of `image`, whose area is in this one's pixels.
    pub fn draw(&mut self, image: &Self, patch: &Patch, shrinking: Shrinking) {
        let (place, Patch { source, flip, .. }) = (patch.snapped(1.0), *patch);
        let (shown, source) = (place.intersect(self.area()), source.intersect(image.area()));
        if !shown.is_positive() || !source.is_positive() {
            return;
        }
        let samples = |axis: usize, is_mirrored: bool| -> Vec<Samples> {
            let along = axis ^ usize::from(flip.diagonal);
            let (from, to) = (f64::from(source.min[along]), f64::from(source.max[along]));
            let (start, length) = (f64::from(place.min[axis]), f64::from(place.size()[axis]));
            let pitch = (to - from) / length;
            let reach = if shrinking == Shrinking::Average && pitch > 1.0 { pitch } else { 0.0 };
            let of_pixel = |at: usize| {
                let along = (at as f64 + 0.5 - start) * pitch;
                let middle = if is_mirrored { to - along } else { from + along };
                let first = match reach > 0.0 {
                    true => (middle - reach / 2.0).round(),
                    false => middle.floor(),
                };
                let (first, end) = (first.min(to.ceil() - 1.0), (middle + reach / 2.0).round());
                spread(first as usize..end.max(first + 1.0).min(to.ceil()) as usize)
            };
            (shown.min[axis] as usize..shown.max[axis] as usize).map(of_pixel).collect()
        };
        let (across, down) = (samples(0, flip.horizontal), samples(1, flip.vertical));
        let (factors, width) = (patch.factors(), self.size()[0]);
        let rows = self.pixels.chunks_mut(width).skip(shown.top() as usize);
        for (row, down) in rows.zip(&down) {
            for (pixel, across) in row[shown.left() as usize..].iter_mut().zip(&across) {
                let (columns, rows) = if flip.diagonal { (down, across) } else { (across, down) };
                let mean = image.mean(columns, rows);
                blend(pixel, std::array::from_fn(|at| times(mean[at], factors[at])));
            }
        }
        self.half.take();
    }

    /// Draws all of `image` as it is, with its top-left corner there.
    #[inline]
    pub fn lay(&mut self, image: &Self, [left, top]: [i64; 2]) {
        let ([width, height], [across, down]) = (self.size(), image.size());
        let shown = |start: i64, length: usize, room: usize| {
            start.max(0)..(start + length as i64).min(room as i64)
        };
        let columns = shown(left, across, width);
        for y in shown(top, down, height).filter(|_| !columns.is_empty()) {
            let row = &mut self.pixels[y as usize * width..][..columns.end as usize];
            let over = &image.row((y - top) as usize)[(columns.start - left) as usize..];
            row[columns.start as usize..].iter_mut().zip(over).for_each(|(a, b)| blend(a, *b));
        }
    }
}
