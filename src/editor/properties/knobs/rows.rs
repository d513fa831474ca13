//! What the inspector lists under each heading, which follows from the settings' declarations.

use std::sync::LazyLock;

use super::mechanics::MechanicSwitch;
use super::number::SettingNumber;
use super::{JUMP_HEIGHT, JUMP_SPEED, JUMP_TIME, Knob};
use crate::level::schema::{Heading, Value};
use crate::level::{SettingField, Settings};

/// A row of the inspector that edits a declared setting.
pub struct SettingRow {
    /// What it edits.
    pub setting: SettingField,
    /// What it edits that with.
    pub widget: RowWidget,
    /// What stands beside a checkbox or a menu.
    pub label: &'static str,
    /// The setting's name as words, for a screen reader: "Tilt mode".
    pub name: String,
    /// What Undo calls a change that is no drag: "Change the tilt mode".
    pub undo_name: String,
}

/// What a row edits its setting with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowWidget {
    /// For a number, or one half of a pair.
    Slider(&'static Knob),
    /// For a flag, or for whether a mechanic is on.
    Checkbox,
    /// For a [`Value::Variant`].
    Menu,
}

/// The sections of the Movement tab, from the top.
pub fn movement_headings() -> std::collections::BTreeSet<Heading> {
    let all = SettingField::all().filter_map(|setting| setting.about().heading);
    all.filter(|heading| heading.is_of_movement()).collect()
}

/// The rows to show under a heading, in the order of their declarations, with the menus last.
pub fn rows(heading: Heading, settings: &Settings) -> Vec<&'static SettingRow> {
    let under_it = ROWS.iter().filter(|row| row.setting.about().heading == Some(heading));
    under_it.filter(|row| row.is_shown(settings)).collect()
}

static ROWS: LazyLock<Vec<SettingRow>> = LazyLock::new(|| {
    let mut rows = Vec::new();
    for setting in SettingField::all().filter(|setting| setting.about().heading.is_some()) {
        let words = setting.about().name.replace('_', " ");
        let switch = MechanicSwitch::of(setting).map(|it| it.label);
        rows.extend(widgets_of(setting).into_iter().map(|widget| SettingRow {
            setting,
            widget,
            label: switch.unwrap_or(setting.about().label),
            name: switch.map_or(words[..1].to_uppercase() + &words[1..], str::to_owned),
            undo_name: format!("Change the {words}"),
        }));
    }
    rows.sort_by_key(|row| row.widget == RowWidget::Menu);
    rows
});

fn widgets_of(setting: SettingField) -> Vec<RowWidget> {
    let value = setting.default_value();
    let mut widgets = match value {
        Value::Variant(_) => return vec![RowWidget::Menu],
        Value::Flag(_) => return vec![RowWidget::Checkbox],
        _ if MechanicSwitch::of(setting).is_some() => {
            vec![RowWidget::Checkbox]
        }
        _ => Vec::new(),
    };
    for &axis in value.axes() {
        let knob =
            SettingNumber { setting, half: (value.axes().len() > 1).then_some(axis) }.leaked_knob();
        widgets.push(RowWidget::Slider(knob));
        // These two are other ways to say the same.
        if *knob == JUMP_SPEED {
            widgets.extend([&JUMP_HEIGHT, &JUMP_TIME].map(RowWidget::Slider));
        }
    }
    widgets
}

impl SettingRow {
    /// Whether its checkbox is ticked.
    pub fn is_on(&self, settings: &Settings) -> bool {
        match self.setting.get(settings) {
            Value::Flag(on) => on,
            value => {
                MechanicSwitch::of(self.setting).is_none() || value != self.setting.default_value()
            }
        }
    }

    /// Whether it would do nothing in a level without slopes, and has not been set either.
    pub fn waits_for_slopes(&self, settings: &Settings) -> bool {
        self.setting.about().name == "max_slope"
            && self.setting.get(settings) == self.setting.default_value()
    }

