//! The world: the levels beside the open one, in the order in which they are played.

use std::path::{Path, PathBuf};

use egui::{Label, ScrollArea, Ui, pos2};

use crate::editor::{Command, Editor, FileVerb, FolderEntry, Target};
use crate::geometry::Axis;
use crate::host::file_name;
use crate::level::SettingField;
use crate::limits::counted;
use crate::scene::Role;
use crate::solve::{Aim, Proof, Verdict};
use crate::ui::icons::{self, Icon};
use crate::ui::widgets;
use crate::window::theme::{BODY, Colored, SMALL};

/// Of a row, in points.
const HEIGHT: f32 = FolderEntry::THUMBNAIL.y + 2.0;
/// Between two rows, in points. The link from one level to the next is drawn across it.
const GAP: f32 = 6.0;
/// Of the levels that a change to the tuning broke, this many are explained above the list.
const MOST_EXPLAINED: usize = 20;

/// `revealed` is the level that the list last scrolled to.
pub fn show(ui: &mut Ui, editor: &Editor, revealed: &mut PathBuf) {
    let Some(open) = editor.files().path() else {
        return widgets::empty(
            ui,
            "Once this level is saved, the other levels in its folder are listed here.",
        );
    };
    let folder = editor.files().folder();
    if folder.broken().next().is_some() {
        broken_by_tuning(ui, editor);
    }
    widgets::heading(ui, &open.parent().map(file_name).unwrap_or_default(), |ui| {
        ui.label(ui.aside(counted(folder.entries().len(), "level")));
    });
    ui.spacing_mut().item_spacing.y = GAP;
    let mut list = ScrollArea::vertical().id_salt("folder").auto_shrink(false);
    if revealed != open
        && let Some(row) = folder.entries().iter().position(|it| it.placing.path == open)
    {
        // A row that was clicked stays under the pointer.
        if !ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            let top = row as f32 * (HEIGHT + GAP) - ui.available_height() / 2.0;
            list = list.vertical_scroll_offset(top.max(0.0));
        }
        open.clone_into(revealed);
    }
    list.show_rows(ui, HEIGHT, folder.entries().len(), |ui, rows| {
        for entry in &folder.entries()[rows] {
            ui.push_id(&entry.placing.path, |ui| level(ui, editor, entry));
        }
    });
}

fn open(editor: &Editor, level: &Path) {
    if editor.files().path() != Some(level) {
        editor.ask(FileVerb::Open(Target::File(level.to_owned())));
    }
}

fn tuning_changes(editor: &Editor) -> Option<String> {
    let tunings = [editor.files().folder().tuning_before()?, editor.settings().shared_tuning()?];
    let changes = SettingField::tunable().filter_map(|setting| {
        let (name, values) = (setting.about().name, tunings.map(|it| it.get(setting)));
        (values[0] != values[1]).then(|| match values.map(|it| it?.number(Axis::X)) {
            [Some(from), Some(to)] if from != to => format!("`{name}` from {from} to {to}"),
            _ => format!("`{name}`"),
        })
    });
    match &changes.collect::<Vec<_>>()[..] {
        [] => None,
        few @ ([_] | [_, _]) => Some(few.join(" and ")),
        [first, rest @ ..] => Some(format!("{first}, and {} more", rest.len())),
    }
}

fn broken_by_tuning(ui: &mut Ui, editor: &Editor) {
    widgets::heading(ui, "Broken by the tuning", |_| {});
    let list = ScrollArea::vertical().id_salt("broken").max_height(ui.available_height() * 0.42);
    list.show(ui, |ui| {
        if let Some(changes) = tuning_changes(editor) {
            widgets::prose(ui, &format!("Changed: {changes}."), SMALL, Role::Muted);
        }
        for entry in editor.files().folder().broken().take(MOST_EXPLAINED) {
            let name = file_name(&entry.placing.path);
            let response = widgets::list_item(ui, &format!("Broken: {name}"), false, |ui| {
                widgets::remark(ui, Icon::CircleX, Role::Bad, &name);
                widgets::prose(ui, &as_sentence(&entry.losses[0]), SMALL, Role::Muted);
            });
            if response.on_hover_ui(|ui| story(ui, editor, entry)).clicked() {
                open(editor, &entry.placing.path);
            }
        }
        let others = editor.files().folder().broken().skip(MOST_EXPLAINED).count();
        if others > 0 {
            widgets::empty(ui, &format!("And {others} more, marked below."));
        }
    });
    ui.horizontal(|ui| {
        if ui
            .button("Put it back")
            .on_hover_text("Give the tuning file its earlier values")
            .clicked()
        {
            editor.ask(Command::RevertTuning);
        }
        if ui.button("Keep it").on_hover_text("Keep the new values, and clear this list").clicked()
        {
            editor.ask(FileVerb::AcceptTuning);
        }
    });
    ui.separator();
}

