//! What needs no level.

use std::mem::MaybeUninit;

use cholla_binding::accelerometer_tilt;
use cholla_binding::records::{Overlap, Rect, Vec2};

use crate::error::{Outcome, call};
use crate::memory::{required, store_optional};

/// How two rectangles overlap. If they share no area, `found` is false and `overlap` all zeros.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_overlap(
    a: Rect,
    b: Rect,
    overlap: Option<&mut MaybeUninit<Overlap>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> Outcome {
    call(|| {
        let answer = cholla_binding::overlap(a, b)?;
        store_optional(answer, required(overlap, "overlap")?, required(found, "found")?);
        Ok(())
    })
}

/// The tilt for a reading of Android's accelerometer, given its reading in the neutral pose. Both
/// are as the sensor reports them, and the screen is turned by 0, 90, 180 or 270 degrees.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_accelerometer_tilt(
    reading: Vec2,
    neutral: Vec2,
    degrees: i32,
    tilt: Option<&mut MaybeUninit<Vec2>>,
) -> Outcome {
    call(|| {
        required(tilt, "tilt")?.write(accelerometer_tilt(reading, neutral, degrees)?);
        Ok(())
    })
}
