//! Whether a level can be beaten, and how hard each jump is.
