//! The controls that several views use.

pub mod art;
mod overrides;
mod prose;
mod slider;
mod text_box;
mod thumbnail;

use egui::{
    Align, Align2, Button, ComboBox, Layout, Response, Sense, Ui, UiBuilder, WidgetInfo,
    WidgetText, vec2,
};
pub use overrides::{Tuned, destination};
pub use prose::{point_at, prose, prose_line, sentence, take_pointed_at};
pub use slider::knob;
pub use text_box::{TextBox, focus_field, pair, renamable};
pub use thumbnail::thumbnail;

use super::icons::{self, Icon};
use super::keyboard;
use crate::editor::{Command, Editor};
use crate::scene::Role;
use crate::window::theme::{Colored, ROW, SMALL, icon_font};

/// The room that a row gives to its label, in points.
pub const LABEL_WIDTH: f32 = 86.0;

/// A square button. `on` is for one that toggles.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, tint: Role, on: Option<bool>) -> Response {
    sensing_icon(ui, Sense::click(), icon, name, tint, on)
}

/// With [`Sense::CLICK`], Tab passes it by.
fn sensing_icon(
    ui: &mut Ui,
    sense: Sense,
    icon: Icon,
    name: &str,
    tint: Role,
    on: Option<bool>,
) -> Response {
    let side = ui.spacing().interact_size.y;
    let (area, response) = ui.allocate_exact_size(vec2(side.max(24.0), side), sense);
    response.widget_info(|| match on {
        Some(on) => WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), on, name),
        None => WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), name),
    });
    let is_lit = response.hovered() || response.has_focus();
    if is_lit || on == Some(true) {
        ui.painter().rect_filled(
            area,
            5.0,
            ui.color(if is_lit { Role::Hovered } else { Role::Raised }),
        );
    }
    let ink = if on == Some(false) && !is_lit { Role::Muted.faded(0.75) } else { tint.into() };
    ui.painter().text(
        area.center(),
        Align2::CENTER_CENTER,
        icon.unicode(),
        icon_font((side * 0.6).max(14.0)),
        ui.color(ink),
    );
    response
}

/// A quiet button for an action that is no command.
pub fn small_action(ui: &mut Ui, icon: Icon, name: &str) -> bool {
    icon_button(ui, icon, name, Role::Muted, None).on_hover_text(name).clicked()
}

/// Gives a control its command: the tooltip with the shortcut, and the click.
pub fn bind(response: Response, editor: &Editor, command: Command) -> Response {
    let tip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            for item in command.item().into_iter() {
                ui.add(egui::Label::new(&item.label).extend());
                ui.label(ui.tinted(keyboard::shortcut(ui.ctx(), item), Role::Muted));
            }
        });
    };
    if response.clicked() {
        editor.ask(command);
    }
    response.on_hover_ui(tip).on_disabled_hover_ui(tip)
}

pub fn command_icon(ui: &mut Ui, editor: &Editor, command: Command) -> Response {
    let (name, on) = (command.item().map_or("", |item| &item.label), editor.is_on(command));
    let icon = if command == Command::PlayPause && editor.playback().is_playing() {
        Icon::Pause
    } else {
        icons::of_command(command)
    };
    let tint = match command {
        Command::Toggle(switch) => icons::of_switch(switch).1,
        Command::Use(tool) if on == Some(false) => icons::tint_of_tool(tool),
        Command::Pin => Role::Pinned,
        Command::PaintTiles if on == Some(true) => Role::Accent,
        Command::Use(_) | Command::PlayPause => Role::Accent,
        _ => Role::Text,
    };
    // A tool that is not in use keeps its colour.
    let on = on.filter(|on| *on || !matches!(command, Command::Use(_) | Command::PaintTiles));
    let response =
        ui.add_enabled_ui(editor.can(command), |ui| icon_button(ui, icon, name, tint, on)).inner;
    bind(response, editor, command)
}

pub fn command_button(ui: &mut Ui, editor: &Editor, command: Command, label: &str) -> Response {
    let button = Button::new((icons::tinted(ui, icons::of_command(command), Role::Accent), label));
    let response =
        ui.add_enabled(editor.can(command), button.wrap_mode(egui::TextWrapMode::Extend));
    bind(response.accessible_name(label), editor, command)
}

/// A button in the colour of the news that it tells.
pub fn chip(ui: &mut Ui, icon: Icon, role: Role, text: &str) -> Response {
    let button = Button::new((icons::tinted(ui, icon, role), ui.tinted(text, role)));
    ui.add(button.fill(ui.color(role.faded(0.14))).truncate())
}

/// The one button of a dialog that Enter stands for.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(ui.tinted(label, Role::OnAccent)).fill(ui.color(Role::Accent)))
}

pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, open: &mut T, all: &[(T, &str)]) {
    for &(tab, name) in all {
        let text = ui.tinted(name, if *open == tab { Role::Text } else { Role::Muted });
        let response = ui.add(Button::new(text).frame(false).min_size(vec2(0.0, ROW + 2.0)));
        if *open == tab || response.hovered() {
            let ink = ui.color(if *open == tab { Role::Accent } else { Role::Hovered });
            ui.painter().hline(response.rect.x_range(), response.rect.bottom(), (2.0, ink));
        }
        if response.clicked() {
            *open = tab;
        }
        ui.add_space(3.0);
    }
}

/// A small title, with any controls at the right end of its line.
pub fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(ui.tinted(title, Role::Accent).size(SMALL + 0.5));
        ui.with_layout(Layout::right_to_left(Align::Center), controls);
    });
}

/// A label in a column of its own, and then the controls.
pub fn row<R>(ui: &mut Ui, label: &str, help: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    tinted_row(ui, label, Role::Muted, help, controls)
}

pub fn tinted_row<R>(
    ui: &mut Ui,
    label: &str,
    ink: Role,
    help: &str,
    controls: impl FnOnce(&mut Ui) -> R,
) -> R {
    let add = |ui: &mut Ui| {
        let (area, response) = ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW), Sense::hover());
        ui.painter().text(
            area.left_center(),
            Align2::LEFT_CENTER,
            label,
            egui::TextStyle::Body.resolve(ui.style()),
            ui.color(ink),
        );
        if !help.is_empty() {
            response.on_hover_text(help);
        }
        controls(ui)
    };
    ui.horizontal(add).inner
}

/// A block that costs nothing while it is scrolled out of view. The keyboard's focus and a screen
/// reader can be anywhere, so with either it is always there.
pub fn when_in_view(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    let is_read = ui.ctx().accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some();
    let may_skip = !is_read && ui.memory(|it| it.focused().is_none());
    let id = ui.scope_id().with(name);
    let block = ui.push_id(name, |ui| match ui.data(|it| it.get_temp::<egui::Vec2>(id)) {
        Some(size)
            if may_skip
                && !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) =>
        {
            ui.allocate_space(vec2(1.0, size.y));
        }
        _ => add(ui),
    });
    ui.data_mut(|it| it.insert_temp(id, block.response.rect.size()));
}

/// A stretch of a row with a fixed width.
pub fn sized<R>(ui: &mut Ui, width: f32, add: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(vec2(width, ROW), Layout::left_to_right(Align::Center), |ui| {
        ui.set_width(width);
        add(ui)
    })
    .inner
}

/// A drop-down list that fills its row. While it is open, it gives what `entries` does.
pub fn drop_down<R>(
    ui: &mut Ui,
    name: &str,
    shown: impl Into<WidgetText>,
    entries: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let list = ComboBox::from_id_salt(name).selected_text(shown).width(ui.available_width());
    let list = list.height(400.0).truncate().show_ui(ui, entries);
    list.response.accessible_name(name);
    list.inner
}

/// A drop-down list of values. Gives what was picked; `None` is shown as mixed.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    now: Option<T>,
    all: &[(T, &str)],
) -> Option<T> {
    let shown =
        all.iter().find(|(value, _)| Some(*value) == now).map_or("Mixed", |(_, label)| label);
    drop_down(ui, name, shown, |ui| {
        let clicked = all
            .iter()
            .filter(|(value, label)| ui.selectable_label(Some(*value) == now, *label).clicked());
        clicked.fold(None, |_, (value, _)| Some(*value))
    })?
}

/// A block that is clicked as a whole, and lit while it is hovered or selected.
pub fn list_item(
    ui: &mut Ui,
    name: &str,
    selected: bool,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let backdrop = ui.painter().add(egui::Shape::Noop);
    let scope = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        egui::Frame::new().inner_margin(egui::Margin::symmetric(5, 1)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = ROW - 2.0;
            contents(ui);
        });
    });
    let response = scope.response;
    response.widget_info(|| WidgetInfo::selected(egui::Role::ListItem, true, selected, name));
    if selected || response.hovered() || response.has_focus() {
        let ink = if selected { Role::Selection.faded(0.2) } else { Role::Raised.into() };
        ui.painter().set(backdrop, egui::Shape::rect_filled(response.rect, 5.0, ui.color(ink)));
    }
    response
}

/// An icon, and beside it a sentence that wraps.
pub fn remark(ui: &mut Ui, icon: Icon, role: Role, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(icons::tinted(ui, icon, role));
        prose(ui, text, SMALL + 1.0, Role::Text);
    });
}

/// A signal's name, in its colour.
pub fn signal_name(ui: &mut Ui, name: &str) {
    let role = Role::of_signal(name);
    ui.label(icons::tinted(ui, Icon::Cable, role));
    ui.add(egui::Label::new(ui.tinted(name, role)).truncate());
}

/// What an empty list says instead.
pub fn empty(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(ui.aside(text)).wrap());
}

pub fn layer_title(name: &str) -> &str {
    if name.is_empty() { "Default" } else { name }
}
