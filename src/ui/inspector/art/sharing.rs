//! The art file that the level shares.

use egui::Ui;

use crate::editor::{ArtVerb, Command, Editor, FileVerb, Purpose};
use crate::level::art::Kit;
use crate::scene::Role;
use crate::ui::icons::Icon;
use crate::ui::widgets;

/// Where edits go, or why they cannot go to the file.
pub fn state(ui: &mut Ui, editor: &Editor) {
    let Some(shared) = &editor.settings().art.shared else { return };
    if let Some(flaw) = &shared.flaw {
        widgets::remark(ui, Icon::TriangleAlert, Role::Caution, flaw);
        widgets::command_button(
            ui,
            editor,
            Command::Pick(Purpose::ArtFile),
            "Locate the art file…",
        );
    } else if let Some(picked) =
        widgets::destination(ui, "Edits go to", &shared.file, editor.document().art_destination())
    {
        editor.ask(ArtVerb::Aim(picked));
    }
}

pub fn buttons(ui: &mut Ui, editor: &Editor) {
    let art = &editor.settings().art;
    ui.add_space(6.0);
    widgets::heading(ui, "Between levels", |_| {});
    ui.horizontal_wrapped(|ui| {
        let mut offer = |label, help, purpose| {
            if ui.button(label).on_hover_text(help).clicked() {
                editor.ask(Command::Pick(purpose));
            }
        };
        if art.shared.is_none() && art.own != Kit::default() {
            offer(
                "Share as a file…",
                "Moves all of this into a file that other levels can use",
                Purpose::ShareArt,
            );
        }
        offer(
            "Use an art file…",
            "Takes the sheets, skins and sprites that another level has shared",
            Purpose::ArtFile,
        );
        let help = "Copies what the art file holds into this level";
        if art.shared.is_some() && ui.button("Stop sharing").on_hover_text(help).clicked() {
            editor.ask(FileVerb::UnlinkArt);
        }
    });
}
