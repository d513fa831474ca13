//! A world: the levels in one folder, in the order of their `next` links.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use crate::formats::RonSort;
use crate::host::{Host, file_name, pause};
use crate::level::text::Source;

/// A level's place in its world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placing {
    pub path: PathBuf,
    /// The levels that its goals name, each once, as they are written.
    pub next: Vec<String>,
    /// Whether one of them is the level that is listed after it.
    pub leads_on: bool,
}

/// The levels in a folder. Each comes before those that it leads to, except round a circle. Those
/// with no links come last, and names settle the rest.
pub async fn levels_in(host: &Host, folder: &Path) -> Vec<Placing> {
    let (storage, mut levels) = (&*host.storage, Vec::new());
    for path in ron_files(host, folder) {
        // A level that cannot be read is listed, so that it can be reported.
        let source = host.load(&path).ok();
        if source.as_ref().is_none_or(is_level) {
            let mut next = source.as_ref().map(Source::next_levels).unwrap_or_default();
            next.sort_by_cached_key(|name| natural(name));
            next.dedup();
            levels.push(Placing { path, next, leads_on: false });
        }
        pause().await;
    }

    let real_paths = levels.iter().enumerate().rev();
    let places: HashMap<_, _> =
        real_paths.filter_map(|(place, it)| Some((storage.real_path(&it.path)?, place))).collect();
    let links_of = |level: &Placing| {
        let files = level.next.iter().map(|name| storage.linked_file(&level.path, name));
        files.filter_map(|file| places.get(&storage.real_path(&file)?).copied()).collect()
    };
    let links: Vec<Vec<usize>> = levels.iter().map(links_of).collect();
    let order = in_order(&links);
    let placings = order.iter().enumerate().map(|(row, &place)| Placing {
        leads_on: order.get(row + 1).is_some_and(|after| links[place].contains(after)),
        ..levels[place].clone()
    });
    placings.collect()
}

/// The RON files in a folder, by name. Hidden ones are other programs' scraps.
pub fn ron_files(host: &Host, folder: &Path) -> Vec<PathBuf> {
    let mut files = host.storage.list(folder);
    files.retain(|path| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
            && !file_name(path).starts_with('.')
            && host.storage.is_file(path)
    });
    files.sort_by_cached_key(|path| (natural(&file_name(&path.with_extension(""))), path.clone()));
    files
}

/// Tuning files, rules files and a game's other data are no levels. A text that shows nothing of
/// what it is, and does not parse, is taken for a broken one.
fn is_level(source: &Source) -> bool {
    RonSort::shows_a_level(source)
        || (source.top_level_names().is_empty() && source.parse_ron::<IgnoredAny>().is_err())
}

/// Sorts `1-2` before `1-10`, in any case.
fn natural(name: &str) -> Vec<(usize, Vec<u8>)> {
    let lower = name.to_lowercase();
    let runs = lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits: Vec<_> = run.iter().copied().skip_while(|digit| *digit == b'0').collect();
            (digits.len(), digits)
        }
        false => (usize::MAX, run.to_vec()),
    };
    runs.map(key).collect()
}

/// `links` gives, for each level, the levels that it leads to.
fn in_order(links: &[Vec<usize>]) -> Vec<usize> {
    let mut is_led_to = vec![false; links.len()];
    links.iter().flatten().for_each(|&level| is_led_to[level] = true);
    let mut starts: Vec<_> = (0..links.len()).collect();
    starts.sort_by_key(|&level| (links[level].is_empty(), is_led_to[level]));

    let (mut order, mut is_seen) = (Vec::new(), vec![false; links.len()]);
    for start in starts {
        // Depth first. A level is finished after all that it leads to, so the result is turned round.
        let (first, mut way) = (order.len(), Vec::new());
        let mut enter = |level: usize| {
            (!std::mem::replace(&mut is_seen[level], true)).then(|| (level, links[level].iter()))
        };
        way.extend(enter(start));
        while let Some((level, untried)) = way.last_mut() {
            match untried.next_back() {
                Some(&next) => way.extend(enter(next)),
                None => {
                    order.push(*level);
                    way.pop();
                }
            }
        }
        order[first..].reverse();
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::finish;
    use crate::testing::{bare_host, level_text};

    fn leading_to(names: &[&str]) -> String {
        let goal = |name| format!("Goal(rect: (0, 0, 8, 8), next: \"{name}.ron\"),");
        level_text(&names.iter().map(goal).collect::<String>())
    }

    /// The names in order, with `>` after each that leads to the one after it.
    fn listed(files: &[(&str, String)]) -> String {
        let (host, _) = bare_host();
        for (name, text) in files {
            host.storage.write(format!("/w/{name}.ron").as_ref(), text.as_bytes()).unwrap();
        }
        let shown = |level: &Placing| {
            file_name(&level.path).replace(".ron", if level.leads_on { ">" } else { " " })
        };
        finish(levels_in(&host, "/w".as_ref())).iter().map(shown).collect::<String>().trim().into()
    }

    fn order_of(levels: &[(&str, &[&str])]) -> String {
        listed(&levels.iter().map(|(name, next)| (*name, leading_to(next))).collect::<Vec<_>>())
    }

    #[test]
    fn links_come_before_names_and_names_count_as_people_do() {
        let levels: [(_, &[_]); _] =
            [("z", &["../w/m"]), ("m", &["a"]), ("a", &[]), ("1-10", &[]), ("1-2", &["gone"])];
        assert_eq!(order_of(&levels), "z>m>a 1-2 1-10");
    }

    #[test]
    fn branches_come_before_the_level_where_they_meet() {
        let levels: [(_, &[_]); _] =
            [("top", &["x", "y"]), ("x", &["end"]), ("y", &["end"]), ("end", &[])];
        assert_eq!(order_of(&levels), "top>x y>end");
    }

    #[test]
    fn each_level_of_a_circle_is_listed_once() {
        assert_eq!(order_of(&[("a", &["c"]), ("b", &["a"]), ("c", &["b"])]), "a>c>b");
        assert_eq!(order_of(&[("a", &["b"]), ("b", &["a", "b"]), ("in", &["b"])]), "in>b>a");
    }

    #[test]
    fn a_broken_level_keeps_its_place_and_other_files_have_none() {
        let files = [
            ("c", leading_to(&["b"])),
            ("b", leading_to(&["a"]).replace("(0, 0, 8, 8)", "oops")),
            ("a", leading_to(&[])),
            ("merge", "<<<<<<< HEAD".into()),
            ("tuning", "(physics: (gravity: 9))".into()),
            ("bare", "()".into()),
            ("rules", "(version: 1)".into()),
            ("sounds", "[\"jump.ogg\"]".into()),
            (".scrap", leading_to(&[])),
        ];
        assert_eq!(listed(&files), "c>b>a merge");
    }

    #[test]
    fn a_very_long_chain_needs_no_deep_stack() {
        let links: Vec<_> =
            (0..200_000_usize).map(|it| Vec::from_iter(it.checked_sub(1))).collect();
        assert!(in_order(&links).into_iter().eq((0..200_000).rev()));
    }
}
