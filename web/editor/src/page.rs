//! What the editor asks of the page around it, and what it tells it. `site/page.js` is the other end.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// No method may call the editor back before it has returned.
    #[derive(Clone)]
    pub type Page;

    /// A file has been written or, with no bytes, removed. `modified` is in ms since 1970.
    #[wasm_bindgen(method)]
    pub fn keep(this: &Page, path: &str, bytes: Option<Vec<u8>>, modified: f64, errand: &str);

    /// Takes a [`PickRequest`] as JSON.
    #[wasm_bindgen(method)]
    pub fn pick(this: &Page, request: &str);

    /// The file that was picked will not be written after all.
    #[wasm_bindgen(method)]
    pub fn unpick(this: &Page, path: &str);

    /// Takes a [`Status`] as JSON.
    #[wasm_bindgen(method)]
    pub fn show(this: &Page, status: &str);

    #[wasm_bindgen(method)]
    pub fn entitle(this: &Page, title: &str);

    #[wasm_bindgen(method)]
    pub fn copy(this: &Page, text: &str);

    #[wasm_bindgen(method)]
    pub fn paste(this: &Page);

    /// There may be new jobs.
    #[wasm_bindgen(method)]
    pub fn wake(this: &Page);

    #[wasm_bindgen(method)]
    pub fn crash(this: &Page, cause: &str);
}

/// What the page is to do with a file that has been written, besides storing it.
#[derive(Clone, Copy)]
pub enum Errand {
    Nothing,
    /// It goes to the user at once.
    Save,
    /// It goes to the user at once, and need not be kept.
    Export,
    /// It is written at every edit, as a tuning file is, so a download waits to be asked for.
    Share,
}

impl Errand {
    pub fn name(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Save => "save",
            Self::Export => "export",
            Self::Share => "share",
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PickRequest {
    pub title: &'static str,
    pub mode: PickMode,
    /// The name to suggest.
    pub name: String,
    /// Empty if any file may be wanted.
    pub extensions: Vec<&'static str>,
    /// Whether the name is worth asking for where the browser does not.
    pub wants_name: bool,
    pub needs_runtime: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum PickMode {
    File,
    Files,
    Folder,
    Save,
}

#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The path of what is open or, if it has none, its name.
    pub opened: String,
    /// Counts the levels that have been opened.
    pub openings: u64,
    pub is_modified: bool,
    pub is_light: bool,
    pub is_in_game: bool,
    /// The names of the files that are needed, and have not been handed over.
    pub missing: Vec<String>,
    /// The paths of the files whose changes the editor follows.
    pub in_use: Vec<String>,
    /// Where the page's cards stand, in CSS pixels: on the canvas's lower edge, or below a dialog.
    pub foot: [f32; 2],
}

/// These types hold nothing that JSON cannot.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
