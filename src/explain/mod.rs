//! Puts a run into words and figures for people. It only reads what the simulation leaves.

mod outcome;

#[cfg(feature = "formats")]
mod last_tick;
#[cfg(feature = "formats")]
mod meeting;
#[cfg(feature = "formats")]
mod misses;
#[cfg(feature = "formats")]
mod nearby;
#[cfg(feature = "formats")]
mod patrol;
#[cfg(feature = "formats")]
mod posture;
#[cfg(feature = "formats")]
mod standing;
#[cfg(feature = "formats")]
mod story;
#[cfg(feature = "formats")]
mod wiring;

#[cfg(feature = "formats")]
pub use {
    last_tick::{BodyReading, JumpPress, jump_press, newly_spawned, player_met, reading},
    meeting::{Meeting, grazes, meetings},
    misses::{Margin, Misses, NearMiss},
    nearby::{contacts_near, moving_near, priority_of, switched_off},
    patrol::{Patrol, patrols},
    posture::{Posture, posture, postures_near},
    standing::standing,
    story::{Phase, PhaseKind, TickStory, Topic},
    wiring::{Influence, Listener, Net, Wiring},
};
