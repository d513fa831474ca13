//! Loading a level, and what it says about itself.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use cholla_binding::records::{NO_OBJECT, Rect, Ref};
use cholla_binding::{Error, ErrorCode, LEVELS, Result, Stage, Text};

use crate::error::{Outcome, call};
use crate::handles::{Level, hand_out, stage};
use crate::memory::{TextBuffer, list, required, text};

/// A tuning or an art file, under the name that the level has for it.
#[repr(C)]
pub struct File {
    pub name: *const c_char,
    pub name_length: usize,
    pub contents: *const c_void,
    pub contents_length: usize,
}

impl File {
    /// # Safety
    /// Both pointers are valid for their lengths.
    unsafe fn read(&self) -> Result<(String, Vec<u8>)> {
        // SAFETY: the caller's promise.
        let name = unsafe { text(self.name, self.name_length, "name") }?;
        // SAFETY: the caller's promise.
        let contents = unsafe { list(self.contents.cast(), self.contents_length, "contents") }?;
        Ok((name.into(), contents.into()))
    }
}

/// Loads a level from the bytes of its file, given its linked files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_load(
    contents: *const c_void,
    contents_length: usize,
    files: *const File,
    file_count: usize,
    level: Option<&mut MaybeUninit<*mut Level>>,
) -> Outcome {
    hand_out(level, "level", || {
        // SAFETY: the header asks for pointers that are valid for their lengths.
        let contents = unsafe { list(contents.cast(), contents_length, "contents") }?;
        // SAFETY: as above.
        let files = unsafe { list(files, file_count, "files") }?;
        // SAFETY: as above, for those in each file.
        let files = files.iter().map(|file| unsafe { file.read() }).collect::<Result<_>>()?;
        Ok(LEVELS.open(Stage::load(contents, files)?))
    })
}

/// Loads a level from a file, with the tuning and the art file that it names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_load_file(
    path: *const c_char,
    path_length: usize,
    level: Option<&mut MaybeUninit<*mut Level>>,
) -> Outcome {
    hand_out(level, "level", || {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let path = unsafe { text(path, path_length, "path") }?;
        Ok(LEVELS.open(Stage::load_file(path)?))
    })
}

/// The name of a tuning or an art file that those bytes of a level call for, relative to its
/// folder. `index` counts from 0, and after the last the result is CHOLLA_RESULT_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_linked_file(
    contents: *const c_void,
    contents_length: usize,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for pointers that are valid for their lengths, and apart.
        let buffer = unsafe { TextBuffer::new(buffer, capacity, length) }?;
        // SAFETY: as above.
        let contents: &[u8] = unsafe { list(contents.cast(), contents_length, "contents") }?;
        let names = cholla_binding::Level::linked_files(contents);
        let none = || Error::new(ErrorCode::NotFound, format!("there is no linked file {index}"));
        buffer.fill(names.get(index).ok_or_else(none)?)
    })
}

/// Lets go of a level. Its runs go on.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_level_close(level: *mut Level) -> Outcome {
    call(|| Ok(LEVELS.close(level.addr())?))
}

/// The playing field.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_level_bounds(
    level: *const Level,
    bounds: Option<&mut MaybeUninit<Rect>>,
) -> Outcome {
    call(|| {
        required(bounds, "bounds")?.write(stage(level)?.bounds());
        Ok(())
    })
}

/// How many times a second to step.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_level_tick_rate(
    level: *const Level,
    tick_rate: Option<&mut MaybeUninit<u32>>,
) -> Outcome {
    call(|| {
        required(tick_rate, "tick_rate")?.write(stage(level)?.tick_rate());
        Ok(())
    })
}

/// How many entries a list has. `list` is a ChollaText.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_level_count(
    level: *const Level,
    list: u32,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        required(count, "count")?.write(stage(level)?.count(Text::try_from(list)?));
        Ok(())
    })
}

/// An entry of a list. `list` is a ChollaText. For an object, `index` is that of its ChollaRef.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_text(
    level: *const Level,
    list: u32,
    index: i32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { TextBuffer::new(buffer, capacity, length) }?;
        buffer.fill(stage(level)?.text(Text::try_from(list)?, index)?)
    })
}

/// The id that a ChollaRef stands for, such as `door`, `cacti#3` or `bounds`. It is empty for
/// CHOLLA_NO_OBJECT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_id(
    level: *const Level,
    object: Ref,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a buffer that is valid for its capacity.
        let buffer = unsafe { TextBuffer::new(buffer, capacity, length) }?;
        buffer.fill(&stage(level)?.id(object)?)
    })
}

/// The ChollaRef for an id, or CHOLLA_RESULT_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_find(
    level: *const Level,
    id: *const c_char,
    id_length: usize,
    object: Option<&mut MaybeUninit<Ref>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let id = unsafe { text(id, id_length, "id") }?;
        if required(object, "object")?.write(stage(level)?.find(id)).index == NO_OBJECT {
            return Err(
                Error::new(ErrorCode::NotFound, format!("there is no object `{id}`")).into()
            );
        }
        Ok(())
    })
}
