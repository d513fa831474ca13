//! Picking a file: with the desktop's own dialog, or where it has none with ours.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Context;

use super::dialog;
use super::path::PathDialog;
use crate::background::{Job, Waker};
use crate::editor::{Editor, Purpose};
use crate::ui::widgets;

/// A desktop with no dialog answers "cancelled" at once. No person is this quick.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

enum Stage {
    Native(Job<(Option<PathBuf>, Duration)>),
    Inside(PathDialog),
}

pub struct Picker {
    has_native: bool,
    open: Option<(Purpose, Stage)>,
}

fn inside(editor: &Editor, purpose: Purpose) -> Stage {
    let (folder, name) = editor.suggestion(purpose);
    Stage::Inside(PathDialog::new(&folder.join(name)))
}

/// On a thread, because the dialog blocks.
fn native(ctx: &Context, editor: &Editor, purpose: Purpose) -> Stage {
    let (ctx, (folder, name)) = (ctx.clone(), editor.suggestion(purpose));
    let waker: Waker = Arc::new(move || ctx.request_repaint());
    Stage::Native(Job::spawn(&waker, move |worker| {
        let (started, extensions) = (Instant::now(), purpose.extensions());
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

    pub fn start(&mut self, ctx: &Context, editor: &Editor, purpose: Purpose) {
        self.open = Some((
            purpose,
            if self.has_native { native(ctx, editor, purpose) } else { inside(editor, purpose) },
        ));
    }

    pub fn show(&mut self, ctx: &Context, editor: &mut Editor) {
        let Some((purpose, stage)) = &mut self.open else { return };
        let purpose = *purpose;
        let picked = match stage {
            Stage::Inside(form) => {
                let mut picked = None;
                if !dialog(ctx, purpose.title(), 520.0, |ui| form.show(ui, purpose, &mut picked)) {
                    return;
                }
                picked
            }
            Stage::Native(job) => match job.next(Duration::ZERO) {
                Some((None, took)) if took < QUICKEST_CANCEL => {
                    (self.has_native, *stage) = (false, inside(editor, purpose));
                    return ctx.request_repaint();
                }
                // The desktop asked about overwriting the name without its extension, if at all.
                Some((Some(path), _))
                    if purpose.complete(path.clone()) != path
                        && purpose.complete(path.clone()).exists() =>
                {
                    *stage = Stage::Inside(PathDialog::new(&path));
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
        editor.file_picked(purpose, picked);
    }
}
