//! The exports that the JavaScript package calls. They are no API: the two are built together.
//!
//! Numbers cross as parameters, and all else through [`exchange`]. No pointer is ever followed on
//! this side, so the only `unsafe` is `no_mangle`.

mod exchange;
mod level;
mod measure;
mod run;
mod trap;
