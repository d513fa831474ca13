//! Stepping a run, changing it, and asking it.

// SAFETY: for each `no_mangle` here, no other symbol in the wasm module begins with `run_`.

use cholla_binding::records::{Rect, Vec2};
use cholla_binding::{Act, Handle, RUNS, Result, Session, restore};

use crate::exchange::{Part, Texts, reply};

fn ask<Parts: IntoIterator<Item = Part>>(
    run: Handle,
    call: impl FnOnce(&mut Session, &mut Texts) -> Result<Parts>,
) -> i32 {
    reply(|texts| RUNS.with(run, |session| call(session, texts)))
}

fn act(run: Handle, act: Act<'_>) -> Result<[Part; 0]> {
    RUNS.with(run, |session| session.act(act)).map(|()| [])
}

#[unsafe(no_mangle)]
extern "C" fn run_close(run: Handle) -> i32 {
    reply(|_| RUNS.close(run).map(|()| []))
}

#[unsafe(no_mangle)]
extern "C" fn run_step(run: Handle, buttons: u32) -> i32 {
    ask(run, |session, _| session.step(buttons).map(|()| []))
}

#[unsafe(no_mangle)]
extern "C" fn run_step_replay(run: Handle) -> i32 {
    ask(run, |session, _| Ok([Part::one(u32::from(session.step_replay()?))]))
}

#[unsafe(no_mangle)]
extern "C" fn run_tilt(run: Handle, x: f64, y: f64) -> i32 {
    reply(|_| act(run, Act::Tilt(Vec2 { x, y })))
}

#[unsafe(no_mangle)]
extern "C" fn run_place(run: Handle, x: f64, y: f64) -> i32 {
    reply(|_| act(run, Act::Place(Vec2 { x, y })))
}

#[unsafe(no_mangle)]
extern "C" fn run_kick(run: Handle, x: f64, y: f64) -> i32 {
    reply(|_| act(run, Act::Kick(Vec2 { x, y })))
}

/// Takes an id.
#[unsafe(no_mangle)]
extern "C" fn run_off(run: Handle) -> i32 {
    reply(|texts| act(run, Act::Off(&texts.string()?)))
}

/// Takes an id.
#[unsafe(no_mangle)]
extern "C" fn run_on(run: Handle) -> i32 {
    reply(|texts| act(run, Act::On(&texts.string()?)))
}

#[unsafe(no_mangle)]
extern "C" fn run_respawn(run: Handle) -> i32 {
    reply(|_| act(run, Act::Respawn))
}

#[unsafe(no_mangle)]
extern "C" fn run_summary(run: Handle) -> i32 {
    ask(run, |session, _| Ok([Part::one(session.summary())]))
}

#[unsafe(no_mangle)]
extern "C" fn run_player(run: Handle) -> i32 {
    ask(run, |session, _| Ok(session.player().map(Part::one)))
}

/// Takes an id.
#[unsafe(no_mangle)]
extern "C" fn run_get(run: Handle) -> i32 {
    ask(run, |session, texts| Ok(session.get(&texts.string()?).map(Part::one)))
}

#[unsafe(no_mangle)]
extern "C" fn run_overlapping(run: Handle, x: f64, y: f64, w: f64, h: f64) -> i32 {
    ask(run, |session, _| Ok([Part::list(session.overlapping(Rect { x, y, w, h })?)]))
}

#[unsafe(no_mangle)]
extern "C" fn run_drawing(run: Handle, x: f64, y: f64, w: f64, h: f64) -> i32 {
    ask(run, |session, _| Ok([Part::list(session.drawing(Rect { x, y, w, h })?)]))
}

#[unsafe(no_mangle)]
extern "C" fn run_events(run: Handle) -> i32 {
    ask(run, |session, _| Ok([Part::list(session.events())]))
}

#[unsafe(no_mangle)]
extern "C" fn run_contacts(run: Handle) -> i32 {
    ask(run, |session, _| Ok([Part::list(session.contacts())]))
}

/// Takes the signal's name.
#[unsafe(no_mangle)]
extern "C" fn run_signal(run: Handle) -> i32 {
    ask(run, |session, texts| Ok([Part::one(session.signal(&texts.string()?))]))
}

#[unsafe(no_mangle)]
extern "C" fn run_sweep(run: Handle, x: f64, y: f64, w: f64, h: f64, by_x: f64, by_y: f64) -> i32 {
    ask(run, |session, _| {
        let (rect, met) = session.sweep(Rect { x, y, w, h }, Vec2 { x: by_x, y: by_y })?;
        Ok([Part::one(rect), Part::list(met)])
    })
}

#[unsafe(no_mangle)]
extern "C" fn run_snapshot(run: Handle) -> i32 {
    reply(|_| Ok([Part::one(RUNS.snapshot(run)?)]))
}

#[unsafe(no_mangle)]
extern "C" fn run_restore(run: Handle, snapshot: Handle) -> i32 {
    reply(|_| restore(run, snapshot).map(|()| []))
}

#[unsafe(no_mangle)]
extern "C" fn run_save(run: Handle) -> i32 {
    ask(run, |session, _| Ok([Part::text(session.save())]))
}

#[unsafe(no_mangle)]
extern "C" fn run_hash(run: Handle) -> i32 {
    ask(run, |session, _| Ok([Part::one(session.hash())]))
}

/// Takes the replay's name.
#[unsafe(no_mangle)]
extern "C" fn run_recording(run: Handle) -> i32 {
    ask(run, |session, texts| Ok([Part::text(session.recording(&texts.string()?)?)]))
}
