//! Bringing in a map from Tiled or LDtk: previewed in the background, then taken or dropped.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{FilesMut, Target};
use crate::editor::document::Content;
use crate::editor::purpose::Purpose;
use crate::editor::tools;
use crate::formats::{
    self, Choice, Format, ImportError, ImportOptions, ImportProgress, Imported, Loaded, RuleKey,
    Rules,
};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::{Host, Job, pause};
use crate::images::Images;
use crate::level::text::Source;
use crate::level::{Kind, Object, SettingField};
use crate::scene::ArtCache;
use crate::sim::{ObjectChanges, World};
use crate::store::{Consent, Output};

#[derive(Clone, Debug)]
pub enum ImportVerb {
    /// The choices that were last made for the same map are made again.
    Start(PathBuf),
    /// `None` goes back to the default mapping.
    SetRule(RuleKey, Option<Choice>),
    PickLevel(String),
    /// Asks for the rows that overrule what lies at that point of the preview.
    PickThing(Vec2),
    /// Puts a player around that point of the preview, or beside it if a solid is there.
    PlacePlayer(Vec2),
    ScalePhysics(bool),
    /// As a new level, or as one undo step that keeps the open level's physics and replays.
    Finish {
        into_open_level: bool,
    },
    Cancel,
}

pub struct Preview {
    pub imported: Imported,
    pub world: World,
    /// How many objects an update of the open level would add, keep and remove.
    pub update: [usize; 3],
}

impl Preview {
    async fn new(imported: Imported, open: &Content) -> Self {
        pause().await;
        let objects = imported.level.objects.clone();
        pause().await;
        let world = World::from_valid(imported.level.settings.clone(), objects);
        pause().await;
        let open = open.level();
        let updated = formats::reimport(&open, &imported).objects;
        pause().await;
        let before: HashSet<_> = open.objects.iter().map(|object| &object.id).collect();
        let kept = updated.iter().filter(|object| before.contains(&object.id)).count();
        Self { imported, world, update: [updated.len() - kept, kept, before.len() - kept] }
    }

    /// Whether the open level seems to have come from this map.
    pub fn is_again(&self) -> bool {
        let [added, kept, _] = self.update;
        kept > added
    }
}

enum News {
    Progress(ImportProgress),
    Done(Box<Result<Preview, String>>),
}

pub struct Import {
    pub path: PathBuf,
    pub options: ImportOptions,
    /// While it is being read. The preview is then that of the options before.
    pub progress: Option<ImportProgress>,
    pub preview: Option<Result<Preview, String>>,
    /// Where the user has put a player, if the map has none.
    pub player: Option<Rect>,
    /// Whether a new level's speeds and forces are to fit its player's size.
    pub scales_physics: bool,
    /// What the preview's art is drawn from.
    pub art_cache: ArtCache,
    job: Option<Job<News>>,
}

pub fn is_map(host: &Host, path: &Path) -> bool {
    let has =
        |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let by_content =
        || !has("ron") && host.load(path).is_ok_and(|source| Format::of(&source).is_map());
    Format::READABLE.iter().any(|format| format.is_map() && has(format.extension())) || by_content()
}

impl Import {
    fn restart(&mut self, host: &Host, open: Content) {
        let (path, options, files) = (self.path.clone(), self.options.clone(), host.files());
        self.progress = Some(ImportProgress { stage: "Reading", fraction: 0.0 });
        self.job = Some(Job::spawn(host, |worker| async move {
            let listener = |progress| worker.report(News::Progress(progress));
            let preview = async {
                let source = Source::load_from(&files, &path)?;
                let mut imported = formats::import_in_slices(&source, &options, &listener).await?;
                // The level has no file of its own yet for them to start from.
                for name in imported.level.settings.art_mut().paths_mut() {
                    *name = source.linked_file(name).display().to_string();
                }
                drop(source);
                Ok(Preview::new(imported, &open).await)
            };
            let preview = preview.await.map_err(|error: ImportError| error.to_string());
            worker.report(News::Done(Box::new(preview)));
        }));
    }

    pub(super) fn collect(&mut self, host: &Host, patience: Duration) {
        while let Some(news) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match news {
                News::Progress(progress) => self.progress = Some(progress),
                News::Done(preview) => {
                    (self.preview, self.progress) = (Some(*preview), None);
                    self.art_cache.revision += 1;
                }
            }
        }
        if let Some(Ok(preview)) = &self.preview {
            self.art_cache.images.follow(host, &preview.world.settings().art, patience);
        }
    }

    /// The preview, if it is of the options as they stand.
    pub fn ready(&self) -> Option<&Preview> {
        self.preview.as_ref()?.as_ref().ok().filter(|_| self.progress.is_none())
    }

    /// How many times as tall the player is as the one that the default physics suit, if that
    /// is far from once.
    pub fn scale(&self) -> Option<Fixed> {
        const USUAL_HEIGHT: f64 = 32.0;
        let Preview { imported, world, .. } = self.ready()?;
        let player = world.player().map(|key| world.at(key).rect).or(self.player)?;
        let scale = (player.h.to_f64() / USUAL_HEIGHT * 4.0).round().clamp(1.0, 400.0) / 4.0;
        (!imported.is_whole_level && !(0.75..=1.25).contains(&scale)).then(|| scale.into())
    }

    /// The map's level, with the player that the user has put in it.
    fn result(&self) -> Option<Imported> {
        let Preview { imported, world, .. } = self.ready()?;
        let mut imported = imported.clone();
        let id = (1..)
            .map(|n| if n == 1 { "player".into() } else { format!("player-{n}") })
            .find(|id| world.key_of(id).is_none())?;
        let player = self
            .player
            .filter(|_| world.player().is_none() && world.len() < crate::limits::OBJECTS);
        imported.level.objects.extend(player.map(|rect| Object::new(Kind::Player, id, rect)));
        if let Some(scale) = self.scale().filter(|_| self.scales_physics) {
            SettingField::scale_lengths(&mut imported.level.settings, scale);
        }
        Some(imported)
    }
}

