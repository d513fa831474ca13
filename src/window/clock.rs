use std::time::Duration;

use egui::Context;

/// How long the last frame took, smoothed.
pub fn frame_time(ctx: &Context) -> Duration {
    Duration::try_from_secs_f32(ctx.input(|input| input.stable_dt)).unwrap_or_default()
}
