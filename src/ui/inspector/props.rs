//! The table of the game's own data.

use egui::{Key, Ui};

use crate::editor::{Editor, Owner, Property};
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, Field, LABEL_WIDTH};

pub fn show(ui: &mut Ui, editor: &mut Editor, owner: Owner) {
    widgets::heading(ui, "Props for the game", |ui| {
        if widgets::small_action(ui, Icon::Plus, "Add a prop") {
            editor.add_prop(owner);
        }
    });
    for name in editor.prop_names(owner) {
        ui.horizontal(|ui| {
            let typed = editor.draft().map(|draft| draft.text.trim().to_owned());
            let key =
                Field::new(Property::PropName(owner, name.clone()), &format!("Name of {name}"))
                    .width(LABEL_WIDTH)
                    .show(ui, editor);
            // A new name makes a new row, and Tab or Enter goes on to that one's value.
            let by_key = ui.input(|it| {
                !it.pointer.any_down() && !it.pointer.any_released() && !it.key_pressed(Key::Escape)
            });
            if let Some(new) =
                typed.filter(|_| key.lost_focus() && by_key && editor.draft().is_none())
            {
                widgets::focus_field(ui.ctx(), &Property::PropValue(owner, new));
            }
            let value = Field::new(Property::PropValue(owner, name.clone()), &name)
                .width(ui.available_width() - 30.0);
            value
                .show(ui, editor)
                .on_hover_text("A number, true, false or text. In quotes, a number is text");
            if widgets::small_action(ui, Icon::X, &format!("Remove {name}")) {
                editor.remove_prop(owner, &name);
            }
        });
    }
}
