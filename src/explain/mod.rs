//! Puts a run into words and figures for people. It only reads what the simulation leaves.

mod outcome;

#[cfg(feature = "app")]
mod last_tick;
#[cfg(feature = "app")]
mod meeting;
#[cfg(feature = "app")]
mod misses;
#[cfg(feature = "app")]
mod nearby;
#[cfg(feature = "app")]
mod story;

#[cfg(feature = "app")]
pub use {
    last_tick::{BodyReading, JumpPress, jump_press, newly_spawned, player_met, reading},
    meeting::{Meeting, grazes, meetings},
    misses::{Margin, Misses, NearMiss},
    nearby::{contacts_near, moving_near, priority_of, switched_off},
    story::{Phase, PhaseKind, TickStory, Topic},
};
