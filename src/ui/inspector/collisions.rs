//! The numbers of the overlays, as a table. A click on an entry selects its objects.

use egui::{Align, Layout, Ui};

use crate::editor::{EditVerb, Editor};
use crate::explain::Meeting;
use crate::geometry::Vec2;
use crate::id::Id;
use crate::scene::{Collisions, FoundOverlap, OverlapSort, Role, brief};
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::theme::{Colored, SMALL};

/// Of each sort. The selection's come first.
const MOST_LISTED: usize = 30;

pub fn show(ui: &mut Ui, editor: &Editor) {
    let found = editor.collisions();
    let mut clicked: Option<Vec<Id>> = None;
    let mut entry = |ui: &mut Ui,
                     (icon, role): (Icon, Role),
                     title: String,
                     ids: &[&Id],
                     numbers: &[(String, String)]| {
        let is_selected = ids.iter().all(|id| editor.document().is_selected(id));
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
    for FoundOverlap { meeting, sort, .. } in found.overlaps.iter().take(MOST_LISTED) {
        let Meeting { a, b, .. } = meeting;
        let title = match sort {
            OverlapSort::Passing => format!("`{a}` overlapped `{b}` during the tick"),
            _ => format!("`{a}` overlaps `{b}`"),
        };
        // Nothing pushes a body off a ladder or a checkpoint, so one number is enough unasked.
        let is_brief = *sort == OverlapSort::Routine
            && ![a, b].iter().any(|id| editor.document().is_selected(id));
        let numbers = overlap_numbers(&found, meeting);
        let numbers = if is_brief { &numbers[1..2] } else { &numbers };
        entry(ui, (Icon::SquaresIntersect, Role::Overlap), title, &[a, b], numbers);
    }
    for (index, contact) in found.contacts.iter().take(MOST_LISTED).enumerate() {
        let pushes = [(&contact.a, contact.push), (&contact.b, contact.counter_push)];
        // In a recording, zero stands for what is not known.
        let is_known = |vector: Vec2| !found.is_recorded || vector != Vec2::ZERO;
        let pushes = pushes
            .into_iter()
            .filter(|(id, push)| (**id == contact.a && is_known(*push)) || *push != Vec2::ZERO);
        let name = |id| match found.is_recorded {
            true => format!("`{id}` was pushed by"),
            false => format!("Push `{id}` by"),
        };
        let numbers: Vec<_> = pushes
            .map(|(id, push)| (name(id), found.pair(push)))
            .chain(is_known(contact.normal).then(|| ("Normal".into(), found.pair(contact.normal))))
            .collect();
        let title = match contact.a == contact.b {
            true => format!("`{}` has no solid in its way", contact.a),
            false => format!("`{}` presses on `{}`", contact.a, contact.b),
        };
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
            format!("`{id}` moves at {} u/s", found.pair(*velocity)),
            &[id],
            &[],
        );
    }
    let counts = [found.overlaps.len(), found.contacts.len(), found.velocities.len()];
    if found.partial || counts.iter().any(|count| *count > MOST_LISTED) {
        widgets::empty(ui, "There are more. Zoom in, or select an object to see its own first.");
    } else if counts == [0; 3] {
        let advice =
            if editor.tracing().is_some() { "" } else { ", or drag one object onto another" };
        let text = "Nothing in view overlaps, presses or moves at this tick. Drag the playhead";
        widgets::empty(ui, &format!("{text}{advice}."));
    }
    if let Some(ids) = clicked {
        editor.ask(EditVerb::SelectIds(ids));
    }
}

fn overlap_numbers(
    found: &Collisions,
    Meeting { a, b, overlap, .. }: &Meeting,
) -> [(String, String); 6] {
    let percent = |value| format!("{}%", brief(value));
    let size = overlap.intersection.size().to_f32().map(|side| brief(side.into()));
    let of_both = [overlap.percent_smaller, overlap.percent_union].map(percent);
    [
        (format!("Push `{a}` by"), found.pair(overlap.push)),
        (format!("Of `{a}`"), percent(overlap.percent_a)),
        (format!("Of `{b}`"), percent(overlap.percent_b)),
        ("Of the smaller, of the union".into(), of_both.join(", ")),
        ("Area".into(), format!("{} = {}", size.join(" × "), brief(overlap.area))),
        (format!("Depth of `{a}`"), found.pair(overlap.depth)),
    ]
}

/// One number a line, since a name may be long.
pub fn table(ui: &mut Ui, numbers: &[(String, String)]) {
    ui.spacing_mut().interact_size.y = 14.0;
    for (name, value) in numbers {
        ui.horizontal(|ui| {
            ui.add_space(20.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(6.0);
                ui.label(ui.tinted(value, Role::Text).size(SMALL));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    widgets::prose_line(ui, name, SMALL, Role::Muted)
                });
            });
        });
    }
}
