//! A fingerprint of a state that is the same on every platform and for any order of objects.

use super::World;
use super::state::{Handle, State};
use crate::geometry::{Fixed, Rect, Vec2};

/// Hashes whole words with the `SplitMix64` finaliser. The standard hashers may change between
/// releases of Rust, and feed bytes in the platform's own order.
#[derive(Clone, Copy, Default)]
pub struct StableHasher(u64);

impl StableHasher {
    pub fn word(&mut self, word: u64) -> &mut Self {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        self.0 = mixed ^ (mixed >> 31);
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        text.bytes().fold(self.word(text.len() as u64), |hasher, byte| hasher.word(byte.into()))
    }

    pub fn finish(&self) -> u64 {
        self.0
    }

    fn flags<const N: usize>(&mut self, flags: [bool; N]) -> &mut Self {
        self.word(flags.into_iter().fold(0, |bits, flag| bits << 1 | u64::from(flag)))
    }

    fn number(&mut self, number: Fixed) -> &mut Self {
        self.word(number.millionths().cast_unsigned())
    }

    fn vector(&mut self, vector: Vec2) -> &mut Self {
        self.number(vector.x).number(vector.y)
    }

    fn rect(&mut self, rect: Rect) -> &mut Self {
        self.vector(rect.corner()).vector(rect.size())
    }
}

impl State {
    /// Sleep is left out: it saves time and changes nothing.
    pub(super) fn fingerprint(&self, world: &World) -> u64 {
        let named = |handle: Handle| {
            let (id, serial) = world.rank(handle);
            StableHasher::default().text(id).word(serial.into()).finish()
        };
        // Lists of handles follow the file's order. A sum does not.
        let sum =
            |handles: &[Handle]| handles.iter().map(|&it| named(it)).fold(0, u64::wrapping_add);
        let mut hasher = StableHasher::default();
        hasher.word(self.tick).word(self.seed).word(self.status() as u64);
        hasher.word(self.held.bits().into()).vector(self.tilt).vector(self.view);
        hasher
            .word(self.tally.ticks_lived)
            .number(self.tally.climbed)
            .word(self.tally.points.cast_unsigned());

        let pilot = &self.pilot;
        hasher.flags([self.swapped, pilot.climbing, pilot.can_cut, pilot.leapt]);
        hasher.word(pilot.foothold.map_or(u64::MAX, |(_, tick)| tick)).word(pilot.buffered);
        hasher.word(pilot.air_jumps_used.into()).word(sum(&pilot.dropping));
        for body in &self.bodies {
            hasher.rect(body.rect).vector(body.velocity).number(body.drift);
            hasher.flags([body.ground.is_some(), body.off, body.removed]);
        }
        for spawner in &self.spawners {
            hasher.word(spawner.attempts.into()).number(spawner.next_row);
            for spawned in &spawner.alive {
                hasher
                    .word(spawned.serial.into())
                    .word(spawned.born)
                    .rect(spawned.rect)
                    .flags([spawned.off]);
            }
        }
        let inside = self
            .inside
            .iter()
            .map(|&(body, marker)| StableHasher(named(marker)).word(body as u64).finish());
        hasher.word(sum(&self.off)).word(inside.fold(0, u64::wrapping_add)).finish()
    }
}
