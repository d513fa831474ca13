//! Edits, runs and frames in large levels.
