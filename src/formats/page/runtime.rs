//! The page that games are made from, which `web/build` makes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::host::Host;

/// What comes before the version, which ends at the next quote.
const MARK: &str = r#"<meta name="generator" content="Cholla "#;
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Neither can be in what fills them, which has no `<`.
const PLACES: [&str; 2] = ["<!--title-->", "<!--game-->"];
const REMEDY: &str = "run `web/build` in Cholla's source to make it in web/dist, or keep a \
                      download's `runtime` folder beside the program";

pub struct PageRuntime {
    file: PathBuf,
    text: String,
    /// Where [`PLACES`] are in the text, one after the other.
    places: [Range<usize>; 2],
}

impl PageRuntime {
    pub const FILE_NAME: &str = "cholla-player.html";

    /// `runtime` beside the program, as in a download, or else `web/dist` in the checkout that the
    /// program was built in, or else in the current folder.
    pub fn usual_folder(host: &Host, program: Option<&Path>) -> PathBuf {
        let above = || program.into_iter().flat_map(|program| program.ancestors().skip(1));
        let beside = above().take(1).map(|folder| folder.join("runtime"));
        // Any other folder above it may be one that strangers can write to.
        let checkout = above().find(|folder| folder.ends_with("target")).and_then(Path::parent);
        let checkout = checkout.filter(|folder| host.storage.is_file(&folder.join("web/build")));
        let mut folders = beside.chain(checkout.map(|folder| folder.join("web/dist")));
        let found = folders.find(|folder| host.storage.is_file(&folder.join(Self::FILE_NAME)));
        found.unwrap_or_else(|| "web/dist".into())
    }

    /// From that folder, or from the file itself. An error is one line, with what to do about it.
    pub fn load(host: &Host, place: &Path) -> Result<Self, String> {
        let is_file = host.storage.is_file(place);
        let file = if is_file { place.to_owned() } else { place.join(Self::FILE_NAME) };
        let refusal = |cause: &str| format!("{}: {cause}; {REMEDY}", file.display());
        if !host.storage.is_file(&file) {
            return Err(refusal("a page needs this runtime, and it is missing"));
        }
        let text = host.load(&file).map_err(|error| refusal(error.cause()))?.text;
        let version = text.split_once(MARK).and_then(|(_, rest)| rest.split_once('"'));
        let places = PLACES.map(|place| text.find(place).map(|at| at..at + place.len()));
        match (version, places) {
            (Some((version, _)), _) if version != VERSION => Err(refusal(&format!(
                "this runtime is for Cholla {:.20}, and not for {VERSION}",
                version.escape_debug().to_string()
            ))),
            (Some(_), [Some(title), Some(game)])
                if title.end <= game.start && text.trim_end().ends_with("</html>") =>
            {
                Ok(Self { file, text, places: [title, game] })
            }
            _ => Err(refusal("this is not Cholla's runtime, or not all of it")),
        }
    }

    pub(super) fn file(&self) -> &Path {
        &self.file
    }

    pub(super) fn filled(&self, title: &str, game: &str) -> String {
        let (text, [first, second]) = (&self.text, &self.places);
        [&text[..first.start], title, &text[first.end..second.start], game, &text[second.end..]]
            .concat()
    }
}
