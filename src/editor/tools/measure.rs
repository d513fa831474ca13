//! What the jump arc and the ruler leave on the canvas.

use super::CanvasView;
use super::jump_arc::Takeoff;
use crate::geometry::{Fixed, Vec2};
use crate::scene::{Area, Picture, Role, brief};

/// What was last measured. It stays on the canvas until Esc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Jump(Takeoff),
    Length([Vec2; 2]),
}

impl CanvasView<'_> {
    pub(super) fn draw_measure(&self, picture: &mut Picture, measure: Measure) {
        match measure {
            Measure::Jump(takeoff) => self.draw_jumps(picture, takeoff),
            Measure::Length(ends) => self.draw_length(picture, ends),
        }
    }

    fn draw_length(&self, picture: &mut Picture, ends: [Vec2; 2]) {
        let [from, to] = ends.map(|end| self.viewport.screen_from_world(end));
        let (by, cell) =
            ((ends[1] - ends[0]).map(Fixed::abs), self.settings().editor.grid.to_f64());
        let bend = crate::scene::Point::new(to.x, from.y);
        picture.dashed_line([from, bend], 1.0, Role::Guide);
        picture.dashed_line([bend, to], 1.0, Role::Guide);
        picture.line([from, to], 2.0, Role::Guide);
        [from, to].into_iter().for_each(|end| picture.circle(end, 3.5, Role::Guide));
        let both = |length: Fixed| {
            format!(
                "{}, {}",
                amount(length.to_f64(), "unit"),
                amount(length.to_f64() / cell, "cell")
            )
        };
        let text = match by.x.is_zero() || by.y.is_zero() {
            true => both(by.length()),
            false => {
                let way = if ends[1].y > ends[0].y { "up" } else { "down" };
                format!("{}\nacross {}\n{way} {}", both(by.length()), both(by.x), both(by.y))
            }
        };
        picture.label(Area::from_two_pos(from, to).expand(4.0), 14, Role::Guide, [text]);
    }
}

/// "1 cell", "1.5 cells"
fn amount(value: f64, noun: &str) -> String {
    let number = brief(value);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_rounds_to_one_is_singular() {
        assert_eq!([1.001, 1.5].map(|it| super::amount(it, "cell")), ["1 cell", "1.5 cells"]);
    }
}
