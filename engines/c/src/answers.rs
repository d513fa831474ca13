//! What a run says about itself.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use cholla_binding::records::{Contact, Drawn, Event, Hit, Placed, Rect, Summary, Vec2};

use crate::error::{Outcome, call};
use crate::handles::{Run, session};
use crate::memory::{Buffer, required, store_optional, text};

/// The tick, the score, the status and the view.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_summary(
    run: *const Run,
    summary: Option<&mut MaybeUninit<Summary>>,
) -> Outcome {
    call(|| {
        required(summary, "summary")?.write(session(run, |it| Ok(it.summary()))?);
        Ok(())
    })
}

/// A fingerprint of the whole state, the same in every language.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_hash(run: *const Run, hash: Option<&mut MaybeUninit<u64>>) -> Outcome {
    call(|| {
        required(hash, "hash")?.write(session(run, |it| Ok(it.hash()))?);
        Ok(())
    })
}

/// How many switches of that signal are active.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_signal(
    run: *const Run,
    name: *const c_char,
    name_length: usize,
    value: Option<&mut MaybeUninit<u32>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let name = unsafe { text(name, name_length, "name") }?;
        required(value, "value")?.write(session(run, |it| Ok(it.signal(name)))?);
        Ok(())
    })
}

/// The player. If there is none or it is switched off, `found` is false and `player` no object.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_run_player(
    run: *const Run,
    player: Option<&mut MaybeUninit<Placed>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> Outcome {
    call(|| {
        let answer = session(run, |it| Ok(it.player()))?;
        store_optional(answer, required(player, "player")?, required(found, "found")?);
        Ok(())
    })
}

/// The same for the object with that id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_get(
    run: *const Run,
    id: *const c_char,
    id_length: usize,
    object: Option<&mut MaybeUninit<Placed>>,
    found: Option<&mut MaybeUninit<bool>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let id = unsafe { text(id, id_length, "id") }?;
        let answer = session(run, |it| Ok(it.get(id)))?;
        store_optional(answer, required(object, "object")?, required(found, "found")?);
        Ok(())
    })
}

/// All that overlaps `area` now, by id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_overlapping(
    run: *const Run,
    area: Rect,
    buffer: *mut Placed,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(&session(run, |it| it.overlapping(area))?)
    })
}

/// What shows in `view` now, from the back to the front.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_drawing(
    run: *const Run,
    view: Rect,
    buffer: *mut Drawn,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(&session(run, |it| it.drawing(view))?)
    })
}

/// What happened during the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_events(
    run: *const Run,
    buffer: *mut Event,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(&session(run, |it| Ok(it.events()))?)
    })
}

/// What pressed on what during the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_contacts(
    run: *const Run,
    buffer: *mut Contact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        buffer.fill(&session(run, |it| Ok(it.contacts()))?)
    })
}

/// Where a box ends up if it slides by that much as the player would. The buffer gets what stopped
/// it, earliest first, and then what it crossed. `end` is stored even if those do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_run_sweep(
    run: *const Run,
    rect: Rect,
    by: Vec2,
    end: Option<&mut MaybeUninit<Rect>>,
    buffer: *mut Hit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        let (reached, hits) = session(run, |it| it.sweep(rect, by))?;
        required(end, "end")?.write(reached);
        buffer.fill(&hits)
    })
}
