//! The import dialog: a preview, what each thing in the map became, and the report.

use egui::{Align, Label, Layout, ProgressBar, Sense, Ui, WidgetInfo, vec2};

use super::frame::{buttons, confirm, list};
use crate::editor::{Command, Editor, FileVerb, Import, ImportVerb, Preview, Purpose};
use crate::formats::{Choice, Concern, ImportReport, MappingRow, RuleKey, RuleSubject};
use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Level, Object};
use crate::limits::{Grouped, counted};
use crate::scene::{ArtView, Figure, Look, Picture, Role, Stage, Viewport};
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::painter;
use crate::window::theme::{Colored, ROW};

/// Says whether it was cancelled.
pub fn show(ui: &mut Ui, editor: &Editor) -> bool {
    let Some(import) = editor.files().import() else { return false };
    let height = (ui.ctx().content_rect().height() - 190.0).min(520.0);
    ui.spacing_mut().item_spacing.x = 10.0;
    match &import.preview {
        Some(Ok(preview)) => ui.columns_const(|[left, right]| {
            levels(left, editor, import, preview);
            picture(left, editor, import, preview, height * 0.46);
            scaling(left, editor, import);
            report(left, &preview.imported.report, height - left.min_rect().height());
            picked(right, editor, import, &preview.imported.picked);
            let room = height - ROW - right.min_rect().height();
            mapping(right, editor, import, &preview.imported.mapping, room);
        }),
        Some(Err(cause)) => widgets::remark(ui, Icon::CircleX, Role::Bad, cause),
        None => {}
    }
    buttons(ui, |ui| footer(ui, editor, import))
}

fn ask(editor: &Editor, verb: ImportVerb) {
    editor.ask(FileVerb::Import(verb));
}

/// Says whether it was cancelled.
fn footer(ui: &mut Ui, editor: &Editor, import: &Import) -> bool {
    let preview = import.ready();
    let is_again = preview.is_some_and(Preview::is_again);
    let label = |into_open_level: bool| match preview.map(|it| it.update.map(Grouped)) {
        _ if !into_open_level => "Import as a new level".to_owned(),
        Some([added, _, removed]) => {
            format!("Update the open level: add {added}, remove {removed}")
        }
        None => "Update the open level".into(),
    };
    ui.add_enabled_ui(preview.is_some(), |ui| {
        if confirm(ui, &label(is_again)) {
            ask(editor, ImportVerb::Finish { into_open_level: is_again });
        }
        if ui.button(label(!is_again)).clicked() {
            ask(editor, ImportVerb::Finish { into_open_level: !is_again });
        }
    });
    let is_cancelled = ui.button("Cancel").clicked();
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        for (label, purpose) in
            [("Load rules…", Purpose::LoadRules), ("Save rules…", Purpose::SaveRules)]
        {
            if ui.button(label).clicked() {
                editor.ask(Command::Pick(purpose));
            }
        }
        if let Some(progress) = import.progress {
            ui.add(ProgressBar::new(progress.fraction).text(progress.stage));
        }
    });
    is_cancelled
}

fn scaling(ui: &mut Ui, editor: &Editor, import: &Import) {
    let Some(scale) = import.scale() else { return };
    let mut scales = import.scales_physics;
    let text = format!("Scale a new level's speeds and gravity by {scale}, to fit this player");
    if ui.checkbox(&mut scales, text).changed() {
        ask(editor, ImportVerb::ScalePhysics(scales));
    }
}

fn levels(ui: &mut Ui, editor: &Editor, import: &Import, preview: &Preview) {
    let names: Vec<_> =
        preview.imported.level_names.iter().map(String::as_str).enumerate().collect();
    let shown = names
        .iter()
        .position(|(_, name)| Some(*name) == import.options.level.as_deref())
        .or_else(|| {
            let own = &preview.imported.level.settings.name;
            names.iter().position(|(_, name)| name.rsplit('/').next() == Some(own))
        });
    if names.len() > 1
        && let Some(picked) =
            widgets::row(ui, "Level", "", |ui| widgets::choice(ui, "Level", shown, &names))
    {
        ask(editor, ImportVerb::PickLevel(names[picked].1.into()));
    }
}

