#[cfg(feature = "editor")]
mod lanes;

use std::fmt;
use std::ops::Range;

use super::{Action, Buttons};

/// The inputs of a run, tick by tick. After its end no button is held.
///
/// ```
/// use cholla::{Buttons, Script};
///
/// let mut script: Script = "42R off(door) 2RJ".parse()?;
/// script.hold(Buttons::RIGHT | Buttons::JUMP, 1);
/// assert_eq!(script.to_string(), "42R off(door) 3RJ");
/// assert_eq!(script.buttons_at(43), Buttons::RIGHT | Buttons::JUMP);
/// # Ok::<(), cholla::ScriptError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each stretch of equal buttons, with the last tick that it covers.
    holds: Vec<(u64, Buttons)>,
    /// The tick at whose start each of `actions` acts, in order.
    action_ticks: Vec<u64>,
    actions: Vec<Action>,
}

impl Script {
    /// How many ticks it covers.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.holds.last().map_or(0, |(end, _)| *end)
    }

    /// Appends ticks in which `buttons` are held.
    pub fn hold(&mut self, buttons: Buttons, ticks: u64) {
        let end = self.ticks().saturating_add(ticks);
        match self.holds.last_mut() {
            Some(last) if last.1 == buttons => last.0 = end,
            _ if ticks > 0 => self.holds.push((end, buttons)),
            _ => {}
        }
    }

    /// Appends an action, which acts at the start of the next tick.
    pub fn act(&mut self, action: Action) {
        self.action_ticks.push(self.ticks().saturating_add(1));
        self.actions.push(action);
    }

    /// The buttons held in that tick. The first tick is 1.
    pub fn buttons_at(&self, tick: u64) -> Buttons {
        let hold = self.holds.partition_point(|(end, _)| *end < tick);
        self.holds.get(hold).filter(|_| tick > 0).map_or(Buttons::NONE, |(_, buttons)| *buttons)
    }

    /// The same for one tick after another. `hold` is a guess at which stretch has the tick, which
    /// spares the search, and it is left at the right one.
    #[inline]
    pub(crate) fn buttons_near(&self, tick: u64, hold: &mut usize) -> Buttons {
        self.buttons_in(*hold, tick).unwrap_or_else(|| self.find_hold(tick, hold))
    }

    /// The buttons of that stretch, if it has the tick.
    #[inline]
    fn buttons_in(&self, hold: usize, tick: u64) -> Option<Buttons> {
        let &(end, buttons) = self.holds.get(hold)?;
        let has_begun = hold.checked_sub(1).is_none_or(|before| self.holds[before].0 < tick);
        (has_begun && tick <= end).then_some(buttons)
    }

    #[inline(never)]
    fn find_hold(&self, tick: u64, hold: &mut usize) -> Buttons {
        *hold += 1;
        self.buttons_in(*hold, tick).unwrap_or_else(|| {
            *hold = self.holds.partition_point(|(end, _)| *end < tick);
            self.buttons_in(*hold, tick).unwrap_or(Buttons::NONE)
        })
    }

    /// The actions at the start of that tick.
    #[inline]
    pub fn actions_at(&self, tick: u64) -> &[Action] {
        if self.action_ticks.last().is_none_or(|last| *last < tick) {
            return &[];
        }
        let first = self.action_ticks.partition_point(|at| *at < tick);
        &self.actions[first..self.action_ticks.partition_point(|at| *at <= tick)]
    }

    /// Each stretch of ticks with the buttons held in it.
    pub(crate) fn holds(&self) -> impl Iterator<Item = (Range<u64>, Buttons)> {
        let starts = std::iter::once(0).chain(self.holds.iter().map(|(end, _)| *end));
        starts.zip(&self.holds).map(|(start, (end, buttons))| (start + 1..end + 1, *buttons))
    }

    /// The version of the level file that has all of its buttons and actions.
    pub(crate) fn since(&self) -> u32 {
        let dashes = self.holds.iter().any(|(_, held)| held.contains(Buttons::DASH));
        self.actions.iter().map(Action::since).fold(if dashes { 2 } else { 1 }, u32::max)
    }

    /// Each action with its tick.
    pub(crate) fn actions(&self) -> impl DoubleEndedIterator<Item = (u64, &Action)> {
        self.action_ticks.iter().copied().zip(&self.actions)
    }

    /// The ticks at which the player is placed or respawned. A win or a death before the last is not final.
    pub(crate) fn placements(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.actions().filter_map(|(tick, action)| {
            matches!(action, Action::Place(_) | Action::Respawn).then_some(tick)
        })
    }

    /// The first `ticks` ticks, padded with idle ones if the script is shorter.
    #[cfg(feature = "editor")]
    pub(crate) fn resized(&self, ticks: u64) -> Self {
        let mut script = Self::default();
        for (span, buttons) in self.holds().take_while(|(span, _)| span.start <= ticks) {
            script.hold(buttons, span.end.min(ticks + 1) - span.start);
        }
        script.hold(Buttons::NONE, ticks - script.ticks());
        let kept = self.action_ticks.partition_point(|at| *at <= ticks);
        script.action_ticks = self.action_ticks[..kept].to_vec();
        script.actions = self.actions[..kept].to_vec();
        script
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Vec::new();
        let mut actions = self.actions().peekable();
        for (Range { mut start, end }, buttons) in self.holds() {
            while start < end {
                while let Some((_, action)) = actions.next_if(|(tick, _)| *tick <= start) {
                    words.push(action.to_string());
                }
                let stop = actions.peek().map_or(end, |(tick, _)| end.min(*tick));
                words.push(format!("{}{buttons}", stop - start));
                start = stop;
            }
        }
        words.extend(actions.map(|(_, action)| action.to_string()));
        f.write_str(&words.join(" "))
    }
}
