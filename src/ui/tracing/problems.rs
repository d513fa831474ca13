//! A trace's findings, what was wrong with its lines, and what a fix has changed.

use std::collections::BTreeMap;

use egui::{Align, ComboBox, Layout, ScrollArea, Ui};

use super::rows::EvenRows;
use crate::editor::{Command, Comparison, Digest, Editor, FeedStatus, TraceVerb, Tracing};
use crate::geometry::Fixed;
use crate::limits::{Grouped, counted};
use crate::scene::Role;
use crate::trace::{Evidence, TraceFinding};
use crate::ui::icons::{self, Icon};
use crate::ui::widgets;
use crate::window::theme::{Colored, SMALL};

/// In points.
const FINDING_HEIGHT: f32 = 42.0;
/// In units, for games in metres and in pixels.
const TOLERANCES: [f64; 7] = [0.005, 0.02, 0.1, 0.5, 1.0, 2.0, 4.0];

pub fn show(ui: &mut Ui, editor: &Editor, tracing: &Tracing, revealed: &mut Option<usize>) {
    let digest = tracing.digest();
    tolerance(ui, editor, tracing);
    if digest.ticks == 0 && digest.is_whole() {
        widgets::remark(ui, Icon::CircleX, Role::Bad, "It has no tick, so nothing was judged.");
    }
    if let Some(pinned) = tracing.comparison() {
        comparison(ui, editor, tracing, pinned);
        ui.separator();
    }
    if digest.findings.is_empty() && digest.ticks > 0 && digest.has_solids {
        let ticks = counted(digest.ticks as usize, "tick");
        let text = if digest.is_whole() { format!("in {ticks}") } else { "so far".into() };
        let (icon, role) = match tracing.finer_tolerance() {
            Some(_) => (Icon::Info, Role::Muted),
            None => (Icon::CircleCheck, Role::Good),
        };
        widgets::remark(ui, icon, role, &format!("No findings {text}."));
    }
    let room = ui.available_height() * if digest.findings.is_empty() { 1.0 } else { 0.35 };
    let notes = ScrollArea::vertical().id_salt("notes").min_scrolled_height(0.0).max_height(room);
    notes.auto_shrink([false, true]).show(ui, |ui| {
        coarseness(ui, editor, tracing);
        remarks(ui, digest);
    });

    let current = tracing.finding_at(editor.playback().playhead());
    let current = current.and_then(|finding| digest.findings.element_offset(finding));
    let rows = EvenRows {
        name: "findings",
        count: digest.findings.len(),
        height: FINDING_HEIGHT,
        current,
    };
    rows.show(ui, revealed, |ui, index| {
        finding(ui, editor, &digest.findings[index], current == Some(index), digest.takes.end > 2);
    });
}

fn finding(
    ui: &mut Ui,
    editor: &Editor,
    finding: &TraceFinding,
    is_current: bool,
    has_takes: bool,
) {
    let (icon, name) = icons::of_finding(finding);
    let take = if has_takes { format!("take {}, ", finding.take) } else { String::new() };
    let when = format!("{take}tick {}", Grouped(finding.tick));
    let response = widgets::list_item(ui, &format!("{name} at {when}"), is_current, |ui| {
        ui.horizontal(|ui| {
            ui.label(icons::tinted(ui, icon, Role::Bad));
            ui.label(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(egui::Label::new(ui.aside(when)).truncate());
            });
        });
        widgets::prose_line(ui, &gist(finding), SMALL, Role::Muted);
        ui.add_space(2.0);
    });
    if response.clicked() {
        editor.ask(TraceVerb::GoToFinding(Box::new(finding.clone())));
    }
}

fn gist(finding: &TraceFinding) -> String {
    let (body, object) = (&finding.body, finding.object.as_deref().unwrap_or_default());
    let lasting = counted(finding.ticks as usize, "tick");
    match finding.evidence {
        Evidence::Tunnel { .. } => format!("`{body}` through `{object}`"),
        Evidence::Inside { .. } => format!("`{body}` in `{object}`, {lasting}"),
        Evidence::Snag { .. } => format!("`{body}` before `{object}`, {lasting}"),
        Evidence::Jitter { .. } | Evidence::Invalid { .. } => format!("`{body}`, {lasting}"),
    }
}

