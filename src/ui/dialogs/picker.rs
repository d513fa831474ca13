//! Picking a file: with the desktop's own dialog, or where it has none with ours.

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

enum Picking {
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    Native(Job<(Option<PathBuf>, Duration)>),
    Inside(PathDialog),
}

pub struct Picker {
    has_native: bool,
    open: Option<(Purpose, Picking)>,
}

fn inside(editor: &Editor, purpose: Purpose) -> Picking {
    let (folder, name) = editor.suggestion(purpose);
    Picking::Inside(PathDialog::new(editor.host(), &folder.join(name)))
}

#[cfg(not(feature = "app"))]
use inside as native;

/// On a thread, because the dialog blocks.
#[cfg(feature = "app")]
fn native(editor: &Editor, purpose: Purpose) -> Picking {
    let ((folder, name), started) = (editor.suggestion(purpose), editor.host().stopwatch());
    Picking::Native(Job::spawn(editor.host(), |worker| async move {
        let extensions = purpose.extensions();
        let dialog = rfd::FileDialog::new()
            .set_title(purpose.title())
            .set_directory(folder)
            .add_filter(extensions.join(", "), &extensions);
        let path = if purpose.writes() {
            dialog.set_file_name(name).save_file()
        } else {
            dialog.pick_file()
        };
        worker.report((path, started.elapsed()));
    }))
}

impl Picker {
    pub fn new(has_native: bool) -> Self {
        Self { has_native, open: None }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn start(&mut self, editor: &Editor, purpose: Purpose) {
        self.open = Some((
            purpose,
            if self.has_native { native(editor, purpose) } else { inside(editor, purpose) },
        ));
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
                Some((None, took)) if took < QUICKEST_CANCEL => {
                    (self.has_native, *stage) = (false, inside(editor, purpose));
                    return ctx.request_repaint();
                }
                // The desktop asked about overwriting the name without its extension, if at all.
                Some((Some(path), _))
                    if purpose.complete(path.clone()) != path
                        && editor.host().storage.exists(&purpose.complete(path.clone())) =>
                {
                    *stage = Picking::Inside(PathDialog::new(editor.host(), &path));
                    return ctx.request_repaint();
                }
                Some((path, _)) => path,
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
