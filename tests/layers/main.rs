//! The source has the shape that `docs/architecture.md` says it has.
#![allow(clippy::unwrap_used)]

mod source;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use source::{Crate, ModulePath};

/// Who imports whom, among modules that have the same parent.
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

fn siblings(code: &Crate) -> Graph {
    let mut graph = Graph::new();
    for (file, home) in code.imports() {
        let shared = file.module.iter().zip(&home).take_while(|(a, b)| a == b).count();
        if let (Some(from), Some(to)) = (file.module.get(..=shared), home.get(..=shared)) {
            graph.entry(from.to_vec()).or_default().insert(to.to_vec());
        }
    }
    graph
}

/// For each folder that is in a circle, one way round it.
fn circles(code: &Crate) -> Vec<String> {
    let graph = siblings(code);
    let circle_from = |start: &ModulePath| {
        let (mut ways, mut seen) = (vec![vec![start]], BTreeSet::new());
        while let Some(way) = ways.pop() {
            for next in graph.get(*way.last()?).into_iter().flatten() {
                if next == start {
                    return Some(
                        way.iter().map(|it| it.join("::")).collect::<Vec<_>>().join(" > "),
                    );
                }
                ways.extend(seen.insert(next).then(|| [&way[..], &[next]].concat()));
            }
        }
        None
    };
    graph.keys().filter(|module| code.is_folder(module)).filter_map(circle_from).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split("## ").find(|section| section.starts_with("Modules")).unwrap();
    let cells = table.lines().filter_map(|row| row.strip_prefix("| ")?.split('|').next());
    let order: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let place = |module: &String| order.iter().position(|name| name == module).unwrap();

    let code = Crate::read("src");
    let modules: BTreeSet<_> =
        code.files.iter().filter_map(|it| it.module.first()).map(|it| &**it).collect();
    assert_eq!(modules, order.iter().copied().collect());
    for (file, home) in code.imports() {
        if let (Some(from), Some(to)) = (file.module.first(), home.first()) {
            assert!(place(to) <= place(from), "{} uses {to}", file.path);
        }
    }
}

#[test]
fn no_folder_is_in_a_circle_of_imports() {
    assert_eq!(circles(&Crate::read("src")), [""; 0]);
}

#[test]
fn one_name_means_one_type() {
    let code = Crate::read("src");
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for file in &code.files {
        file.types.iter().for_each(|name| homes.entry(name).or_default().push(&file.path));
    }
    homes.retain(|_, files| files.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

#[test]
fn only_the_host_knows_of_disks_clocks_and_threads() {
    let may = ["src/host/", "src/reading.rs", "src/cli/", "src/main.rs", "src/ui/desktop.rs"];
    let desktop = [
        "std::env",
        "std::process",
        "std::fs",
        "std::thread",
        "std::time::Instant",
        "std::time::SystemTime",
    ];
    for file in Crate::read("src").files {
        for path in file.paths.iter().map(|path| path.join("::")) {
            let is_desktop = desktop.iter().any(|it| path.starts_with(it));
            assert!(
                !is_desktop || may.iter().any(|it| file.path.starts_with(it)),
                "{} uses {path}",
                file.path
            );
        }
    }
}

#[test]
fn an_import_is_followed_however_it_is_spelled() {
    for spelling in [
        "use crate::b::inner::B;",
        "use crate::{c::C, Root};",
        "use super::b::{self, inner::*};",
        "fn f() -> crate::Root {}",
        "m! { $crate::b::B }",
    ] {
        let code = Crate::of([
            ("src/lib.rs", "pub use b::B as Root;"),
            ("src/a.rs", spelling),
            ("src/b/mod.rs", "pub use inner::B;"),
            ("src/b/inner.rs", "pub struct B(crate::a::A);"),
        ]);
        assert_eq!(circles(&code), ["b > a"], "{spelling}");
    }
}

#[test]
fn comments_texts_and_tests_import_nothing() {
    let a = r#"/// crate::b::B
        const A: &str = "crate::b::B";
        #[cfg(test)] mod tests { use crate::b::B; }"#;
    let code =
        Crate::of([("src/a.rs", a), ("src/b/mod.rs", "use crate::a::A;"), ("src/b/c.rs", "")]);
    assert_eq!(circles(&code), [""; 0]);
    assert_eq!(code.imports().count(), 1);
}
