//! A finding in words, with the game's own numbers and the usual cure.

use super::finding::{Evidence, Shaking, TraceFinding};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::limits::counted;

/// To three decimals, unless that would leave nothing.
fn brief(number: Fixed) -> Fixed {
    let rounded = number / 1000 * 1000;
    if rounded.is_zero() { number } else { rounded }
}

impl TraceFinding {
    /// What happened, and then what to do about it.
    pub fn says(&self) -> String {
        format!("{} {}", self.symptom(), self.cure())
    }

    pub fn symptom(&self) -> String {
        let (body, object) = (&self.body, self.object.as_deref().unwrap_or_default());
        let place = |rect: Rect| self.axes.to_trace(rect).corner().map(brief);
        let vector = |vector: Vec2| self.axes.vector(vector).map(brief);
        let lasting = counted(self.ticks as usize, "tick");
        match self.evidence {
            Evidence::Tunnel { from, to, solid_moved, is_rung, .. } => format!(
                "`{body}` went {} `{object}` from {} to {}, in one move of {}{}.",
                if is_rung { "down through the top of" } else { "right through" },
                place(from.moved(-solid_moved)),
                place(to),
                vector(self.axes.anchor_of(to) - self.axes.anchor_of(from)),
                if solid_moved == Vec2::ZERO { "" } else { " relative to it" },
            ),
            Evidence::Inside { body: rect, push, percent, .. } => format!(
                "`{body}` was in `{object}` for {lasting}, with up to {percent:.1}% of it covered; \
                 at {} it needed a push of {}.",
                place(rect),
                vector(push),
            ),
            Evidence::Snag { seam, wanted, made, .. } => format!(
                "`{body}` caught on the seam before `{object}` at x = {} for {lasting}: it wanted to \
                 move by {}, and moved by {}.",
                brief(seam.x),
                brief(wanted),
                brief(made),
            ),
            Evidence::Jitter { area, what: Shaking::Along(axis), reach } => format!(
                "`{body}` shook along {} by up to {} for {lasting}, around {}.",
                if axis == Axis::X { "x" } else { "y" },
                brief(reach),
                self.axes.point(area.center()).map(brief),
            ),
            Evidence::Jitter { area, what: Shaking::Grounded, .. } => format!(
                "`{body}` kept flipping between grounded and not for {lasting}, around {}.",
                self.axes.point(area.center()).map(brief),
            ),
            Evidence::Invalid { last } => format!(
                "`{body}` had a rectangle that is not made of numbers for {lasting}{}.",
                last.map(|last| format!(", after it was at {}", place(last))).unwrap_or_default(),
            ),
        }
    }

    pub fn cure(&self) -> &'static str {
        match self.evidence {
            Evidence::Tunnel { is_rung: false, .. } => {
                "Test the whole move and not only its end, or split it into steps that are shorter \
                 than the body. If it was put there, print `placed`."
            }
            Evidence::Tunnel { is_rung: true, .. } => {
                "Land it whenever its feet were above the top before the move, and are below it \
                 after."
            }
            Evidence::Inside { .. } => {
                "After each move, push it out by the whole overlap, one axis at a time."
            }
            Evidence::Snag { .. } => {
                "Move and resolve one axis at a time, or merge flush solids, so that a buried side \
                 is no wall."
            }
            Evidence::Jitter { what: Shaking::Along(_), .. } => {
                "Put it exactly flush with what it hits, and set its speed on that axis to zero."
            }
            Evidence::Jitter { what: Shaking::Grounded, .. } => {
                "Look for ground a little below its feet, and not only when it has just collided."
            }
            Evidence::Invalid { .. } => {
                "Look for a division by zero, such as normalising a vector of no length, or for a \
                 variable that was never set."
            }
        }
    }
}
