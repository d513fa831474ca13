//! The editor's questions about files.

use egui::{Context, Ui};

use super::frame::{buttons, confirm, dialog};
use crate::editor::{Editor, FileVerb, Prompt, Reply};
use crate::host::file_name;
use crate::scene::Role;
use crate::ui::widgets::sentence;
use crate::window::theme::BODY;

pub fn show(ctx: &Context, editor: &Editor) {
    let Some(question) = editor.files().prompt() else { return };
    let name = editor.files().file_name();
    // The first choice is the one that Enter takes.
    let (title, text, choices): (_, _, &[(&str, Reply)]) = match question {
        Prompt::Unsaved(_) if editor.tracing().is_some() => (
            "Save the trace?",
            "It came through a pipe, so no file holds it.".into(),
            &[("Save", Reply::Save), ("Don't save", Reply::Discard), ("Cancel", Reply::Cancel)],
        ),
        Prompt::Unsaved(_) => (
            "Save your changes?",
            format!("`{name}` has changes that are not saved."),
            &[("Save", Reply::Save), ("Don't save", Reply::Discard), ("Cancel", Reply::Cancel)],
        ),
        Prompt::Conflict { flaw: None } => (
            "The file changed outside",
            format!(
                "Another program changed `{name}`, and you have unsaved work here.\n\n\
                 If you load theirs, Undo brings yours back. If you save yours, theirs is kept in a backup."
            ),
            &[
                ("Decide later", Reply::Cancel),
                ("Load theirs", Reply::Discard),
                ("Save mine", Reply::Save),
            ],
        ),
        Prompt::Conflict { flaw: Some(flaw) } => (
            "The file changed outside",
            format!(
                "Another program changed `{name}`, and it no longer opens:\n\n{flaw}\n\nIf you save yours, theirs is kept in a backup."
            ),
            &[("Decide later", Reply::Cancel), ("Save mine", Reply::Save)],
        ),
        Prompt::Replace { path, holds, .. } => (
            "Replace this file?",
            format!(
                "`{}` holds {holds}, which would be lost.\n\nIf you replace it, a backup is kept among Cholla's own files.",
                file_name(path)
            ),
            &[("Keep it", Reply::Cancel), ("Replace it", Reply::Discard)],
        ),
        Prompt::Retype { flaw, .. } => (
            "Save without the comments?",
            format!(
                "With your edits put into the text of `{name}`, it would {flaw}.\n\n\
                 The level can be written afresh, without its comments and its layout. The old file is then kept in a backup."
            ),
            &[("Cancel", Reply::Cancel), ("Write it afresh", Reply::Discard)],
        ),
        Prompt::DeleteStamp(path) => (
            "Delete this stamp?",
            format!(
                "`{}` is deleted, and a backup is kept among Cholla's own files. What was placed with it stays.",
                file_name(path)
            ),
            &[("Keep it", Reply::Cancel), ("Delete it", Reply::Discard)],
        ),
        Prompt::Account { title, text } => (*title, text.clone(), &[("OK", Reply::Cancel)]),
        Prompt::Failure { title, cause } => {
            (*title, format!("{cause}\n\nNothing was changed."), &[("OK", Reply::Cancel)])
        }
    };
    let mut answer = None;
    let closed = dialog(ctx, title, 440.0, |ui| {
        ui.add(egui::Label::new(sentence(ui, &text, BODY, Role::Text)).wrap().selectable(true));
        let is_clicked = |ui: &mut Ui, index, label| {
            if index == 0 { confirm(ui, label) } else { ui.button(label).clicked() }
        };
        buttons(ui, |ui| {
            for (index, (label, choice)) in choices.iter().enumerate() {
                answer = is_clicked(ui, index, *label).then_some(*choice).or(answer);
            }
        });
        answer.is_some()
    });
    if closed {
        editor.ask(FileVerb::Reply(answer.unwrap_or(Reply::Cancel)));
    }
}
