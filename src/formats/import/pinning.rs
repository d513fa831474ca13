//! The rules that make the same choices as an import made.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::art::layer_in_map;
use super::{Choice, Imported, RuleKey, RuleSubject};

/// One rule for each key whose things all went the same way, and the keys whose things did not.
pub fn choices_made(levels: &[Imported]) -> (Vec<(RuleKey, Choice)>, Vec<RuleKey>) {
    let objects = levels.iter().flat_map(|imported| &imported.level.objects);
    let used_layers: HashSet<_> = objects.map(|object| layer_in_map(&object.layer)).collect();
    let mut choices = BTreeMap::<&RuleKey, Option<Choice>>::new();
    for row in levels.iter().flat_map(|imported| &imported.mapping).filter(|row| row.count > 0) {
        // That rule would take with it what other rows decide.
        let leaves_out_too_much = row.key.subject == RuleSubject::Layer
            && row.choice == Choice::LeaveOut
            && used_layers.contains(&*row.key.name);
        let choice = choices.entry(&row.key).or_insert(Some(row.choice));
        choice.take_if(|choice| *choice != row.choice || leaves_out_too_much);
    }
    let split =
        choices.iter().filter(|(_, choice)| choice.is_none()).map(|(key, _)| (*key).clone());
    let split = split.collect();
    let rules = choices.into_iter().filter_map(|(key, choice)| Some((key.clone(), choice?)));
    (rules.collect(), split)
}
