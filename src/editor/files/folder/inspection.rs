//! The job that goes through a folder. It makes several rounds, so that a hard level holds up no
//! easy one, and keeps what it learns by the text and the tuning that it is about.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::entry::{Cover, FolderEntry};
use crate::check::{Assessment, Placing, levels_in, link_flaw};
use crate::host::{Host, Worker, fingerprint, pause};
use crate::level::text::Source;
use crate::level::{LevelError, Movement, Physics, Tuning};
use crate::scene::Thumbnail;
use crate::sim::World;
use crate::solve::Budget;

const QUICK_BUDGET: Budget = Budget::ticks(200_000);
/// As long as the open level gets.
const FULL_BUDGET: Budget = Budget::time(Duration::from_secs(4));

/// Which levels are to be assessed. All are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    NoLevel,
    SameTuning,
    EveryLevel,
}

/// All that an inspection depends on, besides the files.
#[derive(Clone, Debug, PartialEq)]
pub struct InspectionScope {
    pub folder: PathBuf,
    pub extent: Extent,
    /// The open level's tuning file.
    pub tuning: Option<PathBuf>,
    /// The values that it had before its latest changes, the oldest first.
    pub earlier: Vec<Tuning>,
}

pub enum FolderNews {
    Listed(Vec<FolderEntry>),
    /// By its place in the list.
    Learnt(usize, FolderEntry),
    Finished,
}

/// How much work a round may put into a level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    Recall,
    Read,
    Quick,
    Full,
}

/// What has been learnt of one text.
struct CachedLevel {
    fingerprint: u64,
    cover: Result<Arc<Cover>, LevelError>,
    /// Under each tuning that was tried, the newest last, and whether the solver had all its time.
    assessments: Vec<((Physics, Movement), Arc<Assessment>, bool)>,
}

/// It outlives each inspection, so that a change to one file costs the work for one.
#[derive(Clone, Default)]
pub struct LevelCache(Arc<Mutex<HashMap<PathBuf, CachedLevel>>>);

impl LevelCache {
    const MOST_TUNINGS: usize = 32;

    pub fn are_about(&self, folder: Option<&Path>) -> bool {
        self.lock().keys().next().is_none_or(|level| level.parent() == folder)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<PathBuf, CachedLevel>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<R>(&self, text: &LevelText<'_>, read: impl FnOnce(&mut CachedLevel) -> R) -> Option<R> {
        self.lock().get_mut(text.path).filter(|it| it.fingerprint == text.fingerprint).map(read)
    }
}

struct LevelText<'a> {
    path: &'a Path,
    source: Source,
    fingerprint: u64,
}

pub struct Inspection {
    pub host: Host,
    pub scope: InspectionScope,
    pub cache: LevelCache,
}

impl Inspection {
    pub async fn run(self, worker: Worker<FolderNews>) {
        let mut entries = Vec::new();
        for placing in levels_in(&self.host, &self.scope.folder).await {
            entries.push(self.entry(placing, Round::Recall).await);
        }
        worker.report(FolderNews::Listed(entries.clone()));
        for round in [Round::Read, Round::Quick, Round::Full] {
            for (place, entry) in entries.iter_mut().enumerate().filter(|(_, it)| !it.is_settled) {
                let now = self.entry(entry.placing.clone(), round).await;
                if now != *entry {
                    worker.report(FolderNews::Learnt(place, now.clone()));
                    *entry = now;
                }
            }
        }
        worker.report(FolderNews::Finished);
    }

    async fn entry(&self, placing: Placing, round: Round) -> FolderEntry {
        let mut entry = FolderEntry::unread(placing);
        pause().await;
        entry.is_settled = self.scope.extent == Extent::NoLevel
            || self.fill_in(&mut entry, round).await.unwrap_or_else(|error| {
                entry.error = Some(error.to_string());
                true
            });
        entry
    }

