//! The files in a page, as the exporter writes them and the runtime reads them.

use std::collections::BTreeMap;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use crate::host::{Memory, Storage};

/// They all lie in one folder.
#[derive(Default, Serialize, Deserialize)]
pub struct PageContents {
    /// The file of the level that the game starts in.
    pub first: String,
    /// As RON, by file name.
    levels: BTreeMap<String, String>,
    /// In base64, by file name.
    images: BTreeMap<String, String>,
}

impl PageContents {
    pub(super) fn add_level(&mut self, name: String, ron: String) {
        self.levels.insert(name, ron);
    }

    pub(super) fn add_image(&mut self, name: String, bytes: &[u8]) {
        self.images.insert(name, BASE64.encode(bytes));
    }

    /// As JSON with no `<`, so that nothing in it can end a `<script>` or start a comment.
    pub(super) fn to_script(&self) -> Result<String, String> {
        let json = serde_json::to_string(self).map_err(|error| error.to_string())?;
        Ok(json.replace('<', "\\u003c"))
    }

    pub fn from_script(json: &str) -> Result<Self, String> {
        serde_json::from_str(json).map_err(damaged)
    }

    pub fn unpack(&self) -> Result<Memory, String> {
        let files = Memory::default();
        for (name, ron) in &self.levels {
            files.write(Path::new(name), ron.as_bytes()).map_err(damaged)?;
        }
        for (name, image) in &self.images {
            let bytes = BASE64.decode(image).map_err(damaged)?;
            files.write(Path::new(name), &bytes).map_err(damaged)?;
        }
        Ok(files)
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the game in this page is damaged: {cause}")
}
