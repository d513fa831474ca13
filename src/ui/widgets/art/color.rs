//! A swatch that opens a colour picker.

use egui::color_picker::show_color_at;
use egui::ecolor::{Hsva, HsvaGamma};
use egui::{Align2, Color32, Mesh, Popup, PopupCloseBehavior, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::level::Color;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::window::theme::{Colored, ROW, icon_font};

/// Where the picker starts with no colour. From white or black, the hue would change nothing.
const FIRST: Color = Color([230, 140, 80, 255]);

/// In points.
const SQUARE: Vec2 = vec2(208.0, 132.0);
const BAR: Vec2 = vec2(208.0, 14.0);

/// An area of colours to drag in. Its places are shares of its size, from the top-left corner.
fn pad(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    now: Vec2,
    color_at: impl Fn(Vec2) -> HsvaGamma,
) -> Option<HsvaGamma> {
    // A multiple of six, so that each pure hue is on a vertex.
    const STEPS: u32 = 12;
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Slider, true, name));
    let mut mesh = Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let (place, at) =
            (vec2(column as f32, row as f32) / STEPS as f32, row * (STEPS + 1) + column);
        mesh.colored_vertex(area.min + place * size, color_at(place).into());
        if row > 0 && column > 0 {
            mesh.add_triangle(at, at - 1, at - STEPS - 1);
            mesh.add_triangle(at - 1, at - STEPS - 1, at - STEPS - 2);
        }
    }
    ui.painter().add(mesh);
    for (radius, ink) in [(6.0, Color32::BLACK), (4.5, Color32::WHITE)] {
        ui.painter().circle_stroke(area.min + now * size, radius, (1.5, ink));
    }
    Some(color_at((area.clamp(response.interact_pointer_pos()?) - area.min) / size))
}

fn picker(ui: &mut Ui, now: HsvaGamma) -> Option<HsvaGamma> {
    let (opaque, shade) = (HsvaGamma { a: 1.0, ..now }, vec2(now.s, 1.0 - now.v));
    let shade =
        pad(ui, "Shade", SQUARE, shade, |at| HsvaGamma { s: at.x, v: 1.0 - at.y, ..opaque });
    let hue =
        pad(ui, "Hue", BAR, vec2(now.h, 0.5), |at| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 });
    let opacity = pad(ui, "Opacity", BAR, vec2(now.a, 0.5), |at| HsvaGamma { a: at.x, ..now });
    shade
        .map(|it| HsvaGamma { a: now.a, ..it })
        .or(hue.map(|it| HsvaGamma { h: it.h, ..now }))
        .or(opacity)
}

fn plain(color: HsvaGamma) -> Color {
    Color(Hsva::from(color).to_srgba_unmultiplied())
}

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
    let (response, start) = (response.on_hover_text(name), now.unwrap_or(FIRST));
    let popup = Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| {
        ui.set_width(SQUARE.x);
        ui.spacing_mut().item_spacing.y = 7.0;
        // Grey has no hue, so the one that the user left is kept here.
        let kept = ui.data(|it| it.get_temp(response.id)).filter(|it| plain(*it) == start);
        let picked =
            picker(ui, kept.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(start.0).into()));
        if let Some(color) = picked {
            ui.data_mut(|it| it.insert_temp(response.id, color));
        }
        more(ui);
        picked.map(plain)
    });
    picked?.inner.filter(|picked| Some(*picked) != now)
}
