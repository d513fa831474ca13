//! The editor's questions about files.

use egui::{Context, Ui};

use super::frame::{buttons, confirm, dialog};
use crate::editor::{Answer, Editor, FileVerb, Question};
use crate::host::file_name;
use crate::scene::Role;
use crate::ui::theme::BODY;
use crate::ui::widgets::sentence;

pub fn show(ctx: &Context, editor: &Editor) {
    let Some(question) = editor.files().question() else { return };
    let name = editor.files().file_name();
    // The first choice is the one that Enter takes.
    let (title, text, choices): (_, _, &[(&str, Answer)]) = match question {
        Question::Unsaved(_) => (
            "Save your changes?",
            format!("`{name}` has changes that are not saved."),
            &[("Save", Answer::Save), ("Don't save", Answer::Discard), ("Cancel", Answer::Cancel)],
        ),
        Question::Conflict { flaw: None } => (
            "The file changed outside",
            format!(
                "Another program changed `{name}`, and you have unsaved work here.\n\n\
                 If you load theirs, Undo brings yours back. If you save yours, theirs is kept in a backup."
            ),
            &[
                ("Decide later", Answer::Cancel),
                ("Load theirs", Answer::Discard),
                ("Save mine", Answer::Save),
            ],
        ),
        Question::Conflict { flaw: Some(flaw) } => (
            "The file changed outside",
            format!(
                "Another program changed `{name}`, and it no longer opens:\n\n{flaw}\n\nIf you save yours, theirs is kept in a backup."
            ),
            &[("Decide later", Answer::Cancel), ("Save mine", Answer::Save)],
        ),
        Question::Replace { path, holds, .. } => (
            "Replace this file?",
            format!(
                "`{}` holds {holds}, which would be lost.\n\nIf you replace it, a backup is kept among Cholla's own files.",
                file_name(path)
            ),
            &[("Keep it", Answer::Cancel), ("Replace it", Answer::Discard)],
        ),
        Question::Retype { flaw, .. } => (
            "Save without the comments?",
            format!(
                "With your edits put into the text of `{name}`, it would {flaw}.\n\n\
                 The level can be written afresh, without its comments and its layout. The old file is then kept in a backup."
            ),
            &[("Cancel", Answer::Cancel), ("Write it afresh", Answer::Discard)],
        ),
        Question::Failure { title, cause } => {
            (*title, format!("{cause}\n\nNothing was changed."), &[("OK", Answer::Cancel)])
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
        editor.ask(FileVerb::Answer(answer.unwrap_or(Answer::Cancel)));
    }
}
