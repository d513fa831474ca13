//! The fields of the selected objects.

use egui::{Checkbox, Ui};

use super::props;
use crate::editor::{Command, Edge, EditVerb, Editor, Owner, Property};
use crate::geometry::Axis;
use crate::level::Kind;
use crate::level::field::{Field, Value};
use crate::limits::counted;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, Field as Entry};

/// A path with more points than this is edited on the canvas.
const MOST_POINTS: usize = 40;

/// A field's label, its unit and what it means.
fn describe(field: Field) -> [&'static str; 3] {
    match field {
        Field::Spawns => ["Makes", "", "The kind of object that it spawns"],
        Field::Size => ["Size", "", "The size of what it makes, or the least size"],
        Field::MaxSize => ["Max size", "", "If set, each size is drawn between the two"],
        Field::Every => ["Every", "s", "The time between two attempts"],
        Field::Gap => [
            "Row gap",
            "",
            "If set, it makes rows upwards, from the least to the greatest rise apart",
        ],
        Field::Chance => ["Chance", "%", "The share of attempts that make an object"],
        Field::Delay => ["Delay", "s", "The time before it starts"],
        Field::Limit => ["Limit", "", "The most of its objects that exist at once"],
        Field::Bounce => ["Bounce", "u/s", "The upward speed that it gives on landing"],
        Field::LethalOverlap => {
            ["Kills above", "%", "It kills once it covers more than this much of the player"]
        }
        Field::Tag => ["Tag", "", "What it is to the game"],
        Field::Points => ["Points", "", "If not 0, entering it scores this and switches it off"],
        Field::Drive => ["Drive", "u/s", "Its own steady horizontal speed"],
        Field::Priority => ["Priority", "", "The higher priority wins a shove. The player's is 0"],
        Field::GravityScale => ["Gravity", "×", "The factor on gravity"],
        Field::Vital => ["Vital", "", "Cacti, goals and points count for it, and so does its loss"],
        Field::Velocity => [
            "Velocity",
            "",
            "In units/s: a body's at the start, or the constant one of anything else",
        ],
        Field::Path => ["Path", "", "The stops of its bottom-left corner"],
        Field::Speed => ["Speed", "u/s", "Its speed along the path"],
        Field::Wait => ["Wait", "s", "The time that it stays at each stop"],
        Field::Phase => ["Phase", "s", "How far into its journey it starts"],
        Field::Looped => ["Looped", "", "It goes round instead of back"],
        Field::Layer => ["Layer", "", "Type a new name to make a layer"],
        Field::Props => ["Props", "", ""],
    }
}

/// Two fields that share a row. Each comes with its name and its prefix.
pub fn pair(ui: &mut Ui, editor: &Editor, halves: [(Property, &str, &str); 2]) {
    let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    for (property, name, prefix) in halves {
        Entry::new(property, name).prefix(prefix).width(width).show(ui, editor);
    }
}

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
                Entry::new(Property::Id(key), "Id").show(ui, editor)
            });
        }
        None => arrangers(ui, editor),
    }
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

    let has_path =
        editor.document().summary().value(Field::Path) != Some(&Value::Points(Vec::new()));
    for field in editor.document().summary().fields().collect::<Vec<_>>() {
        match field {
            Field::Props => props::show(ui, editor, Owner::Selection),
            Field::Path => path(ui, editor),
            Field::Speed | Field::Wait | Field::Phase | Field::Looped if !has_path => {}
            _ => {
                ui.push_id(field, |ui| plain_field(ui, editor, field));
            }
        }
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
    let ([label, unit, help], value) =
        (describe(field), editor.document().summary().value(field).cloned());
    widgets::row(ui, label, help, |ui| match field.default_value() {
        Value::Pair(_) | Value::MaybePair(_) => {
            let prefixes = match field {
                Field::Velocity => ["x", "y"],
                Field::Gap => ["min", "max"],
                _ => ["w", "h"],
            };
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
                .filter(|kind| kind.is_scenery())
                .map(|kind| (kind, kind.name()))
                .collect();
            let now = if let Some(Value::Kind(kind)) = value { Some(kind) } else { None };
            if let Some(kind) = widgets::choice(ui, label, now, &kinds) {
                editor.ask(EditVerb::SetField(field, Value::Kind(kind)));
            }
        }
        _ => {
            let hint = if field == Field::Layer { "Default" } else { "None" };
            Entry::new(Property::Field(field, Axis::X), label)
                .unit(unit)
                .hint(hint)
                .show(ui, editor);
        }
    });
}

fn path(ui: &mut Ui, editor: &Editor) {
    let [label, _, help] = describe(Field::Path);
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
