//! Every number among a level's settings, as a table for sliders and fields.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::geometry::Fixed;
use crate::level::Settings;

pub struct Knob {
    /// Unique among the knobs.
    pub name: &'static str,
    pub unit: &'static str,
    /// The least and the greatest value of its slider, and the slider's step. Typing goes beyond.
    pub(in crate::editor) slider: [f64; 3],
    pub help: &'static str,
    pub get: fn(&Settings) -> Fixed,
    pub(in crate::editor) set: fn(&mut Settings, Fixed),
    /// Takes the value from the second settings.
    pub(in crate::editor) restore: fn(&mut Settings, &Settings),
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

/// Each row gives a knob's place in [`Settings`], and how to read and write it if it is no `Fixed`.
macro_rules! knobs {
    ($($knob:ident $name:literal, $unit:literal, $slider:expr, $($place:ident).+ $(=> $get:expr, $set:expr)?, $help:literal;)*) => {
        $(pub static $knob: Knob = Knob {
            name: $name,
            unit: $unit,
            slider: $slider,
            help: $help,
            get: knobs!(@first $($get,)? |it| it.$($place).+),
            set: knobs!(@first $($set,)? |it, value| it.$($place).+ = value),
            restore: |it, saved| it.$($place).+.clone_from(&saved.$($place).+),
        };)*
    };
    (@first $first:expr $(, $other:expr)?) => { $first };
}

const ANYWHERE: [f64; 3] = [0.0, 4096.0, 1.0];

knobs! {
    GRAVITY "Gravity", "u/s²", [0.0, 6000.0, 10.0], physics.gravity, "Pulls the player and the crates down";
    TILT_X "Tilt x", "m/s²", [-10.0, 10.0, 0.1], physics.tilt.x, "The accelerometer, as a pull to the right";
    TILT_Y "Tilt y", "m/s²", [-10.0, 10.0, 0.1], physics.tilt.y, "The accelerometer, as a pull upwards";
    GAIN_X "Tilt gain x", "×", [0.0, 500.0, 5.0], physics.tilt_gain.x, "Units/s² for each m/s² of tilt; when steering, units/s";
    GAIN_Y "Tilt gain y", "×", [0.0, 500.0, 5.0], physics.tilt_gain.y, "Units/s² for each m/s² of tilt";
    MAX_FALL "Max fall", "u/s", [0.0, 4000.0, 10.0], physics.max_fall, "The greatest downward speed";
    TICK_RATE "Tick rate", "Hz", [10.0, 240.0, 5.0], physics.tick_rate
        => |it| Fixed::whole(it.physics.tick_rate.into()), |it, value| it.physics.tick_rate = count(value),
        "Ticks a second. Inputs are counted in ticks, so this changes their timing";

    RUN_SPEED "Run speed", "u/s", [0.0, 1000.0, 5.0], movement.run_speed, "The speed that Left and Right reach";
    RUN_ACCEL "Run accel", "u/s²", [0.0, 10000.0, 50.0], movement.run_accel, "How fast a run builds up. 0 starts and stops at once";
    RUN_BRAKE "Run brake", "u/s²", [0.0, 10000.0, 50.0], movement.run_brake
        => |it| it.movement.run_brake.unwrap_or(it.movement.run_accel), |it, value| it.movement.run_brake = Some(value),
        "Slowing down on the ground. It follows the run's acceleration until it is set";
    AIR_ACCEL "Air accel", "u/s²", [0.0, 10000.0, 50.0], movement.air_accel
        => |it| it.movement.air_accel.unwrap_or(it.movement.run_accel), |it, value| it.movement.air_accel = Some(value),
        "Control in the air. It follows the run's acceleration until it is set";
    CLIMB_SPEED "Climb speed", "u/s", [0.0, 600.0, 5.0], movement.climb_speed, "On ladders";
    JUMP_SPEED "Jump speed", "u/s", [0.0, 2000.0, 5.0], movement.jump_speed, "The upward speed that a jump starts with";
    JUMP_CUT "Jump cut", "×", [0.0, 1.0, 0.05], movement.jump_cut, "The factor on the rise when Jump is let go. 1 gives a fixed height";
    FALL_GRAVITY "Fall gravity", "×", [0.0, 4.0, 0.05], movement.fall_gravity, "The factor on gravity while the player falls";
    AIR_JUMPS "Air jumps", "", [0.0, 5.0, 1.0], movement.air_jumps
        => |it| Fixed::whole(it.movement.air_jumps.into()), |it, value| it.movement.air_jumps = count(value),
        "Further jumps in the air";
    COYOTE_TIME "Coyote time", "s", [0.0, 0.5, 0.01], movement.coyote_time, "A jump still works this long after walking off an edge";
    JUMP_BUFFER "Jump buffer", "s", [0.0, 0.5, 0.01], movement.jump_buffer, "A press this long before a landing still jumps";
    CORNERS "Corner slip", "u", [0.0, 16.0, 0.5], movement.corner_correction, "Corner correction: a rising head that clips a corner by this much slides past it";

    BOUNDS_X "Bounds x", "", ANYWHERE, bounds.x, "The left edge of the level";
    BOUNDS_Y "Bounds y", "", ANYWHERE, bounds.y, "The bottom edge of the level. Below it the player dies";
    BOUNDS_W "Bounds width", "", ANYWHERE, bounds.w, "The level's width";
    BOUNDS_H "Bounds height", "", ANYWHERE, bounds.h, "The level's height";
    GRID "Grid", "u", [1.0, 128.0, 1.0], editor.grid, "The side of a cell";
    VIEW_X "View x", "", ANYWHERE, camera.view => |it| it.first_view().x, |it, value| view(it).x = value, "The left edge of the camera's first view";
    VIEW_Y "View y", "", ANYWHERE, camera.view => |it| it.first_view().y, |it, value| view(it).y = value, "The bottom edge of the camera's first view";
    VIEW_W "View width", "", ANYWHERE, camera.view => |it| it.first_view().w, |it, value| view(it).w = value, "How wide the camera's view is";
    VIEW_H "View height", "", ANYWHERE, camera.view => |it| it.first_view().h, |it, value| view(it).h = value, "How high the camera's view is";
    LAG "Lag", "s", [0.0, 1.0, 0.01], camera.lag, "About how long the camera takes to catch up";
    PER_SECOND "Per second", "pts", [0.0, 100.0, 1.0], game.score_per_second, "Points for each second that the run lasts";
    PER_HEIGHT "Per height", "pts", [0.0, 10.0, 0.1], game.score_per_height, "Points for each unit climbed above the start";

    IMAGE_X "Image x", "", ANYWHERE, editor.image => |it| image(it).x, |it, value| place_image(it, |rect| rect.x = value), "The image's left edge";
    IMAGE_Y "Image y", "", ANYWHERE, editor.image => |it| image(it).y, |it, value| place_image(it, |rect| rect.y = value), "The image's bottom edge";
    IMAGE_W "Image width", "", ANYWHERE, editor.image => |it| image(it).w, |it, value| place_image(it, |rect| rect.w = value), "The image's width in units";
    IMAGE_H "Image height", "", ANYWHERE, editor.image => |it| image(it).h, |it, value| place_image(it, |rect| rect.h = value), "The image's height in units";
    OPACITY "Opacity", "%", [0.0, 100.0, 1.0], editor.image
        => |it| it.editor.image.as_ref().map_or(Fixed::ZERO, |image| image.opacity),
        |it, value| it.editor.image.iter_mut().for_each(|image| image.opacity = value),
        "How strongly the image shows";
}

pub static JUMP_HEIGHT: Knob = Knob {
    name: "Jump height",
    unit: "u",
    slider: [8.0, 400.0, 1.0],
    help: "The height of a full jump. Gravity and jump speed follow, and the time to the apex stays",
    get: |it| rounded(jump(it).0, 2),
    set: |it, height| set_jump(it, height.to_f64(), jump(it).1),
    restore: restore_jump,
};

pub static JUMP_TIME: Knob = Knob {
    name: "Time to apex",
    unit: "s",
    slider: [0.1, 1.0, 0.01],
    help: "How long a full jump rises. Gravity and jump speed follow, and the height stays",
    get: |it| rounded(jump(it).1, 3),
    set: |it, time| set_jump(it, jump(it).0, time.to_f64()),
    restore: restore_jump,
};

/// A value that is out of range stays so, to be refused by name.
fn count(value: Fixed) -> u32 {
    u32::try_from(value.round()).unwrap_or(u32::MAX)
}

fn view(settings: &mut Settings) -> &mut crate::Rect {
    settings.camera.view.get_or_insert(settings.bounds)
}

fn image(settings: &Settings) -> crate::Rect {
    settings.editor.image.as_ref().map(|image| image.rect).unwrap_or_default()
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
