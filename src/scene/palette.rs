//! Every colour of the program, by name, in both themes.

use serde::{Deserialize, Serialize};

use crate::level::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

macro_rules! roles {
    ($($role:ident $dark:literal $light:literal,)*) => {
        /// What a colour is for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Role {
            $($role,)*
            /// One that a level has chosen, which is the same in both themes.
            Own([u8; 3]),
        }

        impl Role {
            pub fn rgb(self, theme: Theme) -> [u8; 3] {
                let (dark, light): (u32, u32) = match self {
                    $(Self::$role => ($dark, $light),)*
                    Self::Own(rgb) => return rgb,
                };
                let [_, red, green, blue] = if theme == Theme::Dark { dark } else { light }.to_be_bytes();
                [red, green, blue]
            }
        }
    };
}

roles! {
    // The window.
    Panel 0x1B1D25 0xF4F1EB,
    Raised 0x2A2D39 0xE4DFD5,
    Hovered 0x373B4B 0xD6D0C3,
    Sunken 0x12131A 0xFFFFFF,
    Border 0x30343F 0xD0C9BB,
    Text 0xE6E4DF 0x1C1A17,
    Muted 0x9DA2B3 0x5E594F,
    Accent 0xF2A65A 0xB85A0C,
    OnAccent 0x21170B 0xFFFFFF,
    Good 0x6FD08C 0x1B7A3A,
    Caution 0xF0C95C 0x8F6400,
    Bad 0xFF7A7A 0xC22F2F,

    // The canvas.
    Outside 0x111218 0xE3DFD7,
    Field 0x1D2130 0xFBF8F1,
    Grid 0x8E9BC8 0x6B6047,
    Selection 0x62B6FF 0x0B6BD0,
    Guide 0xFF6FD8 0xC4149A,

    // Objects.
    Rock 0x8A5A44 0xC98F68,
    RockTop 0xD9A066 0xEBC08A,
    RockShade 0x5C3A2E 0x966142,
    Wood 0xE0B877 0x9A6B22,
    Plank 0x7FB8D9 0x2F7FAE,
    Spring 0xFF8FB1 0xD63C73,
    Cactus 0x4DB86B 0x2F9A50,
    CactusShade 0x2C7F47 0x1B6A35,
    Bloom 0xFF7FA8 0xF0508A,
    Crate 0xC7853D 0xDC9B4A,
    CrateShade 0x74461B 0x7F4E19,
    Player 0xF7F1E3 0x3A4670,
    PlayerFace 0x23253A 0xFFFFFF,
    Scarf 0xF2574B 0xF2574B,
    Goal 0xFFD447 0xD99A00,
    Marker 0xB79BFF 0x7650DB,
    Coin 0xFFD447 0xF0B400,
    CoinShade 0xC28E12 0xA87500,
    Spawner 0x5AD7CE 0x0D8C84,
    Enemy 0xD069D8 0xB23FBC,
    EnemyShade 0x86358F 0x76227E,
    Lamp 0x8FF0B4 0x1FAE62,
    Steel 0x9AA3B8 0x8791A6,
    SteelShade 0x4E566B 0x4E566B,
    Sand 0xC9A877 0xDDBE8A,
    Brick 0xB8603F 0xCF7350,
    Ice 0x7DBBDD 0x8CC8E8,
    IceTop 0xE6F7FF 0xE6F7FF,
    Water 0x3D9BE9 0x2380D0,
    Deep 0x0B4A8F 0x2E7CC4,
    Air 0xBFE8DC 0x2E8573,
    Shadow 0x17151F 0x2B2733,

    // Signals.
    Red 0xF2555A 0xD92F38,
    Blue 0x4C9BFF 0x1F6FDB,
    Green 0x4FCF6E 0x1E9645,
    Yellow 0xF5D03B 0xAD8400,
    Purple 0xA97BFF 0x7A45DB,
    Orange 0xFF9640 0xE06C0C,
    Pink 0xFF8CC6 0xDE4A9B,
    Cyan 0x45D9E0 0x0A9CA6,
    Silver 0xD5DAE5 0x7D8596,
    Bronze 0xC08552 0x96592A,

    // Overlays.
    Overlap 0xFF6B81 0xD92648,
    Push 0xFFC145 0x9A5A00,
    Normal 0x7CF0C4 0x0A8F63,
    Velocity 0x6FC8FF 0x1273C4,
    Past 0xF7F1E3 0x3A4670,
    Future 0x8C96C0 0x8A93B5,
    Pinned 0xC6F04A 0x5A8200,
    Camera 0x9DA2B3 0x5E594F,
    Heat 0xFF2E55 0xE8173F,
    HeatCore 0xFFB03B 0xFF9A1F,

    // Hit boxes. They lie on art, which has no theme.
    GroundBox 0xFFFFFF 0xFFFFFF,
    PlayerBox 0x5CE1FF 0x5CE1FF,
    HarmBox 0xFF4D5E 0xFF4D5E,
    SensorBox 0xFFE27A 0xFFE27A,

    // Backdrops of games, which look the same in both themes.
    DuskHigh 0x262352 0x262352,
    DuskLow 0xE8825A 0xE8825A,
    DayHigh 0x2F6FC4 0x2F6FC4,
    DayLow 0x8CCBEE 0x8CCBEE,
    NightHigh 0x0A0C22 0x0A0C22,
    NightLow 0x34366B 0x34366B,
    Sun 0xFFE6B0 0xFFE6B0,
    Moon 0xB9BCD9 0xB9BCD9,
    Cloud 0xFFFFFF 0xFFFFFF,
    Hill 0x2B1B3D 0x2B1B3D,
    Letterbox 0x08080C 0x08080C,
}

/// A colour, and how opaque it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub role: Role,
    /// From 0 to 1.
    pub opacity: f32,
}

/// The words that give a signal a colour. New signals are named after the first [`HUES`] in turn.
pub const SIGNAL_COLOURS: [(&str, Role); 18] = [
    ("red", Role::Red),
    ("blue", Role::Blue),
    ("green", Role::Green),
    ("yellow", Role::Yellow),
    ("purple", Role::Purple),
    ("orange", Role::Orange),
    ("pink", Role::Pink),
    ("cyan", Role::Cyan),
    ("violet", Role::Purple),
    ("teal", Role::Cyan),
    ("gold", Role::Yellow),
    ("coin", Role::Yellow),
    ("silver", Role::Silver),
    ("white", Role::Silver),
    ("grey", Role::Silver),
    ("gray", Role::Silver),
    ("bronze", Role::Bronze),
    ("brown", Role::Bronze),
];
pub const HUES: usize = 8;

impl Role {
    /// The colour that a word in the name stands for, or else one that follows from its letters.
    pub fn of_signal(name: &str) -> Self {
        let named = |word: &str| SIGNAL_COLOURS.iter().find(|it| it.0.eq_ignore_ascii_case(word));
        let sum = || name.bytes().fold(0, |sum, byte| (sum * 31 + usize::from(byte)) % 65_521);
        let mut words = name.split(|letter: char| !letter.is_alphabetic());
        words.find_map(named).unwrap_or_else(|| &SIGNAL_COLOURS[sum() % HUES]).1
    }

    pub const fn faded(self, opacity: f32) -> Ink {
        Ink { role: self, opacity }
    }
}

impl From<Role> for Ink {
    fn from(role: Role) -> Self {
        role.faded(1.0)
    }
}

impl From<Color> for Ink {
    fn from(Color([red, green, blue, alpha]): Color) -> Self {
        Role::Own([red, green, blue]).faded(f32::from(alpha) / 255.0)
    }
}
