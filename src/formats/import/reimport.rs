//! Bringing a level up to date with the map that it came from.

use foldhash::{HashMap, HashSet};

use super::art::{is_imported_look, layer_in_map, merged};
use super::{Imported, named};
use crate::level::art::Art;
use crate::level::field::Field;
use crate::level::{Kind, Level, Object};
use crate::limits;

/// `existing`, with the geometry of a new import of its map.
///
/// The map gives the bounds, the objects and its art. The level keeps its other settings, its
/// replays, the fields that were set on imported objects, and what the designer added: art, and all
/// that lies on no layer or on one of that art. Objects that stay keep their ids and their order, and new ones come last.
pub fn reimport(existing: &Level, imported: &Imported) -> Level {
    let fresh = &imported.level;
    let mut settings = existing.settings.clone();
    settings.bounds = fresh.settings.bounds;
    settings.props.extend(fresh.settings.props.clone());
    if !fresh.settings.name.is_empty() {
        settings.name.clone_from(&fresh.settings.name);
    }

    let layers: HashSet<&str> = fresh.objects.iter().map(|it| layer_in_map(&it.layer)).collect();
    let is_the_designers = |layer: &str| {
        let is_in_own_art = || existing.settings.art.layer(layer).is_some_and(|it| !it.imported);
        layer.is_empty() || !layers.contains(layer) && is_in_own_art()
    };
    // Otherwise the level did not come from this map, or the map's own objects lie on no layer.
    let can_tell_additions = !imported.is_whole_level
        && !layers.contains("")
        && existing.objects.iter().any(|object| layers.contains(layer_in_map(&object.layer)));
    let needs_player = fresh.objects.iter().all(|object| object.kind != Kind::Player);
    let mut room = limits::OBJECTS - fresh.objects.len();
    let mut unmatched: HashMap<_, _> = fresh.objects.iter().map(|it| (&it.id, it)).collect();
    let mut objects = Vec::with_capacity(fresh.objects.len());
    for old in &existing.objects {
        let is_addition = if old.kind == Kind::Player { needs_player } else { can_tell_additions };
        match unmatched.remove(&old.id) {
            Some(new) if imported.is_whole_level => objects.push(new.clone()),
            Some(new) => objects.push(with_tuning_of(old, new.clone())),
            None if is_addition && is_the_designers(&old.layer) && room > 0 => {
                room -= 1;
                objects.push(old.clone());
            }
            None => {}
        }
    }
    objects.extend(fresh.objects.iter().filter(|it| unmatched.contains_key(&it.id)).cloned());
    *settings.art_mut() = if imported.is_whole_level {
        Art::clone(&fresh.settings.art)
    } else {
        let looks: HashSet<_> =
            objects.iter().map(|it| &*it.appearance_or_default().look).collect();
        merged(&existing.settings.art, &fresh.settings.art, |look| looks.contains(look))
    };
    Level { settings, objects, replays: existing.replays.clone() }
}

/// Names the imported layers that [`reimport`] changed or removed, for the summary of an update.
/// The level cannot tell whether it was the designer or the map that made them differ.
pub fn replaced_layers(old: &Level, new: &Level) -> Option<String> {
    let layers = old.settings.art.layers.iter();
    let replaced = layers.filter(|it| it.imported && new.settings.art.layer(&it.name) != Some(it));
    let names: Vec<_> = replaced.map(|layer| &layer.name).collect();
    let what = "the map replaced these layers, with any strokes and settings made in the level";
    (!names.is_empty()).then(|| format!("{what}: {}", named(&names)))
}

/// Carries over such fields as a bounce or a path, unless the map sets them itself.
fn with_tuning_of(old: &Object, new: Object) -> Object {
    if old.kind != new.kind || *old == new {
        return new;
    }
    let mut old = old.clone();
    old.shift(new.rect.corner() - old.rect.corner());
    let mut tuned = new.clone();
    for (field, value) in Field::set_on(&old) {
        let is_the_maps = matches!(field, Field::Layer | Field::Props | Field::Tag);
        let is_kept = match field {
            Field::Look if is_imported_look(&old.appearance_or_default().look) => false,
            Field::Look if is_imported_look(&new.appearance_or_default().look) => true,
            _ => !is_the_maps && field.get(&new) == field.default_value(),
        };
        if is_kept {
            field.set(&mut tuned, value);
        }
    }
    // The two can clash, as a path from the level does with a velocity from the map.
    if crate::level::validate::object(&tuned).is_ok() { tuned } else { new }
}
