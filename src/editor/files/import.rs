//! Bringing in a map from Tiled or LDtk: previewed in the background, then taken or dropped.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Purpose, Target, absolute};
use crate::background::{Job, Waker};
use crate::editor::document::Content;
use crate::editor::{Editor, tools};

use crate::formats::{self, Format, ImportOptions, Imported, Loaded, Progress, Rules};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::text::Source;
use crate::level::{Kind, Level, Object};
use crate::sim::World;
use crate::store::{Consent, Output};

pub struct Preview {
    pub imported: Imported,
    pub world: World,
    /// How many objects an update of the open level would add, keep and remove.
    pub update: [usize; 3],
}

impl Preview {
    fn new(imported: Imported, open: &Level) -> Self {
        let world =
            World::from_valid(imported.level.settings.clone(), imported.level.objects.clone());
        let updated = formats::reimport(open, &imported).objects;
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
    Progress(Progress),
    Done(Box<Result<Preview, String>>),
}

pub struct Import {
    pub path: PathBuf,
    pub options: ImportOptions,
    /// While it is being read. The preview is then that of the options before.
    pub progress: Option<Progress>,
    pub preview: Option<Result<Preview, String>>,
    /// Where the user has put a player, if the map has none.
    pub player: Option<Rect>,
    /// Whether a new level's speeds and forces are to fit its player's size.
    pub scales_physics: bool,
    job: Option<Job<News>>,
}

/// Every run then takes the same time over distances that are `scale` times as long.
fn scale_physics(level: &mut Level, scale: Fixed) {
    let (physics, movement) = (&mut level.settings.physics, &mut level.settings.movement);
    let lengths = [
        &mut physics.gravity,
        &mut physics.max_fall,
        &mut physics.tilt_gain.x,
        &mut physics.tilt_gain.y,
        &mut movement.run_speed,
        &mut movement.run_accel,
        &mut movement.jump_speed,
        &mut movement.climb_speed,
        &mut movement.corner_correction,
    ];
    for length in lengths {
        *length = (*length * scale).within(crate::limits::SPEED);
    }
}

pub fn is_map(path: &Path) -> bool {
    let has =
        |extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let by_content =
        || !has("ron") && Source::load(path).is_ok_and(|source| Format::of(&source).is_map());
    Format::READABLE.iter().any(|format| format.is_map() && has(format.extension())) || by_content()
}

impl Import {
    fn restart(&mut self, waker: &Waker, open: Content) {
        let (path, options) = (self.path.clone(), self.options.clone());
        self.progress = Some(Progress { stage: "Reading", fraction: 0.0 });
        self.job = Some(Job::spawn(waker, move |worker| {
            let watcher = |progress| {
                worker.report(News::Progress(progress));
                if worker.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let preview = formats::import(&path, &options, &watcher)
                .map(|imported| Preview::new(imported, &open.level()));
            worker.report(News::Done(Box::new(preview.map_err(|error| error.to_string()))));
        }));
    }

    pub(super) fn collect(&mut self, patience: Duration) {
        while let Some(news) = self.job.as_ref().and_then(|job| job.next(patience)) {
            match news {
                News::Progress(progress) => self.progress = Some(progress),
                News::Done(preview) => (self.preview, self.progress) = (Some(*preview), None),
            }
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
            scale_physics(&mut imported.level, scale);
        }
        Some(imported)
    }
}

impl Editor {
    pub fn import(&self) -> Option<&Import> {
        self.files.import.as_ref()
    }

    /// The choices that were last made for the same map are made again.
    pub(in crate::editor) fn start_import(&mut self, path: &Path) {
        let path = absolute(path);
        let options = self.preferences.choices_for(&path).unwrap_or_default();
        self.files.import = Some(Import {
            path,
            options,
            progress: None,
            preview: None,
            player: None,
            scales_physics: true,
            job: None,
        });
        self.change_import(|_| {});
    }

    pub fn change_import(&mut self, change: impl FnOnce(&mut ImportOptions)) {
        if let Some(import) = &mut self.files.import {
            let level = import.options.level.clone();
            change(&mut import.options);
            import.player.take_if(|_| level != import.options.level);
            import.restart(&self.host.waker, self.document.content().clone());
            self.preferences.remember_choices(&import.path, &import.options);
        }
    }

    /// Puts a player around that point of the preview, or beside it if a solid is there.
    pub fn place_imported_player(&mut self, at: Vec2) {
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
        world.edit(&[(key, Some(Arc::new(Object::new(Kind::Player, "", rect))))]);
        import.player = Some(world.freed(key).unwrap_or(rect));
    }

    pub fn scale_imported_physics(&mut self, scales: bool) {
        if let Some(import) = &mut self.files.import {
            import.scales_physics = scales;
        }
    }

    pub fn cancel_import(&mut self) {
        self.files.import = None;
    }

    /// As a new level, or as one undo step that keeps the open level's physics and replays.
    pub fn finish_import(&mut self, into_open_level: bool) {
        if !into_open_level {
            return self.open(Target::Import);
        }
        let Some((imported, path)) = self.take_import() else { return };
        let old = Loaded { source: self.document.content().source(), level: self.level() };
        let text = formats::updated_text(&old, &formats::reimport(&old.level, &imported));
        match Source::decode(text, Some(old.source.path.as_deref().unwrap_or(&path)))
            .and_then(|it| Content::read(Source { files: Arc::new(crate::reading::Disk), ..it }))
        {
            Ok(content) => {
                self.replace_content("Import", content);
                self.say("Updated the level from the map, and kept its physics and replays. Undo takes it back");
            }
            Err(error) => self.fail("Cannot update the level", error),
        }
    }

    pub(super) fn adopt_import(&mut self) {
        if let Some((imported, path)) = self.take_import() {
            self.adopt_converted(imported.level, &path);
            self.files.imported_from = Some(path);
            self.document.mark_unsaved();
        }
    }

    fn take_import(&mut self) -> Option<(Imported, PathBuf)> {
        let imported = self.import()?.result()?;
        let path = self.files.import.take()?.path;
        self.files.imported_from = Some(path.clone());
        Some((imported, path))
    }

    pub(super) fn load_rules(&mut self, path: &Path) {
        match Rules::load(path) {
            Ok(rules) => self.change_import(|options| options.rules = rules),
            Err(error) => self.fail("Cannot use the rules", error),
        }
    }

    pub(super) fn save_rules(&mut self, path: &Path, consent: Consent) {
        let Some(import) = self.import() else { return };
        if self.store(Purpose::SaveRules, path, Output::rules(path, &import.options.rules), consent)
        {
            self.say(format!("Saved {}", path.display()));
        }
    }
}
