//! The game's own data, on objects and on the level.

use crate::editor::Editor;
use crate::editor::edit::Refusal;
use crate::level::{Prop, Props};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Selection,
    Level,
}

/// What reads as a flag or a number is one. In quotes, it is text.
pub(super) fn parse(text: &str) -> Prop {
    let word = text.trim();
    let quoted = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let number = || word.parse().ok().filter(|number: &f64| number.is_finite()).map(Prop::Float);
    let plain =
        word.parse().map(Prop::Bool).ok().or(word.parse().map(Prop::Int).ok()).or_else(number);
    plain.unwrap_or_else(|| Prop::Text(quoted.unwrap_or(text).to_owned()))
}

/// The text that [`parse`] reads as this value.
pub(super) fn spell(value: &Prop) -> String {
    match value {
        Prop::Bool(flag) => flag.to_string(),
        Prop::Int(number) => number.to_string(),
        Prop::Float(number) => format!("{number:?}"),
        Prop::Text(text) if parse(text) == *value => text.clone(),
        Prop::Text(text) => format!("\"{text}\""),
    }
}

impl Editor {
    /// The names of the props that the owner has, or that any selected object has.
    pub fn prop_names(&self, owner: Owner) -> Vec<String> {
        match owner {
            Owner::Selection => self.summary.props.keys().cloned().collect(),
            Owner::Level => self.settings().props.keys().cloned().collect(),
        }
    }

    pub(super) fn prop(&self, owner: Owner, name: &str) -> Option<&Prop> {
        match owner {
            Owner::Selection => self.summary.props.get(name)?.as_ref(),
            Owner::Level => self.settings().props.get(name),
        }
    }

    pub(super) fn preview_props(
        &mut self,
        owner: Owner,
        change: impl Fn(&mut Props),
    ) -> Result<(), Refusal> {
        match owner {
            Owner::Selection => self.change_selected(|object| change(&mut object.props)),
            Owner::Level => self.preview_settings(|settings| change(&mut settings.props)),
        }
    }

    pub(super) fn rename_prop(
        &mut self,
        owner: Owner,
        old: &str,
        new: &str,
    ) -> Result<(), Refusal> {
        if new.is_empty() {
            return Err("A prop needs a name".into());
        }
        if new != old && self.prop_names(owner).iter().any(|name| name == new) {
            return Err(format!("There is already a prop called `{new}`"));
        }
        self.preview_props(owner, |props| {
            let value = props.remove(old);
            props.extend(value.map(|value| (new.to_owned(), value)));
        })
    }

    pub fn add_prop(&mut self, owner: Owner) {
        let taken = self.prop_names(owner);
        let name = (1..)
            .map(|number| format!("prop{number}"))
            .find(|name| !taken.contains(name))
            .unwrap_or_default();
        self.step("Add a prop", |editor| {
            editor.preview_props(owner, |props| {
                props.insert(name.clone(), Prop::Int(0));
            })
        });
        self.requests.push(crate::editor::Request::Focus(super::Property::PropName(owner, name)));
    }

    pub fn remove_prop(&mut self, owner: Owner, name: &str) {
        self.step("Remove a prop", |editor| {
            editor.preview_props(owner, |props| {
                props.remove(name);
            })
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_is_spelled_so_that_it_reads_back() {
        let texts = ["red", "10", "true", " 1.5", "\"quoted\"", "", "inf", "\""]
            .map(|it| Prop::Text(it.into()));
        for value in texts.into_iter().chain([Prop::Bool(true), Prop::Int(-3), Prop::Float(2.0)]) {
            assert_eq!(parse(&spell(&value)), value);
        }
    }
}
