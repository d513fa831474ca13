//! The names of signals: finding free ones, renaming one, and keeping copies apart.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::conditions::terms_mut;
use super::{Edit, Objection};
use crate::editor::document::{Change, Renaming};
use crate::editor::properties::has_effect;
use crate::explain::{Influence, Wiring};
use crate::level::Object;
use crate::level::condition::{Condition, is_signal_name};
use crate::level::field::{Field, Value};
use crate::scene::{HUES, Role, SIGNAL_COLOURS};

/// The signal that coins count.
pub const COIN: &str = "coin";

/// A condition that stays the same keeps its spelling.
pub(super) fn change_condition(
    object: &mut Object,
    influence: Influence,
    change: impl FnOnce(&mut Condition),
) {
    let before = influence.condition(object).unwrap_or(Condition { alternatives: Vec::new() });
    let mut condition = before.clone();
    change(&mut condition);
    if condition != before {
        let field = match influence {
            Influence::Presence => Field::When,
            Influence::Motion => Field::MovesWhen,
        };
        field.set(object, Value::Text(condition.to_string()));
    }
}

fn rename_in(object: &mut Object, names: &BTreeMap<String, String>) {
    if let Some(new) = names.get(&object.logic_or_default().signal) {
        Field::Signal.set(object, Value::Text(new.clone()));
    }
    for influence in Influence::BOTH {
        change_condition(object, influence, |condition| {
            for term in terms_mut(condition) {
                term.signal = names.get(&term.signal).unwrap_or(&term.signal).clone();
            }
        });
    }
}

/// Gives names that the level does not have, and none twice.
pub struct SignalNamer {
    wiring: Rc<Wiring>,
    taken: BTreeSet<String>,
    /// How many names have been tried with each stem. The colours share the empty one.
    tried: BTreeMap<String, usize>,
}

impl SignalNamer {
    pub fn new(wiring: Rc<Wiring>) -> Self {
        Self { wiring, taken: BTreeSet::new(), tried: BTreeMap::new() }
    }

    /// `red`, `blue` and so on, and after those `red-2`. A colour that no signal shows goes first.
    pub fn colour(&mut self) -> String {
        let mut hues = SIGNAL_COLOURS[..HUES].iter();
        let names =
            || self.wiring.nets().map(|(name, _)| name).chain(self.taken.iter().map(|it| &**it));
        if self.taken.len() < HUES
            && let Some((name, _)) =
                hues.find(|(_, hue)| names().all(|it| Role::of_signal(it) != *hue))
        {
            self.taken.insert((*name).to_owned());
            return (*name).to_owned();
        }
        self.first_free("", |count| match (SIGNAL_COLOURS[count % HUES].0, count / HUES) {
            (colour, 0) => colour.to_owned(),
            (colour, round) => format!("{colour}-{}", round + 1),
        })
    }

    /// Another colour for a colour, and for a designer's own name that name with a number.
    fn successor(&mut self, name: &str) -> String {
        let numbered = name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        match numbered.map_or(name, |(stem, _)| stem) {
            stem if SIGNAL_COLOURS[..HUES].iter().any(|it| it.0 == stem) => self.colour(),
            stem => self.first_free(stem, |count| format!("{stem}-{}", count + 2)),
        }
    }

    fn first_free(&mut self, stem: &str, name_for: impl Fn(usize) -> String) -> String {
        let tried = self.tried.entry(stem.to_owned()).or_default();
        loop {
            let name = name_for(*tried);
            *tried += 1;
            if self.wiring.net(&name).is_none() && self.taken.insert(name.clone()) {
                return name;
            }
        }
    }

    /// Copies that hold both ends of a wire get a signal of their own, if the level has a switch of
    /// the old one. A door or a coin that comes alone stays wired as it was.
    pub fn keep_apart(&mut self, copies: &mut [Object]) {
        let (mut given, mut heeded) = (BTreeSet::new(), BTreeSet::new());
        for copy in copies.iter().filter(|copy| copy.logic.is_some()) {
            given.insert(copy.logic_or_default().signal.clone());
            let conditions = Influence::BOTH.into_iter().filter_map(|it| it.condition(copy));
            heeded.extend(conditions.flat_map(|it| it.alternatives).flatten().map(|it| it.signal));
        }
        self.taken.extend(given.union(&heeded).cloned());
        let mut names = BTreeMap::new();
        for name in given.intersection(&heeded) {
            if !self.wiring.switches(name).is_empty() {
                names.insert(name.clone(), self.successor(name));
            }
        }
        if !names.is_empty() {
            let wired = copies.iter_mut().filter(|copy| copy.logic.is_some());
            wired.for_each(|copy| rename_in(copy, &names));
        }
    }
}

fn spellable(name: &str) -> Result<(), Objection> {
    match is_signal_name(name) {
        true => Ok(()),
        false => Err("A signal needs a name with no spaces, and none of ! & | > < = ( )".into()),
    }
}

impl Edit<'_> {
    /// Every switch, condition and breakpoint follows.
    pub fn rename_signal(&mut self, old: &str, new: &str) -> Result<(), Objection> {
        spellable(new)?;
        let wiring = self.wiring();
        let Some(net) = wiring.net(old).filter(|_| old != new) else { return Ok(()) };
        if wiring.net(new).is_some() {
            return Err(format!("There is already a signal called `{new}`"));
        }
        let names = BTreeMap::from([(old.to_owned(), new.to_owned())]);
        let keys = net.switches.iter().copied().chain(net.listeners.iter().map(|it| it.key));
        let renamed = keys.collect::<BTreeSet<_>>().into_iter().map(|key| {
            let mut object = self.world().at(key).clone();
            rename_in(&mut object, &names);
            (key, Some(object))
        });
        self.put(renamed.collect::<Vec<_>>())?;
        self.document.preview(Change::SignalRenamed(Renaming { old: old.into(), new: new.into() }));
        Ok(())
    }

    /// Gives the selection a signal, or with no name none. A new name for all the switches of a
    /// signal renames it, so that its wires stay.
    pub fn set_signal(&mut self, name: &str) -> Result<(), Objection> {
        if !name.is_empty() {
            spellable(name)?;
            let (wiring, summary) = (self.wiring(), self.summary());
            if let Some(Value::Text(old)) = summary.value(Field::Signal)
                && wiring.switches(old).len() == self.selection().len()
                && wiring.net(name).is_none()
            {
                return self.rename_signal(old, name);
            }
        }
        self.change_selected(|object| {
            Field::Signal.set(object, Value::Text(name.to_owned()));
            drop_idle_fields(object);
        })
    }
}

/// After a change of kind or of a field: puts back what belonged to a mechanic that is now off.
pub fn drop_idle_fields(object: &mut Object) {
    Field::clear_foreign(object);
    if object.logic.is_none() {
        return;
    }
    for field in [Field::Breaks, Field::Returns, Field::Acts, Field::Lasts] {
        if !has_effect(field, object) {
            field.set(object, field.default_value());
        }
    }
}
