//! What the bindings to C, Java and JavaScript share, so that each is only a change of language.
//!
//! A [`Stage`] is a loaded level and a [`Session`] a run of it. Both live in tables, under a
//! [`Handle`] that is safe to use after it is closed. Questions are answered in [`records`] that
//! hold only numbers. Each call from another language goes through [`guarded`].
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod answers;
mod codes;
mod error;
mod handles;

pub mod records;
mod session;
mod stage;

pub use answers::overlap;
pub use cholla::{Level, Prop};
pub use codes::{Act, Button, DrawnSort, EventKind, Kind, Status};
pub use error::{Error, ErrorCode, Result, guarded};
pub use handles::{Handle, LEVELS, RUNS, Table, restore};
pub use session::{Session, accelerometer_tilt};
pub use stage::{Stage, Text};
