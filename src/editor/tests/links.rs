//! Copying a link, and opening one.

use super::*;

const RAIN: &str = r#"Spawner(id: "rain", rect: (400, 500, 300, 8), spawns: Marker, every: 0.1)"#;

impl Editor {
    fn copies_link(&mut self) -> String {
        self.take_requests();
        self.apply(Command::CopyLink);
        let [Request::Copy(link)] = &self.take_requests()[..] else { panic!("nothing was copied") };
        link.clone()
    }

    fn tick_and_hash(&mut self) -> (u64, u64) {
        self.settle();
        self.current_run().map(|run| (run.tick(), run.hash())).unwrap()
    }
}

#[test]
fn the_receiver_sees_the_same_tick_of_an_unsaved_level_and_a_take_with_its_own_seed() {
    let mut sender = User::among(&format!("{RAIN},"));
    sender.apply(EditVerb::settings("Tune", |it| it.physics.gravity = 700.into()));
    let take =
        crate::Replay { seed: Some(9), ..crate::Replay::new("", "20R 9RJ".parse().unwrap()) };
    sender.apply(PlaybackVerb::AddPlayed(take));
    sender.playback.set_length(Some(900));
    sender.seeks(800).set_site("https://example.org/edit/#old");
    let link = sender.copies_link();
    assert!(link.starts_with("https://example.org/edit/#cholla=1."), "{link}");

    let mut receiver = User::new();
    receiver.apply(Verb::Paste(format!("<{link}>.")));
    assert_eq!(receiver.tick_and_hash(), sender.tick_and_hash());
    assert_eq!(receiver.playback().playhead(), 800);
    assert_eq!((receiver.files().path(), receiver.is_modified()), (None, true));
    assert_eq!((receiver.problems().count(), &*receiver.on_disk()), (0, START));
}

#[test]
fn a_link_that_is_copied_while_playing_holds_what_has_been_played() {
    let mut sender = User::new();
    sender.does(Command::Control(Start::Beginning)).waits(20, Buttons::LEFT);
    let (link, mut receiver) = (sender.copies_link(), User::new());
    receiver.apply(FileVerb::OpenLink(link));
    receiver.settle();
    assert_eq!((receiver.playback().playhead(), receiver.hero()), (20, sender.hero()));
}

#[test]
fn a_dressed_level_of_a_world_arrives_bare_and_without_problems() {
    let mut sender = User::new();
    sender.opens(Path::new("levels/canyon-1.ron"));
    let link = sender.seeks(300).copies_link();
    assert!(sender.notice().unwrap().text.contains("without the art"));
    let mut receiver = User::new();
    receiver.apply(FileVerb::OpenLink(link));
    assert_eq!(receiver.tick_and_hash(), sender.tick_and_hash());
    assert_eq!(
        (receiver.problems().count(), receiver.document().content().linked_files()),
        (0, vec![])
    );
}

#[test]
fn unsaved_work_is_asked_about_and_a_damaged_link_leaves_it_alone() {
    let mut user = User::new();
    let link = user.seeks(50).copies_link();
    let edited = user.selects(&["a"]).does(Command::Delete).seeks(0).text();

    user.apply(FileVerb::OpenLink(link[..link.len() - 20].into()));
    let Some(Prompt::Failure { cause, .. }) = user.files().prompt() else { panic!() };
    assert!(cause.contains("cut short"), "{cause}");
    for answer in [Reply::Cancel, Reply::Save] {
        user.apply(FileVerb::Reply(Reply::Cancel));
        user.apply(FileVerb::OpenLink(link.clone()));
        assert!(matches!(user.files().prompt(), Some(Prompt::Unsaved(_))));
        assert_eq!(user.text(), edited);
        user.apply(FileVerb::Reply(answer));
    }
    assert_eq!((user.on_disk(), user.playback().playhead()), (edited, 50));
}

#[test]
fn a_link_that_is_long_or_leads_to_no_site_says_so() {
    let far_apart = |n: u32| format!("Solid(rect: ({}, 900, 8, 8)),", n * n * 7919 % 999_983);
    let mut user = User::among(&(0..400).map(far_apart).collect::<String>());
    user.site = None;
    assert!(user.copies_link().starts_with("cholla=1."));
    assert!(user.is_warned_of("too long for most chats") && user.is_warned_of("not in a browser"));
}

#[test]
fn an_object_with_a_link_in_its_props_is_pasted_as_an_object() {
    let mut user = User::new();
    let link = user.copies_link();
    user.apply(Verb::Paste(format!(
        r#"Marker(id: "bug", rect: (0, 0, 8, 8), props: {{"see": "{link}"}})"#
    )));
    assert!(user.world().object("bug").is_some() && user.files().path().is_some());
}

#[test]
fn a_link_opens_from_a_text_file() {
    let (mut sender, mut receiver) = (User::among(&format!("{RAIN},")), User::new());
    let file = receiver.beside("bug.txt");
    fs::write(&file, format!("<{}>", sender.seeks(30).copies_link())).unwrap();
    receiver.apply(FileVerb::Dropped(file));
    assert_eq!(receiver.tick_and_hash(), sender.tick_and_hash());
}
