//! The level's replays, each passing or failing as the level is edited, and its takes.

use egui::{Align, Layout, Ui, vec2};

use super::Sidebar;
use crate::editor::{Command, Editor, PlaybackVerb, Property, Start, TakeId, Verb};
use crate::level::Status;
use crate::scene::{Role, brief};
use crate::ui::icons::{self, Icon};
use crate::ui::{verdict, widgets};
use crate::window::theme::{ROW, SMALL};

const EXPECTATIONS: [(Option<Status>, &str); 4] = [
    (Some(Status::Won), "Must win"),
    (Some(Status::Dead), "Must die"),
    (Some(Status::Running), "Must still be running"),
    (None, "May end in any way"),
];

impl Sidebar {
    pub(super) fn replays(&mut self, ui: &mut Ui, editor: &Editor) {
        super::tries::show(ui, editor);
        widgets::heading(ui, "Kept in the level", |_| {});
        let replays = editor.document().replays();
        let kept: Vec<_> = (0..replays.len()).filter(|index| !replays[*index].is_try()).collect();
        if kept.is_empty() {
            widgets::empty(
                ui,
                "Keep a take, and it is run again after every edit, and by cholla check.",
            );
        }
        for index in kept {
            ui.push_id(index, |ui| self.take(ui, editor, TakeId::Stored(index)));
        }
        ui.add_space(6.0);
        widgets::heading(ui, "Takes", |_| {});
        let loose: Vec<_> = editor
            .document()
            .takes()
            .skip(editor.document().replays().len())
            .map(|(id, _)| id)
            .collect();
        for id in loose.into_iter().rev() {
            ui.push_id(id, |ui| self.take(ui, editor, id));
        }
        widgets::command_button(ui, editor, Command::Control(Start::Beginning), "Record a take");
    }

    fn take(&mut self, ui: &mut Ui, editor: &Editor, id: TakeId) {
        let Some(take) = editor.document().take(id) else { return };
        let (name, expect, seconds) = (
            take.name.clone(),
            take.expect,
            take.inputs.ticks() as f64 / editor.document().tick_rate() as f64,
        );
        let stored = if let TakeId::Stored(index) = id { Some(index) } else { None };
        let judgement = stored.and_then(|index| editor.problems().judgement(index)).cloned();
        let (icon, role) = match &judgement {
            Some(judgement) if judgement.is_doomed() => (Icon::TriangleAlert, Role::Caution),
            Some(judgement) if judgement.passes() => (Icon::CircleCheck, Role::Good),
            Some(_) => (Icon::CircleX, Role::Bad),
            None => {
                (if stored.is_some() { Icon::Hourglass } else { Icon::Footprints }, Role::Muted)
            }
        };
        let (is_shown, is_amiss) =
            (editor.playback().shown_take() == id, matches!(role, Role::Bad | Role::Caution));
        let response = widgets::list_item(ui, &name, is_shown, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if widgets::small_action(ui, Icon::Trash2, &format!("Delete {name}")) {
                    editor.ask(PlaybackVerb::DeleteTake(id));
                }
                if stored.is_none()
                    && widgets::small_action(
                        ui,
                        Icon::BookmarkPlus,
                        &format!("Keep {name} in the level as a test"),
                    )
                {
                    editor.ask(PlaybackVerb::KeepTake(id));
                }
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), ROW - 2.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        ui.label(icons::tinted(ui, icon, role));
                        ui.add_space(3.0);
                        widgets::renamable(
                            ui,
                            editor,
                            Property::TakeName(id),
                            (&name).into(),
                            &mut self.renaming,
                        );
                    },
                );
            });
            let story =
                judgement.as_ref().map_or(format!("{} s", brief(seconds)), ToString::to_string);
            widgets::prose(
                ui,
                &story,
                SMALL,
                match role {
                    Role::Bad => role,
                    Role::Caution => Role::Text,
                    _ => Role::Muted,
                },
            );
            stored.into_iter().for_each(|index| verdict::offer_cure(ui, editor, index, 0.0));
            if let Some(index) = stored.filter(|_| is_shown) {
                ui.add_space(2.0);
                if let Some(it) =
                    widgets::choice(ui, "Expected outcome", Some(expect), &EXPECTATIONS)
                {
                    editor.ask(PlaybackVerb::Expect(index, it));
                }
                ui.add_space(3.0);
            }
        });
        match stored {
            _ if response.double_clicked() => self.rename(ui.ctx(), Property::TakeName(id)),
            _ if !response.on_hover_text("Double-click to rename").clicked() => {}
            Some(index) if is_amiss => editor.ask(Verb::GoToEndOf(index)),
            _ => editor.ask(PlaybackVerb::ShowTake(id)),
        }
    }
}
