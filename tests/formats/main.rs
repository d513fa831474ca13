//! Importing and exporting, through the command line and through `cholla::formats`.
