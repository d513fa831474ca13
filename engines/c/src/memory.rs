//! The caller's memory: the only place where its pointers are followed.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::slice;

use cholla_binding::{Error, Result};

use crate::error::{Failure, Fallible};

/// Where an answer goes. `name` is the parameter's, here and below.
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Error::argument(format!("`{name}` is null")))
}

/// Stores an answer that may be missing, which then reads as its default.
pub(crate) fn store_optional<T: Default>(
    answer: Option<T>,
    place: &mut MaybeUninit<T>,
    found: &mut MaybeUninit<bool>,
) {
    found.write(answer.is_some());
    place.write(answer.unwrap_or_default());
}

fn check_span<T>(start: *const T, count: usize, name: &str) -> Result<()> {
    if start.is_null() {
        Err(Error::argument(format!("`{name}` is null, but its size is {count}")))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Error::argument(format!("`{name}` cannot have a size of {count}")))
    } else if !start.is_aligned() {
        Err(Error::argument(format!("`{name}` is not aligned")))
    } else {
        Ok(())
    }
}

/// # Safety
/// Unless it is null, `start` points to `count` values that do not change during `'a`.
pub(crate) unsafe fn list<'a, T>(start: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_span(start, count, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

/// # Safety
/// As for [`list`].
pub(crate) unsafe fn text<'a>(start: *const c_char, length: usize, name: &str) -> Result<&'a str> {
    // SAFETY: the caller's promise is the same.
    let bytes = unsafe { list(start.cast::<u8>(), length, name) }?;
    str::from_utf8(bytes).map_err(|error| {
        Error::argument(format!("`{name}` is not UTF-8 at byte {}", error.valid_up_to()))
    })
}

/// Room for an answer of any length, and for that length.
pub(crate) struct Buffer<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut usize,
}

impl<'a, T: Copy> Buffer<'a, T> {
    /// It starts out empty, so a call that fails leaves no stale count.
    ///
    /// # Safety
    /// Unless it is null, `start` has room for `capacity` values that nothing else uses during `'a`.
    pub(crate) unsafe fn new(
        start: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Self> {
        let no_count = || Error::argument("the pointer for the count or the length is null");
        let count = count.ok_or_else(no_count)?.write(0);
        if capacity == 0 {
            return Ok(Self { room: &mut [], count });
        }
        check_span(start, capacity, "buffer")?;
        // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
        Ok(Self { room: unsafe { slice::from_raw_parts_mut(start.cast(), capacity) }, count })
    }

    pub(crate) fn fill(self, items: &[T]) -> Fallible {
        *self.count = items.len();
        let too_small = Failure::TooSmall { needed: items.len(), capacity: self.room.len() };
        self.room.get_mut(..items.len()).ok_or(too_small)?.write_copy_of_slice(items);
        Ok(())
    }
}

/// A [`Buffer`] that holds a C string whatever happens.
pub(crate) struct TextBuffer<'a>(Buffer<'a, u8>);

impl<'a> TextBuffer<'a> {
    /// # Safety
    /// As for [`Buffer::new`].
    pub(crate) unsafe fn new(
        start: *mut c_char,
        capacity: usize,
        length: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Self> {
        // SAFETY: the caller's promise is the same.
        let buffer = unsafe { Buffer::new(start.cast::<u8>(), capacity, length) }?;
        if let Some(first) = buffer.room.first_mut() {
            first.write(0);
        }
        Ok(Self(buffer))
    }

    pub(crate) fn fill(self, text: &str) -> Fallible {
        let Buffer { room, count } = self.0;
        *count = text.len();
        let too_small = Failure::TooSmall { needed: text.len() + 1, capacity: room.len() };
        room.get_mut(text.len()).ok_or(too_small)?.write(0);
        room[..text.len()].write_copy_of_slice(text.as_bytes());
        Ok(())
    }
}
