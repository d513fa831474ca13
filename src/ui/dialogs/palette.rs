//! The command palette, which finds any command by its name.

use egui::{Align, Key, Layout, Modifiers, TextEdit, Ui};

use super::frame::list;
use crate::editor::{Editor, Item, items};
use crate::scene::Role;
use crate::ui::{keyboard, widgets};
use crate::window::theme::{Colored, ROW};

const ROWS: usize = 12;

#[derive(Default)]
pub struct Palette {
    query: String,
    lit: usize,
}

/// A command, with its keys at the right.
pub fn line(ui: &mut Ui, label: &str, role: Role, keys: &str) {
    ui.horizontal(|ui| {
        ui.label(ui.tinted(label, role));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(ui.tinted(keys, Role::Muted))
        });
    });
}

impl Palette {
    /// Those that have every word. What can run comes first, and then what starts with the query.
    fn matches(&self, editor: &Editor) -> Vec<&'static Item> {
        let query = self.query.trim().to_lowercase();
        let has_words = |text: String| query.split_whitespace().all(|word| text.contains(word));
        let found = items()
            .iter()
            .filter(|(menu, item)| has_words(format!("{menu} {}", item.label).to_lowercase()));
        let mut found: Vec<_> = found.map(|(_, item)| item).collect();
        found.retain(|item| editor.offers(item.command));
        found.sort_by_key(|item| {
            (!editor.can(item.command), !item.label.to_lowercase().starts_with(&query))
        });
        found
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        let [up, down, entered] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|it| it.consume_key(Modifiers::NONE, key)));
        let edit = TextEdit::singleline(&mut self.query)
            .hint_text("Type a command")
            .desired_width(f32::INFINITY)
            .margin(6);
        let response = ui.add(edit).accessible_name("Command");
        response.request_focus();
        let found = self.matches(editor);
        self.lit = if response.changed() {
            0
        } else {
            (self.lit + usize::from(down))
                .saturating_sub(up.into())
                .min(found.len().saturating_sub(1))
        };

        let mut chosen = found.get(self.lit).filter(|_| entered).copied();
        ui.spacing_mut().item_spacing.y = 0.0;
        list(ROWS as f32 * ROW).show(ui, |ui| {
            for (index, item) in found.iter().enumerate() {
                let role = if editor.can(item.command) { Role::Text } else { Role::Muted };
                let response = widgets::list_item(ui, &item.label, index == self.lit, |ui| {
                    line(ui, &item.label, role, &keyboard::shortcut(ui.ctx(), item))
                });
                if index == self.lit && (up || down) {
                    response.scroll_to_me(None);
                }
                chosen = response.clicked().then_some(*item).or(chosen);
            }
        });
        chosen
            .filter(|item| editor.can(item.command))
            .inspect(|item| editor.ask(item.command))
            .is_some()
    }
}
