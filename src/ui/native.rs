//! The editor's window on the desktop, and what it remembers between launches.

use std::sync::Arc;

use eframe::{App, NativeOptions, Storage};
use egui::{Ui, ViewportBuilder};

use super::{Choosing, Workbench, desktop};
use crate::editor::{Editor, FileVerb, Purpose};
use crate::formats::PageRuntime;
use crate::host::{Host, Job, program_file};
use crate::window::native::{WindowError, open, waker};

const PREFERENCES: &str = "preferences";
const LAYOUT: &str = "layout";

/// Runs the editor until its window is closed. `opening` says what it shows first. A file that
/// cannot be opened is reported in it.
pub fn edit(opening: FileVerb) -> Result<(), WindowError> {
    let window = Arc::default();
    let host = Host { waker: waker(&window), ..Host::desktop().at_home() };
    let viewport = ViewportBuilder::default()
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([900.0, 560.0])
        .with_drag_and_drop(true);
    let options = NativeOptions {
        viewport,
        event_loop_builder: Some(Box::new(desktop::prepare)),
        ..NativeOptions::default()
    };
    let result = open(&host, options, "editor", |creation| {
        window.get_or_init(|| creation.egui_ctx.clone());
        let preferences =
            creation.storage.and_then(|storage| eframe::get_value(storage, PREFERENCES));
        let mut editor = Editor::new(host.clone(), preferences.unwrap_or_default());
        editor.set_runtime_folder(PageRuntime::usual_folder(&host, program_file().as_deref()));
        editor.ask(opening);
        editor.update();
        let mut workbench =
            Workbench::new(&creation.egui_ctx, editor).picking_with(Box::new(choose));
        workbench.layout = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, LAYOUT))
            .unwrap_or_default();
        Box::new(workbench)
    });
    if result.is_err() && window.get().is_none() {
        desktop::try_another_display();
    }
    result
}

/// On a thread, because the dialog blocks.
fn choose(editor: &Editor, purpose: Purpose) -> Choosing {
    let ((folder, name), started) = (editor.suggestion(purpose), editor.host().stopwatch());
    Choosing::OnDesktop(Job::spawn(editor.host(), |worker| async move {
        let extensions = purpose.extensions();
        let dialog = rfd::FileDialog::new()
            .set_title(purpose.title())
            .set_directory(folder)
            .add_filter(extensions.join(", "), &extensions);
        let paths = match purpose {
            // Each tester hands in a file of their own.
            Purpose::Open => dialog.pick_files().unwrap_or_default(),
            _ if purpose.writes() => Vec::from_iter(dialog.set_file_name(name).save_file()),
            _ => Vec::from_iter(dialog.pick_file()),
        };
        worker.report((paths, started.elapsed()));
    }))
}

impl App for Workbench {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        eframe::set_value(storage, PREFERENCES, self.editor.preferences());
        eframe::set_value(storage, LAYOUT, &self.layout);
    }

    /// A desktop can end the program without asking: from a Mac's Dock, or on logging out.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if !self.may_close {
            self.leave_game();
            self.editor.ask(FileVerb::LeaveWorkBehind);
            self.editor.update();
        }
    }
}
