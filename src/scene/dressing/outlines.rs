//! What is drawn over art, and must show on any: the true shapes of objects, and overlays.

use crate::level::Kind;
use crate::scene::{Figure, Picture, Role, Shape};

/// In points. An outline would hide all of anything smaller.
const SMALLEST: f32 = 5.0;

impl Picture {
    /// Edges the bold lines from that shape on with the ground that their colours were chosen for.
    pub fn set_off_from_art(&mut self, first: usize) {
        let ink = Role::Field.faded(0.5);
        let edging = |shape: &Shape| match shape {
            Shape::Line { points, width: width @ 1.5.., ink: own } if own.opacity > 0.5 => {
                Some(Shape::Line { points: points.clone(), width: width + 2.0, ink })
            }
            Shape::Fill(area, own) if own.opacity == 1.0 && area.size().min_elem() <= 3.0 => {
                Some(Shape::Fill(area.expand(1.0), ink))
            }
            _ => None,
        };
        let edgings: Vec<_> = self.shapes[first..].iter().filter_map(edging).collect();
        self.shapes.splice(first..first, edgings);
    }

    /// A light line with a dark one inside it, so that one of them shows on any art. What can kill
    /// stands out, and the ground, of which there is most, is faint.
    pub(super) fn hit_box(&mut self, figure: Figure<'_>, is_unseen: bool) {
        let (shape, area) = (figure.shape(), self.view.area_of(figure.rect));
        let (ink, wash) = match figure.kind {
            Kind::Player => (Role::PlayerBox.faded(0.95), 0.0),
            Kind::Cactus | Kind::Enemy => (Role::HarmBox.faded(0.95), 0.12),
            Kind::Solid | Kind::Slope => (Role::GroundBox.faded(0.5), 0.0),
            Kind::Rung | Kind::Ladder | Kind::Crate => (Role::GroundBox.faded(0.7), 0.0),
            Kind::Goal | Kind::Checkpoint | Kind::Marker | Kind::Spawner | Kind::Zone => {
                (Role::SensorBox.faded(0.65), 0.0)
            }
        };
        let wash = if is_unseen { 0.14 } else { wash };
        if wash > 0.0 {
            self.fill_shape(shape, ink.role.faded(wash));
        }
        if area.size().max_elem() < SMALLEST {
            return;
        }
        let shade = Role::Shadow.faded(ink.opacity * 0.55);
        if shape.uphill != 0 {
            self.trace_shape(shape, 2.5, shade);
            return self.trace_shape(shape, 1.0, ink);
        }
        self.outline(area.shrink(1.0), 1.0, shade);
        self.outline(area, 1.0, ink);
    }
}
