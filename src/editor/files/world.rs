//! The open level among the others in its folder: leading on to one, adding one, and renaming it.

use std::path::{Path, PathBuf};

use super::naming::objection_to_name;
use super::{FilesMut, Prompt, Target, new_level};
use crate::check::ron_files;
use crate::editor::purpose::Purpose;
use crate::host::{Host, WriteError, file_name};
use crate::level::field::{Field, Value};
use crate::level::text::{LevelParts, Source, patch};
use crate::level::{Kind, Level, Settings};
use crate::limits::counted;
use crate::store::{Output, Refusal};

/// The level in `file`, with its links to `old` leading to `new`. `None` if it has no such link.
fn relinked(host: &Host, file: &Path, old: &Path, new: &Path) -> Result<Option<Output>, Refusal> {
    let storage = &host.storage;
    let is_old = |name: &String| storage.is_same_file(&storage.linked_file(file, name), old);
    let Some(source) = host.load(file).ok().filter(|it| it.next_levels().iter().any(is_old)) else {
        return Ok(None);
    };
    let before = source.read_with(&Source::tuning_or_defaults)?;
    let (mut after, name) = (before.clone(), Value::Text(storage.link(Some(file), new)));
    for goal in after.objects.iter_mut().filter(|it| is_old(&it.logic_or_default().next)) {
        Field::Next.set(goal, name.clone());
    }
    let text = patch(&source.text, &LevelParts::from(&before), &LevelParts::from(&after));
    let place = if file == old { new } else { file };
    Output::level(place, source.encoding.encode(&text), &after).map(Some)
}

/// A new level that moves and looks as `model` does.
fn sequel_to(model: Level) -> Level {
    let mut level = new_level();
    let Settings { physics, movement, tuning, art, game, editor, .. } = model.settings;
    level.settings = Settings { physics, movement, tuning, art, ..level.settings };
    level.settings.art_mut().layers.retain(|layer| layer.picture.is_some());
    (level.settings.game.scenery, level.settings.game.tilts) = (game.scenery, game.tilts);
    level.settings.editor.grid = editor.grid;
    let hero = model.objects.into_iter().find(|it| it.kind == Kind::Player);
    if let Some((hero, player)) =
        hero.zip(level.objects.iter_mut().find(|it| it.kind == Kind::Player))
    {
        (player.rect.w, player.rect.h) = (hero.rect.w, hero.rect.h);
        player.appearance = hero.appearance;
    }
    level
}

impl FilesMut<'_> {
    /// Makes that file the next level of the selected goals.
    pub(super) fn lead_to(&mut self, path: &Path) {
        let name = Value::Text(self.host.storage.link(self.edit.content().link_base(), path));
        self.edit.change_objects("Choose the next level", |object| {
            if Field::Next.applies_to(object) {
                Field::Next.set(object, name.clone());
            }
        });
    }

    /// The open level's file, and the one of that name beside it.
    fn own_and_named(&self, name: &str) -> Result<(PathBuf, PathBuf), String> {
        let own = self.files.path().ok_or("The level has no file yet. Save it first.")?;
        objection_to_name(name).map_or(Ok(()), Err)?;
        Ok((own.to_owned(), Purpose::SaveAs.complete(own.with_file_name(name.trim()))))
    }

    /// Makes a level beside this one, has the selected goals lead to it, and opens it.
    pub(super) fn add_next_level(&mut self, name: &str) {
        match self.write_sequel(name) {
            Ok(file) => {
                self.files.folder.look_again();
                self.lead_to(&file);
                self.open(Target::File(file));
            }
            Err(cause) => self.fail("Cannot add the level", cause),
        }
    }

    fn write_sequel(&self, name: &str) -> Result<PathBuf, String> {
        let (_, file) = self.own_and_named(name)?;
        if self.host.storage.exists(&file) {
            return Err(is_taken(&file));
        }
        let level = sequel_to(self.edit.content().moved_to(&*self.host.storage, &file).level());
        let output = Output::level(&file, level.to_ron().into(), &level);
        output.and_then(|it| it.in_place().write(self.host)).map_err(|it| it.to_string())?;
        Ok(file)
    }

    /// Renames the open level's file. The links to it from its folder follow.
    pub(super) fn rename_level(&mut self, name: &str) {
        let (new, relinked) = match self.move_file(name) {
            Ok(moved) => moved,
            Err(cause) => return self.fail("Cannot rename the level", cause),
        };
        let old = self.files.home.path.replace(new.clone());
        self.preferences.recent.retain(|it| Some(it) != old.as_ref());
        self.preferences.remember(&new);
        let mut news = format!("Renamed it to {}", file_name(&new));
        if !relinked.is_empty() {
            news += &format!(", and followed it in {}", counted(relinked.len(), "level"));
        }
        let written = relinked.into_iter().map(|it| it.in_place().write(self.host));
        let failures: Vec<_> = written.filter_map(|it| Some(it.err()?.to_string())).collect();
        self.look_at_files();
        if failures.is_empty() {
            self.edit.outbox.say(news);
        } else {
            let title = "It is renamed, but some links still have the old name";
            self.files.prompt = Some(Prompt::Account { title, text: failures.join("\n\n") });
        }
    }

    /// Gives the file's new path, and the levels that are to follow it. If one of those cannot,
    /// nothing is changed.
    fn move_file(&self, name: &str) -> Result<(PathBuf, Vec<Output>), String> {
        let ((old, new), storage) = (self.own_and_named(name)?, &self.host.storage);
        // Where case does not count, a change of case finds the level itself in its way.
        let is_recased =
            old.as_os_str().eq_ignore_ascii_case(&new) && storage.is_same_file(&old, &new);
        if storage.exists(&new) && !is_recased {
            return Err(is_taken(&new));
        }
        // Its own links start from the file that it stands for, which would be forgotten.
        if storage.behind_links(&old) != old {
            return Err(format!("`{}` is a symbolic link.", file_name(&old)));
        }
        let levels = ron_files(self.host, &old.with_file_name("")).into_iter();
        let relinked = levels.filter_map(|file| relinked(self.host, &file, &old, &new).transpose());
        let relinked = relinked.collect::<Result<_, _>>().map_err(|it| it.to_string())?;
        storage.rename(&old, &new).map_err(|cause| WriteError::new(&new, cause).to_string())?;
        Ok((new, relinked))
    }
}

fn is_taken(file: &Path) -> String {
    format!("`{}` exists already. Choose another name.", file_name(file))
}
