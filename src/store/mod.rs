//! The one way in which a user's file is written, by the window and the command line alike.
//!
//! An [`Output`] has been read back, and means what it should. It can be written only once it is
//! [`Cleared`]: it is none of its own inputs, and what it replaces is of its own sort or has been
//! given up by the user.

mod backup;
mod occupant;

use std::path::{Path, PathBuf};

pub use backup::{backup_folder, put_aside};
pub use occupant::is_trace;

use crate::formats::{self, Exported, Format, RonFile, RonSort, Rules};
use crate::host::{Host, WriteError};
use crate::level::art::Kit;
use crate::level::text::{Source, patch_kit, patch_tuning, restamped, standard_layout};
use crate::level::{Level, LevelError, Settings, Tuning};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{}: the output is made from this file, so it cannot replace it; choose another name", .0.display())]
    OwnInput(PathBuf),
    /// `holds` completes "it holds …".
    #[error("{}: it holds {holds}, which would be lost", path.display())]
    WouldLose { path: PathBuf, holds: String },
    #[error("{}: not written, because the new text would {flaw}", path.display())]
    Altered { path: PathBuf, flaw: String },
    #[error(transparent)]
    Invalid(#[from] LevelError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Whether the user has agreed to lose whatever a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    Withheld,
    Given,
}

/// The bytes for a file.
pub struct Output {
    path: PathBuf,
    bytes: Vec<u8>,
    /// That of a level, a map or a picture. Other files never replace anything unasked.
    format: Option<Format>,
}

/// An output that may be written.
pub struct Cleared {
    output: Output,
    backs_up: bool,
}

impl Output {
    /// The bytes of `level`, in RON or in JSON.
    pub fn level(path: &Path, bytes: Vec<u8>, level: &Level) -> Result<Self, Refusal> {
        // The tuning file may have changed or gone meanwhile, which is no fault of this text.
        let known = level.settings.tuning.clone().unwrap_or_default();
        let tuning = |_: &Source, name: &str| Ok(Tuning { file: name.into(), ..known.clone() });
        let again =
            Source::decode(bytes.clone(), None).and_then(|it| formats::read_with(it, &tuning));
        let format = again.as_ref().ok().map(|it| Format::of(&it.source));
        // So may the art file, which is not even looked for.
        let with_art = |mut again: Level| {
            let read = again.settings.art_mut().shared.as_mut();
            let pair = read.zip(level.settings.art.shared.as_ref());
            pair.filter(|(read, known)| read.file == known.file)
                .into_iter()
                .for_each(|(read, known)| read.clone_from(known));
            again
        };
        require_same(path, again.map(|it| with_art(it.level)), level)?;
        Ok(Self { path: path.to_owned(), bytes, format })
    }

    /// A level is read back if it takes the place of a file. A new file can lose nothing.
    pub fn export(
        host: &Host,
        path: &Path,
        format: Format,
        exported: Exported,
    ) -> Result<Self, Refusal> {
        match format {
            Format::Ron | Format::Json if host.storage.is_file(path) => {
                Self::level(path, exported.bytes, &exported.level)
            }
            _ => Ok(Self { path: path.to_owned(), bytes: exported.bytes, format: Some(format) }),
        }
    }

    /// A picture, or a game's page.
    pub fn drawn(path: &Path, format: Format, bytes: Vec<u8>) -> Self {
        Self { path: path.to_owned(), bytes, format: Some(format) }
    }

