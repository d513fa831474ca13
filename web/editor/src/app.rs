//! The editor as eframe runs it.

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui::{Context, FullOutput, OutputCommand, Ui, ViewportCommand};

use crate::page::Page;
use crate::probe::Probe;
use crate::site::Site;

pub const PREFERENCES: &str = "cholla-preferences";
pub const LAYOUT: &str = "cholla-layout";

pub struct App {
    pub site: Rc<RefCell<Site>>,
    pub probe: Rc<Probe>,
    pub page: Page,
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let mut site = self.site.borrow_mut();
        site.workbench.show(ui);
        site.report();
        self.page.wake();
    }

    /// In a browser eframe sets no title, pastes nothing unasked, and copies only over HTTPS.
    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let is_copy = |command: &mut OutputCommand| matches!(command, OutputCommand::CopyText(_));
        for command in output.platform_output.commands.extract_if(.., is_copy) {
            if let OutputCommand::CopyText(text) = command {
                self.page.copy(&text);
            }
        }
        for command in output.viewport_output.values_mut().flat_map(|it| it.commands.drain(..)) {
            match command {
                ViewportCommand::Title(title) => self.page.entitle(&title),
                ViewportCommand::RequestPaste => self.page.paste(),
                _ => {}
            }
        }
        self.probe.see(&mut output.platform_output);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let site = self.site.borrow();
        eframe::set_value(storage, PREFERENCES, site.editor().preferences());
        eframe::set_value(storage, LAYOUT, &site.workbench.layout);
    }
}
