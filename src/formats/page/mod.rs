//! A game in one web page: a copy of the runtime, with a level and all that it leads to inside.

mod contents;
mod packing;
mod runtime;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use contents::PageContents;
use flate2::Compression;
use flate2::write::GzEncoder;
pub use packing::Opener;
pub use runtime::PageRuntime;

use super::signature::Signature;
use crate::host::Host;

/// In bytes, gzipped.
const LIGHT: usize = 3_000_000;
const SIGNATURE: Signature = Signature("<!-- Made by Cholla ");

pub struct GamePage {
    pub bytes: Vec<u8>,
    /// Every file that was read for it.
    pub inputs: Vec<PathBuf>,
    /// Each way in which it falls short of the game.
    pub warnings: Vec<String>,
}

impl GamePage {
    pub fn new(host: &Host, runtime: &PageRuntime, opener: Opener<'_>) -> Result<Self, String> {
        let title = match opener.level.settings.name.trim() {
            "" => Path::new(opener.name).with_extension("").to_string_lossy().into_owned(),
            name => name.to_owned(),
        };
        let packing::Packing { contents, mut inputs, mut warnings, .. } =
            packing::pack(host, opener)?;
        inputs.push(runtime.file().to_owned());
        let page = SIGNATURE.sign(runtime.filled(&as_html(&title), &contents.to_script()?));
        if is_heavy(&page) {
            let (size, light) = (page.len() as f64 / 1e6, LIGHT / 1_000_000);
            warnings.push(format!(
                "the page has {size:.1} MB, and over {light} MB even when gzipped, so it will be \
                 slow to load on a phone; use fewer or smaller images"
            ));
        }
        Ok(Self { bytes: page, inputs, warnings })
    }

    /// Whether Cholla made the page and nobody has edited it, so that making it again loses nothing.
    pub fn is_as_made(text: &str) -> bool {
        SIGNATURE.fits(text) == Some(true)
    }
}

fn as_html(text: &str) -> String {
    let one_line = text.replace(char::is_control, " ");
    one_line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// It compresses no more than it takes to tell. Base64 and text both lose a fifth at least.
fn is_heavy(page: &[u8]) -> bool {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    let overflows = |part| gzip.write_all(part).is_ok() && gzip.get_ref().len() > LIGHT;
    page.len() / 5 * 4 > LIGHT
        && (page.chunks(1 << 16).any(overflows) || gzip.finish().is_ok_and(|it| it.len() > LIGHT))
}
