//! A built-in drawing in an object's own colour.

use crate::level::Color;
use crate::scene::{Figure, Ink, Role, SIGNAL_COLOURS, Shape, Theme};

/// From 0 to 1. The dark theme's colours have the shading that a drawing was made with.
fn lightness(role: Role) -> f32 {
    let [red, green, blue] = role.rgb(Theme::Dark).map(f32::from);
    (0.3 * red + 0.59 * green + 0.11 * blue) / 255.0
}

impl Figure<'_> {
    /// The colour of most of its drawing.
    fn main_role(&self) -> Role {
        match self.kind == self.object.kind {
            true => Role::of_object(self.object),
            false => self.role(),
        }
    }

    /// Its main colour becomes `color`, and the rest stay as much lighter or darker as they were.
    /// What tells of a signal or of a death keeps its colour.
    pub(super) fn dye(&self, shapes: &mut [Shape], color: Color) {
        let (main, own) = (self.main_role(), Ink::from(color));
        let tells = |role| role == Role::Bad || SIGNAL_COLOURS.iter().any(|it| it.1 == role);
        let inks = shapes.iter_mut().flat_map(Shape::inks);
        for ink in inks.filter(|ink| ink.role == main || !tells(ink.role)) {
            let (was, middle) = (lightness(ink.role), lightness(main));
            let shade = |channel: u8| match f32::from(channel) {
                channel if was <= middle => channel * (was / middle),
                channel => channel + (255.0 - channel) * (was - middle) / (1.0 - middle),
            };
            let shaded = own.role.rgb(Theme::Dark).map(|channel| shade(channel).round() as u8);
            *ink = Role::Own(shaded).faded(ink.opacity * own.opacity);
        }
    }
}
