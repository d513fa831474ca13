use std::path::Path;

use super::quoted;
use crate::level::LevelError;
use crate::level::text::Source;

/// Reads a file that a map names. If it cannot be read, `blame` places the error in the map.
pub fn load_linked(
    map: &Source,
    path: &Path,
    what: &str,
    name: &str,
    blame: &dyn Fn(String) -> LevelError,
) -> Result<Source, LevelError> {
    let unusable =
        |cause: &str| blame(format!("the {what} {} ({}): {cause}", quoted(name), path.display()));
    // Opening a pipe would wait for ever.
    if map.files.exists(path) && !map.files.is_file(path) {
        return Err(unusable("it is not a file"));
    }
    Source::load_from(&map.files, path).map_err(|error| match error.line_and_column() {
        Some(_) => error,
        None => unusable(error.cause()),
    })
}
