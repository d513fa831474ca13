//! Moving the playhead: playing, stepping, seeking and looping.

use std::ops::Range;
use std::time::Duration;

use crate::editor::Editor;
use crate::game::Controls;
use crate::replay::{Breakpoint, Mark, MarkKind, Timeline};
use crate::scene::Point;

pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const NORMAL_SPEED: isize = 3;

impl Editor {
    pub fn is_playing(&self) -> bool {
        self.playback.playing
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[(NORMAL_SPEED + self.playback.gear) as usize]
    }

    /// Picks one of [`SPEEDS`].
    pub fn set_speed(&mut self, index: usize) {
        self.playback.gear = index.min(SPEEDS.len() - 1) as isize - NORMAL_SPEED;
    }

    pub(in crate::editor) fn shift_speed(&mut self, by: isize) {
        self.set_speed((NORMAL_SPEED + self.playback.gear + by).max(0) as usize);
    }

    pub fn looped(&self) -> Option<Range<u64>> {
        self.playback.looped.clone().filter(|ticks| ticks.start < self.length())
    }

    pub fn set_loop(&mut self, ticks: Option<Range<u64>>) {
        self.playback.looped = ticks.filter(|ticks| !ticks.is_empty());
    }

    /// Pauses there.
    pub fn seek(&mut self, tick: u64) {
        self.release_control();
        self.playback.follows |=
            self.player_on_screen().is_some_and(|at| self.viewport.screen.contains(at));
        (self.playback.playhead, self.playback.playing) = (tick.min(self.length()), false);
    }

    pub(in crate::editor) fn toggle_playing(&mut self) {
        self.release_control();
        self.playback.playing ^= true;
        let span = self.span();
        if self.is_playing() && !span.contains(&self.playhead()) {
            self.playback.playhead = span.start;
        }
    }

    fn span(&self) -> Range<u64> {
        let Range { start, end } = self.looped().unwrap_or(0..u64::MAX);
        start.min(self.length())..end.min(self.length())
    }

    fn marks(&self) -> &[Mark] {
        self.timeline().map_or(&[], Timeline::marks)
    }

    pub(in crate::editor) fn seek_mark(&mut self, forwards: bool) {
        let mut ticks = self.marks().iter().map(|mark| mark.tick);
        let found = match forwards {
            true => ticks.find(|tick| *tick > self.playhead()),
            false => ticks.rfind(|tick| *tick < self.playhead()),
        };
        self.seek(found.unwrap_or(if forwards { self.playhead() } else { 0 }));
    }

    /// Goes to the win or the death, and selects what caused it.
    pub fn go_to_outcome(&mut self) {
        let Some(outcome) = self.timeline().and_then(Timeline::outcome).cloned() else { return };
        self.go_to(outcome.tick, Some(outcome.object.as_ref().unwrap_or(&outcome.body)));
    }

    /// Seeks, selects that object, and brings the player into view.
    pub fn go_to(&mut self, tick: u64, object: Option<&str>) {
        self.seek(tick);
        if object.is_some() {
            self.select_ids(object);
        }
        self.reveal_player();
    }

    pub(in crate::editor) fn reveal_player(&mut self) {
        self.refresh_playback(Duration::ZERO);
        if let Some(player) = self.current_run().and_then(crate::Run::player_rect) {
            self.reveal(player);
        }
    }

    /// Lets that much real time pass. `controls` count only while the user has the player.
    pub fn advance(&mut self, elapsed: Duration, controls: &Controls) {
        if self.is_driving() {
            self.drive(elapsed, controls);
        } else if self.is_playing() {
            self.play_on(elapsed);
        } else {
            return;
        }
        self.keep_player_in_view();
    }

    fn play_on(&mut self, elapsed: Duration) {
        let (from, span, pace) =
            (self.playhead(), self.span(), self.tick_rate() as f64 * self.speed());
        let known = self.timeline().map_or(from, Timeline::recorded).max(from);
        let to = (from + self.playback.clock.ticks_due(elapsed, pace)).min(known);
        let ahead = &self.marks()[self.marks().partition_point(|mark| mark.tick <= from)..];
        let mut passed = ahead.iter().take_while(|mark| mark.tick <= to.min(span.end));
        match passed.find(|mark| mark.kind == MarkKind::Break).map(|mark| mark.tick) {
            Some(tick) => {
                self.seek(tick);
                self.refresh_playback(Duration::ZERO);
                let holds = |it: &&Breakpoint| self.current_run().is_some_and(|run| it.holds(run));
                let which = self.breakpoints().iter().find(holds).map(|it| format!(" ({it})"));
                self.say(format!(
                    "Paused by a breakpoint{} at tick {tick}",
                    which.unwrap_or_default()
                ));
            }
            None if to <= span.end && from < span.end => self.playback.playhead = to,
            None if self.looped().is_some() => self.playback.playhead = span.start,
            None => self.seek(span.end),
        }
    }

    fn player_on_screen(&self) -> Option<Point> {
        let player =
            self.current_run()?.player_rect().filter(|it| it.top() > self.settings().bounds.y)?;
        Some(self.viewport.area_of(player).center())
    }

    /// A player that was in view before a seek is in view after it.
    pub(super) fn follow_seek(&mut self) {
        if self.current_run().is_some_and(|run| run.tick() == self.playhead())
            && std::mem::take(&mut self.playback.follows)
            && let Some(at) =
                self.player_on_screen().filter(|at| !self.viewport.screen.contains(*at))
        {
            self.pan_into_view(at);
        }
    }

    /// Pans just enough, unless the user is working on the canvas or looking elsewhere.
    fn keep_player_in_view(&mut self) {
        let Some(player) = self.current_run().and_then(crate::Run::player_rect) else { return };
        let (screen, at) = (self.viewport.screen, self.viewport.area_of(player).center());
        let shows_all =
            self.viewport.visible().contains(self.settings().bounds) && screen.contains(at);
        let is_watched = self.is_driving() || screen.expand(screen.height() / 4.0).contains(at);
        let is_lost = self.current_run().is_some_and(|run| run.status() == crate::Status::Dead);
        if is_watched && !shows_all && !is_lost && !self.is_dragging() {
            self.pan_into_view(at);
        }
    }
}
