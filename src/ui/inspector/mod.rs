//! The panel to the right of the canvas: the physics, the selection's fields, and this tick.

mod art;
mod collisions;
mod difficulty;
mod level;
mod look;
mod next;
mod object;
mod physics;
mod props;
mod tick;
pub mod trace;
mod wires;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::widgets;
use crate::editor::{Editor, KitName, Owner, PlaybackVerb, Property, Selection};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub enum InspectorTab {
    Selection,
    #[default]
    Movement,
    Level,
    Art,
}

impl InspectorTab {
    pub fn holding(property: &Property) -> Self {
        if matches!(
            property,
            Property::PropName(Owner::Level, _) | Property::PropValue(Owner::Level, _)
        ) {
            Self::Level
        } else {
            Self::Selection
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum FindingsTab {
    #[default]
    Collisions,
    Tick,
    NearMisses,
}

#[derive(Default)]
pub struct Inspector {
    findings: FindingsTab,
    art: art::ArtTab,
    seen: Selection,
    /// The tab to go back to when nothing is selected any more.
    before_selection: Option<InspectorTab>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, tab: &mut InspectorTab) {
        self.follow_selection(editor, tab);
        let has_art = !editor.settings().art.is_empty();
        if *tab == InspectorTab::Art && !has_art {
            *tab = InspectorTab::default();
        }
        let padded = Frame::new().inner_margin(Margin::symmetric(10, 6));
        Panel::top("physics").frame(padded).show(ui, |ui| physics::forces(ui, editor));
        let tallest = (ui.available_height() - 90.0).max(60.0);
        let findings = Panel::bottom("findings")
            .frame(padded)
            .resizable(true)
            .default_size((ui.available_height() * 0.42).min(240.0));
        // Art needs the room, and has no bearing on them.
        if *tab != InspectorTab::Art {
            findings.size_range(60.0..=tallest).show(ui, |ui| self.findings(ui, editor));
        }
        CentralPanel::no_frame().frame(padded).show(ui, |ui| {
            let all = [
                (InspectorTab::Selection, "Selection"),
                (InspectorTab::Movement, "Movement"),
                (InspectorTab::Level, "Level"),
                (InspectorTab::Art, "Art"),
            ];
            let all: Vec<_> =
                all.into_iter().filter(|(tab, _)| has_art || *tab != InspectorTab::Art).collect();
            ui.horizontal(|ui| widgets::tabs(ui, tab, &all));
            ui.add_space(2.0);
            ScrollArea::vertical().id_salt(*tab).auto_shrink(false).show(ui, |ui| match tab {
                InspectorTab::Selection => object::show(ui, editor),
                InspectorTab::Movement => physics::movement(ui, editor),
                InspectorTab::Level => level::show(ui, editor),
                InspectorTab::Art => self.art.show(ui, editor),
            });
        });
    }

    pub fn show_art(&mut self, name: KitName) {
        self.art.open(name);
    }

    /// A first selection brings up its fields.
    fn follow_selection(&mut self, editor: &Editor, tab: &mut InspectorTab) {
        let is_new = !self.seen.is(editor.selection());
        self.seen = editor.selection().clone();
        match (editor.selection().is_empty(), self.before_selection) {
            (false, None) => {
                self.before_selection = Some(std::mem::replace(tab, InspectorTab::Selection))
            }
            (false, Some(_))
                if is_new && matches!(tab, InspectorTab::Level | InspectorTab::Art) =>
            {
                *tab = InspectorTab::Selection
            }
            (true, Some(before)) if !editor.tools().is_dragging() => {
                self.before_selection = None;
                if *tab == InspectorTab::Selection {
                    *tab = before;
                }
            }
            _ => {}
        }
    }

    fn findings(&mut self, ui: &mut Ui, editor: &Editor) {
        let all = [
            (FindingsTab::Collisions, "Collisions"),
            (FindingsTab::Tick, "Inside the tick"),
            (FindingsTab::NearMisses, "Near misses"),
        ];
        ui.horizontal(|ui| widgets::tabs(ui, &mut self.findings, &all));
        if self.findings != FindingsTab::Tick && editor.playback().phase().is_some() {
            editor.ask(PlaybackVerb::ShowPhase(None));
        }
        ui.add_space(2.0);
        ScrollArea::vertical().id_salt(self.findings).auto_shrink(false).show(ui, |ui| match self
            .findings
        {
            FindingsTab::Collisions => {
                tick::reasons(ui, editor);
                collisions::show(ui, editor);
            }
            FindingsTab::Tick => tick::phases(ui, editor),
            FindingsTab::NearMisses => tick::near_misses(ui, editor),
        });
    }
}
