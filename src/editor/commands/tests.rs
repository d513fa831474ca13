//! `docs/keys.md`, which is written from the table.

use std::fmt::Write;

use super::{Platform, items};

/// The keys as a page of Markdown.
fn key_reference() -> String {
    let mut page = String::from(
        "# Keys\n\nOn a Mac, Ctrl stands for Command. F1 shows this list in the editor. \
         [In a browser](browser.md#keys) the keys are the same, except where the last column has others.\n\n\
         The letters under Tiles have that meaning only while you [paint tiles](art.md#tile-layers), \
         until Esc. At other times they have the one under Tools or View.\n",
    );
    for menu in items().chunk_by(|a, b| a.0 == b.0) {
        let _ = write!(page, "\n| {} | | In a browser |\n|---|---|---|\n", menu[0].0);
        for (_, item) in menu {
            let [desktop, browser] = [Platform::Desktop, Platform::Browser].map(|platform| {
                platform.keys(item).map(|key| format!("`{key}`")).collect::<Vec<_>>().join(", ")
            });
            let other = match &*browser {
                _ if desktop.is_empty() => continue,
                same if same == desktop => "",
                "" => "None",
                other => other,
            };
            let _ = writeln!(page, "| {} | {desktop} | {other} |", item.label);
        }
    }
    page
}

#[test]
fn the_key_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, key_reference()).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), key_reference(), "run with UPDATE_DOCS=1");
}
