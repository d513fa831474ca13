//! Starting a run, changing it, and keeping it.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use cholla_binding::records::Vec2;
use cholla_binding::{Act, RUNS, Session, restore};

use crate::error::{Outcome, call};
use crate::handles::{Level, Run, hand_out, session, stage};
use crate::memory::{TextBuffer, list, required, text};

/// Starts a run at tick 0, with the level's own seed.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_level_start(
    level: *const Level,
    run: Option<&mut MaybeUninit<*mut Run>>,
) -> Outcome {
    hand_out(run, "run", || Ok(RUNS.open(Session::start(stage(level)?, None))))
}

/// Starts a run at tick 0. The seed decides what spawners make.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_level_start_with_seed(
    level: *const Level,
    seed: u64,
    run: Option<&mut MaybeUninit<*mut Run>>,
) -> Outcome {
    hand_out(run, "run", || Ok(RUNS.open(Session::start(stage(level)?, Some(seed)))))
}

/// Starts a run of a stored replay, for cholla_run_step_replay to play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_start_replay(
    level: *const Level,
    name: *const c_char,
    name_length: usize,
    run: Option<&mut MaybeUninit<*mut Run>>,
) -> Outcome {
    hand_out(run, "run", || {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let name = unsafe { text(name, name_length, "name") }?;
        Ok(RUNS.open(Session::start_replay(stage(level)?, name)?))
    })
}

/// Goes on from a saved game, which any language may have written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_resume(
    level: *const Level,
    saved: *const c_void,
    saved_length: usize,
    run: Option<&mut MaybeUninit<*mut Run>>,
) -> Outcome {
    hand_out(run, "run", || {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let saved = unsafe { list(saved.cast(), saved_length, "saved") }?;
        Ok(RUNS.open(Session::resume(stage(level)?, saved)?))
    })
}

/// Lets go of a run or a snapshot.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_close(run: *mut Run) -> Outcome {
    call(|| Ok(RUNS.close(run.addr())?))
}

/// Advances by one tick, with those bits of ChollaButton held.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_step(run: *mut Run, buttons: u32) -> Outcome {
    call(|| session(run, |it| it.step(buttons)))
}

/// Plays the next tick of its stored replay. Once that is over it does nothing, and stores false.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_step_replay(
    run: *mut Run,
    stepped: Option<&mut MaybeUninit<bool>>,
) -> Outcome {
    call(|| {
        let stepped = required(stepped, "stepped")?.write(false);
        *stepped = session(run, Session::step_replay)?;
        Ok(())
    })
}

/// Sets the accelerometer's reading, in m/s^2. Like each action, it acts as the next tick starts.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_tilt(run: *mut Run, x: f64, y: f64) -> Outcome {
    call(|| session(run, |it| it.act(Act::Tilt(Vec2 { x, y }))))
}

/// Puts the player's bottom-left corner there, at rest and alive.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_place(run: *mut Run, x: f64, y: f64) -> Outcome {
    call(|| session(run, |it| it.act(Act::Place(Vec2 { x, y }))))
}

/// Sets the player's velocity, in units/s.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_kick(run: *mut Run, x: f64, y: f64) -> Outcome {
    call(|| session(run, |it| it.act(Act::Kick(Vec2 { x, y }))))
}

/// Takes an object out of the run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_off(
    run: *mut Run,
    id: *const c_char,
    id_length: usize,
) -> Outcome {
    // SAFETY: the header asks for a pointer that is valid for its length.
    call(|| session(run, |it| it.act(Act::Off(unsafe { text(id, id_length, "id") }?))))
}

/// Brings it back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_on(
    run: *mut Run,
    id: *const c_char,
    id_length: usize,
) -> Outcome {
    // SAFETY: the header asks for a pointer that is valid for its length.
    call(|| session(run, |it| it.act(Act::On(unsafe { text(id, id_length, "id") }?))))
}

/// Goes back to the last checkpoint, or to the start.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_respawn(run: *mut Run) -> Outcome {
    call(|| session(run, |it| it.act(Act::Respawn)))
}

/// Makes a copy, which goes on exactly as the original would. Close it as any other run.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_snapshot(
    run: *const Run,
    snapshot: Option<&mut MaybeUninit<*mut Run>>,
) -> Outcome {
    hand_out(snapshot, "snapshot", || RUNS.snapshot(run.addr()))
}

/// Takes a run, and its recording, back to a snapshot, which can be used again.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_restore(run: *mut Run, snapshot: *const Run) -> Outcome {
    call(|| Ok(restore(run.addr(), snapshot.addr())?))
}

/// The run as text, for cholla_level_resume.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_save(
    run: *const Run,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { TextBuffer::new(buffer, capacity, length) }?;
        buffer.fill(&session(run, |it| Ok(it.save()))?)
    })
}

/// A level file for the editor, with all of this run as a replay of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_recording(
    run: *const Run,
    name: *const c_char,
    name_length: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for pointers that are valid for their lengths, and apart.
        let buffer = unsafe { TextBuffer::new(buffer, capacity, length) }?;
        // SAFETY: as above.
        let name = unsafe { text(name, name_length, "name") }?;
        buffer.fill(&session(run, |it| it.recording(name))?)
    })
}