impl FilesMut<'_> {
    pub(super) fn apply_to_import(&mut self, verb: ImportVerb) {
        match verb {
            ImportVerb::Start(path) => self.start_import(&path),
            ImportVerb::SetRule(key, choice) => self.change_import(|it| it.rules.set(key, choice)),
            ImportVerb::PickLevel(name) => {
                self.change_import(|it| (it.level, it.pick) = (Some(name), None))
            }
            ImportVerb::PickThing(at) => self.change_import(|it| it.pick = Some(at)),
            ImportVerb::PlacePlayer(at) => self.place_imported_player(at),
            ImportVerb::ScalePhysics(scales) => {
                self.files.import.iter_mut().for_each(|it| it.scales_physics = scales)
            }
            ImportVerb::Finish { into_open_level: true } => self.update_from_import(),
            ImportVerb::Finish { into_open_level: false } => self.open(Target::Import),
            ImportVerb::Cancel => self.files.import = None,
        }
    }

    fn start_import(&mut self, path: &Path) {
        let path = self.host.storage.absolute(path);
        let remembered = self.preferences.choices_for(&path).unwrap_or_default();
        let options = ImportOptions { is_full: true, ..remembered };
        self.files.import = Some(Import {
            path,
            options,
            progress: None,
            preview: None,
            player: None,
            scales_physics: true,
            art_cache: ArtCache::new(Images::new(self.host.files(), None)),
            job: None,
        });
        self.change_import(|_| {});
    }

    fn change_import(&mut self, change: impl FnOnce(&mut ImportOptions)) {
        if let Some(import) = &mut self.files.import {
            let level = import.options.level.clone();
            change(&mut import.options);
            import.player.take_if(|_| level != import.options.level);
            import.restart(self.host, self.edit.content().clone());
            self.preferences.remember_choices(&import.path, &import.options);
        }
    }

    fn place_imported_player(&mut self, at: Vec2) {
        let Some(import) = &mut self.files.import else { return };
        let Some(mut world) = import.ready().map(|preview| preview.world.clone()) else { return };
        // Two small tiles high, or one large one.
        let (bounds, tile) = (world.settings().bounds, world.settings().editor.grid);
        let size = tools::size_on_grid(Kind::Player, tile.min(16.into()).max(tile / 2));
        let (at, key) = (
            at.zip(bounds.corner() + size, Fixed::max).zip(bounds.far_corner() - size, Fixed::min),
            world.next_key(),
        );
        let corner = (at - size.map(|side| side / 2))
            .map(|it| Fixed::whole(it.round()).within(crate::limits::COORDINATE));
        let rect = Rect::at(corner, size);
        world.edit(ObjectChanges::putting([key], vec![Object::new(Kind::Player, "", rect)]));
        import.player = Some(world.freed(key).unwrap_or(rect));
    }

    fn update_from_import(&mut self) {
        let Some(mut imported) = self.take_import() else { return };
        for name in imported.level.settings.art_mut().paths_mut() {
            *name = self.edit.content().link_to(&*self.host.storage, Path::new(name));
        }
        let old =
            Loaded { source: self.edit.content().source(), level: self.edit.content().level() };
        let new = formats::reimport(&old.level, &imported);
        let text = formats::updated_text(&old, &new);
        let layers = formats::replaced_layers(&old.level, &new).map(|it| format!("; {it}"));
        let origin = old.source.path.as_ref().or(self.files.home.made_from.first());
        let decoded = Source::decode(text, origin.map(PathBuf::as_path));
        match decoded.and_then(|it| Content::read(Source { files: self.host.files(), ..it })) {
            Ok(content) => {
                self.edit.replace_content("Import", content);
                self.edit.outbox.say(format!(
                    "Updated the level from the map, and kept its physics and replays{}. Undo takes it back",
                    layers.unwrap_or_default()
                ));
            }
            Err(error) => self.fail("Cannot update the level", error),
        }
    }

    pub(super) fn adopt_import(&mut self) {
        if let Some(imported) = self.take_import() {
            self.adopt_converted(imported.level, self.files.home.made_from.clone());
            self.edit.mark_unsaved();
        }
    }

    fn take_import(&mut self) -> Option<Imported> {
        let imported = self.files.import()?.result()?;
        let path = self.files.import.take()?.path;
        self.files.home.made_from = [vec![path], imported.linked_files.clone()].concat();
        Some(imported)
    }

    pub(super) fn load_rules(&mut self, path: &Path) {
        match self.host.load(path).and_then(|source| Rules::read(&source)) {
            Ok(rules) => self.change_import(|options| options.rules = rules),
            Err(error) => self.fail("Cannot use the rules", error),
        }
    }

    pub(super) fn save_rules(&mut self, path: &Path, consent: Consent) {
        let Some(import) = self.files.import() else { return };
        if self.store(Purpose::SaveRules, Output::rules(path, &import.options.rules), consent) {
            self.edit.outbox.say(format!("Saved {}", path.display()));
        }
    }
}
