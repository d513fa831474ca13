//! All that an import guessed, approximated or left out, grouped so that it stays readable.

use std::collections::BTreeMap;
use std::fmt;

use crate::limits::Grouped;

/// A line names this many things, and counts the rest.
const NAMED: usize = 6;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Concern {
    Guessed,
    Approximated,
    LeftOut,
}

/// One thing that was done, and everything that it was done to.
///
/// It prints as one line that names the first few. With `{:#}` it names them all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportNote {
    pub concern: Concern,
    /// Such as "a point was given the size of a tile".
    pub what: String,
    /// Each name, ready to show, and how many objects, tiles or cells it stands for.
    pub subjects: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportReport {
    /// Ordered by their concern.
    pub notes: Vec<ImportNote>,
}

impl ImportReport {
    pub(crate) fn add(&mut self, concern: Concern, what: &str, subject: String, count: usize) {
        let known = self.notes.iter().position(|note| note.what == what);
        let index = known.unwrap_or_else(|| {
            let end = self.notes.partition_point(|note| note.concern <= concern);
            self.notes
                .insert(end, ImportNote { concern, what: what.into(), subjects: BTreeMap::new() });
            end
        });
        *self.notes[index].subjects.entry(subject).or_default() += count;
    }

    pub(crate) fn approximated(&mut self, what: &str, subject: String) {
        self.add(Concern::Approximated, what, subject, 1);
    }

    pub(crate) fn left_out(&mut self, what: &str, subject: String) {
        self.add(Concern::LeftOut, what, subject, 1);
    }
}

impl fmt::Display for ImportNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subjects = self.subjects.iter().map(|(name, count)| match count {
            0 | 1 => name.clone(),
            _ => format!("{name} ({})", Grouped(count)),
        });
        let most = if f.alternate() { usize::MAX } else { NAMED };
        write!(f, "{}: {}", self.what, joined(subjects, most))
    }
}

fn joined(names: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let rest = names.len().saturating_sub(most);
    let shown = names.take(most).collect::<Vec<_>>().join(", ");
    if rest == 0 { shown } else { format!("{shown} and {} more", Grouped(rest)) }
}

/// The first few names, and a count of the rest.
pub fn named(names: &[impl AsRef<str>]) -> String {
    joined(names.iter().map(|name| quoted(name.as_ref())), NAMED)
}

/// The names of a file's levels, for an error.
pub fn listed(names: &[String]) -> String {
    match names {
        [] => "one level, without a name".into(),
        _ => joined(names.iter().map(|name| quoted(name)), 50),
    }
}

/// A user's text in backticks: on one line, of bounded length, and harmless to a terminal.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from('`');
    for (index, c) in text.chars().take(LONGEST_NAME + 1).enumerate() {
        match c {
            _ if index == LONGEST_NAME => shown.push('…'),
            _ if c.is_control() => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown + "`"
}
