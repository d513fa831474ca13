//! Rules that give the very levels that the guesses gave.

use crate::formats::{self, Choice, ImportOptions, Imported, RuleKey, Rules};
use crate::level::text::Source;

/// The rules, and the keys that none can pin. `options` are those of each level.
///
/// A rule outranks every guess, so it may catch things that another row decided. The map is
/// imported again to find such rules.
pub fn rules(
    map: &Source,
    levels: &[Imported],
    options: &[ImportOptions],
    given: Rules,
) -> (Rules, Vec<RuleKey>) {
    let changes_nothing = |rules: &Rules| {
        levels.iter().zip(options).all(|(before, options)| {
            let options = ImportOptions { rules: rules.clone(), ..options.clone() };
            let again = formats::import_source(map, &options, &|_| {});
            again.is_ok_and(|again| again.level == before.level)
        })
    };
    let (choices, mut unpinned) = formats::choices_made(levels);
    let (mut rules, mut batches) = (given, Vec::<&[(RuleKey, Choice)]>::from([&choices[..]]));
    while let Some(batch) = batches.pop() {
        let mut more = rules.clone();
        batch.iter().for_each(|(key, choice)| more.set(key.clone(), Some(*choice)));
        match batch {
            _ if more == rules || changes_nothing(&more) => rules = more,
            [(key, _)] => unpinned.push(key.clone()),
            _ => batches.extend([&batch[batch.len() / 2..], &batch[..batch.len() / 2]]),
        }
    }
    unpinned.retain(|key| rules.get(key.subject, &key.name).is_none());
    (rules, unpinned)
}
