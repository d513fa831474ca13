use serde::{Serialize, Serializer};
use serde_json::Number;

use crate::id::Id;

/// An id as the trace wrote it: as text, or as a number.
#[derive(Clone, Copy)]
pub struct WrittenId<'a> {
    pub(super) id: &'a Id,
    pub(super) is_number: bool,
}

impl Serialize for WrittenId<'_> {
    /// A number that would be spelled in another way stays text, so that it names the same thing.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = self.is_number.then(|| self.id.parse::<Number>().ok()).flatten();
        match number.filter(|number| number.to_string() == self.id.as_str()) {
            Some(number) => number.serialize(serializer),
            None => self.id.serialize(serializer),
        }
    }
}
