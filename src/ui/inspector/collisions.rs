//! The numbers of the overlays, as a table. A click on an entry selects its objects.

use egui::{Grid, Ui};

use crate::editor::Editor;
use crate::id::Id;
use crate::scene::{Found, Role, Sort, brief, brief_pair};
use crate::sim::Meeting;
use crate::ui::icons::Icon;
use crate::ui::theme::{Colored, SMALL};
use crate::ui::widgets;

/// Of each sort. The selection's come first.
const MOST_LISTED: usize = 30;

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    let found = editor.collisions();
    let mut clicked: Option<Vec<Id>> = None;
    let mut entry = |ui: &mut Ui,
                     (icon, role): (Icon, Role),
                     title: String,
                     ids: &[&Id],
                     numbers: &[(&str, String)]| {
        let is_selected = ids.iter().all(|id| editor.is_selected(id));
        let response = ui.push_id(&title, |ui| {
            widgets::list_item(ui, &title.replace('`', ""), is_selected, |ui| {
                widgets::remark(ui, icon, role, &title);
                table(ui, numbers);
            })
        });
        if response.inner.clicked() {
            clicked = Some(ids.iter().copied().cloned().collect());
        }
    };
    for Found { meeting, sort } in found.overlaps.iter().take(MOST_LISTED) {
        let Meeting { a, b, .. } = meeting;
        let title = match sort {
            Sort::Passing => format!("`{a}` overlapped `{b}` during the tick"),
            _ => format!("`{a}` overlaps `{b}`"),
        };
        entry(
            ui,
            (Icon::SquaresIntersect, Role::Overlap),
            title,
            &[a, b],
            &overlap_numbers(meeting),
        );
    }
    for (index, contact) in found.contacts.iter().take(MOST_LISTED).enumerate() {
        let numbers = [("Normal", brief_pair(contact.normal)), ("Push", brief_pair(contact.push))];
        let title = format!("`{}` presses on `{}`", contact.a, contact.b);
        ui.push_id(index, |ui| {
            entry(
                ui,
                (Icon::ArrowDownToLine, Role::Push),
                title,
                &[&contact.a, &contact.b],
                &numbers,
            )
        });
    }
    for (id, _, velocity) in found.velocities.iter().take(MOST_LISTED) {
        entry(
            ui,
            (Icon::Gauge, Role::Velocity),
            format!("`{id}` moves at {} u/s", brief_pair(*velocity)),
            &[id],
            &[],
        );
    }
    let counts = [found.overlaps.len(), found.contacts.len(), found.velocities.len()];
    if found.partial || counts.iter().any(|count| *count > MOST_LISTED) {
        widgets::empty(ui, "There are more. Zoom in, or select an object to see its own first.");
    } else if counts == [0; 3] {
        widgets::empty(
            ui,
            "Nothing in view overlaps, presses or moves at this tick. Drag the playhead, or drag one object onto another.",
        );
    }
    if let Some(ids) = clicked {
        editor.select_ids(ids.iter().map(Id::as_str));
    }
}

fn overlap_numbers(Meeting { overlap, .. }: &Meeting) -> [(&'static str, String); 8] {
    let percent = |value| format!("{}%", brief(value));
    let size = overlap.intersection.size().to_f32().map(|side| brief(side.into()));
    [
        ("Of first", percent(overlap.percent_a)),
        ("Of second", percent(overlap.percent_b)),
        ("Of smaller", percent(overlap.percent_smaller)),
        ("Of union", percent(overlap.percent_union)),
        ("Area", brief(overlap.area)),
        ("Size", size.join(" × ")),
        ("Depth", brief_pair(overlap.depth)),
        ("Push", brief_pair(overlap.push)),
    ]
}

fn table(ui: &mut Ui, numbers: &[(&str, String)]) {
    if numbers.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        ui.add_space(20.0);
        Grid::new("numbers")
            .spacing([6.0, 0.0])
            .min_row_height(15.0)
            .min_col_width(52.0)
            .max_col_width(76.0)
            .show(ui, |ui| {
                for line in numbers.chunks(2) {
                    for (name, value) in line {
                        ui.label(ui.aside(*name));
                        ui.label(ui.tinted(value, Role::Text).size(SMALL));
                    }
                    ui.end_row();
                }
            });
    });
}
