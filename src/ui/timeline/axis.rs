//! Which ticks the timeline shows, and where.

use egui::{Rangef, Rect, Ui};

use crate::editor::{Editor, FeedStatus};

/// Fully zoomed in, this many ticks fill the width.
const FEWEST_TICKS: f64 = 12.0;
const LIVE_SECONDS: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct TickAxis {
    pub screen: Rangef,
    pub first: f64,
    pub ticks: f64,
}

impl TickAxis {
    pub fn x(self, tick: f64) -> f32 {
        self.screen.min + ((tick - self.first) / self.ticks * f64::from(self.screen.span())) as f32
    }

    pub fn tick(self, x: f32) -> f64 {
        self.first + f64::from((x - self.screen.min) / self.screen.span()) * self.ticks
    }

    pub fn nearest_tick(self, x: f32) -> u64 {
        self.tick(x).round() as u64
    }

    pub fn last(self) -> f64 {
        self.first + self.ticks
    }

    /// The part of a list, sorted by tick, that is in view, with one more at each end.
    pub fn cull<T>(self, all: &[T], tick: impl Fn(&T) -> u64) -> &[T] {
        let [from, to] = [self.first, self.last()]
            .map(|edge| all.partition_point(|it| (tick(it) as f64) < edge));
        &all[from.saturating_sub(1)..(to + 1).min(all.len())]
    }
}

#[derive(Default)]
pub struct TickWindow {
    /// The first tick and how many, while the user has zoomed in.
    zoomed: Option<(f64, f64)>,
    /// The run's length, held still while a press is dragged past its end.
    length: f64,
    playhead: u64,
}

impl TickWindow {
    /// Follows the wheel and the middle button over `area`, and keeps a moving playhead in view.
    pub fn axis(&mut self, ui: &Ui, editor: &Editor, area: Rect) -> TickAxis {
        if !editor.playback().is_editing_lane() {
            self.length = editor.playback().length() as f64;
        }
        let start = editor.playback().start() as f64;
        // A running game gets room to grow into, so that its first seconds do not fill the width.
        let is_live = editor.tracing().is_some_and(|it| it.digest().flow == FeedStatus::Live);
        let least = if is_live { LIVE_SECONDS * editor.document().tick_rate() as f64 } else { 1.0 };
        let whole = (self.length - start).max(least);
        let (first, ticks) = self.zoomed.unwrap_or((start, whole));
        let mut axis = TickAxis { screen: area.x_range(), first, ticks };
        if let Some(at) =
            ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(area))
        {
            let (zoom, scroll, dragged) = ui.input(|it| {
                (
                    it.zoom_delta(),
                    it.smooth_scroll_delta(),
                    it.pointer.middle_down().then(|| it.pointer.delta()),
                )
            });
            let fixed = axis.tick(at.x);
            axis.ticks = (ticks / f64::from(zoom * (scroll.y / 200.0).exp())).max(FEWEST_TICKS);
            axis.first += fixed - axis.tick(at.x + scroll.x + dragged.unwrap_or_default().x);
        }
        let playhead = editor.playback().playhead() as f64;
        if std::mem::replace(&mut self.playhead, editor.playback().playhead())
            != editor.playback().playhead()
            && !(axis.first..=axis.last()).contains(&playhead)
        {
            axis.first = match ui.input(|input| input.pointer.any_down()) {
                // Scrubbing past an end scrolls, a little at a time.
                true => axis.first + (playhead - playhead.clamp(axis.first, axis.last())) * 0.1,
                false => playhead - axis.ticks * 0.1,
            };
        }
        axis.ticks = axis.ticks.min(whole).max(1.0);
        axis.first = axis.first.min(start + whole - axis.ticks).max(start);
        self.zoomed = (axis.ticks < whole).then_some((axis.first, axis.ticks));
        axis
    }
}
