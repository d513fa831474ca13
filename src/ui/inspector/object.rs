//! The fields of the selected objects.

use egui::{Checkbox, Ui};

use super::{props, wires};
use crate::editor::{Command, Edge, EditVerb, Editor, Owner, Property, has_effect};
use crate::geometry::Axis;
use crate::level::Kind;
use crate::level::field::{Field, Value};
use crate::level::schema::About;
use crate::limits::counted;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, TextBox, pair};

/// A path with more points than this is edited on the canvas.
const MOST_POINTS: usize = 40;
/// So many of the selected objects decide whether a field is worth a row.
const MOST_ASKED: usize = 256;

pub fn show(ui: &mut Ui, editor: &Editor) {
    if editor.selection().is_empty() {
        return widgets::empty(
            ui,
            "Nothing is selected. Click an object, or drag a box around several.",
        );
    }
    ui.spacing_mut().item_spacing.y = 3.0;
    match editor.selection().single() {
        Some(key) => {
            widgets::row(ui, "Id", "Unique in the level", |ui| {
                TextBox::new(Property::Id(key), "Id").show(ui, editor)
            });
        }
        None => arrangers(ui, editor),
    }
    wires::standing(ui, editor);
    wires::inlets(ui, editor);
    let kinds = Kind::ALL.map(|kind| (kind, kind.name()));
    if let Some(kind) = widgets::row(ui, "Kind", "", |ui| {
        widgets::choice(ui, "Kind", editor.document().summary().kind, &kinds)
    }) {
        editor.ask(Command::ChangeKind(kind));
    }
    let sums = "Sums work, such as 100+32, and so does +=16";
    widgets::row(ui, "Corner", sums, |ui| {
        pair(
            ui,
            editor,
            [(Property::Corner(Axis::X), "X", "x"), (Property::Corner(Axis::Y), "Y", "y")],
        )
    });
    widgets::row(ui, "Size", sums, |ui| {
        pair(
            ui,
            editor,
            [(Property::Size(Axis::X), "Width", "w"), (Property::Size(Axis::Y), "Height", "h")],
        )
    });

    let is_unset =
        |field: Field| editor.document().summary().value(field) == Some(&field.default_value());
    // One that is set stays in sight, so that it can be put back.
    let is_idle = |field: Field| {
        let mut selected = editor.document().selected().take(MOST_ASKED);
        is_unset(field)
            && (field.needs().is_some_and(is_unset) || !selected.any(|it| has_effect(field, it)))
    };
    let mut fields: Vec<_> = editor.document().summary().fields().collect();
    fields.sort_by_key(|field| !is_foremost(editor, *field));
    for field in fields {
        match field {
            Field::Props => props::show(ui, editor, Owner::Selection),
            Field::Path => path(ui, editor),
            Field::Next => super::next::show(ui, editor),
            Field::Look => super::look::show(ui, editor),
            Field::Color => {}
            _ if is_idle(field) => {}
            Field::When
                if is_unset(field) && editor.document().wiring().nets().next().is_none() => {}
            Field::Group if is_unset(field) => {}
            Field::Signal => {
                ui.push_id(field, |ui| plain_field(ui, editor, field));
                wires::shared_signal(ui, editor);
            }
            _ => {
                ui.push_id(field, |ui| plain_field(ui, editor, field));
            }
        }
    }
}

/// What makes an object what it is comes first, to be in sight without scrolling.
fn is_foremost(editor: &Editor, field: Field) -> bool {
    use Field::*;
    match editor.document().summary().kind {
        Some(Kind::Enemy) => matches!(field, Walk | TurnsAtEdges | Stomp | Sight),
        Some(Kind::Goal) => field == Next,
        Some(Kind::Marker) => matches!(field, Signal | Acts | Lasts),
        Some(Kind::Solid | Kind::Rung) => matches!(field, Bounce | Crumbles | Breaks | Returns),
        _ => false,
    }
}

fn arrangers(ui: &mut Ui, editor: &Editor) {
    widgets::heading(ui, &counted(editor.selection().len(), "object"), |_| {});
    let across = Edge::ALL.map(|edge| Command::Align(Axis::X, edge));
    let upwards = [Edge::High, Edge::Middle, Edge::Low].map(|edge| Command::Align(Axis::Y, edge));
    let others = [Axis::BOTH.map(Command::Distribute), Axis::BOTH.map(Command::Mirror)];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for command in [across, upwards].concat().into_iter().chain(others.concat()) {
            widgets::command_icon(ui, editor, command);
        }
    });
}

fn plain_field(ui: &mut Ui, editor: &Editor, field: Field) {
    let about @ &About { label, help, .. } = field.about();
    let value = editor.document().summary().value(field).cloned();
    widgets::row(ui, label, help, |ui| match field.default_value() {
        Value::Pair(_) | Value::MaybePair(_) => {
            let prefixes = about.prefixes;
            let names = prefixes.map(|prefix| format!("{label} {prefix}"));
            pair(
                ui,
                editor,
                Axis::BOTH.map(|axis| {
                    (Property::Field(field, axis), &*names[axis as usize], prefixes[axis as usize])
                }),
            );
        }
        Value::Flag(_) => {
            let mut on = value == Some(Value::Flag(true));
            if ui
                .add(Checkbox::without_text(&mut on).indeterminate(value.is_none()))
                .accessible_name(label)
                .changed()
            {
                editor.ask(EditVerb::SetField(field, Value::Flag(on)));
            }
        }
        Value::Kind(_) => {
            let kinds: Vec<_> = Kind::ALL
                .into_iter()
                .filter(|kind| kind.can_travel())
                .map(|kind| (kind, kind.name()))
                .collect();
            let now = if let Some(Value::Kind(kind)) = value { Some(kind) } else { None };
            if let Some(kind) = widgets::choice(ui, label, now, &kinds) {
                editor.ask(EditVerb::SetField(field, Value::Kind(kind)));
            }
        }
        Value::Variant(default) => {
            let now = if let Some(Value::Variant(now)) = value { Some(now) } else { None };
            if let Some(picked) = widgets::choice(ui, label, now, &default.choices()) {
                editor.ask(EditVerb::SetField(field, Value::Variant(picked)));
            }
        }
        _ => {
            TextBox::new(Property::Field(field, Axis::X), label)
                .unit(about.unit.symbol())
                .hint(about.placeholder)
                .show(ui, editor);
        }
    });
}

fn path(ui: &mut Ui, editor: &Editor) {
    let About { label, help, .. } = Field::Path.about();
    let count = match (editor.selection().single(), editor.document().summary().value(Field::Path))
    {
        (Some(_), Some(Value::Points(points))) => points.len().min(MOST_POINTS),
        _ => 0,
    };
    for index in 0..count {
        widgets::row(ui, &format!("Stop {}", index + 1), help, |ui| {
            widgets::sized(ui, ui.available_width() - 30.0, |ui| {
                let names = ["x", "y"].map(|axis| format!("Stop {} {axis}", index + 1));
                pair(
                    ui,
                    editor,
                    [
                        (Property::PathPoint(index, Axis::X), &names[0], "x"),
                        (Property::PathPoint(index, Axis::Y), &names[1], "y"),
                    ],
                );
            });
            if widgets::small_action(ui, Icon::X, &format!("Remove stop {}", index + 1)) {
                editor.ask(EditVerb::RemovePathPoint(index));
            }
        });
    }
    widgets::row(ui, if count == 0 { label } else { "" }, help, |ui| {
        widgets::command_button(ui, editor, Command::AddPathPoint, "Add a stop")
    });
}
