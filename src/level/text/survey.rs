//! What a text shows without being read as a level.

use std::borrow::Cow;

use super::Source;
use super::syntax::Group;

impl Source {
    /// The name before the first bracket, and the names of the fields in it, as far as they can be
    /// made out in a text that may be broken.
    pub fn top_level_names(&self) -> Vec<Cow<'_, str>> {
        let Some(root) = Group::root(&self.text) else { return Vec::new() };
        let name = root.name.map(|name| Cow::from(&self.text[name]));
        name.into_iter().chain(root.items.iter().filter_map(|it| it.name(&self.text))).collect()
    }

    /// A text that parses, in the standard layout. `root_name` goes before its first bracket.
    pub fn tidied(&self, root_name: &str) -> String {
        super::standard_layout(&self.text, root_name)
    }
}
