//! What needs no level.

// SAFETY: for each `no_mangle` here, no other symbol in the wasm module begins with `measure_`.

use cholla_binding::records::{Rect, Vec2};
use cholla_binding::{accelerometer_tilt, overlap};

use crate::exchange::{Part, reply};

#[unsafe(no_mangle)]
extern "C" fn measure_overlap(
    ax: f64,
    ay: f64,
    aw: f64,
    ah: f64,
    x: f64,
    y: f64,
    w: f64,
    h: f64,
) -> i32 {
    let (a, b) = (Rect { x: ax, y: ay, w: aw, h: ah }, Rect { x, y, w, h });
    reply(|_| Ok(overlap(a, b)?.map(Part::one)))
}

#[unsafe(no_mangle)]
extern "C" fn measure_tilt(x: f64, y: f64, neutral_x: f64, neutral_y: f64, degrees: i32) -> i32 {
    let (reading, neutral) = (Vec2 { x, y }, Vec2 { x: neutral_x, y: neutral_y });
    reply(|_| Ok([Part::one(accelerometer_tilt(reading, neutral, degrees)?)]))
}
