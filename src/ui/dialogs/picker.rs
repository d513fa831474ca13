//! Picking a file: with the dialog of whatever the editor runs in, or where that has none with ours.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;

use super::frame::dialog;
use super::path::PathDialog;
use crate::editor::{Editor, FileVerb, Purpose};
use crate::host::Job;
use crate::ui::widgets;

/// A desktop with no dialog answers "cancelled" at once. No person is this quick.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

/// Starts the picking of a file.
pub type Chooser = Box<dyn Fn(&Editor, Purpose) -> Choosing>;

/// Where a file is being picked.
pub enum Choosing {
    InWindow,
    /// In a dialog that the window waits for. It reports the files, and how long that took.
    OnDesktop(Job<(Vec<PathBuf>, Duration)>),
    /// Whoever shows it asks for [`FileVerb::Picked`] in the end.
    Elsewhere,
}

enum Picking {
    Native(Job<(Vec<PathBuf>, Duration)>),
    Inside(PathDialog),
}

#[derive(Default)]
pub struct Picker {
    pub chooser: Option<Chooser>,
    open: Option<(Purpose, Picking)>,
}

fn inside(editor: &Editor, purpose: Purpose) -> Picking {
    let (folder, name) = editor.suggestion(purpose);
    Picking::Inside(PathDialog::new(editor.host(), &folder.join(name)))
}

impl Picker {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn start(&mut self, editor: &Editor, purpose: Purpose) {
        self.open = match self.chooser.as_ref().map(|choose| choose(editor, purpose)) {
            None | Some(Choosing::InWindow) => Some((purpose, inside(editor, purpose))),
            Some(Choosing::OnDesktop(job)) => Some((purpose, Picking::Native(job))),
            Some(Choosing::Elsewhere) => None,
        };
    }

    pub fn show(&mut self, ctx: &Context, editor: &Editor) {
        let Some((purpose, stage)) = &mut self.open else { return };
        let purpose = *purpose;
        let picked = match stage {
            Picking::Inside(form) => {
                let mut picked = None;
                if !dialog(ctx, purpose.title(), 520.0, |ui| {
                    form.show(ui, editor, purpose, &mut picked)
                }) {
                    return;
                }
                picked
            }
            Picking::Native(job) => match job.next(Duration::ZERO) {
                Some((paths, took)) if paths.is_empty() && took < QUICKEST_CANCEL => {
                    (self.chooser, *stage) = (None, inside(editor, purpose));
                    return ctx.request_repaint();
                }
                Some((paths, _)) if paths.len() > 1 => {
                    self.open = None;
                    return editor.ask(FileVerb::DroppedSeveral(paths));
                }
                Some((mut paths, _)) => match paths.pop() {
                    // The desktop asked about overwriting the name without its extension, if at all.
                    Some(path)
                        if purpose.complete(path.clone()) != path
                            && editor.host().storage.exists(&purpose.complete(path.clone())) =>
                    {
                        *stage = Picking::Inside(PathDialog::new(editor.host(), &path));
                        return ctx.request_repaint();
                    }
                    path => path,
                },
                None => {
                    let mut gives_up = false;
                    let closed = dialog(ctx, purpose.title(), 320.0, |ui| {
                        widgets::empty(ui, "Waiting for the desktop's file dialog.");
                        gives_up = ui.button("Type a path instead").clicked();
                        false
                    });
                    if gives_up {
                        *stage = inside(editor, purpose);
                    }
                    if !closed {
                        return;
                    }
                    None
                }
            },
        };
        self.open = None;
        editor.ask(FileVerb::Picked(purpose, picked));
    }
}
