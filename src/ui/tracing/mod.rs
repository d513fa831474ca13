//! The lists to the left of a trace, and how its reading stands.

mod bodies;
mod log;
mod problems;
mod rows;
mod state;

use egui::Ui;
pub use state::{flow, waiting};

use super::widgets;
use crate::editor::{Editor, Tracing};
use crate::limits::Grouped;

/// Of a value that is shown. A game's floats end in noise, such as 0.30000001192092896.
pub const VALUE_DECIMALS: i32 = 6;

#[derive(Clone, Copy, Default, PartialEq)]
enum TraceTab {
    #[default]
    Problems,
    Bodies,
    Log,
}

#[derive(Default)]
pub struct TraceLists {
    tab: TraceTab,
    /// The rows that the lists last scrolled to.
    revealed_finding: Option<usize>,
    revealed_line: Option<usize>,
}

impl TraceLists {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, tracing: &Tracing) {
        let problems = match tracing.digest().finding_count {
            0 => "Problems".into(),
            count => format!("Problems ({})", Grouped(count)),
        };
        let all = [
            (TraceTab::Problems, problems.as_str()),
            (TraceTab::Bodies, "Bodies"),
            (TraceTab::Log, "Log"),
        ];
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            widgets::tabs(ui, &mut self.tab, &all);
        });
        ui.add_space(2.0);
        match self.tab {
            TraceTab::Problems => problems::show(ui, editor, tracing, &mut self.revealed_finding),
            TraceTab::Bodies => bodies::show(ui, editor, tracing),
            TraceTab::Log => log::show(ui, editor, tracing, &mut self.revealed_line),
        }
    }
}
