//! The editor on a satchel, as in a browser, where files come without their folders.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::host::{Satchel, Storage};
use crate::testing::bare_host;

const TUNING: &str = "(physics: (gravity: 777))";

struct Tab {
    editor: Editor,
    satchel: Satchel,
}

impl Tab {
    fn new() -> Self {
        let host = bare_host().0;
        let satchel = Satchel::new(Arc::clone(&host.clock));
        let host = Host { storage: Arc::new(satchel.clone()), ..host };
        let preferences = Preferences { solver: false, ..Preferences::default() };
        Self { editor: Editor::new(host, preferences), satchel }
    }

    fn handover(&self) -> Handover<'_> {
        Handover { editor: &self.editor, satchel: &self.satchel }
    }

    fn drops(&mut self, files: &[(&str, &str)]) -> &mut Self {
        let handed = |(name, text): &(&str, &str)| HandedFile {
            name: name.into(),
            bytes: text.as_bytes().into(),
            namesakes: Vec::new(),
        };
        self.handover().take(files.iter().map(handed).collect(), None);
        self.editor.update();
        self
    }

    fn path(&self) -> &str {
        self.editor.files().path().unwrap().to_str().unwrap()
    }

    fn is_tuned(&self) -> bool {
        self.editor.settings().physics.gravity == 777.into()
    }
}

fn tuned_by(name: &str) -> String {
    START.replace("objects: [", &format!("tuning: {name:?},\nobjects: ["))
}

fn leading_to(name: &str) -> String {
    START.replace("// the ground", &format!("Goal(rect: (700, 32, 32, 32), next: {name:?}),"))
}

#[test]
fn a_file_is_found_by_the_end_of_its_name_and_is_written_where_it_is() {
    for name in ["hero.ron", "../../common/Hero.RON", "sub\\hero.ron", "C:\\game\\hero.ron"] {
        let mut tab = Tab::new();
        tab.drops(&[("hero.ron", TUNING), ("one.ron", &tuned_by(name))]);
        assert!(tab.is_tuned() && tab.handover().missing().is_empty(), "{name}");

        tab.satchel.take_changes();
        tab.editor.ask(EditVerb::AimTuning(Destination::File));
        tab.editor.ask(FieldVerb::Type(Property::Knob(&knobs::GRAVITY), "2525".into()));
        tab.editor.ask(FieldVerb::Finish);
        tab.editor.update();
        let changes = tab.satchel.take_changes();
        let users: Vec<_> = changes.iter().filter(|it| it.path.starts_with("/one")).collect();
        assert!(matches!(users[..], [it] if it.path == Path::new("/one/hero.ron") && !it.is_own));
    }
}

#[test]
fn nothing_stands_in_from_another_bundle_or_folder_or_for_itself() {
    let mut tab = Tab::new();
    tab.drops(&[("hero.ron", TUNING), ("one.ron", &tuned_by("hero.ron"))]);
    tab.drops(&[("two.ron", &tuned_by("../one/hero.ron"))]);
    assert_eq!(tab.handover().missing(), [Path::new("/two/../one/hero.ron")]);
    tab.drops(&[("w/old/hero.ron", TUNING), ("w/three.ron", &tuned_by("new/hero.ron"))]);
    assert_eq!(tab.handover().missing(), [Path::new("/w/new/hero.ron")]);
    tab.drops(&[("four.ron", &leading_to("../next/four.ron"))]);
    assert_eq!(tab.handover().missing().len(), 1);
}

#[test]
fn a_missing_file_that_comes_later_changes_no_link_and_opens_nothing() {
    let mut tab = Tab::new();
    tab.drops(&[("one.ron", &tuned_by("../hero.ron"))]).drops(&[("hero.ron", TUNING)]);
    assert!(tab.is_tuned() && !tab.editor.is_modified());

    tab.drops(&[("two.ron", &leading_to("three.ron"))]).drops(&[("three.ron", START)]);
    assert_eq!((tab.path(), tab.handover().missing().len()), ("/two/two.ron", 0));
}

#[test]
fn of_a_folder_the_level_is_opened_that_no_other_leads_to() {
    let mut tab = Tab::new();
    tab.drops(&[
        ("game/stamps/a.ron", START),
        ("game/a.tmx", "<map/>"),
        ("game/levels/boss.ron", START),
        ("game/levels/start.ron", &leading_to("boss.ron")),
    ]);
    assert_eq!(tab.path(), "/game/levels/start.ron");
}

#[test]
fn the_same_file_returns_to_its_bundle_and_a_namesake_gets_its_own() {
    let (mut tab, level) = (Tab::new(), tuned_by("hero.ron"));
    tab.drops(&[("hero.ron", TUNING), ("one.ron", &level)]);
    assert_eq!(tab.drops(&[("one.ron", START)]).path(), "/one-2/one.ron");
    assert!(tab.drops(&[("one.ron", &level)]).is_tuned());
    assert_eq!(tab.drops(&[("data.ron", START)]).path(), "/data-2/data.ron");
}

#[test]
fn a_link_that_leads_out_of_a_bundle_is_saved_as_it_was_written() {
    let satchel = Tab::new().satchel;
    let image = Path::new("/pit/../sets/../../images/rock.png");
    assert_eq!(satchel.link(Some("/pit/pit.ron".as_ref()), image), "../../images/rock.png");
}
