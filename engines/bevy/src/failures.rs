//! Reporting levels that are broken, and loading them again once a linked file mends them.
//!
//! Bevy follows only the files that a load read, and only if that load succeeded. So the linked
//! files of a broken level are held here as assets of their own.

use std::collections::HashMap;

use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetEvent, AssetId, AssetLoadError, AssetLoadFailedEvent, AssetLoader, AssetPath,
    AssetServer, Assets, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

use crate::loader::{Refusal, digest};
use crate::{Level, LoadError};

/// A level, its tuning or its art is missing or broken. Runs go on in the level that they have.
///
/// It is written once for each fault, which is also logged.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct LevelFailed {
    /// The asset.
    pub level: AssetId<Level>,
    /// The place and the cause.
    pub error: LoadError,
}

/// The digest of a tuning or an art file.
#[derive(Asset, TypePath)]
pub struct LinkedFile(u64);

#[derive(TypePath)]
pub struct LinkedFileLoader;

impl AssetLoader for LinkedFileLoader {
    type Asset = LinkedFile;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<LinkedFile> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(LinkedFile(digest(&bytes)))
    }
}

pub struct Broken {
    path: AssetPath<'static>,
    error: LoadError,
    /// Each linked file, with its digest as the level was last loaded.
    links: Vec<(Handle<LinkedFile>, Option<u64>)>,
}

impl Broken {
    fn new(
        server: &AssetServer,
        path: &AssetPath<'static>,
        error: LoadError,
        links: &[(AssetPath<'static>, Option<u64>)],
    ) -> Self {
        let links = links.iter().filter(|_| server.watching_for_changes());
        let links = links.map(|(link, digest)| (server.load(link.clone()), *digest)).collect();
        Self { path: path.clone(), error, links }
    }

    fn of_failure(server: &AssetServer, failure: &AssetLoadFailedEvent<Level>) -> Self {
        let (path, error) = (&failure.path, &failure.error);
        if let AssetLoadError::AssetLoaderError(error) = error
            && let Some(Refusal { error, links }) = error.error().downcast_ref()
        {
            return Self::new(server, path, error.clone(), links);
        }
        Self::new(server, path, LoadError::placeless(path, error), &[])
    }

    fn of_art(server: &AssetServer, level: &Level) -> Option<Self> {
        let (source, flaw) = (level.source()?, level.art_flaw()?);
        let error = LoadError::placeless(&source.path, format_args!("its art is unusable: {flaw}"));
        let error = error.explained(source.unread.as_deref());
        // Bevy logs only the loads that fail.
        tracing::warn!("{error}");
        Some(Self::new(server, &source.path, error, &source.links))
    }

    fn reload_if_changed(&self, server: &AssetServer, file: AssetId<LinkedFile>, digest: u64) {
        if self.links.iter().any(|(link, known)| link.id() == file && *known != Some(digest)) {
            server.reload(self.path.clone());
        }
    }
}

/// The assets that have been loaded, for the first time or again.
fn arrivals<'a, A: Asset>(
    changes: &'a mut MessageReader<AssetEvent<A>>,
    assets: &'a Assets<A>,
) -> impl Iterator<Item = (AssetId<A>, &'a A)> {
    changes.read().filter_map(|change| match *change {
        AssetEvent::Added { id } | AssetEvent::Modified { id } => Some((id, assets.get(id)?)),
        _ => None,
    })
}

pub fn report(
    server: Res<AssetServer>,
    (levels, mut level_changes): (Res<Assets<Level>>, MessageReader<AssetEvent<Level>>),
    (files, mut file_changes): (Res<Assets<LinkedFile>>, MessageReader<AssetEvent<LinkedFile>>),
    mut failures: MessageReader<AssetLoadFailedEvent<Level>>,
    mut messages: MessageWriter<LevelFailed>,
    mut broken: Local<HashMap<AssetId<Level>, Broken>>,
) {
    let loaded = arrivals(&mut level_changes, &levels);
    let loaded = loaded.map(|(id, level)| (id, Broken::of_art(&server, level)));
    let failed = failures.read().map(|it| (it.id, Some(Broken::of_failure(&server, it))));
    for (level, fault) in loaded.chain(failed) {
        let before = broken.remove(&level);
        let Some(fault) = fault else { continue };
        if before.is_none_or(|before| before.error != fault.error) {
            messages.write(LevelFailed { level, error: fault.error.clone() });
        }
        broken.insert(level, fault);
    }
    broken.retain(|level, _| server.is_managed(*level));
    for (file, &LinkedFile(digest)) in arrivals(&mut file_changes, &files) {
        broken.values().for_each(|level| level.reload_if_changed(&server, file, digest));
    }
}