fn tolerance(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    let now = tracing.tolerance();
    ui.horizontal(|ui| {
        ui.label(ui.aside("Tolerance, units"));
        if tracing.is_piped() {
            ui.label(now.to_string()).on_hover_text("A pipe is read once, so --tolerance sets it");
            return;
        }
        ComboBox::from_id_salt("tolerance").width(64.0).selected_text(now.to_string()).show_ui(
            ui,
            |ui| {
                for choice in TOLERANCES.map(Fixed::from) {
                    if ui.selectable_label(choice == now, choice.to_string()).clicked() {
                        editor.ask(TraceVerb::Tolerate(choice));
                    }
                }
            },
        );
    });
}

fn coarseness(ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
    let Some(finer) = tracing.finer_tolerance() else { return };
    let text = format!("A tolerance of {} hides much in bodies of this size.", tracing.tolerance());
    let advice =
        if tracing.is_piped() { format!(" Try --tolerance {finer}.") } else { String::new() };
    widgets::remark(ui, Icon::TriangleAlert, Role::Caution, &(text + &advice));
    if !tracing.is_piped() && ui.button(format!("Read it with {finer}")).clicked() {
        editor.ask(TraceVerb::Tolerate(finer));
    }
}

/// All that was not read, not kept or not judged.
fn remarks(ui: &mut Ui, digest: &Digest) {
    let mut caution = |text: &str| widgets::remark(ui, Icon::TriangleAlert, Role::Caution, text);
    if let FeedStatus::Failed(cause) = &digest.flow {
        caution(&format!("The rest cannot be read: {cause}."));
    }
    if digest.ticks > 0 && !digest.has_solids {
        caution(
            "It has no solids to collide with. List them as the header's objects, or give --level.",
        );
    }
    if let Some(take) = digest.first_take_without_solids.filter(|_| digest.has_solids) {
        caution(&format!("Take {take} has no solids to collide with."));
    }
    if let Some(dropped) = digest.dropped {
        caution(&format!("Cholla has {dropped}. Their findings stay."));
    }
    if digest.findings.len() < digest.finding_count {
        caution(&format!("Only the first {} findings are listed.", Grouped(digest.findings.len())));
    }
    if digest.skipped_lines > 1 {
        caution(&format!("{} malformed lines were skipped.", Grouped(digest.skipped_lines)));
    }
    for flaw in &digest.flaws {
        caution(&format!("Line {flaw}."));
    }
}

fn comparison(ui: &mut Ui, editor: &Editor, tracing: &Tracing, pinned: &Comparison) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::small_action(ui, Icon::X, "Stop comparing") {
                editor.ask(Command::Pin);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(icons::tinted(ui, Icon::Pin, Role::Pinned));
                ui.add(egui::Label::new(ui.tinted(pinned.name(), Role::Pinned)).truncate());
            });
        });
    });
    if pinned.is_with_itself() {
        return widgets::empty(
            ui,
            "Now run the game again, open another trace or choose another take.",
        );
    } else if pinned.digest().ticks == 0 && pinned.digest().is_whole() {
        return widgets::empty(ui, "There is no tick in it.");
    }
    for (side, findings) in [("Pinned", pinned.findings()), ("Now", tracing.findings())] {
        widgets::prose(ui, &format!("{side}: {}", tally(findings)), SMALL + 1.0, Role::Text);
    }
    match pinned.parting() {
        Some(parting) => {
            let text = format!("They part at tick {}", Grouped(parting.tick));
            if ui.button(text).on_hover_text(format!("{} is elsewhere", parting.body)).clicked() {
                editor.ask(TraceVerb::GoToParting);
            }
        }
        None if pinned.is_done() => widgets::empty(ui, "They agree in every tick that both have."),
        None => widgets::empty(ui, "Comparing…"),
    }
}

/// "1 snag, 2 tunnels"
fn tally(findings: &[TraceFinding]) -> String {
    let noun = |finding: &TraceFinding| match finding.evidence {
        Evidence::Inside { .. } => "overlap",
        Evidence::Invalid { .. } => "invalid rectangle",
        _ => finding.kind(),
    };
    let mut counts = BTreeMap::<_, usize>::new();
    findings.iter().for_each(|finding| *counts.entry(noun(finding)).or_default() += 1);
    let parts: Vec<_> = counts.iter().map(|(noun, count)| counted(*count, noun)).collect();
    if parts.is_empty() { "no findings".into() } else { parts.join(", ") }
}
