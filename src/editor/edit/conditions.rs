//! Changing a condition term by term, so that nobody has to type one.
//!
//! A designer thinks of what the switches do. A door that any of two keys opens is there while
//! `!red & !blue`, so where all terms are negated, "any" and "all" swap their signs.

use crate::level::condition::{Condition, Demand, Term};

/// How many of a condition's signals it takes to have their effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyOrAll {
    Any,
    All,
}

pub fn is_negated(condition: &Condition) -> bool {
    condition.terms().all(|term| term.demand == Demand::Off)
}

impl AnyOrAll {
    /// `None` for a single term, and for a mix of `&` and `|`.
    pub fn of(condition: &Condition) -> Option<Self> {
        let is_conjunction = match &condition.alternatives[..] {
            [terms] if terms.len() > 1 => true,
            all @ [_, _, ..] if all.iter().all(|terms| terms.len() == 1) => false,
            _ => return None,
        };
        Some(if is_conjunction == is_negated(condition) { Self::Any } else { Self::All })
    }

    /// Joins all the terms anew.
    pub fn impose(self, condition: &mut Condition) {
        let terms = condition.terms().cloned();
        condition.alternatives = match (self == Self::Any) == is_negated(condition) {
            true => vec![terms.collect()],
            false => terms.map(|term| vec![term]).collect(),
        };
    }
}

/// The new term joins as the others are joined, or else as one more way to have the effect.
pub fn add_term(condition: &mut Condition, term: Term) {
    let how_many = AnyOrAll::of(condition);
    if term.demand == Demand::Off && !condition.alternatives.is_empty() && how_many.is_none() {
        condition.alternatives.iter_mut().for_each(|terms| terms.push(term.clone()));
    } else {
        condition.alternatives.push(vec![term]);
        how_many.into_iter().for_each(|how_many| how_many.impose(condition));
    }
}

/// It may be left with no terms, which is written as no text.
pub fn retain_terms(condition: &mut Condition, keeps: impl Fn(&Term) -> bool) {
    condition.alternatives.iter_mut().for_each(|terms| terms.retain(&keeps));
    condition.alternatives.retain(|terms| !terms.is_empty());
}

pub fn terms_mut(condition: &mut Condition) -> impl Iterator<Item = &mut Term> {
    condition.alternatives.iter_mut().flatten()
}
