//! The table of the game's own data.

use egui::Ui;

use crate::editor::{EditVerb, Editor, Owner, Property};
use crate::ui::icons::Icon;
use crate::ui::widgets::{self, LABEL_WIDTH, TextBox};

pub fn show(ui: &mut Ui, editor: &Editor, owner: Owner) {
    widgets::heading(ui, "Props for the game", |ui| {
        if widgets::small_action(ui, Icon::Plus, "Add a prop") {
            editor.ask(EditVerb::AddProp(owner));
        }
    });
    for name in owner.prop_names(editor.document()) {
        ui.horizontal(|ui| {
            TextBox::new(Property::PropName(owner, name.clone()), &format!("Name of {name}"))
                .width(LABEL_WIDTH)
                .show(ui, editor);
            let value = TextBox::new(Property::PropValue(owner, name.clone()), &name)
                .width(ui.available_width() - 30.0);
            value
                .show(ui, editor)
                .on_hover_text("A number, true, false or text. In quotes, a number is text");
            if widgets::small_action(ui, Icon::X, &format!("Remove {name}")) {
                editor.ask(EditVerb::RemoveProp(owner, name.clone()));
            }
        });
    }
}
