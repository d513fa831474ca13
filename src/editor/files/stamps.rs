//! Stamps: selections that are kept under a name. Each is a plain level in `stamps/`, beside the
//! levels that use it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Files, FilesMut, Prompt, objection_to_name};
use crate::check::ron_files;
use crate::editor::purpose::Purpose;
use crate::geometry::{Fixed, Rect};
use crate::host::{Host, Job, WriteError, file_name, pause};
use crate::level::field::Field;
use crate::level::text::Source;
use crate::level::{Level, LevelError, Object};
use crate::limits::counted;
use crate::scene::{Offset, Thumbnail};
use crate::sim::World;
use crate::store::{self, Consent, Output, Refusal};

const FOLDER: &str = "stamps";

#[derive(Clone, Debug)]
pub enum StampVerb {
    /// Reads the stamps afresh, for a view that is about to show them.
    List,
    /// Keeps the selection under that name.
    Save(String),
    /// Asks first.
    Delete(PathBuf),
}

pub struct StampEntry {
    pub name: String,
    pub path: PathBuf,
    /// Its objects and their picture, or why it cannot be used.
    pub contents: Result<(Vec<Object>, Thumbnail), LevelError>,
}

#[derive(Default)]
pub struct Stamps {
    entries: Vec<StampEntry>,
    /// It reports `None` after the last.
    job: Option<Job<Option<StampEntry>>>,
}

impl Stamps {
    /// In points.
    pub const PREVIEW: Offset = Offset::new(120.0, 76.0);

    /// By name.
    pub fn entries(&self) -> &[StampEntry] {
        &self.entries
    }

    pub fn is_being_read(&self) -> bool {
        self.job.is_some()
    }

    fn list(&mut self, host: &Host, folder: Option<PathBuf>) {
        let job = folder.map(|folder| {
            let own_host = host.clone();
            Job::spawn(host, |worker| async move {
                for path in ron_files(&own_host, &folder) {
                    let (name, contents) = (name_of(&path), read(&own_host, &path));
                    worker.report(Some(StampEntry { name, path, contents }));
                    pause().await;
                }
                worker.report(None);
            })
        });
        *self = Self { entries: Vec::new(), job };
    }

    pub(super) fn collect(&mut self, patience: Duration) {
        while let Some(report) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match report {
                Some(entry) => self.entries.push(entry),
                None => self.job = None,
            }
        }
    }
}

fn name_of(stamp: &Path) -> String {
    file_name(&stamp.with_extension(""))
}

fn read(host: &Host, path: &Path) -> Result<(Vec<Object>, Thumbnail), LevelError> {
    let level = host.load(path)?.read_with(&Source::tuning_or_defaults)?;
    let area = level.objects.iter().map(|object| object.rect).reduce(Rect::union);
    let area = area.ok_or_else(|| LevelError::new(Some(path), None, "it holds no objects"))?;
    let objects = level.objects.clone();
    let world = World::from_valid(level.settings, level.objects);
    Ok((objects, Thumbnail::of(&world, area, Stamps::PREVIEW, 8.0)))
}

impl Files {
    /// `None` for a level that has no file.
    pub fn stamp_folder(&self) -> Option<PathBuf> {
        self.path().map(|level| level.with_file_name(FOLDER))
    }
}

impl FilesMut<'_> {
    pub(super) fn apply_to_stamps(&mut self, verb: StampVerb) {
        match verb {
            StampVerb::List => self.files.stamps.list(self.host, self.files.stamp_folder()),
            StampVerb::Save(name) => match (objection_to_name(&name), self.files.stamp_folder()) {
                (Some(objection), _) => self.fail(Purpose::Stamp.failure(), objection),
                (_, None) => self.fail(
                    Purpose::Stamp.failure(),
                    "Stamps are kept beside the level's file. Save the level first.",
                ),
                (None, Some(folder)) => {
                    self.save_stamp(
                        &folder.join(format!("{}.ron", name.trim())),
                        Consent::Withheld,
                    );
                }
            },
            StampVerb::Delete(path) => self.files.prompt = Some(Prompt::DeleteStamp(path)),
        }
    }

    /// The selection as a level of its own. It moves by whole cells, to stay on the grid.
    fn selection_as_level(&self) -> Option<Level> {
        let (bounds, grid) = (self.edit.summary().bounds?, self.edit.settings().editor.grid);
        let shift = bounds.corner().map(|place| {
            Fixed::from_millionths(place.millionths().rem_euclid(grid.millionths())) - place
        });
        let mut level = Level::new(bounds.moved(shift));
        level.objects = self.edit.selected().cloned().collect();
        for object in &mut level.objects {
            object.shift(shift);
            // These belong to the level that it is taken from.
            object.unset(&[Field::Layer, Field::Next]);
        }
        Some(level)
    }

    pub(super) fn save_stamp(&mut self, path: &Path, consent: Consent) {
        let Some(level) = self.selection_as_level() else {
            return self.fail(Purpose::Stamp.failure(), "Nothing is selected.");
        };
        if consent == Consent::Withheld && self.host.storage.holds_anything(path) {
            let (path, holds) = (path.to_owned(), "another stamp".into());
            self.files.prompt = Some(Prompt::Replace { purpose: Purpose::Stamp, path, holds });
            return;
        }
        let output = Output::level(path, level.to_ron().into(), &level).and_then(|output| {
            let made = self.host.storage.make_folder(&path.with_file_name(""));
            made.map(|()| output).map_err(|cause| Refusal::from(WriteError::new(path, cause)))
        });
        if self.store(Purpose::Stamp, output, consent) {
            let (objects, name) = (counted(level.objects.len(), "object"), name_of(path));
            self.edit.outbox.say(format!("Saved {objects} as the stamp `{name}`"));
        }
    }

    pub(super) fn delete_stamp(&mut self, path: &Path) {
        match store::discard(self.host, path) {
            Ok(()) => self.edit.outbox.say(format!("Deleted the stamp `{}`", name_of(path))),
            Err(refusal) => self.fail("Cannot delete the stamp", refusal),
        }
        self.apply_to_stamps(StampVerb::List);
    }
}
