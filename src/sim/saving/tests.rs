//! Saves that no run wrote, with a checksum that holds. The rest is in `tests/simulation`.

use super::*;
use crate::input::Buttons;
use crate::level::Level;

/// The text with each of its numbers in turn replaced by some others.
fn forgeries(text: &str) -> impl Iterator<Item = String> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts = (1..text.len()).filter(move |&at| is_digit(at) && !is_digit(at - 1));
    starts.flat_map(move |start| {
        let end = (start..).find(|&at| !is_digit(at)).unwrap();
        ["0", "3", "4294967295", "18446744073709551615"]
            .map(|number| format!("{}{number}{}", &text[..start], &text[end..]))
    })
}

#[test]
fn a_forged_save_is_refused_or_runs() {
    let (mut refused, mut ran) = (0, 0);
    for (file, ticks) in [("tests/frozen/v1/saved-level", 75), ("levels/tilt-jump", 100)] {
        let level = Level::load(format!("{file}.ron")).unwrap();
        let script = level.replays[0].inputs.clone();
        let world = World::new(level).unwrap();
        let mut run = world.start();
        (0..ticks).for_each(|_| run.step_script(&script));
        let text = inline(&SavedProgress { state: run.state.clone(), queued: Vec::new() });
        for forgery in forgeries(&text) {
            let Ok(mut run) = world.resume(sealed(&world, &forgery)) else {
                refused += 1;
                continue;
            };
            for action in [Action::Tilt(Default::default()), Action::Respawn] {
                run.act(action).unwrap();
                (0..3).for_each(|_| run.step(Buttons::RIGHT | Buttons::JUMP));
                let _ = (run.hash(), run.score(), run.contacts(), run.drawing(run.view()));
            }
            ran += 1;
        }
    }
    assert!(refused > 100 && ran > 100, "{refused} were refused, and {ran} ran");
}
