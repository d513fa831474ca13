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

    /// What its goals give as `next`, as far as that can be made out in a text that may be broken.
    #[cfg(feature = "editor")]
    pub fn next_levels(&self) -> Vec<String> {
        let text = &self.text;
        // Most levels are spared the pass over their objects.
        let root = text.contains("next").then(|| Group::root(text)).flatten();
        let open = |item: &super::syntax::GroupItem| Group::within(text, item.value.clone());
        let objects = root.and_then(|root| open(root.field(text, "objects")?));
        let items = objects.iter().flat_map(|list| &list.items);
        let goals = items.filter(|item| text[item.value.clone()].contains("next"));
        let names = goals.filter_map(|goal| {
            ron::from_str::<String>(&text[open(goal)?.field(text, "next")?.value.clone()]).ok()
        });
        names.filter(|name| !name.is_empty()).collect()
    }

    /// A text that parses, in the standard layout. `root_name` goes before its first bracket.
    pub fn tidied(&self, root_name: &str) -> String {
        super::standard_layout(&self.text, root_name)
    }
}
