//! A swatch that opens a colour picker.

use egui::color_picker::{Alpha, color_picker_hsva_2d, show_color_at};
use egui::ecolor::Hsva;
use egui::{Align2, Color32, Popup, PopupCloseBehavior, Sense, Ui, WidgetInfo, vec2};

use crate::level::Color;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::window::theme::{Colored, ROW, icon_font};

/// Where the picker starts with no colour. From white or black, the hue would change nothing.
const FIRST: Color = Color([230, 140, 80, 255]);

/// Gives the colour in each frame in which it is changed. `more` goes under the picker.
pub fn color_button(
    ui: &mut Ui,
    name: &str,
    now: Option<Color>,
    more: impl FnOnce(&mut Ui),
) -> Option<Color> {
    let (area, response) = ui.allocate_exact_size(vec2(24.0, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    let fill =
        if response.hovered() || response.has_focus() { Role::Hovered } else { Role::Raised };
    ui.painter().rect_filled(area, 5.0, ui.color(fill));
    match now {
        Some(Color([red, green, blue, alpha])) => {
            show_color_at(
                ui.painter(),
                Color32::from_rgba_unmultiplied(red, green, blue, alpha),
                area.shrink(3.0),
            );
        }
        None => {
            let icon = Icon::Palette.unicode();
            ui.painter().text(
                area.center(),
                Align2::CENTER_CENTER,
                icon,
                icon_font(14.0),
                ui.color(Role::Muted),
            );
        }
    }
    let (response, Color(now)) = (response.on_hover_text(name), now.unwrap_or(FIRST));
    let popup = Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| {
        // Grey has no hue, so the one that the user left is kept here.
        let kept = ui
            .data(|it| it.get_temp::<Hsva>(response.id))
            .filter(|it| it.to_srgba_unmultiplied() == now);
        let mut color = kept.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(now));
        ui.spacing_mut().slider_width = 220.0;
        let is_changed = color_picker_hsva_2d(ui, &mut color, Alpha::OnlyBlend);
        ui.data_mut(|it| it.insert_temp(response.id, color));
        more(ui);
        is_changed.then(|| Color(color.to_srgba_unmultiplied()))
    });
    picked?.inner
}
