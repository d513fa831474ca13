//! Best scores, kept between launches.

use std::collections::BTreeMap;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::host::Host;

#[derive(Serialize, Deserialize)]
struct ScoresFile {
    version: u32,
    best: BTreeMap<String, i64>,
}

/// The best score of one level. Without a file it lasts only as long as the game.
#[derive(Default)]
pub struct Scores {
    file: Option<PathBuf>,
    level: String,
    best: i64,
}

/// `None` for a file that is missing or damaged.
fn read(host: &Host, path: &Path) -> Option<BTreeMap<String, i64>> {
    Some(ron::from_str::<ScoresFile>(&host.load(path).ok()?.text).ok()?.best)
}

impl Scores {
    /// A level is known by its file's name and its own, so its score follows it to another folder.
    pub fn open(host: &Host, file_name: &str, level_name: &str) -> Self {
        let (file, level) = (
            host.data_folder.as_ref().map(|folder| folder.join("scores.ron")),
            format!("{file_name}: {level_name}"),
        );
        let best = file.as_deref().and_then(|file| read(host, file)?.remove(&level)).unwrap_or(0);
        Self { file, level, best }
    }

    /// Those of another level, which are kept only if these are.
    pub fn of_another(&self, host: &Host, file_name: &str, level_name: &str) -> Self {
        if self.file.is_some() { Self::open(host, file_name, level_name) } else { Self::default() }
    }

    pub fn best(&self) -> i64 {
        self.best
    }

    /// Keeps the score if it is the best.
    pub fn offer(&mut self, host: &Host, score: i64) -> Result<(), String> {
        if score <= self.best {
            return Ok(());
        }
        self.best = score;
        let Some(path) = &self.file else { return Ok(()) };
        // Read again, because another game may be running.
        let mut best = read(host, path).unwrap_or_else(|| {
            // What can still be read in it by eye is not thrown away.
            let _ = host.storage.rename(path, &path.with_extension("damaged.ron"));
            BTreeMap::new()
        });
        best.entry(self.level.clone()).and_modify(|kept| *kept = score.max(*kept)).or_insert(score);
        let text = ron::ser::to_string_pretty(
            &ScoresFile { version: 1, best },
            ron::ser::PrettyConfig::new(),
        );
        host.storage
            .write_own(path, text.map_err(|it| it.to_string())?.as_bytes())
            .map_err(|it| it.to_string())
    }
}
