//! Each property as text, both ways.

use super::arithmetic::{Formula, evaluate};
use super::{art, layers, props};
use crate::editor::document::{Document, TakeId};
use crate::editor::edit::{Edit, Objection};
use crate::editor::playback::Showing;
use crate::editor::properties::{Owner, Property};
use crate::geometry::{Axis, Rect, Vec2};
use crate::level::field::{Field, Value};
use crate::limits::{self, Grouped};

/// What a field shows, exactly, or `None` for mixed values.
pub fn text_of(document: &Document, showing: Showing<'_>, property: &Property) -> Option<String> {
    let (settings, summary) = (document.settings(), || document.summary());
    Some(match property {
        Property::Id(key) => document.world().get(*key)?.id.to_string(),
        Property::Corner(axis) => summary().corner[*axis as usize]?.to_string(),
        Property::Size(axis) => summary().size[*axis as usize]?.to_string(),
        Property::Field(field, axis) => {
            let summary = summary();
            let mut texts = summary.values(*field).iter().map(|value| match value {
                Value::Text(text) => text.clone(),
                value => value.number(*axis).map(|number| number.to_string()).unwrap_or_default(),
            });
            texts.next().filter(|first| texts.all(|other| other == *first))?
        }
        Property::PathPoint(index, axis) => {
            document.selected().next()?.path_or_default().points.get(*index)?.on(*axis).to_string()
        }
        Property::Knob(knob) => (knob.get)(settings).to_string(),
        Property::Name => settings.name.clone(),
        Property::Hint => settings.game.hint.clone(),
        Property::Seed => settings.seed.to_string(),
        Property::PropName(_, name) | Property::LayerName(name) | Property::SignalName(name) => {
            name.clone()
        }
        Property::LayerNumber(layer, number) => layers::spell_number(settings, layer, *number)?,
        Property::LayerColor(layer, which) => layers::spell_color(settings, layer, *which),
        Property::PropValue(Owner::Level, name) => props::spell(settings.props.get(name)?),
        Property::PropValue(Owner::Selection, name) => {
            props::spell(summary().props.get(name)?.as_ref()?)
        }
        Property::Art(name, detail) => art::text_of(&settings.art, name, *detail)?,
        Property::TakeName(id) => document.take(*id)?.name.clone(),
        Property::Inputs => showing.script().to_string(),
        Property::Length => {
            crate::scene::brief(showing.length() as f64 / document.tick_rate() as f64)
        }
    })
}

/// Gives a property the value that a text stands for, as part of the gesture under way.
pub(super) fn apply(edit: &mut Edit<'_>, property: &Property, text: &str) -> Result<(), Objection> {
    let formula = || Formula::parse(text);
    match property {
        Property::Id(key) => edit.rename(*key, text.trim()),
        Property::Corner(axis) => {
            let formula = formula()?;
            edit.change_selected(|object| {
                let place = object.rect.low(*axis);
                object.shift(Vec2::along(*axis, formula.apply(place) - place));
            })
        }
        Property::Size(axis) => {
            let formula = formula()?;
            edit.change_selected(|object| {
                let mut size = object.rect.size();
                *size.on_mut(*axis) = formula.apply(size.on(*axis));
                object.rect = Rect::at(object.rect.corner(), size);
            })
        }
        Property::Field(Field::Signal, _) => edit.set_signal(text.trim()),
        Property::SignalName(old) => edit.rename_signal(old, text.trim()),
        Property::Field(field @ (Field::When | Field::MovesWhen), axis) => {
            apply_to_field(edit, *field, *axis, text.trim())
        }
        Property::Field(field, axis) => apply_to_field(edit, *field, *axis, text),
        Property::PathPoint(index, axis) => {
            let formula = formula()?;
            edit.change_selected(|object| {
                if let Some(point) =
                    object.path.as_mut().and_then(|path| path.points.get_mut(*index))
                {
                    *point.on_mut(*axis) = formula.apply(point.on(*axis));
                }
            })
        }
        Property::Knob(knob) => {
            let value = formula()?.apply((knob.get)(edit.settings()));
            edit.preview_settings(|settings| (knob.set)(settings, value))
        }
        Property::Name => edit.preview_settings(|settings| text.clone_into(&mut settings.name)),
        Property::Hint => {
            edit.preview_settings(|settings| text.clone_into(&mut settings.game.hint))
        }
        Property::Seed => {
            let refusal = |_| format!("A seed is a whole number, from 0 to {}", u64::MAX);
            let seed = text.trim().parse().map_err(refusal)?;
            edit.preview_settings(|settings| settings.seed = seed)
        }
        Property::PropName(owner, old) => edit.rename_prop(*owner, old, text.trim()),
        Property::PropValue(owner, name) => {
            edit.preview_props(*owner, |all| drop(all.insert(name.clone(), props::parse(text))))
        }
        Property::LayerName(old) => edit.rename_layer(old, text.trim()),
        Property::LayerNumber(layer, number) => layers::set_number(edit, layer, *number, text),
        Property::LayerColor(layer, which) => layers::set_color(edit, layer, *which, text),
        Property::Art(name, detail) => art::apply(edit, name, *detail, text.trim()),
        Property::TakeName(id) => rename_take(edit, *id, text.trim()),
        Property::Inputs => text
            .parse()
            .map(|script| edit.preview_script(script))
            .map_err(|error| error.to_string()),
        Property::Length => length(text, edit.tick_rate()).map(|ticks| edit.set_run_length(ticks)),
    }
}

fn apply_to_field(
    edit: &mut Edit<'_>,
    field: Field,
    axis: Axis,
    text: &str,
) -> Result<(), Objection> {
    let formula = match field.default_value() {
        Value::Text(_) => {
            return edit.change_selected(|object| field.set(object, Value::Text(text.to_owned())));
        }
        Value::MaybeNumber(_) | Value::MaybePair(_) if text.trim().is_empty() => None,
        _ => Some(Formula::parse(text)?),
    };
    edit.change_selected(|object| {
        let value = field.get(object);
        let number = formula.as_ref().map(|it| it.apply(value.number(axis).unwrap_or_default()));
        field.set(object, value.with_number(axis, number));
    })
}

fn rename_take(edit: &mut Edit<'_>, id: TakeId, name: &str) -> Result<(), Objection> {
    if name.is_empty() {
        return Err("A replay needs a name".into());
    }
    if edit.has_take_named(name) && edit.take(id).is_some_and(|take| take.name != name) {
        return Err(format!("There is already a replay called `{name}`"));
    }
    edit.rename_take(id, name);
    Ok(())
}

/// The ticks in so many seconds. No text stands for the usual length.
fn length(seconds: &str, tick_rate: u64) -> Result<Option<u64>, Objection> {
    if seconds.trim().is_empty() {
        return Ok(None);
    }
    let ticks = (evaluate(seconds)?.to_f64() * tick_rate as f64).round();
    match (1.0..=limits::TICKS as f64).contains(&ticks) {
        true => Ok(Some(ticks as u64)),
        false => Err(format!("A run has from 1 to {} ticks", Grouped(limits::TICKS))),
    }
}