    /// Ticks or clears its checkbox. A mechanic starts at the tuning file's value if that has it
    /// on, and else at one that suits the player's speeds.
    pub fn switch(&self, settings: &mut Settings, on: bool) {
        let off = self.setting.default_value();
        let value = match MechanicSwitch::of(self.setting) {
            None => Value::Flag(on),
            Some(_) if !on => off,
            Some(mechanic) => (settings.overridden(self.setting).filter(|shared| *shared != off))
                .unwrap_or_else(|| mechanic.first_value(settings)),
        };
        self.setting.set(settings, value);
    }

    fn is_shown(&self, settings: &Settings) -> bool {
        let needed = self.setting.about().needs.and_then(|name| self.setting.sibling(name));
        needed.is_none_or(|other| other.get(settings) != other.default_value())
            && (!matches!(self.widget, RowWidget::Slider(_)) || self.is_on(settings))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Fixed, Rect};

    fn usual() -> Settings {
        Settings::new(Rect::new(0, 0, 64, 64))
    }

    fn slider(heading: Heading, name: &str) -> &'static Knob {
        let knobs = rows(heading, &usual()).into_iter().filter_map(|row| match row.widget {
            RowWidget::Slider(knob) => Some(knob),
            _ => None,
        });
        knobs.into_iter().find(|knob| knob.name == name).unwrap()
    }

    #[test]
    fn the_movement_tab_lists_its_rows_in_order() {
        let sections = movement_headings().into_iter().map(|heading| {
            let names = rows(heading, &usual()).into_iter().map(|row| match row.widget {
                RowWidget::Slider(knob) => knob.name,
                _ => &row.name,
            });
            format!("{}: {}", heading.title(), names.collect::<Vec<_>>().join(", "))
        });
        assert_eq!(
            sections.collect::<Vec<_>>(),
            [
                "Jumping: Jump speed, Jump height, Time to apex, Jump cut, Fall gravity, Air jumps",
                "Running: Run speed, Run accel, Run brake, Air accel, Climb speed, Keeps momentum",
                "Walls: Slide down, Wall jump",
                "Dash: Dash",
                "Forgiveness: Coyote time, Jump buffer, Corner slip, Step up, Slip at edges",
                "World: Max fall, Tilt gain x, Tilt gain y, Tick rate, Max slope, Bodies carry, Tilt mode, Sides",
            ]
        );
    }

    #[test]
    fn each_switch_reveals_its_sliders_and_hides_them_again() {
        for row in ROWS.iter().filter(|it| it.widget == RowWidget::Checkbox) {
            let Some(mechanic) = MechanicSwitch::of(row.setting) else { continue };
            let count = |it: &Settings| rows(row.setting.about().heading.unwrap(), it).len();
            let mut settings = usual();
            row.switch(&mut settings, true);
            assert!(
                row.is_on(&settings) && count(&settings) > count(&usual()),
                "{}",
                mechanic.label
            );
            row.switch(&mut settings, false);
            assert_eq!(settings, usual());
        }
    }

    #[test]
    fn each_declared_slider_has_its_own_name_and_a_range() {
        let mut names = std::collections::HashSet::new();
        for row in ROWS.iter() {
            if let RowWidget::Slider(knob) = row.widget {
                assert!(!knob.name.is_empty() && names.insert(knob.name), "{}", row.name);
                assert!(row.setting.about().slider.is_some(), "{}", row.name);
            }
        }
    }

    #[test]
    fn a_follower_shows_its_leader_until_it_is_set_and_again_once_it_is_put_back() {
        let brake = slider(Heading::Running, "Run brake");
        let saved = slider(Heading::Running, "Run accel").applied(&usual(), 50.into());
        assert_eq!((brake.get)(&saved), 50.into());
        let mut changed = brake.applied(&saved, 7.into());
        assert_eq!(changed.movement.run_brake, Some(7.into()));
        (brake.restore)(&mut changed, &saved);
        assert_eq!(changed, saved);
    }

    #[test]
    fn half_of_a_pair_is_put_back_alone() {
        let [x, y] = ["Tilt gain x", "Tilt gain y"].map(|name| slider(Heading::World, name));
        let mut changed = y.applied(&x.applied(&usual(), Fixed::ONE), Fixed::ONE);
        (x.restore)(&mut changed, &usual());
        assert_eq!(changed.physics.tilt_gain, crate::Vec2::new(100, 1));
    }
}
