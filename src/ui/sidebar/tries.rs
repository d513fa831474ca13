//! The testers' tries: how they go, where they die most, and a list of them all.

use egui::{Align, CollapsingHeader, Label, Layout, ScrollArea, Ui, vec2};

use crate::editor::{Editor, HeatMap, PlaybackVerb, TakeId, Verb};
use crate::formats::Try;
use crate::level::{Replay, Status};
use crate::limits::{Grouped, counted};
use crate::scene::{Role, brief};
use crate::ui::icons::{self, Icon};
use crate::ui::widgets;
use crate::window::theme::{Colored, ROW, SMALL};

const MOST_SPOTS: usize = 5;
/// How many tries the list shows at a time.
const ROWS: f32 = 8.0;

/// Without tries it shows nothing.
pub fn show(ui: &mut Ui, editor: &Editor) {
    let tries: Vec<_> = editor.document().tries().collect();
    let are_any_waiting = editor.files().waiting_tries().next().is_some();
    if tries.is_empty() && !are_any_waiting {
        return;
    }
    widgets::heading(ui, "Testers' tries", |ui| {
        if !tries.is_empty() && widgets::small_action(ui, Icon::Trash2, "Delete all the tries") {
            editor.ask(PlaybackVerb::DeleteTries);
        }
    });
    if !tries.is_empty() {
        match editor.heat_map() {
            Some(map) => hot_spots(ui, editor, map),
            None => {
                let is_run =
                    |(place, _): &&(usize, _)| editor.problems().judgement(*place).is_some();
                let done = Grouped(tries.iter().take_while(is_run).count());
                widgets::empty(ui, &format!("Running them: {done} of {}…", Grouped(tries.len())));
            }
        }
        let title = format!("List of {}", counted(tries.len(), "try"));
        let list = CollapsingHeader::new(title).id_salt("tries");
        list.show_unindented(ui, |ui| all(ui, editor, &tries));
    }
    if are_any_waiting {
        let tally = Try::tally(editor.files().waiting_tries());
        widgets::prose(
            ui,
            &format!("Waiting for their levels to be opened: {tally}."),
            SMALL,
            Role::Muted,
        );
    }
    ui.add_space(6.0);
}

fn hot_spots(ui: &mut Ui, editor: &Editor, map: &HeatMap) {
    let (wins, tries, deaths) = (Grouped(map.wins), Grouped(map.tries), map.deaths.len());
    widgets::empty(
        ui,
        &format!("{wins} of {tries} won, with {} in all.", counted(deaths, "death")),
    );
    for (place, spot) in map.spots().iter().take(MOST_SPOTS).enumerate() {
        let text = format!("{} at x {}", spot.causes(), spot.at.x.round());
        let row = |ui: &mut Ui| widgets::remark(ui, Icon::Flame, Role::Bad, &text);
        let response = ui.push_id(("spot", place), |ui| widgets::list_item(ui, &text, false, row));
        if response.inner.on_hover_text("Each click goes to another of these deaths").clicked()
            && let Some(casualty) = editor.next_death(spot)
        {
            editor.ask(Verb::GoToDeath(casualty));
        }
    }
}

/// Only the rows in view cost anything.
fn all(ui: &mut Ui, editor: &Editor, tries: &[(usize, &Replay)]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().id_salt("tries").auto_shrink([false, true]);
    list.max_height(ROWS * ROW).min_scrolled_height(ROWS * ROW).show_rows(
        ui,
        ROW,
        tries.len(),
        |ui, rows| {
            for &(place, replay) in &tries[rows] {
                ui.push_id(place, |ui| one(ui, editor, place, replay));
            }
        },
    );
}

fn one(ui: &mut Ui, editor: &Editor, place: usize, replay: &Replay) {
    let (id, judgement) = (TakeId::Stored(place), editor.problems().judgement(place));
    let (icon, role) = match judgement.map(|it| it.status) {
        Some(Status::Won) => (Icon::Trophy, Role::Good),
        Some(Status::Dead) => (Icon::Skull, Role::Bad),
        Some(Status::Running) => (Icon::Footprints, Role::Muted),
        None => (Icon::Hourglass, Role::Muted),
    };
    let (name, is_shown) = (&replay.name, editor.playback().shown_take() == id);
    let response = widgets::list_item(ui, name, is_shown, |ui| {
        let size = vec2(ui.available_width(), ROW - 2.0);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if is_shown {
                actions(ui, editor, place, name);
            } else {
                let seconds = replay.inputs.ticks() as f64 / editor.document().tick_rate() as f64;
                ui.label(ui.aside(format!("{} s", brief((seconds * 10.0).round() / 10.0))));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(icons::tinted(ui, icon, role));
                ui.add_space(3.0);
                ui.add(Label::new(name).truncate());
            });
        });
    });
    if response.clicked() {
        editor.ask(PlaybackVerb::ShowTake(id));
    }
    if let Some(judgement) = judgement.filter(|_| response.hovered()) {
        response.on_hover_text(judgement.to_string().replace('`', ""));
    }
}

fn actions(ui: &mut Ui, editor: &Editor, place: usize, name: &str) {
    if widgets::small_action(ui, Icon::Trash2, &format!("Delete {name}")) {
        editor.ask(PlaybackVerb::DeleteTake(TakeId::Stored(place)));
    }
    if let Some(judgement) = editor.problems().judgement(place)
        && widgets::small_action(ui, Icon::BookmarkPlus, &format!("Keep {name} as a test"))
    {
        editor.ask(PlaybackVerb::Expect(place, Some(judgement.status)));
    }
}
