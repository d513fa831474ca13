use std::path::PathBuf;

use crate::formats::Format;

const TRACE_EXTENSIONS: [&str; 4] = ["jsonl", "ndjson", "log", "txt"];

/// What a file is picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// In a browser: all of a folder's files, of which one is opened.
    Folder,
    /// In a browser: one of the files that it has stored.
    Kept,
    SaveAs,
    Import,
    LoadRules,
    SaveRules,
    Export(Format),
    /// A reference to trace.
    Image,
    /// An image whose use is then asked for.
    Art,
    /// Another image for a sheet.
    SheetImage,
    ArtFile,
    ShareArt,
    Tuning,
    ShareTuning,
    Stamp,
    /// For the selected goals to lead to.
    NextLevel,
    SaveTrace,
    /// A trace to pin beside the open one.
    Compare,
}

impl Purpose {
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => "Open a level or a trace",
            Self::Folder => "Open a folder",
            Self::Kept => "Open a file that this browser keeps",
            Self::SaveTrace => "Save the trace as",
            Self::Compare => "Compare with a trace",
            Self::SaveAs => "Save the level as",
            Self::Import => "Import a map",
            Self::LoadRules => "Load import rules",
            Self::SaveRules => "Save the import rules as",
            Self::Export(_) => "Export to",
            Self::Image => "Choose a reference image",
            Self::Art => "Add an image",
            Self::SheetImage => "Choose the sheet's image",
            Self::ArtFile => "Choose an art file",
            Self::ShareArt => "Save the art as",
            Self::Tuning => "Choose a tuning file",
            Self::ShareTuning => "Save the tuning as",
            Self::NextLevel => "Choose the next level",
            Self::Stamp => "Save the selection as a stamp",
        }
    }

    /// The title of the message if writing for it fails.
    pub(super) fn failure(self) -> &'static str {
        match self {
            Self::SaveRules => "Cannot save the rules",
            Self::SaveTrace => "Cannot save the trace",
            Self::ShareTuning => "Cannot save the tuning file",
            Self::ShareArt => "Cannot save the art file",
            Self::Stamp => "Cannot save the stamp",
            Self::Export(_) => "Cannot export the level",
            _ => "Cannot save the level",
        }
    }

    /// Whether the file takes the place of the open level.
    pub fn opens(self) -> bool {
        matches!(self, Self::Open | Self::Folder | Self::Kept | Self::Import)
    }

    pub fn writes(self) -> bool {
        matches!(
            self,
            Self::SaveAs
                | Self::SaveTrace
                | Self::Export(_)
                | Self::ShareTuning
                | Self::ShareArt
                | Self::SaveRules
                | Self::Stamp
        )
    }

    /// The first is given to a name that has none.
    pub fn extensions(self) -> Vec<&'static str> {
        match self {
            Self::Open | Self::Folder | Self::Kept => Format::READABLE
                .map(Format::extension)
                .into_iter()
                .chain(TRACE_EXTENSIONS)
                .collect(),
            Self::SaveTrace => TRACE_EXTENSIONS.into(),
            Self::Compare => TRACE_EXTENSIONS.into_iter().chain(["json"]).collect(),
            Self::Import => Format::READABLE
                .into_iter()
                .filter(|it| *it != Format::Ron)
                .map(Format::extension)
                .collect(),
            Self::SaveAs
            | Self::Tuning
            | Self::ShareTuning
            | Self::ArtFile
            | Self::ShareArt
            | Self::LoadRules
            | Self::SaveRules
            | Self::Stamp
            | Self::NextLevel => {
                vec!["ron"]
            }
            Self::Export(format) => vec![format.extension()],
            Self::Image | Self::Art | Self::SheetImage => vec!["png", "jpg", "jpeg"],
        }
    }

    /// The file that a name stands for.
    pub fn complete(self, mut path: PathBuf) -> PathBuf {
        let known = self.extensions();
        let has_it = path
            .extension()
            .is_some_and(|it| known.iter().any(|known| it.eq_ignore_ascii_case(known)));
        if self.writes() && !has_it {
            path.add_extension(known[0]);
        }
        path
    }
}
