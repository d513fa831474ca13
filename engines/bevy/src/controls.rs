use bevy_ecs::prelude::*;
use cholla::Buttons;

/// The buttons for a run's ticks. While time passes, every press reaches a tick, however short.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Controls {
    held: Buttons,
    /// The presses that no tick has had yet.
    pressed: Buttons,
    last_tick: Buttons,
}

impl Controls {
    /// Sets what is held from now on.
    pub fn hold(&mut self, buttons: Buttons) {
        self.pressed |= without(buttons, self.held);
        self.held = buttons;
    }

    /// Presses buttons for one tick. With `just_pressed`, it catches a tap within one frame.
    ///
    /// A frame in which the run stands still forgets presses. With a paused [`Clock`](crate::Clock),
    /// press in the frame that advances it.
    pub fn press(&mut self, buttons: Buttons) {
        self.pressed |= buttons;
    }

    /// What is held now.
    pub fn held(&self) -> Buttons {
        self.held
    }

    pub(crate) fn forget_presses(&mut self) {
        self.pressed = Buttons::NONE;
    }

    /// A button that was let go and pressed again since the last tick is up for this one, or the
    /// run would see one long press.
    pub(crate) fn next_tick(&mut self) -> Buttons {
        let again = without(self.pressed, without(self.pressed, self.last_tick));
        self.last_tick = without(self.held | self.pressed, again);
        self.pressed = again;
        self.last_tick
    }
}

fn without(buttons: Buttons, others: Buttons) -> Buttons {
    Buttons::from_bits(buttons.bits() & !others.bits()).unwrap_or_default()
}
