//! Every number among a level's settings, as a knob for a slider or a box, and the rows that the
//! inspector lists under each heading.

mod mechanics;
mod number;
mod rows;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use mechanics::Preset;
use number::SettingNumber;
pub use rows::{RowWidget, SettingRow, movement_headings, rows};

use crate::geometry::{Axis, Fixed};
use crate::level::schema::FieldSlot;
pub use crate::level::schema::Heading;
use crate::level::{Movement, Physics, SettingField, Settings};

type KnobGetter = &'static (dyn Fn(&Settings) -> Fixed + Sync);
type KnobSetter = &'static (dyn Fn(&mut Settings, Fixed) + Sync);
type KnobRestorer = &'static (dyn Fn(&mut Settings, &Settings) + Sync);

pub struct Knob {
    /// Unique among the knobs.
    pub name: &'static str,
    pub unit: &'static str,
    /// The least and the greatest value of its slider, and the slider's step. Typing goes beyond.
    pub(in crate::editor) slider: [f64; 3],
    pub help: &'static str,
    /// The declared settings that it changes.
    pub settings: [Option<SettingField>; 2],
    pub get: KnobGetter,
    pub(in crate::editor) set: KnobSetter,
    /// Takes the value from the second settings.
    pub(in crate::editor) restore: KnobRestorer,
}

impl Knob {
    /// The settings with this knob at `value`.
    pub(in crate::editor) fn applied(&self, settings: &Settings, value: Fixed) -> Settings {
        let mut settings = settings.clone();
        (self.set)(&mut settings, value);
        settings
    }
}