fn picture(ui: &mut Ui, editor: &Editor, import: &Import, preview: &Preview, height: f32) {
    let world = &preview.world;
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Preview"));
    let (bounds, needs_player) = (world.settings().bounds, world.player().is_none());
    let mut picture = Picture::new(Viewport::fitting(bounds, area, 6.0));
    picture.field(bounds);
    let stage = Stage { world, frame: None };
    if world.settings().art.is_empty() {
        picture.stage(stage);
    } else {
        picture.pixels_per_point = ui.pixels_per_point();
        picture.dressed_stage(stage, &import.art_cache, ArtView::Both);
    }
    if let Some(rect) = import.player.filter(|_| needs_player) {
        picture.circle(picture.view.area_of(rect).center(), 12.0, Role::Accent.faded(0.5));
        picture.figure(Figure::as_drawn(&Object::new(Kind::Player, "", rect)), Look::Editor);
    }
    if let Some(at) = import.options.pick {
        let spot = picture.view.area_of(Rect::at(at, Vec2::ZERO)).center();
        picture.circle(spot, 5.0, Role::Accent.faded(0.9));
    }
    painter::paint(&ui.painter_at(area), &picture, ui.palette());
    match (needs_player, import.player) {
        (true, None) => widgets::remark(
            ui,
            Icon::PersonStanding,
            Role::Accent,
            "This map has no player. `Click in the picture` to put one there.",
        ),
        _ => widgets::empty(
            ui,
            &format!(
                "{}, {} × {} units. Click a thing to overrule it.",
                counted(world.len(), "object"),
                bounds.w,
                bounds.h
            ),
        ),
    }
    let Some(clicked) = response.interact_pointer_pos().filter(|_| response.clicked()) else {
        return;
    };
    let at = picture.view.world_from_screen(clicked);
    let is_on_something = || world.objects().any(|object| object.rect.contains_point(at));
    match needs_player && (import.player.is_none() || !is_on_something()) {
        true => ask(editor, ImportVerb::PlacePlayer(at)),
        false => ask(editor, ImportVerb::PickThing(at)),
    }
}

fn report(ui: &mut Ui, report: &ImportReport, height: f32) {
    list(height).id_salt("report").show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if report.notes.is_empty() {
            widgets::remark(
                ui,
                Icon::CircleCheck,
                Role::Good,
                "Nothing was guessed, approximated or left out.",
            );
        }
        for notes in report.notes.chunk_by(|a, b| a.concern == b.concern) {
            let (title, icon, role) = match notes[0].concern {
                Concern::Guessed => ("Guessed", Icon::Info, Role::Muted),
                Concern::Approximated => ("Approximated", Icon::TriangleAlert, Role::Caution),
                Concern::LeftOut => ("Left out", Icon::EyeOff, Role::Caution),
            };
            widgets::heading(ui, title, |_| {});
            notes.iter().for_each(|note| widgets::remark(ui, icon, role, &note.to_string()));
        }
    });
}

fn story(row: &MappingRow) -> String {
    match row.count {
        0 => "No effect: it is empty, or other rows decide its things".into(),
        count => format!("{}: {}", counted(count, "thing"), row.reason).replace('`', ""),
    }
}

fn picked(ui: &mut Ui, editor: &Editor, import: &Import, rows: &[MappingRow]) {
    const MOST_ROWS: usize = 5;
    if import.options.pick.is_none() {
        return;
    }
    widgets::heading(ui, "At the point you clicked", |_| {});
    if rows.is_empty() {
        widgets::empty(ui, "The map has nothing there.");
    }
    for (index, row) in rows.iter().take(MOST_ROWS).enumerate() {
        let story = format!("Because {}", row.reason);
        ui.push_id(("picked", index), |ui| choice(ui, editor, import, row, &story));
    }
}

fn mapping(ui: &mut Ui, editor: &Editor, import: &Import, rows: &[MappingRow], height: f32) {
    widgets::heading(ui, "What each thing becomes", |_| {});
    if rows.is_empty() {
        widgets::empty(ui, "The map has no layers or classes to decide about.");
    }
    list(height).id_salt("mapping").show_rows(ui, 34.0, rows.len(), |ui, shown| {
        for (index, row) in shown.clone().zip(&rows[shown]) {
            ui.push_id(index, |ui| choice(ui, editor, import, row, &story(row)));
        }
    });
}

/// Whether what is left out by that key is still drawn.
fn keeps_art(level: &Level, key: &RuleKey) -> bool {
    let mut drawn = level.settings.art.layers.iter().filter(|layer| layer.has_art());
    match key.subject {
        RuleSubject::Layer => drawn.any(|layer| layer.name == key.name),
        RuleSubject::Tile => drawn.next().is_some(),
        _ => false,
    }
}

fn choice(ui: &mut Ui, editor: &Editor, import: &Import, row: &MappingRow, story: &str) {
    let keeps_art = import.ready().is_some_and(|it| keeps_art(&it.imported.level, &row.key));
    let label = |choice| match choice {
        Choice::LeaveOut if keeps_art => "Art only".into(),
        _ => Choice::to_string(&choice),
    };
    let names: Vec<_> = Choice::all().map(|choice| (choice, label(choice))).collect();
    let choices: Vec<_> = names.iter().map(|(choice, name)| (*choice, name.as_str())).collect();
    let (name, size) = (row.key.to_string(), vec2(ui.available_width() - 10.0, 34.0));
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let picked = widgets::sized(ui, 96.0, |ui| {
            widgets::choice(ui, &name.replace('`', ""), Some(row.choice), &choices)
        });
        if picked.is_some() {
            ask(editor, ImportVerb::SetRule(row.key.clone(), picked));
        }
        let is_ruled = import.options.rules.get(row.key.subject, &row.key.name).is_some();
        if is_ruled && widgets::small_action(ui, Icon::RotateCcw, "Back to the default") {
            ask(editor, ImportVerb::SetRule(row.key.clone(), None));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let title = widgets::sentence(ui, &name, crate::window::theme::BODY, Role::Text);
            ui.add(Label::new(title).truncate());
            ui.add(Label::new(ui.aside(story)).truncate());
        });
    });
}
