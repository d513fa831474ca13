//! How hard the level is at other values of a slider.

use egui::{Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::editor::{Editor, FieldVerb, Grade, Knob, slider_of};
use crate::scene::Role;
use crate::solve::Difficulty;
use crate::window::theme::Colored;

/// Under a slider: for each sampled value, a bar that is taller and redder the harder the level gets,
/// or a cross where it cannot be won. A click on one takes that value.
pub fn strip(ui: &Ui, editor: &Editor, knob: &'static Knob, rail: Rect) {
    let ([least, most, _], track) =
        (slider_of(editor.document(), knob), rail.shrink2(vec2(rail.height() / 2.5, 0.0)));
    for &(value, grade) in editor.solving().samples(knob) {
        let x = track.left() + track.width() * ((value.to_f64() - least) / (most - least)) as f32;
        let verdict = match grade {
            Grade::Beatable(Some(difficulty)) => format!("Beatable and {difficulty}"),
            Grade::Beatable(None) => "Beatable".into(),
            Grade::Unbeatable => "Unbeatable".into(),
            Grade::Unknown => "No route found".into(),
        };
        let (center, story) =
            (pos2(x, rail.bottom() + 3.0), format!("{verdict} at {value} {}", knob.unit));
        let response = ui.interact(
            Rect::from_center_size(center, vec2(12.0, 7.0)),
            ui.scope_id().with((knob, value)),
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &story));
        paint_grade(ui, Rect::from_center_size(center, vec2(10.0, 6.0)), grade);
        if response.on_hover_text(story).clicked() {
            editor.ask(FieldVerb::Slide(knob, value));
            editor.ask(FieldVerb::LetGo(knob.name));
        }
    }
}

fn paint_grade(ui: &Ui, area: Rect, grade: Grade) {
    let (role, height) = match grade {
        Grade::Beatable(Some(difficulty)) => {
            let height = match difficulty {
                Difficulty::Easy => 2.0,
                Difficulty::Fair => 3.0,
                Difficulty::Tight => 5.0,
                Difficulty::FramePerfect => 7.0,
            };
            (Role::of_difficulty(difficulty).into(), height)
        }
        Grade::Beatable(None) => (Role::Good.faded(0.4), 2.0),
        Grade::Unknown => (Role::Muted.faded(0.7), 2.0),
        Grade::Unbeatable => {
            let (cross, stroke) = (area.shrink2(vec2(2.5, 0.5)), (1.2, ui.color(Role::Bad)));
            ui.painter().line_segment([cross.left_top(), cross.right_bottom()], stroke);
            ui.painter().line_segment([cross.left_bottom(), cross.right_top()], stroke);
            return;
        }
    };
    ui.painter().rect_filled(area.with_min_y(area.bottom() - height), 1.0, ui.color(role));
}
