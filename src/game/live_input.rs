//! A person playing: what the devices do between ticks, written down as a script.

use std::time::Duration;

use super::{Controls, Metronome};
use crate::geometry::Vec2;
use crate::input::{Action, Buttons, Script};
use crate::sim::Run;

#[derive(Clone, Copy, Debug, Default)]
pub struct LiveInput {
    pub metronome: Metronome,
    /// The accelerometer's reading, as the script last set it.
    tilt: Vec2,
    held: Buttons,
    /// Pressed since the last tick, however briefly.
    unseen: Buttons,
    /// Held since before the game went on, so not meant as a move.
    stale: Buttons,
}

impl LiveInput {
    /// Goes on from a script that has left the accelerometer there. Shift may still be down from
    /// the chord that took control, and must not dash.
    pub fn tilted(tilt: Vec2) -> Self {
        Self { tilt, stale: Buttons::DASH, ..Self::default() }
    }

    /// The press that starts a game does not also jump, swap or dash.
    pub fn ignore_until_released(&mut self) {
        self.stale = Buttons::JUMP | Buttons::SWAP | Buttons::DASH;
    }

    /// Takes in one frame, and says how many ticks are due. `speed` is 1 for real time.
    pub fn frame(&mut self, run: &Run, controls: &Controls, elapsed: Duration, speed: f64) -> u64 {
        let down = controls.buttons(run.world());
        let released = self.stale.without(down);
        self.stale = self.stale.without(released);
        let down = down.without(self.stale);
        self.unseen |= down.without(self.held);
        self.held = down;
        self.metronome
            .ticks_due(elapsed, f64::from(run.world().settings().physics.tick_rate) * speed)
    }

    /// Adds one tick to the script, and runs it.
    pub fn tick(&mut self, run: &mut Run, script: &mut Script, controls: &Controls) {
        let tilt = controls.tilt(run);
        if tilt != self.tilt {
            script.act(Action::Tilt(tilt));
            self.tilt = tilt;
        }
        script.hold(self.held | std::mem::take(&mut self.unseen), 1);
        run.step_script(script);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dash_that_is_held_as_control_is_taken_counts_once_it_is_pressed_anew() {
        let mut run = crate::testing::world("Player(rect: (0, 0, 9, 9))").start();
        let (mut input, mut script) = (LiveInput::tilted(Vec2::ZERO), Script::default());
        for keys in [Buttons::DASH | Buttons::RIGHT, Buttons::NONE, Buttons::DASH] {
            let controls = Controls { keys, ..Controls::default() };
            input.frame(&run, &controls, Duration::ZERO, 1.0);
            input.tick(&mut run, &mut script, &controls);
        }
        let held = [1, 2, 3].map(|tick| script.buttons_at(tick));
        assert_eq!(held, [Buttons::RIGHT, Buttons::NONE, Buttons::DASH]);
    }
}
