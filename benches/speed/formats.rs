//! Loading and converting large files.