    /// Says whether there is nothing more to find out.
    async fn fill_in(&self, entry: &mut FolderEntry, round: Round) -> Result<bool, LevelError> {
        let (host, Placing { path, next, .. }) = (&self.host, &entry.placing);
        let source = host.load(path)?;
        let text = LevelText { path, fingerprint: fingerprint(source.text.as_bytes()), source };
        let Some(cover) = self.cover(&text, round).transpose()? else { return Ok(false) };
        entry.cover = Some(Arc::clone(&cover));
        entry.link_flaws = next.iter().filter_map(|name| link_flaw(host, path, name)).collect();
        let file = cover.tuning.as_ref().map(|name| text.source.linked_file(name));
        let files = file.zip(self.scope.tuning.as_ref());
        entry.shares_tuning =
            files.is_some_and(|(its, ours)| host.storage.is_same_file(&its, ours));
        if !entry.shares_tuning && self.scope.extent == Extent::SameTuning {
            return Ok(true);
        }

        let tuning = cover.tuning.as_ref().map(|name| text.source.tuning(name)).transpose()?;
        let Some((now, is_final)) = self.assess(&text, &tuning.unwrap_or_default(), round).await?
        else {
            return Ok(false);
        };
        entry.assessment = Some(Arc::clone(&now));
        if !entry.shares_tuning || now.is_at_its_best() {
            return Ok(is_final);
        }
        // Replays may have been recorded under any of the earlier values.
        let mut is_settled = is_final;
        for tuning in &self.scope.earlier {
            let Some((before, was_final)) = self.assess(&text, tuning, round).await? else {
                return Ok(false);
            };
            is_settled &= was_final;
            entry.losses = match is_final && was_final {
                true => now.losses_since(&before),
                false => Assessment { verdict: None, ..(*now).clone() }.losses_since(&before),
            };
            if !entry.losses.is_empty() {
                break;
            }
        }
        Ok(is_settled)
    }

    fn cover(&self, text: &LevelText<'_>, round: Round) -> Option<Result<Arc<Cover>, LevelError>> {
        let known = self.cache.with(text, |cached| cached.cover.clone());
        if known.is_some() || round < Round::Read {
            return known;
        }
        let cover = text.source.read_with(&Source::tuning_or_defaults).map(|level| {
            let world = World::from_valid(level.settings, level.objects);
            Arc::new(Cover {
                title: world.settings().name.clone(),
                thumbnail: Thumbnail::of_level(&world, FolderEntry::THUMBNAIL),
                tuning: world.settings().tuning.as_ref().map(|tuning| tuning.file.clone()),
            })
        });
        let cached = CachedLevel {
            fingerprint: text.fingerprint,
            cover: cover.clone(),
            assessments: Vec::new(),
        };
        self.cache.lock().insert(text.path.to_owned(), cached);
        Some(cover)
    }

    /// The level over those values, and whether more time would be of no use.
    async fn assess(
        &self,
        text: &LevelText<'_>,
        tuning: &Tuning,
        round: Round,
    ) -> Result<Option<(Arc<Assessment>, bool)>, LevelError> {
        let values = (tuning.physics, tuning.movement);
        let known = self.cache.with(text, |cached| {
            let (_, assessment, is_final) = cached.assessments.iter().rfind(|it| it.0 == values)?;
            Some((Arc::clone(assessment), *is_final))
        });
        let budget = match (known.flatten(), round) {
            (None, Round::Quick) => QUICK_BUDGET,
            (None | Some((_, false)), Round::Full) => FULL_BUDGET,
            (known, _) => return Ok(known),
        };
        let named = |_: &Source, name: &str| Ok(Tuning { file: name.into(), ..tuning.clone() });
        let level = text.source.read_with(&named)?;
        let world = World::from_valid(level.settings, level.objects);
        let assessment = Arc::new(Assessment::of(&self.host, &world, &level.replays, budget).await);
        let is_final = round == Round::Full || !assessment.is_undecided();
        self.cache.with(text, |CachedLevel { assessments, .. }| {
            assessments.drain(..assessments.len().saturating_sub(LevelCache::MOST_TUNINGS));
            assessments.push((values, Arc::clone(&assessment), is_final));
        });
        Ok(Some((assessment, is_final)))
    }
}
