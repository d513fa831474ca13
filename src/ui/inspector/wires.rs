//! The wires of the selected object, and how it stands at the playhead.

use egui::Ui;

use crate::editor::{AnyOrAll, EditVerb, Editor, Property, Rewiring, WireEnd};
use crate::explain::Influence;
use crate::level::condition::{Demand, Term};
use crate::limits::counted;
use crate::scene::Role;
use crate::sim::Key;
use crate::sim::rules::has_clock;
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, TextBox};

/// A longer condition is edited as text.
const MOST_TERMS: usize = 8;
const MOST_COUNTS: u32 = 200;

pub fn standing(ui: &mut Ui, editor: &Editor) {
    for sentence in editor.frame().iter().flat_map(|frame| &frame.standing) {
        widgets::remark(ui, Icon::Info, Role::Muted, sentence);
    }
}

/// A row for each signal that the one selected object heeds.
pub fn inlets(ui: &mut Ui, editor: &Editor) {
    let Some(key) = editor.selection().single() else { return };
    for influence in Influence::BOTH {
        let Some(condition) = influence.condition(editor.world().at(key)) else { continue };
        let mut seen = Vec::new();
        for term in condition.terms().take(MOST_TERMS) {
            if !seen.contains(&&term.signal) {
                seen.push(&term.signal);
                ui.push_id((influence, &term.signal), |ui| inlet(ui, editor, key, influence, term));
            }
        }
        let Some(quorum) = AnyOrAll::of(&condition) else { continue };
        let all = [(AnyOrAll::Any, "Any one of them"), (AnyOrAll::All, "All of them")];
        let picked = ui.push_id(influence, |ui| {
            widgets::row(ui, "It takes", "", |ui| {
                widgets::choice(ui, "It takes", Some(quorum), &all)
            })
        });
        if let Some(quorum) = picked.inner {
            editor.ask(EditVerb::Rewire(Rewiring::Join(key, influence, quorum)));
        }
    }
}

fn inlet(ui: &mut Ui, editor: &Editor, key: Key, influence: Influence, term: &Term) {
    let (signal, object) = (&term.signal, editor.world().at(key));
    let socket = || WireEnd { key, influence, signal: signal.clone() };
    let ask = |rewiring| editor.ask(EditVerb::Rewire(rewiring));
    let is_off = term.demand == Demand::Off;
    ui.horizontal(|ui| {
        widgets::sized(ui, widgets::LABEL_WIDTH, |ui| widgets::signal_name(ui, signal));
        let influences = Influence::BOTH
            .into_iter()
            .filter(|it| *it == influence || *it == Influence::Presence || has_clock(object));
        let effects = influences.flat_map(|it| [(it, Demand::On), (it, Demand::Off)]);
        let deeds: Vec<_> = effects.map(|it| (it, it.0.deed(object, it.1))).collect();
        let now = (influence, if is_off { Demand::Off } else { Demand::On });
        let name = format!("What {signal} does");
        let picked = widgets::sized(ui, ui.available_width() - 30.0, |ui| {
            widgets::choice(ui, &name, Some(now), &deeds)
        });
        match picked.filter(|picked| *picked != now) {
            Some((same, _)) if same == influence => ask(Rewiring::Invert(socket())),
            Some((other, demand)) => ask(Rewiring::Recast(socket(), other, demand)),
            None => {}
        }
        if widgets::small_action(ui, Icon::X, &format!("Remove the wire from {signal}")) {
            ask(Rewiring::Remove(socket()));
        }
    });
    let switches = editor.document().wiring().switches(signal).len() as u32;
    let needed = if let Demand::AtLeast(count) = term.demand { count } else { 1 };
    if is_off || switches.max(needed) < 2 {
        return;
    }
    let counts = (1..=switches.min(MOST_COUNTS)).filter(|count| *count != needed).chain([needed]);
    let mut labels: Vec<_> =
        counts.map(|count| (count, format!("{count} of {switches}"))).collect();
    labels.sort();
    let all: Vec<_> = labels.iter().map(|(count, label)| (*count, label.as_str())).collect();
    let (name, help) = (format!("How many of {signal}"), "How many of its switches must be active");
    if let Some(count) =
        widgets::row(ui, "At least", help, |ui| widgets::choice(ui, &name, Some(needed), &all))
    {
        ask(Rewiring::Count(socket(), count));
    }
}

/// Under the signal of a switch that is one of several, where typing would change only this one.
pub fn shared_signal(ui: &mut Ui, editor: &Editor) {
    let Some(object) = editor.selection().single().map(|key| editor.world().at(key)) else {
        return;
    };
    let name = &object.logic_or_default().signal;
    let count = editor.document().wiring().switches(name).len();
    if count > 1 {
        let help =
            format!("Renames the signal in {} and in every condition", counted(count, "object"));
        widgets::row(ui, "Rename all", &help, |ui| {
            TextBox::new(Property::SignalName(name.clone()), "Rename the signal").show(ui, editor)
        });
    }
}
