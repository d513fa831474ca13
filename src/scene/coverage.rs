//! Very many blocks of one colour as a few strips. What is drawn then depends on the size of the
//! screen, not on how many blocks there are or how often they lie on one another.

use emath::pos2;

use super::{Area, Ink, Picture};
use crate::geometry::Silhouette;

impl Picture {
    pub fn blocks(&mut self, shapes: impl Iterator<Item = impl Into<Silhouette>>, ink: Ink) {
        let mut coverage = Coverage::new(self.view.screen);
        for Silhouette { rect, uphill } in shapes.map(Into::into) {
            match uphill {
                0 => coverage.add(self.view.area_of(rect)),
                _ => coverage.add_slope(self.view.area_of(rect), uphill),
            }
        }
        coverage.draw(self, ink);
    }
}

/// Which points of the screen are covered.
struct Coverage {
    screen: Area,
    width: usize,
    /// Each block adds 1 at two of its corners and −1 at the others. Summed up from the top-left
    /// corner, that gives the number of blocks on each point.
    corners: Vec<i32>,
}

impl Coverage {
    fn new(screen: Area) -> Self {
        let [width, height] =
            [screen.width(), screen.height()].map(|side| side.ceil() as usize + 2);
        Self { screen, width, corners: vec![0; width * height] }
    }

    /// However small a block is, it covers a point.
    fn add(&mut self, block: Area) {
        let span = |axis: usize| {
            let place = |edge: f32| {
                (edge - self.screen.min[axis] + 0.5).min(self.screen.size()[axis]) as usize
            };
            let first = place(block.min[axis]);
            [first, place(block.max[axis]).max(first + 1)]
        };
        let ([left, right], [top, bottom]) = (span(0), span(1));
        for (x, y, change) in
            [(left, top, 1), (right, top, -1), (left, bottom, -1), (right, bottom, 1)]
        {
            self.corners[y * self.width + x] += change;
        }
    }

    /// As a staircase, with a step for each point of its width up to a limit.
    fn add_slope(&mut self, area: Area, uphill: i64) {
        const MOST_STEPS: f32 = 64.0;
        let count = area.width().ceil().clamp(1.0, MOST_STEPS);
        for step in (0..count as u8).map(f32::from) {
            let middle = (step + 0.5) / count;
            let top = if uphill > 0 { 1.0 - middle } else { middle };
            let [min, max] = [[step / count, top], [(step + 1.0) / count, 1.0]];
            self.add(Area { min: area.lerp_inside(min), max: area.lerp_inside(max) });
        }
    }

    /// The covered stretches of each band of equal rows.
    fn draw(self, picture: &mut Picture, ink: Ink) {
        let (mut columns, mut top) = (vec![0; self.width], 0);
        let rows = self.corners.chunks(self.width).enumerate();
        for (y, row) in rows.filter(|(_, row)| row.iter().any(|change| *change != 0)) {
            let (mut blocks, mut left) = (0, 0);
            for (x, change) in columns.iter().enumerate().filter(|(_, change)| **change != 0) {
                if blocks == 0 {
                    left = x;
                }
                blocks += change;
                if blocks == 0 {
                    let strip =
                        Area::from_min_max(pos2(left as f32, top as f32), pos2(x as f32, y as f32));
                    picture.fill(strip.translate(self.screen.min.to_vec2()), ink);
                }
            }
            columns.iter_mut().zip(row).for_each(|(column, change)| *column += change);
            top = y;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Role, Shape, Viewport};

    #[test]
    fn a_pile_is_drawn_once_and_a_speck_is_not_lost() {
        let area =
            |left, top, right, bottom| Area::from_min_max(pos2(left, top), pos2(right, bottom));
        let screen = area(100.0, 100.0, 200.0, 200.0);
        let mut picture =
            Picture::new(Viewport::fitting(crate::Rect::new(0, 0, 1, 1), screen, 0.0));
        let mut coverage = Coverage::new(screen);
        (0..1000).for_each(|_| coverage.add(area(-1e9, 110.0, 120.0, 130.0)));
        coverage.add(area(115.0, 110.0, 1e9, 130.0));
        coverage.add(area(150.0, 150.0, 150.01, 150.01));
        coverage.draw(&mut picture, Role::Rock.into());

        let expected = [area(100.0, 110.0, 200.0, 130.0), area(150.0, 150.0, 151.0, 151.0)];
        assert_eq!(picture.shapes, expected.map(|strip| Shape::Fill(strip, Role::Rock.into())));
    }
}
