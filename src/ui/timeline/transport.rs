//! The row of controls above the timeline.

use egui::{Align, Layout, Ui};

use super::ruler::clock;
use super::{TimelineTab, values};
use crate::editor::{Command, Editor, PlaybackVerb, SPEEDS, Start, TakeId, TraceVerb, Tracing};
use crate::level::Status;
use crate::limits::{Grouped, counted};
use crate::replay::Judgement;
use crate::scene::Role;
use crate::sim::state::Cause;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, sized};
use crate::window::theme::Colored;

const TABS: [(TimelineTab, &str); 7] = [
    (TimelineTab::Lanes, "Input lanes"),
    (TimelineTab::Signals, "Signal lanes"),
    (TimelineTab::Text, "Inputs as text"),
    (TimelineTab::Position, "Plot position"),
    (TimelineTab::Velocity, "Plot velocity"),
    (TimelineTab::Overlap, "Plot overlap"),
    (TimelineTab::Push, "Plot push"),
];

/// A trace has these, and the plots.
const VALUES: (TimelineTab, &str) = (TimelineTab::Values, "Values and log");
/// How many takes a trace's list has on each side of the one that is shown.
const NEAR_TAKES: usize = 50;

/// The controls share a row if it is at least this wide, in points.
const ONE_ROW: f32 = 900.0;

pub fn show(ui: &mut Ui, editor: &Editor, tab: &mut TimelineTab) {
    let controls = |ui: &mut Ui, tab: &mut TimelineTab| match editor.tracing() {
        Some(tracing) => recording(ui, editor, tracing, tab),
        None => inputs(ui, editor, tab),
    };
    let has_one_row = ui.available_width() >= ONE_ROW;
    ui.horizontal(|ui| {
        playback(ui, editor);
        if has_one_row {
            controls(ui, tab);
        }
    });
    if !has_one_row {
        ui.horizontal(|ui| controls(ui, tab));
    }
}

fn playback(ui: &mut Ui, editor: &Editor) {
    use Command::{Pin, PlayPause, Step, ToMark, ToStart};
    ui.spacing_mut().item_spacing.x = 1.0;
    for command in [
        ToStart,
        ToMark { forwards: false },
        Step(-1),
        PlayPause,
        Step(1),
        ToMark { forwards: true },
    ] {
        widgets::command_icon(ui, editor, command);
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    // A game's count of ticks may have begun long ago.
    let digits = editor.tracing().map_or(0, |_| editor.playback().length().max(1).ilog10());
    sized(ui, 112.0 + 10.0 * digits.saturating_sub(2) as f32, |ui| {
        ui.label(format!("Tick {}", Grouped(editor.playback().playhead())));
        ui.label(ui.aside(clock(editor.playback().playhead(), editor.document().tick_rate())));
    });
    sized(ui, 72.0, |ui| speed(ui, editor));
    looping(ui, editor);
    widgets::command_icon(ui, editor, Pin);
}

fn inputs(ui: &mut Ui, editor: &Editor, tab: &mut TimelineTab) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        *tab = sized(ui, 118.0, |ui| widgets::choice(ui, "Timeline view", Some(*tab), &TABS))
            .unwrap_or(*tab);
        if editor.playback().is_driving() {
            widgets::command_button(ui, editor, Command::Escape, "Give it back");
            widgets::command_icon(ui, editor, Command::Respawn);
            ui.label(ui.tinted("Recording a new take", Role::Accent));
            return;
        }
        widgets::command_button(ui, editor, Command::Control(Start::Playhead), "Take control");
        if editor.can(Command::KeepTake) {
            widgets::command_icon(ui, editor, Command::KeepTake);
        }
        sized(ui, (ui.available_width() - 150.0).clamp(70.0, 130.0), |ui| takes(ui, editor));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| outcome(ui, editor));
    });
}

