//! A strip that floats at the top of the canvas when there is something to say.

use egui::{Align, Align2, Area, Frame, Id, Layout, Margin, Rect, Response, Ui, vec2};

use crate::editor::{
    AnalysisVerb, Command, Dialog, Editor, FileVerb, PlaybackVerb, Prefer, Purpose, QueryKind,
    Target,
};
use crate::level::{Replay, Tuning};
use crate::limits::counted;
use crate::scene::Role;
use crate::ui::icons::{self, Icon};
use crate::ui::widgets;
use crate::window::theme::{BODY, Colored, SMALL};

/// Gives the height down to which the canvas is covered.
pub fn show(ui: &Ui, editor: &Editor, canvas: Rect) -> f32 {
    let (mut edge, folder) = (Role::Accent.faded(0.6), editor.files().folder());
    let contents: fn(&mut Ui, &Editor) = if editor.playback().is_driving() {
        driving
    } else if editor.query().question().is_some() {
        edge = Role::Selection.faded(0.6);
        question
    } else if editor.files().leftover().is_some() {
        leftover
    } else if editor.settings().tuning_flaw().is_some() {
        edge = Role::Bad.into();
        lost_tuning
    } else if !folder.is_shown() && folder.broken().next().is_some() {
        edge = Role::Bad.into();
        broken_levels
    } else if !editor.preferences().greeted
        && editor.playback().script().ticks() > 0
        && canvas.width() > 620.0
    {
        greeting
    } else {
        return canvas.top();
    };
    let area = Area::new(Id::unique("card"))
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(canvas.center_top() + vec2(0.0, 6.0));
    let card = area.show(ui.ctx(), |ui| {
        let frame = Frame::popup(ui.style())
            .inner_margin(Margin::symmetric(10, 4))
            .stroke((1.0, ui.color(edge)));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        frame.show(ui, |ui| ui.horizontal(|ui| contents(ui, editor)));
    });
    card.response.rect.bottom()
}

/// `beside` is the width of the buttons that follow, in points.
fn say(ui: &mut Ui, editor: &Editor, icon: Icon, text: &str, beside: f32) {
    ui.label(icons::tinted(ui, icon, Role::Accent));
    flow(ui, editor, text, Role::Text, beside);
}

/// On a narrow canvas it takes more lines, so that the card keeps off the panels.
fn flow(ui: &mut Ui, editor: &Editor, text: &str, role: Role, beside: f32) -> Response {
    const ICON_AND_MARGINS: f32 = 56.0;
    const NARROWEST: f32 = 100.0;
    let mut job = widgets::sentence(ui, text, BODY, role);
    let room = editor.viewport().screen.width() - ICON_AND_MARGINS - beside;
    job.wrap.max_width = room.max(NARROWEST);
    let galley = ui.painter().layout_job(job);
    ui.label(galley)
}

fn driving(ui: &mut Ui, editor: &Editor) {
    let text = match editor.world().player() {
        Some(_) => "You have the player. `Arrows` move, `Space` jumps, `Esc` gives it back.",
        None => "You have the crates. `Left` and `Right` tilt, `Q` swaps, `Esc` gives them back.",
    };
    say(ui, editor, Icon::Keyboard, text, 24.0);
    if widgets::small_action(ui, Icon::X, "Give control back") {
        editor.ask(Command::Escape);
    }
}

