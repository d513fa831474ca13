//! A text field for one of the editor's properties.

use egui::text::{CCursor, CCursorRange};
use egui::{Context, Id, Key, Label, Popup, Response, StrokeKind, TextEdit, Ui, vec2};

use super::sentence;
use crate::editor::{Editor, FieldVerb, Property};
use crate::scene::Role;
use crate::window::theme::{BODY, Colored, ROW};

pub struct TextBox<'a> {
    property: Property,
    /// For a screen reader.
    name: &'a str,
    prefix: &'a str,
    unit: &'a str,
    hint: &'a str,
    width: Option<f32>,
    is_long: bool,
}

/// A note to the field of `property`, wherever that is.
fn note(about: &str, property: &Property) -> Id {
    Id::unique((about, property))
}

fn take_note(ctx: &Context, id: Id) -> bool {
    ctx.data_mut(|data| data.remove_temp::<bool>(id)).is_some()
}

/// Gives the keys to that property's field, as soon as it is shown.
pub fn focus_field(ctx: &Context, property: &Property) {
    ctx.data_mut(|data| data.insert_temp(note("focus", property), true));
}

impl<'a> TextBox<'a> {
    pub fn new(property: Property, name: &'a str) -> Self {
        Self { property, name, prefix: "", unit: "", hint: "", width: None, is_long: false }
    }

    pub fn prefix(self, prefix: &'a str) -> Self {
        Self { prefix, ..self }
    }

    pub fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    /// What an empty field means.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Without it, the field fills its row.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Several lines high. Why its text is refused is for the caller to show.
    pub fn long(self) -> Self {
        Self { is_long: true, ..self }
    }

    pub fn show(self, ui: &mut Ui, editor: &Editor) -> Response {
        let (shown, id) = (editor.text_of(&self.property), ui.scope_id().with(&self.property));
        let draft = editor.fields().draft().filter(|draft| draft.property == self.property);
        let objection = draft.and_then(|draft| draft.objection.clone());
        let hint = if shown.is_none() { "Mixed" } else { self.hint };
        let mut text = draft.map(|draft| draft.text.clone()).or(shown).unwrap_or_default();

        // Ready for the frame in which Tab brings the keys here, and the first digit with them.
        // Text that was refused keeps its caret and its undo, to be mended.
        let is_fresh = objection.is_none();
        if is_fresh && !self.is_long && !ui.memory(|memory| memory.had_focus_last_frame(id)) {
            select_all(ui.ctx(), id, &text);
        }
        let response = ui
            .add(self.text_edit(ui, &mut text).id(id).hint_text(hint.to_owned()))
            .accessible_name(self.name);
        if take_note(ui.ctx(), note("focus", &self.property)) {
            response.request_focus();
            response.scroll_to_me(None);
            select_all(ui.ctx(), id, &text);
        }
        if take_note(ui.ctx(), id.with("submitted")) && objection.is_some() {
            response.request_focus();
        }
        if is_fresh && response.gained_focus() {
            // The field's own undo may still hold the values of another selection.
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.clear_undoer();
            state.store(ui.ctx(), id);
        }
        if is_fresh && !self.is_long {
            select_all_on_entry(&response, &text);
        }
        if response.changed() {
            editor.ask(FieldVerb::Type(self.property.clone(), text));
        }
        if response.lost_focus() && (draft.is_some() || response.changed()) {
            leave(&response, editor);
        }
        if let Some(objection) = objection.filter(|_| !self.is_long) {
            ui.painter().rect_stroke(
                response.rect,
                5.0,
                (1.5, ui.color(Role::Bad)),
                StrokeKind::Inside,
            );
            Popup::from_response(&response)
                .interactable(false)
                .gap(3.0)
                .width(240.0)
                .show(|ui| ui.label(sentence(ui, &objection, BODY, Role::Bad)));
        }
        response
    }

    fn text_edit<'t>(&self, ui: &Ui, text: &'t mut String) -> TextEdit<'t> {
        let width = self.width.unwrap_or(ui.available_width());
        if self.is_long {
            // Enter applies it, as in any other field.
            return TextEdit::multiline(text)
                .return_key(None)
                .font(egui::TextStyle::Monospace)
                .desired_width(width)
                .desired_rows(1)
                .min_size(ui.available_size());
        }
        let mut edit = TextEdit::singleline(text)
            .desired_width(width)
            .min_size(vec2(width, ROW))
            .align(egui::Align2::LEFT_CENTER);
        if !self.prefix.is_empty() {
            edit = edit.prefix(ui.aside(self.prefix));
        }
        if !self.unit.is_empty() {
            edit = edit.suffix(ui.aside(self.unit));
        }
        edit
    }
}

/// Text that is refused keeps the keys, unless the user has clicked elsewhere.
fn leave(response: &Response, editor: &Editor) {
    let (escaped, clicked) = response.ctx.input(|it| {
        (it.key_pressed(Key::Escape), it.pointer.any_down() || it.pointer.any_released())
    });
    if escaped {
        editor.ask(FieldVerb::Discard);
    } else if clicked {
        editor.ask(FieldVerb::Finish);
    } else {
        editor.ask(FieldVerb::Submit);
        response.ctx.data_mut(|data| data.insert_temp(response.id.with("submitted"), true));
    }
}

/// So that typing replaces a number. It waits for the click to end, which would undo it.
fn select_all_on_entry(response: &Response, text: &str) {
    let (ctx, entered) = (&response.ctx, response.id.with("entered"));
    if response.gained_focus() {
        ctx.data_mut(|data| data.insert_temp(entered, true));
    }
    if !ctx.input(|input| input.pointer.any_down())
        && take_note(ctx, entered)
        && !response.drag_stopped()
        && !response.changed()
    {
        select_all(ctx, response.id, text);
    }
}

fn select_all(ctx: &Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(ctx, id);
}

/// Two fields that share a row. Each comes with its name and its prefix.
pub fn pair(ui: &mut Ui, editor: &Editor, halves: [(Property, &str, &str); 2]) {
    let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
    for (property, name, prefix) in halves {
        TextBox::new(property, name).prefix(prefix).width(width).show(ui, editor);
    }
}

/// A name in a list. It turns into a field while `renaming` is its property.
pub fn renamable(
    ui: &mut Ui,
    editor: &Editor,
    property: Property,
    title: egui::RichText,
    renaming: &mut Option<Property>,
) {
    if renaming.as_ref() != Some(&property) {
        ui.add(Label::new(title).truncate());
        return;
    }
    // A name that is refused is still a draft in the next frame, and takes the keys back.
    let has_draft = editor.fields().draft().is_some_and(|draft| draft.property == property);
    let response = TextBox::new(property, "New name").show(ui, editor);
    if !(response.has_focus() || has_draft || response.changed()) {
        *renaming = None;
    }
}
