//! Cholla for C. `include/cholla.h` is made from these sources, so their comments speak C.
//!
//! A pointer to one value is an `Option` of a reference, which may be null and needs no `unsafe`.
//! A pointer with a length goes through [`memory`], under the contract that opens the header.

// In the header's order.
mod level;
mod props;
mod run;

mod abi;
mod answers;
mod error;
mod measures;

mod handles;
mod memory;