fn question(ui: &mut Ui, editor: &Editor) {
    /// In points, with and without room for it.
    const WIDTHS: [f32; 2] = [400.0, 160.0];
    let Some((wonder, id)) = editor.query().question() else { return };
    let answer = editor.query().answer();
    let (icon, role) = match answer.map(|it| it.is_yes) {
        Some(Some(true)) => (Icon::CircleCheck, Role::Good),
        Some(Some(false)) => (Icon::CircleX, Role::Bad),
        Some(None) => (Icon::CircleQuestionMark, Role::Caution),
        None => (Icon::Hourglass, Role::Muted),
    };
    let what = match wonder {
        QueryKind::CanReach => "reached",
        QueryKind::CanSkip => "skipped",
    };
    ui.vertical(|ui| {
        ui.set_width((editor.viewport().screen.width() - 40.0).clamp(WIDTHS[1], WIDTHS[0]));
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::small_action(ui, Icon::X, "Close the question") {
                    editor.ask(AnalysisVerb::Ask(None));
                }
                if let Some((inputs, _)) = answer.and_then(|it| it.run.as_ref())
                    && ui.button("Show the run").clicked()
                {
                    let route = Replay::new("route", inputs.clone());
                    editor.ask(PlaybackVerb::UseRoute { route, keep: false });
                }
                if editor.query().may_search_longer() && ui.button("Search longer").clicked() {
                    editor.ask(AnalysisVerb::AskLonger);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(icons::tinted(ui, icon, role));
                    widgets::prose(ui, &format!("Can `{id}` be {what}?"), BODY, Role::Text);
                });
            });
        });
        widgets::prose(ui, answer.map_or("Solving…", |it| &it.text), SMALL + 1.0, Role::Muted);
    });
}

fn greeting(ui: &mut Ui, editor: &Editor) {
    say(
        ui,
        editor,
        Icon::Route,
        "The line is a live run. Drag a platform or a slider and it follows. `Space` plays it, `Enter` takes over.",
        24.0,
    );
    if widgets::small_action(ui, Icon::X, "Close this tip") {
        editor.ask(Prefer::that(|it| it.greeted = true));
    }
}

fn lost_tuning(ui: &mut Ui, editor: &Editor) {
    let Some(Tuning { file, flaw: Some(flaw), .. }) = &editor.settings().tuning else { return };
    let name = crate::host::file_name(file.as_ref());
    ui.label(icons::tinted(ui, Icon::CircleX, Role::Bad));
    let text = format!("`{name}` cannot be read, so this run may not be the game's.");
    flow(ui, editor, &text, Role::Bad, 80.0).on_hover_text(flaw);
    if widgets::primary_button(ui, "Locate…").clicked() {
        editor.ask(Command::Pick(Purpose::Tuning));
    }
}

fn broken_levels(ui: &mut Ui, editor: &Editor) {
    let broken: Vec<_> = editor.files().folder().broken().collect();
    let levels = match broken[..] {
        [only] => format!("`{}`", crate::host::file_name(&only.placing.path)),
        _ => counted(broken.len(), "level"),
    };
    ui.label(icons::tinted(ui, Icon::CircleX, Role::Bad));
    flow(ui, editor, &format!("The new tuning broke {levels}."), Role::Text, 190.0);
    if widgets::primary_button(ui, "See why").clicked() {
        editor.ask(Command::Show(Dialog::Folder));
    }
    if ui.button("Put it back").clicked() {
        editor.ask(Command::RevertTuning);
    }
    if widgets::small_action(ui, Icon::X, "Keep the new tuning") {
        editor.ask(FileVerb::AcceptTuning);
    }
}

fn leftover(ui: &mut Ui, editor: &Editor) {
    let Some(leftover) = editor.files().leftover() else { return };
    let age =
        match editor.host().clock.date().saturating_sub(leftover.written).as_secs() as usize / 60 {
            0 => "a moment".into(),
            minutes @ ..120 => counted(minutes, "minute"),
            minutes @ ..2880 => counted(minutes / 60, "hour"),
            minutes => counted(minutes / 1440, "day"),
        };
    let text = format!("Unsaved work on `{}` was left {age} ago.", leftover.name());
    say(ui, editor, Icon::LifeBuoy, &text, 140.0);
    if widgets::primary_button(ui, "Recover").clicked() {
        editor.ask(FileVerb::Open(Target::Leftover));
    }
    if ui.button("Discard").clicked() {
        editor.ask(FileVerb::DiscardLeftover);
    }
}