fn level(ui: &mut Ui, editor: &Editor, entry: &FolderEntry) {
    let (name, (icon, role, status)) = (file_name(&entry.placing.path), status(entry));
    let is_open = editor.files().path() == Some(&entry.placing.path);
    let mut picture = ui.cursor();
    let response = widgets::list_item(ui, &name, is_open, |ui| {
        ui.horizontal(|ui| {
            let thumbnail = entry.cover.as_ref().map(|cover| &cover.thumbnail);
            picture = widgets::thumbnail(ui, FolderEntry::THUMBNAIL, thumbnail);
            ui.vertical(|ui| {
                ui.add_space(3.0);
                ui.add(Label::new(&name).truncate().show_tooltip_when_elided(false));
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    ui.label(icons::tinted(ui, icon, role));
                    let status = Label::new(ui.tinted(status, role).size(SMALL));
                    ui.add(status.truncate().show_tooltip_when_elided(false));
                });
            });
        });
    });
    if entry.placing.leads_on {
        let tip = |x: f32, y: f32| pos2(picture.center().x + x, picture.bottom() + y);
        let arrow = vec![tip(-4.0, 2.0), tip(4.0, 2.0), tip(0.0, GAP + 0.5)];
        ui.painter().add(egui::Shape::convex_polygon(
            arrow,
            ui.color(Role::Muted),
            egui::Stroke::NONE,
        ));
    }
    if response.on_hover_ui(|ui| story(ui, editor, entry)).clicked() {
        open(editor, &entry.placing.path);
    }
}

/// The worst that is known of a level, in a word or two.
fn status(entry: &FolderEntry) -> (Icon, Role, &'static str) {
    let assessment = entry.assessment.as_deref();
    let fails = assessment.is_some_and(|it| it.failures().next().is_some());
    match assessment.map(|it| it.verdict.as_ref()) {
        _ if entry.error.is_some() => (Icon::CircleX, Role::Bad, "Has an error"),
        Some(Some(Verdict::Unbeatable(Proof::ButtonsAlone(_)))) if !fails => {
            (Icon::CircleX, Role::Caution, "Unbeatable")
        }
        Some(Some(Verdict::Unbeatable(_))) => (Icon::CircleX, Role::Bad, "Unbeatable"),
        _ if fails => (Icon::CircleX, Role::Bad, "A replay fails"),
        _ if !entry.link_flaws.is_empty() => (Icon::Unlink, Role::Bad, "Leads nowhere"),
        Some(Some(Verdict::Unknown(_))) if entry.is_settled => {
            (Icon::CircleQuestionMark, Role::Caution, "No route found")
        }
        Some(Some(Verdict::Unknown(_))) | None => (Icon::Hourglass, Role::Muted, "Checking…"),
        Some(verdict) => {
            let (icon, role, text) = match verdict {
                Some(Verdict::Beatable(route)) if route.aim == Aim::Win => {
                    (Icon::CircleCheck, Role::Good, "Beatable")
                }
                Some(_) => (Icon::CircleCheck, Role::Good, "Survivable"),
                None => (Icon::Flag, Role::Muted, "No goal"),
            };
            match assessment.is_some_and(|it| it.warnings > 0) {
                true => (Icon::TriangleAlert, Role::Caution, text),
                false => (icon, role, text),
            }
        }
    }
}

/// All that is known of it, for a tooltip.
fn story(ui: &mut Ui, editor: &Editor, entry: &FolderEntry) {
    ui.set_max_width(320.0);
    let title = entry.cover.as_ref().map(|cover| cover.title.clone()).filter(|it| !it.is_empty());
    widgets::prose(ui, &title.unwrap_or_else(|| file_name(&entry.placing.path)), BODY, Role::Text);
    if let Some(error) = &entry.error {
        widgets::remark(ui, Icon::CircleX, Role::Bad, error);
    }
    let mut say = |icon, role, clause: &str| widgets::remark(ui, icon, role, &as_sentence(clause));
    if let Some(assessment) = &entry.assessment {
        match &assessment.verdict {
            Some(Verdict::Beatable(_)) => {
                say(Icon::CircleCheck, Role::Good, "the solver has a route")
            }
            Some(Verdict::Unbeatable(proof)) => {
                say(Icon::CircleX, Role::Bad, &format!("unbeatable: {proof}"));
            }
            Some(Verdict::Unknown(effort)) => {
                say(
                    Icon::CircleQuestionMark,
                    Role::Caution,
                    &format!("no route was found: {effort}"),
                );
            }
            None => say(Icon::Flag, Role::Muted, "there is no goal to solve for"),
        }
        assessment.failures().take(3).for_each(|failure| say(Icon::CircleX, Role::Bad, failure));
        if assessment.warnings > 0 {
            say(Icon::TriangleAlert, Role::Caution, &counted(assessment.warnings, "warning"));
        }
    }
    entry.link_flaws.iter().take(3).for_each(|flaw| say(Icon::Unlink, Role::Bad, flaw));
    if entry.link_flaws.is_empty() && !entry.placing.next.is_empty() {
        say(Icon::ArrowRight, Role::Muted, &format!("leads to {}", entry.placing.next.join(", ")));
    }
    if editor.is_modified() && editor.files().path() == Some(&entry.placing.path) {
        widgets::empty(ui, "This is the level as it was last saved.");
    }
}

fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
