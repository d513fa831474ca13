//! Small forms: repeating the selection, and breakpoints with a number.

use egui::{Align, Layout, TextEdit, Ui};

use super::frame::{buttons, confirm};
use crate::editor::{EditVerb, Editor, PlaybackVerb, ToolVerb, evaluate};
use crate::geometry::{Fixed, Vec2};
use crate::level::condition::Condition;
use crate::limits;
use crate::replay::Breakpoint;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;
use crate::window::theme::{BODY, Colored};

/// A field for a sum. Gives its value if that lies within ±`most`, and says why not otherwise.
fn number(ui: &mut Ui, name: &str, text: &mut String, most: Fixed) -> Option<Fixed> {
    let response = ui.add(TextEdit::singleline(text).desired_width(90.0)).accessible_name(name);
    let within = |value: Fixed| {
        if value.abs() <= most {
            Ok(value)
        } else {
            Err(format!("At most {}", limits::Grouped(most)))
        }
    };
    let value = evaluate(text).and_then(within);
    if let Err(cause) = &value {
        ui.painter().rect_stroke(
            response.rect,
            5.0,
            (1.5, ui.color(Role::Bad)),
            egui::StrokeKind::Inside,
        );
        response.on_hover_text(cause);
    }
    value.ok()
}

pub struct Repeat {
    /// The number of copies, and the step across and up.
    texts: [String; 3],
}

impl Repeat {
    pub fn new(editor: &Editor) -> Self {
        let width = editor.document().summary().bounds.unwrap_or_default().w
            + editor.settings().editor.grid * 2;
        Self { texts: ["4".into(), width.to_string(), "0".into()] }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        let fields = [
            ("Copies", Fixed::whole(limits::OBJECTS as i64)),
            ("Step across", limits::COORDINATE),
            ("Step up", limits::COORDINATE),
        ];
        let [copies, x, y] = std::array::from_fn(|index| {
            let (name, most) = fields[index];
            widgets::row(ui, name, "", |ui| number(ui, name, &mut self.texts[index], most))
        });
        let order = copies
            .and_then(|copies| Some((u32::try_from(copies.round()).ok()?, Vec2 { x: x?, y: y? })));
        if order != editor.tools().planned_repeat() {
            editor.ask(ToolVerb::PlanRepeat(order));
        }
        buttons(ui, |ui| {
            let confirmed = ui.add_enabled_ui(order.is_some(), |ui| confirm(ui, "Repeat")).inner;
            if let Some((copies, step)) = order.filter(|_| confirmed) {
                editor.ask(EditVerb::Repeat(copies, step));
            }
            ui.button("Cancel").clicked() || confirmed
        })
    }
}

pub struct Breakpoints {
    percent: String,
    speed: String,
    signals: String,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self { percent: "10".into(), speed: "800".into(), signals: String::new() }
    }
}

fn describe(breakpoint: &Breakpoint, body: &str) -> String {
    match breakpoint {
        Breakpoint::Contact(id) => format!("The {body} meets `{id}`"),
        Breakpoint::Overlap(percent) => format!("Something covers over {percent}% of the {body}"),
        Breakpoint::Signal(condition) => format!("The signals meet `{condition}`"),
        Breakpoint::Death => "A death".into(),
        Breakpoint::Speed(speed) => format!("The {body} is faster than {speed} u/s"),
    }
}

impl Breakpoints {
    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        widgets::empty(
            ui,
            "Playback pauses where one of these starts to hold, and the timeline marks each such tick.",
        );
        let body = if editor.tracing().is_some() { "watched body" } else { "player" };
        for breakpoint in editor.document().breakpoints().iter().cloned() {
            ui.horizontal(|ui| {
                ui.label(widgets::sentence(ui, &describe(&breakpoint, body), BODY, Role::Text));
                if ui
                    .with_layout(Layout::right_to_left(Align::Center), |ui| {
                        widgets::small_action(ui, Icon::X, &format!("Remove {breakpoint}"))
                    })
                    .inner
                {
                    editor.ask(PlaybackVerb::ToggleBreakpoint(breakpoint));
                }
            });
        }
        ui.separator();
        let mut offer =
            |name: &str, text: &mut String, most: Fixed, make: fn(Fixed) -> Breakpoint| {
                widgets::row(ui, name, "", |ui| {
                    let new = number(ui, name, text, most)
                        .map(|value| make(value.abs()))
                        .filter(|it| !editor.document().breakpoints().contains(it));
                    let clicked = ui
                        .add_enabled(new.is_some(), egui::Button::new("Add"))
                        .accessible_name(format!("Add {name}"))
                        .clicked();
                    if let Some(it) = new.filter(|_| clicked) {
                        editor.ask(PlaybackVerb::ToggleBreakpoint(it));
                    }
                });
            };
        offer("Overlap, %", &mut self.percent, 100.into(), Breakpoint::Overlap);
        offer("Speed, u/s", &mut self.speed, limits::SPEED, Breakpoint::Speed);
        self.offer_signals(ui, editor);
        buttons(ui, |ui| confirm(ui, "Close"))
    }

    fn offer_signals(&mut self, ui: &mut Ui, editor: &Editor) {
        let wiring = editor.document().wiring();
        let Some((example, _)) = wiring.nets().next() else { return };
        let parsed = self.signals.parse::<Condition>().and_then(|condition| {
            let unknown = condition.terms().find(|term| wiring.net(&term.signal).is_none());
            match unknown.map(|term| format!("The level has no signal `{}`", term.signal)) {
                Some(cause) => Err(cause),
                None => Ok(Breakpoint::Signal(condition)),
            }
        });
        let new = parsed.as_ref().ok().filter(|it| !editor.document().breakpoints().contains(it));
        widgets::row(ui, "Signals", "A condition, like red or coin >= 3", |ui| {
            let field =
                TextEdit::singleline(&mut self.signals).hint_text(example).desired_width(90.0);
            ui.add(field).accessible_name("Signals");
            let button = ui.add_enabled(new.is_some(), egui::Button::new("Add"));
            if let Some(it) = new.filter(|_| button.accessible_name("Add signals").clicked()) {
                editor.ask(PlaybackVerb::ToggleBreakpoint(it.clone()));
            }
        });
        if let Some(cause) = parsed.err().filter(|_| !self.signals.is_empty()) {
            widgets::prose(ui, &cause, BODY, Role::Bad);
        }
    }
}
