//! The editor in a browser: the desktop's workbench, with a satchel for a disk and no threads.
//!
//! The scripts in `site` do all that takes the browser's own interfaces. They call [`WebEditor`],
//! and it calls [`Page`].

mod app;
mod page;
mod probe;
mod site;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cholla::editor::{
    Editor, FileVerb, HandedFile, Modifiers, PlaybackVerb, Purpose, Target, Verb,
};
use cholla::examples::Example;
use cholla::formats::PageRuntime;
use cholla::host::{Clock, Host, Jobs, Satchel, Storage, SystemClock, file_name};
use eframe::CreationContext;
use eframe::egui::Key;
use wasm_bindgen::prelude::*;

use app::{App, LAYOUT, PREFERENCES};
use page::Page;
use probe::Probe;
use site::{DATA_FOLDER, Site, text};

/// How long jobs work before the page has its turn again.
const SLICE: Duration = Duration::from_millis(8);

#[wasm_bindgen]
pub struct WebEditor {
    page: Page,
    clock: Arc<dyn Clock>,
    satchel: Satchel,
    probe: Rc<Probe>,
    site: Rc<OnceCell<Rc<RefCell<Site>>>>,
    /// The files that have been offered, and not yet taken.
    offered: RefCell<Vec<HandedFile>>,
}

#[wasm_bindgen]
impl WebEditor {
    #[wasm_bindgen(constructor)]
    pub fn new(page: Page) -> Self {
        thread_local! {
            static MOURNER: OnceCell<Page> = const { OnceCell::new() };
        }
        MOURNER.with(|it| _ = it.set(page.clone()));
        std::panic::set_hook(Box::new(|panic| {
            MOURNER.with(|it| it.get().into_iter().for_each(|it| it.crash(&panic.to_string())));
        }));
        let clock: Arc<dyn Clock> = Arc::new(SystemClock::default());
        let satchel = Satchel::new(Arc::clone(&clock));
        let (probe, site, offered) = Default::default();
        Self { page, clock, satchel, probe, site, offered }
    }

    /// Puts a file as the page has it or, with no bytes, removes it.
    pub fn restore(&self, path: &str, bytes: Option<Vec<u8>>, modified: f64) {
        self.satchel.restore(path.as_ref(), bytes, Duration::from_millis(modified as u64));
    }

    /// Puts the page that games are exported with.
    #[wasm_bindgen(js_name = restoreRuntime)]
    pub fn restore_runtime(&self, bytes: Vec<u8>) {
        let path = Path::new(DATA_FOLDER).join(PageRuntime::FILE_NAME);
        self.satchel.restore(&path, Some(bytes), Duration::ZERO);
    }

