//! Names for sheets, sprites and layers, of which no two may be alike.

use foldhash::{HashMap, HashSet};

#[derive(Default)]
pub struct FreeNames {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl FreeNames {
    pub fn besides<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: taken.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// That name, with a number after it if it is taken.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let number = self.last_numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted} {number}");
        }
        name
    }
}