impl PartialEq for Knob {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Hash for Knob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Names the knob of a declared setting. A setting needs this only if some code singles it out.
macro_rules! named_knobs {
    ($($knob:ident = $group:ident.$member:ident $(.$half:ident)?;)*) => {$(
        pub static $knob: Knob = {
            const DIAL: SettingNumber = SettingNumber {
                setting: SettingField::$group(FieldSlot::find($group::SLOTS, stringify!($member))),
                half: [$(Some(Axis::$half),)? None][0],
            };
            DIAL.knob(
                &|it| DIAL.get(it),
                &|it, value| DIAL.set(it, value),
                &|it, saved| DIAL.restore(it, saved),
            )
        };
    )*};
}

named_knobs! {
    GRAVITY = Physics.gravity;
    TILT_X = Physics.tilt.X;
    TILT_Y = Physics.tilt.Y;
    TICK_RATE = Physics.tick_rate;
    RUN_SPEED = Movement.run_speed;
    JUMP_SPEED = Movement.jump_speed;
}

/// Knobs for what is no declared setting. Each row gives a knob's place in [`Settings`], and how to
/// read and write it if it is no `Fixed`.
macro_rules! knobs {
    ($($knob:ident $name:literal, $unit:literal, $slider:expr, $($place:ident).+ $(=> $get:expr, $set:expr)?, $help:literal;)*) => {
        $(pub static $knob: Knob = Knob {
            name: $name,
            unit: $unit,
            slider: $slider,
            help: $help,
            settings: [None; 2],
            get: &knobs!(@first $($get,)? |it| it.$($place).+),
            set: &knobs!(@first $($set,)? |it, value| it.$($place).+ = value),
            restore: &|it, saved| it.$($place).+.clone_from(&saved.$($place).+),
        };)*
    };
    (@first $first:expr $(, $other:expr)?) => { $first };
}

const ANYWHERE: [f64; 3] = [0.0, 4096.0, 1.0];

knobs! {
BOUNDS_X "Bounds x", "", ANYWHERE, bounds.x, "The left edge of the level";
BOUNDS_Y "Bounds y", "", ANYWHERE, bounds.y, "The bottom edge of the level. Below it the player dies";
BOUNDS_W "Bounds width", "", ANYWHERE, bounds.w, "The level's width";
BOUNDS_H "Bounds height", "", ANYWHERE, bounds.h, "The level's height";
GRID "Grid", "u", [1.0, 128.0, 1.0], editor.grid, "The side of a cell";
VIEW_X "View x", "", ANYWHERE, camera.view => |it| it.first_view().x, |it, value| view(it).x = value, "The left edge of the camera's first view";
VIEW_Y "View y", "", ANYWHERE, camera.view => |it| it.first_view().y, |it, value| view(it).y = value, "The bottom edge of the camera's first view";
VIEW_W "View width", "", ANYWHERE, camera.view => |it| it.first_view().w, |it, value| view(it).w = value, "How wide the camera's view is";
VIEW_H "View height", "", ANYWHERE, camera.view => |it| it.first_view().h, |it, value| view(it).h = value, "How high the camera's view is";

IMAGE_X "Image x", "", ANYWHERE, editor.image => |it| image(it).x, |it, value| place_image(it, |rect| rect.x = value), "The image's left edge";
IMAGE_Y "Image y", "", ANYWHERE, editor.image => |it| image(it).y, |it, value| place_image(it, |rect| rect.y = value), "The image's bottom edge";
IMAGE_W "Image width", "", ANYWHERE, editor.image => |it| image(it).w, |it, value| place_image(it, |rect| rect.w = value), "The image's width in units";
IMAGE_H "Image height", "", ANYWHERE, editor.image => |it| image(it).h, |it, value| place_image(it, |rect| rect.h = value), "The image's height in units";
}

/// That of an image that has just been added, in percent.
pub const FIRST_OPACITY: Fixed = Fixed::whole(50);

pub static OPACITY: Knob = Knob {
    name: "Opacity",
    unit: "%",
    slider: [0.0, 100.0, 1.0],
    help: "How strongly the image shows",
    settings: [None; 2],
    get: &opacity,
    set: &set_opacity,
    restore: &|it, saved| set_opacity(it, opacity(saved)),
};

const JUMP_SETTINGS: [Option<SettingField>; 2] = [GRAVITY.settings[0], JUMP_SPEED.settings[0]];

pub static JUMP_HEIGHT: Knob = Knob {
    name: "Jump height",
    unit: "u",
    slider: [8.0, 400.0, 1.0],
    help: "The height of a full jump. Gravity and jump speed follow, and the time to the apex stays",
    settings: JUMP_SETTINGS,
    get: &|it| rounded(jump(it).0, 2),
    set: &|it, height| set_jump(it, height.to_f64(), jump(it).1),
    restore: &restore_jump,
};

pub static JUMP_TIME: Knob = Knob {
    name: "Time to apex",
    unit: "s",
    slider: [0.1, 1.0, 0.01],
    help: "How long a full jump rises. Gravity and jump speed follow, and the height stays",
    settings: JUMP_SETTINGS,
    get: &|it| rounded(jump(it).1, 3),
    set: &|it, time| set_jump(it, (JUMP_HEIGHT.get)(it).to_f64(), time.to_f64()),
    restore: &restore_jump,
};

fn view(settings: &mut Settings) -> &mut crate::Rect {
    settings.camera.view.get_or_insert(settings.bounds)
}

fn image(settings: &Settings) -> crate::Rect {
    settings.editor.image.as_ref().map(|image| image.rect).unwrap_or_default()
}

fn opacity(settings: &Settings) -> Fixed {
    settings.editor.image.as_ref().map_or(FIRST_OPACITY, |image| image.opacity)
}

fn set_opacity(settings: &mut Settings, opacity: Fixed) {
    settings.editor.image.iter_mut().for_each(|image| image.opacity = opacity);
}

fn place_image(settings: &mut Settings, change: impl Fn(&mut crate::Rect)) {
    settings.editor.image.iter_mut().for_each(|image| change(&mut image.rect));
}

fn rounded(value: f64, decimals: i32) -> Fixed {
    let scale = 10_f64.powi(decimals);
    ((value.clamp(-1e9, 1e9) * scale).round() / scale).into()
}

/// The height and the time of the apex, or zeros if there is none.
fn jump(settings: &Settings) -> (f64, f64) {
    let (speed, gravity) =
        (settings.movement.jump_speed.to_f64(), settings.physics.gravity.to_f64());
    if gravity > 0.0 { (speed * speed / (2.0 * gravity), speed / gravity) } else { (0.0, 0.0) }
}

fn set_jump(settings: &mut Settings, height: f64, time: f64) {
    let usual = jump(&Settings::new(settings.bounds));
    let (height, time) =
        (if height == 0.0 { usual.0 } else { height }, if time == 0.0 { usual.1 } else { time });
    settings.physics.gravity = rounded(2.0 * height / (time * time), 3);
    settings.movement.jump_speed = rounded(2.0 * height / time, 3);
}

fn restore_jump(settings: &mut Settings, saved: &Settings) {
    (settings.physics.gravity, settings.movement.jump_speed) =
        (saved.physics.gravity, saved.movement.jump_speed);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::ReferenceImage;

    #[test]
    fn putting_the_opacity_back_keeps_an_image_that_is_not_saved_yet() {
        let saved = Settings::new(crate::Rect::new(0, 0, 8, 8));
        let mut now = saved.clone();
        now.editor.image =
            Some(ReferenceImage { file: "a.png".into(), rect: now.bounds, opacity: 9.into() });
        (OPACITY.restore)(&mut now, &saved);
        assert_eq!(now.editor.image.map(|image| image.opacity), Some(FIRST_OPACITY));
    }

    #[test]
    fn a_round_height_and_time_give_a_round_gravity() {
        let mut settings = Settings::new(crate::Rect::new(0, 0, 8, 8));
        for (knob, value) in [(&JUMP_SPEED, 610.0), (&JUMP_HEIGHT, 120.0), (&JUMP_TIME, 0.4)] {
            settings = knob.applied(&settings, value.into());
        }
        assert_eq!(settings.physics.gravity, 1500.into());
    }
}
