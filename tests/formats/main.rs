//! Importing and exporting, through the command line and through `cholla::formats`.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod art_check;
mod art_export;
mod art_import;
mod art_room;
mod art_updates;
mod common;
mod convert;
mod damage;
mod export;
mod full;
mod guesses;
mod ldtk;
mod mapping;
mod pages;
mod pictures;
mod reimport;
mod slices;
mod tiled_errors;
mod tiled_objects;
mod tiled_tiles;
