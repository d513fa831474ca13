//! The files in the page, as a host that a game can be played on.

use std::path::Path;
use std::sync::Arc;

use cholla::World;
use cholla::formats::PageContents;
use cholla::game::{Playthrough, Scores};
use cholla::host::{Host, Jobs, SystemClock};

pub struct Cartridge {
    pub host: Host,
    first: String,
}

impl Cartridge {
    pub fn read(script: &str) -> Result<Self, String> {
        let contents = PageContents::from_script(script)?;
        let host = Host {
            storage: Arc::new(contents.unpack()?),
            data_folder: Path::new(crate::SCORES_FILE).parent().map(Path::to_owned),
            clock: Arc::new(SystemClock::default()),
            jobs: Jobs::Slices(Arc::default()),
            waker: Arc::new(|| {}),
        };
        Ok(Self { host, first: contents.first })
    }

    pub fn world(&self, file: &str) -> Result<World, String> {
        let level = self.host.load(Path::new(file)).and_then(|source| source.read());
        level.and_then(World::new).map_err(|error| error.to_string())
    }

    pub fn first_level(&self) -> Result<Playthrough, String> {
        let (host, world) = (&self.host, self.world(&self.first)?);
        let scores = Scores::open(host, &self.first, &world.settings().name);
        Ok(Playthrough::new(host, &world, scores, None)
            .found_among_ron(host.files(), Path::new(&self.first)))
    }
}
