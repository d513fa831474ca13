//! The plugin in an app with `MinimalPlugins`, whose files are in memory and whose time is set.
#![expect(clippy::unwrap_used, reason = "the helpers of tests fail as tests do")]

mod assets;
mod entities;
mod game;
mod interpolation;
mod surface;
mod ticks;
