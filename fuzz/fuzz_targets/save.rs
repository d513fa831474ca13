//! Edits that are saved into any level's text read back as they were made, and keep its comments.
#![no_main]

use cholla::formats::updated_text;
use cholla::{Kind, Level, Object, Prop, Rect, Replay};
use cholla_fuzz::{assert_reads_as, open_ron, slashes};

const ADDITIONS: [fn(&mut Level); 5] = [
    |level| level.settings.physics.gravity = 7.into(),
    |level| level.objects.iter_mut().step_by(2).for_each(|object| object.rect.w = 3.into()),
    |level| level.replays.push(Replay::new("\"new\"", "5RJ".parse().unwrap())),
    |level| {
        for object in &mut level.objects {
            object.props.insert("a \"new\" key".into(), Prop::Float(1.0));
        }
    },
    |level| {
        let id = format!("{}+", level.objects.iter().map(|it| &*it.id).max().unwrap_or_default());
        level.objects.push(Object::new(Kind::Goal, id, Rect::new(1, 2, 3, 4)));
    },
];

/// These may take slashes with them, in the texts that they remove.
const REMOVALS: [fn(&mut Level); 5] = [
    |level| drop(level.objects.pop()),
    |level| level.objects.retain(|object| object.kind != Kind::Solid),
    |level| drop(level.replays.pop()),
    |level| level.settings = Level::new(level.settings.bounds).settings,
    |level| {
        for object in &mut level.objects {
            *object = Object::new(Kind::Marker, object.id.clone(), object.rect);
        }
    },
];

/// A save with no edits changes nothing, but for a `version` that is not the lowest to hold it.
fn assert_only_restamped(old: &[u8], new: &[u8]) {
    let Some(start) = (0..=old.len()).find(|&at| old.get(at) != new.get(at)) else { return };
    let is_in_number = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
    let [old_rest, new_rest] =
        [old, new].map(|text| text[start..].iter().skip_while(is_in_number).collect::<Vec<_>>());
    let is_after_version = String::from_utf8_lossy(&old[..start]).contains("version");
    assert!(is_after_version && old_rest == new_rest, "in:\n{}", String::from_utf8_lossy(new));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(old) = open_ron(text) else { return };
    assert_only_restamped(old.source.text.as_bytes(), &updated_text(&old, &old.level));
    let save = |edits: &[fn(&mut Level)]| {
        let mut level = old.level.clone();
        edits.iter().for_each(|edit| edit(&mut level));
        let saved = updated_text(&old, &level);
        assert_reads_as(&saved, &level);
        saved
    };
    save(&[]);
    for (addition, removal) in ADDITIONS.into_iter().zip(REMOVALS) {
        assert!(slashes(save(&[addition])) >= slashes(text), "a comment was lost");
        save(&[removal]);
    }
    save(&[REMOVALS, ADDITIONS].concat());
});
