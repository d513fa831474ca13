//! All that can be typed or slid.
//!
//! A field shows [`Editor::text_of`]. What is typed is a draft until it is submitted, so a field
//! that is only focused writes nothing, and text that is refused changes nothing.

mod arithmetic;
pub mod knobs;
mod props;
mod summary;

use arithmetic::Formula;
pub use arithmetic::evaluate;
pub use knobs::Knob;
pub use props::Owner;
pub use summary::Summary;

use super::document::{Change, Renaming};
use super::edit::Refusal;
use super::{Editor, TakeId};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::input::Action;
use crate::level::field::{Field, Value};
use crate::level::{CameraMode, Object};
use crate::sim::Key;

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Property {
    Id(Key),
    Corner(Axis),
    Size(Axis),
    /// The axis picks the half of a pair, and means nothing otherwise.
    Field(Field, Axis),
    PathPoint(usize, Axis),
    Knob(&'static Knob),
    Name,
    Hint,
    Seed,
    PropName(Owner, String),
    PropValue(Owner, String),
    LayerName(String),
    TakeName(TakeId),
    Inputs,
    /// The timeline's, in seconds.
    Length,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Slider {
    #[default]
    Free,
    Held,
    Cancelled,
}

pub struct Draft {
    pub property: Property,
    pub text: String,
    /// Why it was refused, until it is changed.
    pub refusal: Option<Refusal>,
}

/// The number in a field's value, if it has one.
fn number_of(value: &Value, axis: Axis) -> Option<Fixed> {
    match value {
        Value::Number(number) | Value::MaybeNumber(Some(number)) => Some(*number),
        Value::Whole(number) => Some((*number).into()),
        Value::Pair(pair) | Value::MaybePair(Some(pair)) => Some(pair.on(axis)),
        _ => None,
    }
}

/// The value with its number replaced. Without a number, an optional value is cleared.
fn with_number(value: Value, axis: Axis, number: Option<Fixed>) -> Value {
    let with_half = |mut pair: Vec2, number| {
        *pair.on_mut(axis) = number;
        pair
    };
    match (value, number) {
        (Value::MaybeNumber(_), number) => Value::MaybeNumber(number),
        (Value::MaybePair(pair), number) => {
            Value::MaybePair(number.map(|it| with_half(pair.unwrap_or(Vec2::new(it, it)), it)))
        }
        (Value::Number(_), Some(number)) => Value::Number(number),
        (Value::Whole(_), Some(number)) => {
            Value::Whole(number.round().clamp(i32::MIN.into(), i32::MAX.into()) as i32)
        }
        (Value::Pair(pair), Some(number)) => Value::Pair(with_half(pair, number)),
        (value, _) => value,
    }
}

/// A 16 by 9 view around the player, as wide as 40 of its heights or else as half of the level.
fn view_to_follow(bounds: Rect, player: Option<Rect>) -> Rect {
    let player = player.unwrap_or(Rect::at(bounds.corner(), Vec2::new(24, 32)));
    let fitted =
        |width: Fixed| Vec2::new(width, width.scaled(9, 16)).zip(bounds.size(), Fixed::min);
    let size = Some(fitted(player.h * 40)).filter(|size| *size != bounds.size());
    let size = size.unwrap_or_else(|| fitted(bounds.w / 2));
    let size = size.map(|side| side.max(Fixed::from_millionths(1)));
    let corner = (player.center() - size.map(|side| side / 2))
        .zip(bounds.far_corner() - size, Fixed::min)
        .zip(bounds.corner(), Fixed::max);
    Rect::at(corner, size)
}

impl Editor {
    /// What a field shows, exactly, or `None` for mixed values.
    pub fn text_of(&self, property: &Property) -> Option<String> {
        let settings = self.settings();
        Some(match property {
            Property::Id(key) => self.world().get(*key)?.id.to_string(),
            Property::Corner(axis) => self.summary.corner[*axis as usize]?.to_string(),
            Property::Size(axis) => self.summary.size[*axis as usize]?.to_string(),
            Property::Field(field, axis) => {
                let mut texts = self.summary.values(*field).iter().map(|value| match value {
                    Value::Text(text) => text.clone(),
                    value => {
                        number_of(value, *axis).map(|number| number.to_string()).unwrap_or_default()
                    }
                });
                texts.next().filter(|first| texts.all(|other| other == *first))?
            }
            Property::PathPoint(index, axis) => {
                self.selected().next()?.path_or_default().points.get(*index)?.on(*axis).to_string()
            }
            Property::Knob(knob) => (knob.get)(settings).to_string(),
            Property::Name => settings.name.clone(),
            Property::Hint => settings.game.hint.clone(),
            Property::Seed => settings.seed.to_string(),
            Property::PropName(_, name) | Property::LayerName(name) => name.clone(),
            Property::PropValue(owner, name) => props::spell(self.prop(*owner, name)?),
            Property::TakeName(id) => self.take(*id)?.name.clone(),
            Property::Inputs => self.script().to_string(),
            Property::Length => crate::scene::brief(self.length() as f64 / self.tick_rate() as f64),
        })
    }

    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    /// Takes the whole text of a field after a keystroke. The run follows inputs as they are typed.
    pub fn type_into(&mut self, property: Property, text: String) {
        if self.draft.take_if(|draft| draft.property == property).is_none() {
            self.interrupt();
        }
        let refusal = (property == Property::Inputs)
            .then(|| self.apply_text(&property, &text).err())
            .flatten();
        self.draft = Some(Draft { property, text, refusal });
    }

    /// Applies the draft as one undo step. One that is refused stays, with the reason.
    pub fn submit_typing(&mut self) {
        let Some(draft) = self.draft.take() else { return };
        // Inputs have been previewed, and the draft is compared with what was there before.
        self.cancel();
        self.refresh_summary();
        if self.text_of(&draft.property).as_ref() == Some(&draft.text) {
            return;
        }
        match self.apply_text(&draft.property, &draft.text) {
            Ok(()) => self.commit("Typing"),
            Err(refusal) => {
                self.cancel();
                self.draft = Some(Draft { refusal: Some(refusal), ..draft });
            }
        }
    }

    /// Leaves the field: applies the draft, or drops it and says why.
    pub fn finish_typing(&mut self) {
        self.submit_typing();
        if let Some(refusal) = self.draft.take().and_then(|draft| draft.refusal) {
            self.warn(refusal);
        }
    }

    pub fn discard_typing(&mut self) {
        if self.draft.take().is_some() {
            self.cancel();
        }
    }

    fn apply_text(&mut self, property: &Property, text: &str) -> Result<(), Refusal> {
        let formula = || Formula::parse(text);
        match property {
            Property::Id(key) => self.rename(*key, text.trim()),
            Property::Corner(axis) => {
                let formula = formula()?;
                self.change_selected(|object| {
                    let place = object.rect.low(*axis);
                    object.shift(Vec2::along(*axis, formula.apply(place) - place));
                })
            }
            Property::Size(axis) => {
                let formula = formula()?;
                self.change_selected(|object| {
                    let mut size = object.rect.size();
                    *size.on_mut(*axis) = formula.apply(size.on(*axis));
                    object.rect = Rect::at(object.rect.corner(), size);
                })
            }
            Property::Field(field, axis) => self.apply_to_field(*field, *axis, text),
            Property::PathPoint(index, axis) => {
                let formula = formula()?;
                self.change_selected(|object| {
                    let point = object.path.as_mut().and_then(|path| path.points.get_mut(*index));
                    if let Some(point) = point {
                        *point.on_mut(*axis) = formula.apply(point.on(*axis));
                    }
                })
            }
            Property::Knob(knob) => {
                let value = formula()?.apply((knob.get)(self.settings()));
                self.preview_settings(|settings| (knob.set)(settings, value))
            }
            Property::Name => self.preview_settings(|settings| text.clone_into(&mut settings.name)),
            Property::Hint => {
                self.preview_settings(|settings| text.clone_into(&mut settings.game.hint))
            }
            Property::Seed => {
                let seed =
                    text.trim().parse().map_err(|_| "A seed is a whole number, from 0 up")?;
                self.preview_settings(|settings| settings.seed = seed)
            }
            Property::PropName(owner, old) => self.rename_prop(*owner, old, text.trim()),
            Property::PropValue(owner, name) => self.preview_props(*owner, |all| {
                all.insert(name.clone(), props::parse(text));
            }),
            Property::LayerName(old) => self.rename_layer(old, text.trim()),
            Property::TakeName(id) => self.rename_take(*id, text.trim()),
            Property::Inputs => text
                .parse()
                .map(|script| self.preview_script(script))
                .map_err(|error| error.to_string()),
            Property::Length if text.trim().is_empty() => {
                self.set_length(None);
                Ok(())
            }
            Property::Length => {
                let ticks = (evaluate(text)?.to_f64() * self.tick_rate() as f64).round();
                if !(1.0..=crate::limits::TICKS as f64).contains(&ticks) {
                    return Err(format!(
                        "A run has from 1 to {} ticks",
                        crate::limits::Grouped(crate::limits::TICKS)
                    ));
                }
                self.set_length(Some(ticks as u64));
                Ok(())
            }
        }
    }

    fn apply_to_field(&mut self, field: Field, axis: Axis, text: &str) -> Result<(), Refusal> {
        let formula = match field.default_value() {
            Value::Text(_) => {
                return self
                    .change_selected(|object| field.set(object, Value::Text(text.to_owned())));
            }
            Value::MaybeNumber(_) | Value::MaybePair(_) if text.trim().is_empty() => None,
            _ => Some(Formula::parse(text)?),
        };
        self.change_selected(|object| {
            let value = field.get(object);
            let number =
                formula.as_ref().map(|it| it.apply(number_of(&value, axis).unwrap_or_default()));
            field.set(object, with_number(value, axis, number));
        })
    }

    /// Sets a field of each selected object, as one undo step.
    pub fn set_field(&mut self, field: Field, value: &Value) {
        self.change_objects("Change a field", |object| {
            field.set(object, value.clone());
            Field::clear_foreign(object);
        });
    }

    /// Breakpoints, and inputs that switch the object off and on, follow its new name.
    fn rename(&mut self, key: Key, id: &str) -> Result<(), Refusal> {
        let Some(old) = self.world().get(key).map(|object| Object::clone(object)) else {
            return Ok(());
        };
        if id.is_empty() {
            return Err("An object needs an id".into());
        }
        if self.world().key_of(id).is_some_and(|other| other != key) {
            return Err(format!("Another object is called `{id}`"));
        }
        let (renaming, world) =
            (Renaming { old: old.id.clone(), new: id.into() }, self.world().clone());
        for take in self.takes().map(|(take, _)| take).collect::<Vec<_>>() {
            self.preview_take(take, |take| {
                let actions = take.inputs.actions().map(|(tick, action)| match action {
                    Action::Off(target) => (tick, Action::Off(renaming.follow(target, &world))),
                    Action::On(target) => (tick, Action::On(renaming.follow(target, &world))),
                    other => (tick, other.clone()),
                });
                take.inputs.set_actions(actions.collect());
            });
        }
        // While it is held, an edit has to copy the level.
        drop(world);
        self.preview(Change::Renamed(renaming));
        self.put([(key, Some(Object { id: id.into(), ..old }))])
    }

    /// Moves a slider. [`Self::commit`] ends the drag, which is one undo step. After Esc or Undo,
    /// the slider does nothing until [`Self::let_go`].
    pub fn slide(&mut self, knob: &Knob, value: Fixed) {
        self.finish_typing();
        if self.slider != Slider::Cancelled {
            self.slider = Slider::Held;
            self.preview_settings(|settings| (knob.set)(settings, value))
                .unwrap_or_else(|refusal| self.warn(refusal));
        }
    }

    /// Tells the editor that no button is held, which ends any drag of a slider or in a lane.
    pub fn let_go(&mut self) {
        self.release_lane();
        if std::mem::take(&mut self.slider) == Slider::Held {
            self.commit("Tune");
        }
    }

    /// A camera can follow only if its view is smaller than the level, so this may shrink the view.
    pub fn set_camera_mode(&mut self, mode: CameraMode) {
        let (bounds, old) = (self.settings().bounds, self.settings().camera);
        let player = self.world().player().map(|key| self.world().at(key).rect);
        let screenful = view_to_follow(bounds, player);
        let view = match (old.mode, mode) {
            (_, CameraMode::Follow) if self.settings().first_view().contains(bounds) => {
                Some(screenful)
            }
            (CameraMode::Follow, CameraMode::Fixed) if old.view == Some(screenful) => None,
            _ => old.view,
        };
        self.change_settings("Change the camera", |it| {
            (it.camera.mode, it.camera.view) = (mode, view)
        });
    }

    /// A knob's slider, doubled until it has room for the saved value.
    pub fn slider_of(&self, knob: &Knob) -> [f64; 3] {
        let needed = (knob.get)(self.saved_settings()).to_f64().abs() / knob.slider[1];
        let factor = if needed > 1.0 { (needed.log2().ceil() + 1.0).exp2() } else { 1.0 };
        knob.slider.map(|it| it * factor)
    }

    pub fn differs_from_saved(&self, knob: &Knob) -> bool {
        (knob.get)(self.settings()) != (knob.get)(self.saved_settings())
    }

    pub fn restore(&mut self, knob: &Knob) {
        let saved = self.saved_settings().clone();
        self.change_settings("Put a value back", |settings| (knob.restore)(settings, &saved));
    }
}
