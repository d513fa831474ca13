//! The order of modules in `docs/architecture.md` is true.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split("## ").find(|section| section.starts_with("Modules")).unwrap();
    let order: Vec<_> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();

    for entry in fs::read_dir("src").unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        let is_module = !["lib", "main", "testing"].contains(&&*name);
        assert_eq!(order.contains(&&*name), is_module, "{name}");
    }
    for (place, module) in order.iter().enumerate() {
        for file in sources(&Path::new("src").join(module)) {
            let text = fs::read_to_string(&file).unwrap();
            for below in &order[place + 1..] {
                assert!(
                    !text.contains(&format!("crate::{below}::")),
                    "{} uses {below}",
                    file.display()
                );
            }
        }
    }
}