    pub fn trace(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.to_owned(), bytes, format: None }
    }

    /// A tuning file with these settings' physics and movement.
    pub fn tuning(path: &Path, settings: &Settings) -> Result<Self, Refusal> {
        let (physics, movement) = (settings.physics, settings.movement);
        let meant = RonFile::Tuning(Tuning { physics, movement, ..Tuning::default() }.into());
        Self::ron(path, Source::from_text(settings.tuning_text()), &meant)
    }

    /// The tuning file `source` with other values. Its comments, layout and encoding stay.
    pub fn retuned(path: &Path, source: &Source, values: &Tuning) -> Result<Self, Refusal> {
        let text = patch_tuning(&source.text, &source.read_tuning("")?, values);
        Self::tuning_as(path, &Source { text, ..source.clone() }, values)
    }

    /// The text of a tuning file that has those values.
    pub fn tuning_as(path: &Path, source: &Source, values: &Tuning) -> Result<Self, Refusal> {
        require_same(path, source.read_tuning(&values.file), values)?;
        Ok(Self::text(path, source))
    }

    /// An art file. The kit's images are relative to it.
    pub fn kit(path: &Path, kit: &Kit) -> Result<Self, Refusal> {
        Self::kit_as(path, &Source::from_text(kit.to_ron()), kit)
    }

    /// The art file `source` with other entries. Its comments, layout and encoding stay.
    pub fn restyled(path: &Path, source: &Source, kit: &Kit) -> Result<Self, Refusal> {
        let old = source.read_kit()?;
        let text = patch_kit(&source.text, &old, kit);
        // An empty kit has no layout for the new entries to follow.
        let text = if old == Kit::default() { standard_layout(&text, "Art") } else { text };
        Self::kit_as(path, &Source { text, ..source.clone() }, kit)
    }

    /// The text of an art file that holds that kit.
    pub fn kit_as(path: &Path, source: &Source, kit: &Kit) -> Result<Self, Refusal> {
        require_same(path, source.read_kit(), kit)?;
        Ok(Self::text(path, source))
    }

    pub fn rules(path: &Path, rules: &Rules) -> Result<Self, Refusal> {
        Self::ron(path, Source::from_text(rules.to_ron()), &RonFile::Rules(rules.clone()))
    }

    /// Any sort of RON file in the standard layout, unless it is in that already.
    pub fn tidied(path: &Path, source: &Source) -> Result<Option<Self>, Refusal> {
        let meant = RonFile::read(source, &Source::tuning)?;
        let root_name = match meant.sort() {
            RonSort::Level => "Level",
            RonSort::Tuning => "",
            RonSort::Art => "Art",
            RonSort::Rules => "Rules",
            RonSort::Tries => "Tries",
        };
        let tidy = match &meant {
            RonFile::Level(level) => restamped(source.tidied(root_name), level.version()),
            _ => source.tidied(root_name),
        };
        let is_tidy = tidy.as_bytes() == source.encoding.encode(&source.text);
        let (origin, files) = (source.path.clone(), source.files.clone());
        let tidy = Source { path: origin, files, ..Source::from_text(tidy) };
        (!is_tidy).then(|| Self::ron(path, tidy, &meant)).transpose()
    }

    fn ron(path: &Path, source: Source, meant: &RonFile) -> Result<Self, Refusal> {
        require_same(path, RonFile::read(&source, &Source::tuning), meant)?;
        Ok(Self::text(path, &source))
    }

    fn text(path: &Path, source: &Source) -> Self {
        Self { path: path.to_owned(), bytes: source.encoding.encode(&source.text), format: None }
    }

    /// `inputs` are the files that it was made from. No consent lets it replace one of those.
    pub fn clear(
        self,
        host: &Host,
        inputs: &[PathBuf],
        consent: Consent,
    ) -> Result<Cleared, Refusal> {
        if inputs.iter().any(|input| host.storage.is_same_file(input, &self.path)) {
            return Err(Refusal::OwnInput(self.path));
        }
        if consent == Consent::Withheld
            && let Some(holds) = occupant::at_stake(host, &self.path, self.format)
        {
            return Err(Refusal::WouldLose { path: self.path, holds });
        }
        Ok(self.in_place())
    }

    /// For an edit of the very text that the file holds now.
    pub fn in_place(self) -> Cleared {
        Cleared { output: self, backs_up: false }
    }
}

impl Cleared {
    /// Whether what it replaces is first put aside, in [`backup_folder`].
    #[must_use]
    pub fn backing_up(self, backs_up: bool) -> Self {
        Self { backs_up, ..self }
    }

    pub fn write(self, host: &Host) -> Result<(), Refusal> {
        let Output { path, bytes, .. } = &self.output;
        if self.backs_up {
            put_aside(host, path)?;
        }
        Ok(host.storage.write(path, bytes).map_err(|cause| WriteError::new(path, cause))?)
    }
}

/// Removes a file that the user has given up, after putting it aside in [`backup_folder`].
pub fn discard(host: &Host, path: &Path) -> Result<(), Refusal> {
    put_aside(host, path)?;
    Ok(host.storage.remove(path).map_err(|cause| WriteError::new(path, cause))?)
}

fn require_same<T: PartialEq>(
    path: &Path,
    again: Result<T, LevelError>,
    meant: &T,
) -> Result<(), Refusal> {
    let flaw = match again {
        Ok(again) if again == *meant => return Ok(()),
        Ok(_) => "mean something else".into(),
        Err(error) => format!("not open again: {}", error.cause()),
    };
    Err(Refusal::Altered { path: path.to_owned(), flaw })
}

/// The files that a level names. `level` is the text that its links start from.
pub fn linked_files(level: &Source, settings: &Settings) -> Vec<PathBuf> {
    let tuning = settings.tuning.iter().map(|it| &it.file);
    let names = tuning.chain(settings.editor.image.iter().map(|it| &it.file));
    let art = settings.art.shared.iter().map(|it| &*it.file).chain(settings.art.images());
    names.map(String::as_str).chain(art).map(|name| level.linked_file(name)).collect()
}

#[cfg(test)]
mod tests;
