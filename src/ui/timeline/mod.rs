//! The panel under the canvas: the transport, the ruler with its marks, and the inputs or a plot.

mod axis;
mod findings;
mod lanes;
mod plots;
mod ruler;
mod signals;
mod transport;
mod values;

use egui::{Frame, Label, Panel, Rect, ScrollArea, Ui, UiBuilder};
use serde::{Deserialize, Serialize};

use super::widgets::TextBox;
use crate::editor::{Editor, FieldVerb, PlaybackVerb, Property};
use crate::scene::Role;
use crate::window::theme::Colored;

/// The column of the lanes' names, and of a plot's scale, in points.
const GUTTER: f32 = 58.0;
const RULER_HEIGHT: f32 = 30.0;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum TimelineTab {
    #[default]
    Lanes,
    Text,
    Position,
    Velocity,
    Overlap,
    Push,
    Signals,
    /// A trace's values and its log.
    Values,
}

#[derive(Default)]
pub struct TimelineView {
    window: axis::TickWindow,
    ruler: ruler::Ruler,
    /// The one that the user has chosen for traces.
    trace_tab: Option<TimelineTab>,
}

impl TimelineView {
    /// `tab` is that for levels.
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, tab: &mut TimelineTab) {
        let Some(tracing) = editor.tracing() else { return self.show_tab(ui, editor, tab) };
        let has_values = tracing.read(values::has_any);
        let usual = if has_values { TimelineTab::Values } else { TimelineTab::Position };
        let before = self.trace_tab.filter(|it| has_values || *it != TimelineTab::Values);
        let mut tab = before.unwrap_or(usual);
        self.show_tab(ui, editor, &mut tab);
        if tab != before.unwrap_or(usual) {
            self.trace_tab = Some(tab);
        }
    }

    fn show_tab(&mut self, ui: &mut Ui, editor: &Editor, tab: &mut TimelineTab) {
        transport::show(ui, editor, tab);
        let shows_plots =
            !matches!(tab, TimelineTab::Lanes | TimelineTab::Text | TimelineTab::Signals);
        if shows_plots != editor.playback().shows_plots() {
            editor.ask(PlaybackVerb::ShowPlots(shows_plots));
        }
        let whole = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(whole);
        let (top, body) =
            whole.split_top_bottom_at_y((whole.top() + RULER_HEIGHT).min(whole.bottom()));
        let names = editor.tracing().filter(|_| *tab == TimelineTab::Values);
        let gutter = names.map_or(0.0, |tracing| values::room_for_names(ui, tracing)).max(GUTTER);
        let (corner, ruler) = top.split_left_right_at_x(top.left() + gutter);
        let axis = self.window.axis(
            ui,
            editor,
            if *tab == TimelineTab::Text { ruler } else { whole.with_min_x(ruler.left()) },
        );

        self.ruler.handle(ui, editor, ruler, axis);
        if editor.tracing().is_none() {
            let length =
                TextBox::new(Property::Length, "Length of the run").unit("s").width(GUTTER - 6.0);
            length
                .show(&mut within(ui, corner), editor)
                .on_hover_text("How long a run to show. Empty fits the inputs");
        }
        match *tab {
            _ if body.height() < 20.0 => {}
            TimelineTab::Lanes => lanes::show(ui, editor, body, axis),
            TimelineTab::Signals => signals::show_all(ui, editor, body, axis),
            TimelineTab::Text => script(&mut within(ui, body.with_min_y(body.top() + 4.0)), editor),
            TimelineTab::Values => {
                if let Some(tracing) = editor.tracing() {
                    values::show(&mut within(ui, body), editor, tracing, axis);
                }
            }
            plot => plots::show(&mut within(ui, body), editor, plot, axis),
        }
        ruler::paint(ui, editor, ruler, axis);
        if let Some(tracing) = editor.tracing() {
            findings::paint(ui, tracing, ruler, axis);
        }
        let reach =
            if *tab == TimelineTab::Text { ruler } else { ruler.with_max_y(whole.bottom()) };
        let (painter, x) = (
            ui.painter_at(reach.expand2(egui::vec2(5.0, 0.0))),
            axis.x(editor.playback().playhead() as f64),
        );
        painter.vline(x, reach.y_range(), (1.5, ui.color(Role::Accent)));
        let head = [(-5.0, 0.0), (5.0, 0.0), (5.0, 5.0), (0.0, 10.0), (-5.0, 5.0)]
            .map(|(dx, dy)| egui::pos2(x + dx, reach.top() + dy));
        painter.add(egui::Shape::convex_polygon(
            head.into(),
            ui.color(Role::Accent),
            egui::Stroke::NONE,
        ));
    }
}

fn within(ui: &mut Ui, area: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(area))
}

fn script(ui: &mut Ui, editor: &Editor) {
    let help = "42R 30RJ 10- holds Right for 42 ticks, Right and Jump for 30, and nothing for 10. The buttons are L R U D J X S.";
    let objection = editor
        .fields()
        .draft()
        .filter(|draft| draft.property == Property::Inputs)
        .and_then(|draft| draft.objection.as_ref());
    let note = objection.map_or(ui.aside(help), |cause| ui.tinted(cause, Role::Bad));
    Panel::bottom("note")
        .frame(Frame::NONE)
        .show_separator_line(false)
        .show(ui, |ui| ui.add(Label::new(note).truncate()));
    ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| {
        let response = TextBox::new(Property::Inputs, "Inputs").long().show(ui, editor);
        if response.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            editor.ask(FieldVerb::Submit);
        }
    });
}
