//! Moving the playhead, and the view along with the player.

use std::ops::Range;
use std::time::Duration;

use super::{Playback, PlaybackMut};
use crate::frames::{Frame, Timeline};
use crate::game::Controls;
use crate::level::Status;
use crate::scene::Point;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_SPEED: isize = 3;

/// How the view goes with the player.
#[derive(Clone, Copy)]
pub enum Follow {
    /// It was in view before a seek, and so is after it.
    Seek,
    /// It comes into view wherever it is.
    Reveal,
    /// It is moving. The view pans just enough, unless the user is looking elsewhere.
    Motion,
}

impl Playback {
    pub(super) fn speed_index(&self) -> usize {
        (NORMAL_SPEED + self.gear) as usize
    }

    pub(super) fn set_speed(&mut self, index: usize) {
        self.gear = index.min(SPEEDS.len() - 1) as isize - NORMAL_SPEED;
    }
}

impl PlaybackMut<'_> {
    pub(super) fn seek(&mut self, tick: u64) {
        self.give_control_back();
        let frame = self.showing().frame(self.view);
        let at = Option::as_ref(&frame).and_then(|frame| self.player_on_screen(frame));
        if at.is_some_and(|at| self.view.viewport().screen.contains(at)) {
            self.playback.follow.get_or_insert(Follow::Seek);
        }
        (self.playback.playhead, self.playback.is_playing) =
            (tick.clamp(self.showing().start(), self.showing().length()), false);
    }

    pub(super) fn toggle_playing(&mut self) {
        self.give_control_back();
        self.playback.is_playing ^= true;
        let span = self.span();
        if self.playback.is_playing && !span.contains(&self.playback.playhead) {
            self.playback.playhead = span.start;
        }
    }

    fn span(&self) -> Range<u64> {
        let (looped, length) =
            (self.showing().looped().unwrap_or(0..u64::MAX), self.showing().length());
        looped.start.clamp(self.showing().start(), length)..looped.end.min(length)
    }

    pub(super) fn advance(&mut self, elapsed: Duration, controls: &Controls) {
        if self.playback.driver.is_some() {
            self.drive(elapsed, controls);
        } else if self.playback.is_playing {
            self.play_on(elapsed);
        } else {
            return;
        }
        // A seek waits for its own frame, which never comes while the playhead runs on.
        if self.playback.is_playing || self.playback.follow.is_none() {
            self.playback.follow = Some(Follow::Motion);
        }
    }

    fn play_on(&mut self, elapsed: Duration) {
        let (from, span) = (self.playback.playhead, self.span());
        let pace = self.document.tick_rate() as f64 * SPEEDS[self.playback.speed_index()];
        let due = self.playback.metronome.ticks_due(elapsed, pace);
        let timeline = self.showing().timeline();
        let to = (from + due).min(timeline.map_or(from, Timeline::recorded).max(from));
        match self.showing().first_break(from, to.min(span.end)) {
            Some((tick, breakpoint)) => {
                self.seek(tick);
                self.outbox.say(format!("Paused by a breakpoint ({breakpoint}) at tick {tick}"));
            }
            None if to <= span.end && from < span.end => self.playback.playhead = to,
            None if self.showing().looped().is_some() => self.playback.playhead = span.start,
            None => self.seek(span.end),
        }
    }

    fn player_on_screen(&self, frame: &Frame) -> Option<Point> {
        let bottom = self.document.settings().bounds.y;
        let player = frame.player.as_ref().filter(|it| it.rect.top() > bottom)?;
        Some(self.view.viewport().area_of(player.rect).center())
    }

    /// The view stays where it is while the user works on the canvas.
    pub(in crate::editor) fn hold_view_still(&mut self) {
        self.playback.follow.take_if(|follow| matches!(follow, Follow::Motion));
    }

    pub(super) fn follow_player(&mut self) {
        let Some(follow) = self.playback.follow else { return };
        let frame = self.showing().frame(self.view);
        let is_there = |frame: &&Frame| {
            frame.tick == self.playback.playhead || matches!(follow, Follow::Motion)
        };
        let Some(frame) = Option::as_ref(&frame).filter(is_there) else { return };
        self.playback.follow = None;
        let Some(player) = &frame.player else { return };
        let (viewport, at) =
            (self.view.viewport(), self.view.viewport().area_of(player.rect).center());
        let screen = viewport.screen;
        let pans = match follow {
            Follow::Reveal => return self.view.reveal(player.rect, self.document),
            Follow::Seek => self.player_on_screen(frame).is_some() && !screen.contains(at),
            Follow::Motion => {
                let shows_all = viewport.visible().contains(self.document.settings().bounds)
                    && screen.contains(at);
                let is_watched = self.playback.driver.is_some()
                    || screen.expand(screen.height() / 4.0).contains(at);
                is_watched && !shows_all && frame.status != Status::Dead
            }
        };
        if pans {
            self.view.pan_into_view(at);
        }
    }
}
