//! Typing into fields, and dragging sliders.
//!
//! What is typed is a draft until it is submitted, so a field that is only focused writes nothing,
//! and text that is refused changes nothing.

mod arithmetic;
mod art;
mod layers;
mod props;
mod text;

pub use arithmetic::evaluate;
pub use text::text_of;

use crate::editor::document::Document;
use crate::editor::edit::{Edit, Objection};
use crate::editor::ends::Ends;
use crate::editor::kit::KitEntry;
use crate::editor::outbox::Request;
use crate::editor::properties::{Knob, LayerColor, Property};
use crate::geometry::Fixed;
use crate::level::Color;
use crate::level::field::{Field, Value};

#[derive(Clone, Debug)]
pub enum FieldVerb {
    /// The whole text of a field after a keystroke. The run follows inputs as they are typed.
    Type(Property, String),
    /// Applies the draft as one undo step. One that is refused stays, with the reason.
    Submit,
    /// Leaves the field: applies the draft, or drops it and says why.
    Finish,
    Discard,
    /// Moves a slider. After Esc or Undo it does nothing until it is let go.
    Slide(&'static Knob, Fixed),
    /// The same for a drag that changes a field of the selection.
    SlideField(Field, Value),
    /// The same for one that changes a sheet, a skin or a sprite.
    SlideArt(Box<KitEntry>),
    /// The same for one that changes a colour of that layer.
    SlideLayer(String, LayerColor, Color),
    /// Ends a slider's drag as one undo step with that label.
    LetGo(&'static str),
}

pub struct Draft {
    pub property: Property,
    pub text: String,
    /// Why it was refused, until it is changed.
    pub objection: Option<Objection>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Slider {
    #[default]
    Free,
    Held,
    Cancelled,
}

#[derive(Default)]
pub struct Fields {
    draft: Option<Draft>,
    slider: Slider,
}

impl Fields {
    pub fn draft(&self) -> Option<&Draft> {
        self.draft.as_ref()
    }

    pub fn holds_a_slider(&self) -> bool {
        self.slider != Slider::Free
    }

    pub(super) fn ends(&self, verb: &FieldVerb) -> Ends {
        match verb {
            FieldVerb::Type(property, _)
                if self.draft().is_none_or(|it| it.property != *property) =>
            {
                Ends::Dragging
            }
            FieldVerb::Slide(..)
            | FieldVerb::SlideField(..)
            | FieldVerb::SlideArt(_)
            | FieldVerb::SlideLayer(..) => Ends::Typing,
            _ => Ends::Nothing,
        }
    }

    /// Makes a held slider do nothing more.
    pub(super) fn drop_drag(&mut self) {
        if self.slider == Slider::Held {
            self.slider = Slider::Cancelled;
        }
    }

    pub(super) fn apply(&mut self, verb: FieldVerb, edit: &mut Edit<'_>) {
        match verb {
            FieldVerb::Type(property, text) => {
                let is_live = property == Property::Inputs;
                let objection =
                    is_live.then(|| text::apply(edit, &property, &text).err()).flatten();
                self.draft = Some(Draft { property, text, objection });
            }
            FieldVerb::Submit => {
                // A prop's new name makes a new row, and the keys go on to that one's value.
                let next = self.draft().and_then(|draft| match &draft.property {
                    Property::PropName(owner, _) => {
                        Some(Property::PropValue(*owner, draft.text.trim().into()))
                    }
                    _ => None,
                });
                self.submit(edit);
                if let Some(next) = next.filter(|_| self.draft.is_none()) {
                    edit.outbox.request(Request::Focus(next));
                }
            }
            FieldVerb::Finish => {
                self.submit(edit);
                if let Some(objection) = self.draft.take().and_then(|draft| draft.objection) {
                    edit.outbox.warn(objection);
                }
            }
            FieldVerb::Discard => {
                if self.draft.take().is_some() {
                    edit.cancel();
                }
            }
            FieldVerb::Slide(knob, value) => {
                self.slide(edit, |edit| edit.preview_settings(|it| (knob.set)(it, value)));
            }
            FieldVerb::SlideField(field, value) => {
                self.slide(edit, |edit| edit.change_selected(|it| field.set(it, value.clone())));
            }
            FieldVerb::SlideLayer(layer, which, color) => {
                self.slide(edit, |edit| {
                    edit.preview_layer(&layer, |it| *which.of(it) = Some(color))
                });
            }
            FieldVerb::SlideArt(entry) => self.slide(edit, |edit| edit.put_entry(*entry)),
            FieldVerb::LetGo(label) => {
                if std::mem::take(&mut self.slider) == Slider::Held {
                    edit.commit(label);
                }
            }
        }
    }

    fn slide(
        &mut self,
        edit: &mut Edit<'_>,
        preview: impl FnOnce(&mut Edit<'_>) -> Result<(), Objection>,
    ) {
        if self.slider != Slider::Cancelled {
            self.slider = Slider::Held;
            preview(edit).unwrap_or_else(|objection| edit.outbox.warn(objection));
        }
    }

    fn submit(&mut self, edit: &mut Edit<'_>) {
        let Some(draft) = self.draft.take() else { return };
        // Inputs have been previewed, and the draft is compared with what was there before.
        edit.cancel();
        if text_of(edit, edit.showing(), &draft.property).as_ref() == Some(&draft.text) {
            return;
        }
        match text::apply(edit, &draft.property, &draft.text) {
            Ok(()) => edit.commit("Typing"),
            Err(objection) => {
                edit.cancel();
                self.draft = Some(Draft { objection: Some(objection), ..draft });
            }
        }
    }
}

/// The least, the greatest and the step of a knob's slider, doubled until it has room for the saved
/// value.
pub fn slider_of(document: &Document, knob: &Knob) -> [f64; 3] {
    let needed = (knob.get)(document.saved_settings()).to_f64().abs() / knob.slider[1];
    let factor = if needed > 1.0 { (needed.log2().ceil() + 1.0).exp2() } else { 1.0 };
    knob.slider.map(|it| it * factor)
}
