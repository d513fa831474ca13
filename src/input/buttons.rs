use std::fmt;
use std::ops::{BitOr, BitOrAssign};

/// The buttons held during one tick. Combine them with `|`.
///
/// ```
/// use cholla::Buttons;
///
/// let (right_key, jump_key) = (true, false);
/// let held = Buttons::RIGHT.when(right_key) | Buttons::JUMP.when(jump_key);
/// assert_eq!(held, Buttons::RIGHT);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

/// Declares each button with its bit and its letter, so that none is left out of the list.
macro_rules! buttons {
    ($($(#[$doc:meta])* $name:ident = $bit:literal, $letter:literal;)*) => {
        $($(#[$doc])* pub const $name: Self = Self(1 << $bit);)*

        /// Each button with its letter in a script.
        pub(crate) const LETTERS: [(Self, char); [$($letter),*].len()] =
            [$((Self::$name, $letter)),*];
    };
}

impl Buttons {
    /// Nothing held.
    pub const NONE: Self = Self(0);

    buttons! {
        /// Runs left.
        LEFT = 0, 'L';
        /// Runs right.
        RIGHT = 1, 'R';
        /// Climbs up a ladder.
        UP = 2, 'U';
        /// Climbs down a ladder; with Jump, drops through a rung.
        DOWN = 3, 'D';
        /// Jumps, on a new press.
        JUMP = 4, 'J';
        /// Negates every priority, on a new press.
        SWAP = 5, 'S';
        /// Dashes, on a new press, where the level has a `dash_speed`.
        DASH = 6, 'X';
    }

    /// These buttons if `held`, otherwise none.
    #[must_use]
    pub const fn when(self, held: bool) -> Self {
        if held { self } else { Self::NONE }
    }

    /// Whether all of `other` is held.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// One bit for each button. From the lowest: Left, Right, Up, Down, Jump, Swap and Dash.
    pub const fn bits(self) -> u32 {
        self.0 as u32
    }

    /// The buttons with those [bits](Self::bits), unless one of them is no button's.
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits < 1 << Self::LETTERS.len() { Some(Self(bits as u8)) } else { None }
    }

    /// -1 for Left, 1 for Right, and 0 for both or neither.
    pub(crate) fn horizontal(self) -> i64 {
        i64::from(self.contains(Self::RIGHT)) - i64::from(self.contains(Self::LEFT))
    }

    /// -1 for Down, 1 for Up, and 0 for both or neither.
    pub(crate) fn vertical(self) -> i64 {
        i64::from(self.contains(Self::UP)) - i64::from(self.contains(Self::DOWN))
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// As in a script: `RJ`, or `-` for nothing.
impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = Self::LETTERS.iter().filter(|(button, _)| self.contains(*button));
        let letters: String = held.map(|(_, letter)| letter).collect();
        f.pad(if letters.is_empty() { "-" } else { &letters })
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
