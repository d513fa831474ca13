//! Values as RON, each on one line.

use ron::extensions::Extensions;
use serde::Serialize;

use super::KindAsName;
use crate::level::Object;

/// Optional values are bare, with no line in the file to ask for that.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A value on one line, with a space after each comma and colon.
#[expect(clippy::expect_used, reason = "writing plain data into a string cannot fail")]
pub fn inline(value: &impl Serialize) -> String {
    // Otherwise `ron`'s printer is compiled anew for each type within the value.
    #[cfg(feature = "small")]
    let value: &dyn erased_serde::Serialize = value;
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron_options().to_string_pretty(value, one_line).expect("level data is plain")
}

/// A value with no space to spare.
#[cfg(feature = "formats")]
#[expect(clippy::expect_used, reason = "writing plain data into a string cannot fail")]
pub fn compact(value: &impl Serialize) -> String {
    ron_options().to_string(value).expect("level data is plain")
}

pub fn object_line(object: &Object) -> String {
    inline(&KindAsName(object))
}