fn recording(ui: &mut Ui, editor: &Editor, tracing: &Tracing, tab: &mut TimelineTab) {
    let plots = TABS.into_iter().skip_while(|(tab, _)| *tab != TimelineTab::Position);
    let tabs: Vec<_> =
        tracing.read(values::has_any).then_some(VALUES).into_iter().chain(plots).collect();
    let (kept, shown) = (&tracing.digest().takes, tracing.take());
    let near = kept.start.max(shown.saturating_sub(NEAR_TAKES))..kept.end.min(shown + NEAR_TAKES);
    let names: Vec<_> =
        near.clone().map(|take| format!("Take {take} of {}", kept.end - 1)).collect();
    let takes: Vec<_> = near.zip(names.iter().map(String::as_str)).collect();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        *tab = sized(ui, 128.0, |ui| widgets::choice(ui, "Timeline view", Some(*tab), &tabs))
            .unwrap_or(*tab);
        if takes.len() > 1
            && let Some(take) =
                sized(ui, 120.0, |ui| widgets::choice(ui, "Take", Some(shown), &takes))
        {
            editor.ask(TraceVerb::ShowTake(take));
        }
    });
}

fn speed(ui: &mut Ui, editor: &Editor) {
    let names = SPEEDS.map(|speed| format!("{speed}×"));
    let all: Vec<_> = names.iter().map(String::as_str).enumerate().collect();
    if let Some(index) =
        widgets::choice(ui, "Playback speed", Some(editor.playback().speed_index()), &all)
    {
        editor.ask(PlaybackVerb::SetSpeed(index));
    }
}

fn looping(ui: &mut Ui, editor: &Editor) {
    let is_on = editor.playback().looped().is_some();
    let response = widgets::icon_button(ui, Icon::Repeat, "Loop", Role::Selection, Some(is_on));
    if response
        .on_hover_text("Loop. Shift-drag on the ruler, or press I and Shift+I, to set the range")
        .clicked()
    {
        editor.ask(PlaybackVerb::SetLoop((!is_on).then(|| 0..editor.playback().length())));
    }
}

fn takes(ui: &mut Ui, editor: &Editor) {
    // Tries may be hundreds, and have a list of their own.
    let shown = editor.playback().shown_take();
    let listed = editor.document().takes().filter(|(id, take)| *id == shown || !take.is_try());
    let named = listed.map(|(id, take)| (id, take.name.as_str()));
    let all: Vec<_> = named.chain([(TakeId::Idle, "No inputs")]).collect();
    if let Some(id) = widgets::choice(ui, "Replay on the timeline", Some(shown), &all) {
        editor.ask(PlaybackVerb::ShowTake(id));
    }
}

/// How the run ends. One click goes there, and to what caused it.
fn outcome(ui: &mut Ui, editor: &Editor) {
    let Some(outcome) = editor.playback().timeline().and_then(|it| it.outcome.as_ref()) else {
        return;
    };
    // A replay that only has to last is bound to end once nobody plays it.
    let shown = editor.playback().shown_take();
    let must_last =
        editor.document().take(shown).is_some_and(|take| take.expect == Some(Status::Running));
    let is_doomed = matches!(shown, TakeId::Stored(index)
        if editor.problems().judgement(index).is_some_and(Judgement::is_doomed));
    let (tick, end) = (Grouped(outcome.tick), editor.playback().script().ticks());
    let (icon, role, text) = match outcome.cause {
        _ if is_doomed => {
            let later = counted(outcome.tick.saturating_sub(end) as usize, "tick");
            (Icon::TriangleAlert, Role::Caution, format!("Dies {later} after its end"))
        }
        _ if must_last && outcome.tick > end => return,
        Cause::Goal => (Icon::Trophy, Role::Good, format!("Wins at tick {tick}")),
        _ => (Icon::Skull, Role::Bad, format!("Dies at tick {tick}")),
    };
    if widgets::chip(ui, icon, role, &text)
        .accessible_name(text)
        .on_hover_text(format!("{outcome}. Click to go there (D)").replace('`', ""))
        .clicked()
    {
        editor.ask(Command::ToOutcome);
    }
}
