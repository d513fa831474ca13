//! A layer's numbers and its colours as text, both ways.

use super::arithmetic::Formula;
use crate::editor::edit::{Edit, Objection};
use crate::editor::properties::{LayerColor, LayerNumber};
use crate::level::art::ArtLayer;
use crate::level::{Color, Settings};

/// A layer that is not among the art has the defaults.
fn layer(settings: &Settings, name: &str) -> ArtLayer {
    settings.art.layer(name).cloned().unwrap_or_else(|| ArtLayer::new(name))
}

pub fn spell_number(settings: &Settings, name: &str, number: LayerNumber) -> Option<String> {
    Some(number.of(&mut layer(settings, name))?.to_string())
}

pub fn spell_color(settings: &Settings, name: &str, which: LayerColor) -> String {
    which.of(&mut layer(settings, name)).map(|color| color.to_string()).unwrap_or_default()
}

pub fn set_number(
    edit: &mut Edit<'_>,
    name: &str,
    number: LayerNumber,
    text: &str,
) -> Result<(), Objection> {
    let formula = Formula::parse(text)?;
    edit.preview_layer(name, |layer| {
        number.of(layer).into_iter().for_each(|value| *value = formula.apply(*value));
    })
}

pub fn set_color(
    edit: &mut Edit<'_>,
    name: &str,
    which: LayerColor,
    text: &str,
) -> Result<(), Objection> {
    let color = match text.trim() {
        "" => None,
        text => Some(Color::parse(text).ok_or("Write a colour as #rrggbb, or nothing for none")?),
    };
    edit.preview_layer(name, |layer| *which.of(layer) = color)
}