    /// Fails without WebGL. Links will lead to `address`.
    pub async fn start(
        &self,
        canvas: web_sys::HtmlCanvasElement,
        address: String,
    ) -> Result<(), JsValue> {
        let (page, satchel, clock) = (self.page.clone(), self.satchel.clone(), self.clock.clone());
        let (probe, slot) = (Rc::clone(&self.probe), Rc::clone(&self.site));
        let app = move |creation: &CreationContext<'_>| {
            let (ctx, stored) = (creation.egui_ctx.clone(), creation.storage);
            let host = Host {
                storage: Arc::new(satchel.clone()),
                data_folder: Some(DATA_FOLDER.into()),
                clock,
                jobs: Jobs::Slices(Arc::default()),
                waker: Arc::new(move || ctx.request_repaint()),
            };
            let preferences = stored.and_then(|it| eframe::get_value(it, PREFERENCES));
            let mut editor = Editor::new(host, preferences.unwrap_or_default());
            editor.set_site(address);
            editor.set_runtime_folder(DATA_FOLDER);
            let mut site = Site::new(&creation.egui_ctx, editor, satchel, page.clone());
            site.workbench.layout =
                stored.and_then(|it| eframe::get_value(it, LAYOUT)).unwrap_or_default();
            let site = Rc::clone(slot.get_or_init(|| Rc::new(RefCell::new(site))));
            Ok(Box::new(App { site, probe, page }) as _)
        };
        eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), Box::new(app)).await
    }

    /// Opens what the tab had open before a reload: the newest recovery copy if it `was_modified`.
    pub fn resume(&self, opened: &str, was_modified: bool, playhead: f64) {
        self.act(|site| {
            let (editor, path) = (site.editor(), Path::new(opened));
            editor.ask(match Example::named(opened) {
                _ if was_modified => FileVerb::Open(Target::Leftover),
                Some(example) => FileVerb::Open(Target::Example(example)),
                None if path.has_root() => {
                    FileVerb::Start(self.satchel.holds_anything(path).then(|| path.into()))
                }
                None if opened.is_empty() => FileVerb::Start(None),
                None => FileVerb::Open(Target::New),
            });
            if playhead > 0.0 {
                editor.ask(PlaybackVerb::Seek(playhead as u64));
            }
        });
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, link: String) {
        self.act(|site| {
            site.workbench.leave_game();
            site.editor().ask(FileVerb::OpenLink(link));
        });
    }

    /// Gives jobs a slice of time, and says in how many ms they want the next.
    pub fn work(&self) -> Option<f64> {
        self.with(|site| {
            let rest = site.editor().host().work_in_slices(SLICE);
            site.report_files();
            rest.map(|rest| rest.as_secs_f64() * 1000.0)
        })?
    }

    pub fn offer(&self, name: String, bytes: Vec<u8>, namesakes: Vec<String>) {
        let namesakes = namesakes.into_iter().map(PathBuf::from).collect();
        self.offered.borrow_mut().push(HandedFile { name: name.into(), bytes, namesakes });
    }

    /// Takes the files that were offered, and gives their paths. They are stored in the next frame.
    #[wasm_bindgen(js_name = takeOffered)]
    pub fn take_offered(&self, were_picked: bool) -> Vec<String> {
        let paths = self.with(|site| {
            site.workbench.leave_game();
            site.ctx.request_repaint();
            site.handover().take(self.offered.take(), were_picked.then(|| site.purpose.get()))
        });
        paths.iter().flatten().map(|path| text(path)).collect()
    }

    /// Answers a request for a file to write, and gives the path that the next frame will write.
    /// No name stands for a cancelled dialog.
    #[wasm_bindgen(js_name = writeAs)]
    pub fn write_as(&self, name: Option<String>) -> Option<String> {
        self.with(|site| {
            let purpose: Purpose = site.purpose.get();
            let place = |name: String| site.handover().folder().join(file_name(name.as_ref()));
            let path = name.map(|name| purpose.complete(place(name)));
            site.editor().ask(FileVerb::Picked(purpose, path.clone()));
            site.picked = path.and_then(|path| self.satchel.real_path(&path));
            site.ctx.request_repaint();
            site.picked.as_deref().map(text)
        })?
    }

    /// Has the status bar tell where a file went, in the place of its path in the satchel.
    pub fn delivered(&self, path: &str, whereabouts: &str) {
        self.act(|site| {
            let notice = site.editor().notice().filter(|it| it.text.contains(path));
            if let Some(text) = notice.map(|it| it.text.replacen(path, whereabouts, 1)) {
                site.editor().ask(Verb::Say(text));
            }
        });
    }

    /// For a file that has not been written after all. Says whether it is the open level's.
    #[wasm_bindgen(js_name = takeBackSave)]
    pub fn take_back_save(&self, path: String) -> bool {
        let is_open = self.act(|site| {
            let is_open = site.editor().files().path() == Some(&PathBuf::from(path));
            if is_open {
                site.editor().ask(FileVerb::TakeBackSave);
                site.editor().ask(Verb::Warn("Not saved".into()));
            }
            is_open
        });
        is_open == Some(true)
    }

    /// Saves the level if that is its file, and says whether it is.
    #[wasm_bindgen(js_name = saveAgain)]
    pub fn save_again(&self, path: String) -> bool {
        let is_open = self.act(|site| {
            let is_open = site.editor().files().path() == Some(&PathBuf::from(path));
            if is_open {
                site.editor().ask(FileVerb::Save);
            }
            is_open
        });
        is_open == Some(true)
    }

    pub fn paste(&self, text: String) {
        self.act(|site| site.editor().ask(Verb::Paste(text)));
    }

    /// Hands the page all that is unsaved, here and now, and gives the playhead.
    #[wasm_bindgen(js_name = leaveWorkBehind)]
    pub fn leave_work_behind(&self, is_for_good: bool) -> Option<f64> {
        self.act(|site| {
            if is_for_good {
                site.workbench.leave_game();
            }
            site.editor().ask(FileVerb::LeaveWorkBehind);
            site.editor().playback().playhead() as f64
        })
    }

    /// Whether a command has that chord. `key` and `code` are those of a `KeyboardEvent`.
    #[wasm_bindgen(js_name = isBound)]
    pub fn is_bound(&self, key: &str, code: &str, ctrl: bool, shift: bool, alt: bool) -> bool {
        let key = Key::from_name(key).or_else(|| Key::from_name(code));
        key.is_some_and(|key| cholla::ui::is_bound(key, Modifiers { shift, ctrl, alt }))
    }

    /// What is shown, as JSON. It changes nothing.
    pub fn probe(&self) -> Option<String> {
        self.with(|site| self.probe.look(site).to_string())
    }
}

impl WebEditor {
    /// Does nothing before the start. Nor after a panic, which leaves the site borrowed.
    fn with<T>(&self, task: impl FnOnce(&mut Site) -> T) -> Option<T> {
        Some(task(&mut *self.site.get()?.try_borrow_mut().ok()?))
    }

    /// The same, and what is asked for is done at once, since a hidden tab has no frames.
    fn act<T>(&self, task: impl FnOnce(&mut Site) -> T) -> Option<T> {
        self.with(|site| {
            let result = task(site);
            site.workbench.editor.update();
            site.report();
            site.ctx.request_repaint();
            result
        })
    }
}
