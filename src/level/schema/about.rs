//! All that is said of a field, beyond its type and its default.

use super::Value;
use super::ranges::{Allowed, SIGNED};
use crate::level::Kind;

/// A rule that no range can state. It gives the cause if a value breaks it.
pub type ValueRule = fn(&Value) -> Result<(), String>;

/// One field's description. The method of the same name sets each member, and explains it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "the inspector reads the wording"))]
pub struct About {
    pub name: &'static str,
    pub since: u32,
    pub valid: Allowed,
    pub rule: Option<ValueRule>,
    pub owners: Owners,
    pub unit: Unit,
    pub follows: Option<&'static str>,
    pub needs: Option<&'static str>,
    pub label: &'static str,
    pub help: &'static str,
    pub placeholder: &'static str,
    pub prefixes: [&'static str; 2],
    /// The label and the help of each half of a pair.
    pub halves: [(&'static str, &'static str); 2],
    pub slider: Option<[f64; 3]>,
    pub heading: Option<Heading>,
}

impl About {
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            since: 1,
            valid: SIGNED,
            rule: None,
            owners: Owners::AllBut(&[]),
            unit: Unit::Plain,
            follows: None,
            needs: None,
            label: "",
            help: "",
            placeholder: "None",
            prefixes: ["x", "y"],
            halves: [("", ""); 2],
            slider: None,
            heading: None,
        }
    }

    /// What files call it, if that is not its name in the struct.
    pub const fn name(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The version of the file that brought it. A level that sets it is written as that version.
    pub const fn since(self, since: u32) -> Self {
        Self { since, ..self }
    }

    /// The range of each number in it. Without this, it is [`SIGNED`].
    pub const fn valid(self, valid: Allowed) -> Self {
        Self { valid, ..self }
    }

    /// What else its value must satisfy.
    pub const fn rule(self, rule: ValueRule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The kinds of object that have it. A spawner has it while it makes one of them.
    pub const fn of(self, kinds: &'static [Kind]) -> Self {
        Self { owners: Owners::Only(kinds), ..self }
    }

    /// Every kind of object has it but these.
    pub const fn not_of(self, kinds: &'static [Kind]) -> Self {
        Self { owners: Owners::AllBut(kinds), ..self }
    }

    /// What it is measured in, which also says whether it is a length to be scaled.
    pub const fn unit(self, unit: Unit) -> Self {
        Self { unit, ..self }
    }

    /// The setting of the same group that stands in while this optional one has no value.
    pub const fn follows(self, other: &'static str) -> Self {
        Self { follows: Some(other), ..self }
    }

    /// The inspector hides it while that other field, of the same object or group, is at its
    /// default.
    pub const fn needs(self, other: &'static str) -> Self {
        Self { needs: Some(other), ..self }
    }

    /// What the inspector calls it.
    pub const fn label(self, label: &'static str) -> Self {
        Self { label: wording(label), ..self }
    }

    /// Its tooltip.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help: wording(help), ..self }
    }

    /// What its box shows while it is empty.
    pub const fn placeholder(self, placeholder: &'static str) -> Self {
        Self { placeholder: wording(placeholder), ..self }
    }

    /// What stands before each half of a pair whose boxes share a row.
    pub const fn prefixes(self, first: &'static str, second: &'static str) -> Self {
        Self { prefixes: [first, second], ..self }
    }

    /// The slider of a pair's first half.
    pub const fn first(mut self, label: &'static str, help: &'static str) -> Self {
        self.halves[0] = (wording(label), wording(help));
        self
    }

    /// The slider of a pair's second half.
    pub const fn second(mut self, label: &'static str, help: &'static str) -> Self {
        self.halves[1] = (wording(label), wording(help));
        self
    }

    /// How far a setting's slider goes. Typing goes beyond.
    pub const fn slider(self, least: f64, most: f64, step: f64) -> Self {
        Self { slider: Some([least, most, step]), ..self }
    }

    /// Where the inspector lists a setting. Without this, a view has to place it.
    pub const fn under(self, heading: Heading) -> Self {
        Self { heading: Some(heading), ..self }
    }
}

/// Only the editor shows these texts, so a game does not carry them.
const fn wording(text: &'static str) -> &'static str {
    if cfg!(feature = "editor") { text } else { "" }
}

/// The kinds of object that have a field.
#[derive(Clone, Copy, Debug)]
pub enum Owners {
    AllBut(&'static [Kind]),
    Only(&'static [Kind]),
}

impl Owners {
    pub fn include(self, kind: Kind) -> bool {
        match self {
            Self::AllBut(kinds) => !kinds.contains(&kind),
            Self::Only(kinds) => kinds.contains(&kind),
        }
    }
}

/// What a number is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Length,
    Speed,
    Acceleration,
    /// From m/s² of tilt to a speed or an acceleration.
    Gain,
    Accelerometer,
    Seconds,
    Hertz,
    Factor,
    Percent,
    Score,
}

#[cfg(feature = "editor")]
impl Unit {
    pub const fn symbol(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Length => "u",
            Self::Speed => "u/s",
            Self::Acceleration => "u/s²",
            Self::Gain | Self::Factor => "×",
            Self::Accelerometer => "m/s²",
            Self::Seconds => "s",
            Self::Hertz => "Hz",
            Self::Percent => "%",
            Self::Score => "pts",
        }
    }

    /// Whether such a number doubles when the same game is drawn twice as large.
    pub const fn scales_with_length(self) -> bool {
        matches!(self, Self::Length | Self::Speed | Self::Acceleration | Self::Gain)
    }
}

/// A section of the inspector that lists settings, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heading {
    /// Moving up and down in the air.
    Jumping,
    /// Moving along the ground and on ladders.
    Running,
    /// Sliding down walls, and jumping off them.
    Walls,
    /// Dashing.
    Dash,
    /// What makes up for a press that is a little off.
    Forgiveness,
    /// What holds for every body.
    World,
    /// In the Level tab.
    Camera,
    /// In the Level tab.
    Game,
}

#[cfg(feature = "editor")]
impl Heading {
    /// Whether it is in the Movement tab.
    pub const fn is_of_movement(self) -> bool {
        match self {
            Self::Jumping
            | Self::Running
            | Self::Walls
            | Self::Dash
            | Self::Forgiveness
            | Self::World => true,
            Self::Camera | Self::Game => false,
        }
    }

    /// What the inspector writes.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Jumping => "Jumping",
            Self::Running => "Running",
            Self::Walls => "Walls",
            Self::Dash => "Dash",
            Self::Forgiveness => "Forgiveness",
            Self::World => "World",
            Self::Camera => "Camera",
            Self::Game => "Game",
        }
    }
}
