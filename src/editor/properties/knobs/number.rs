use super::{ANYWHERE, Knob, KnobGetter, KnobRestorer, KnobSetter};
use crate::geometry::{Axis, Fixed};
use crate::level::{SettingField, Settings};

/// One number of a declared setting.
#[derive(Clone, Copy)]
pub struct SettingNumber {
    pub setting: SettingField,
    /// Which half of a pair it is.
    pub half: Option<Axis>,
}

impl SettingNumber {
    const fn axis(self) -> Axis {
        if let Some(axis) = self.half { axis } else { Axis::X }
    }

    pub fn get(self, settings: &Settings) -> Fixed {
        self.setting.number(settings, self.axis()).unwrap_or_default()
    }

    pub fn set(self, settings: &mut Settings, value: Fixed) {
        self.setting.set_number(settings, self.axis(), Some(value));
    }

    pub fn restore(self, settings: &mut Settings, saved: &Settings) {
        let number = self.setting.get(saved).number(self.axis());
        self.setting.set_number(settings, self.axis(), number);
    }

    pub const fn knob(self, get: KnobGetter, set: KnobSetter, restore: KnobRestorer) -> Knob {
        let about = self.setting.about();
        let (name, help) = match self.half {
            Some(axis) => about.halves[axis as usize],
            None => (about.label, about.help),
        };
        let slider = if let Some(slider) = about.slider { slider } else { ANYWHERE };
        let settings = [Some(self.setting), None];
        Knob { name, unit: about.unit.symbol(), slider, help, settings, get, set, restore }
    }

    /// For the rows, which are built once and last as long as the program.
    pub fn leaked_knob(self) -> &'static Knob {
        fn leak<T>(value: T) -> &'static T {
            Box::leak(Box::new(value))
        }
        leak(self.knob(
            leak(move |it: &Settings| self.get(it)),
            leak(move |it: &mut Settings, value| self.set(it, value)),
            leak(move |it: &mut Settings, saved: &Settings| self.restore(it, saved)),
        ))
    }
}
