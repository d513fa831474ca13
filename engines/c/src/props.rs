//! The game's own data, on a level and on its objects.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use cholla_binding::{Error, ErrorCode};

use crate::error::{Outcome, call};
use crate::handles::{Level, stage};
use crate::memory::{TextBuffer, required, text};

/// What a prop holds.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
pub enum PropSort {
    /// There is no such prop.
    #[default]
    None = 0,
    /// `true` or `false`.
    Bool = 1,
    /// A number written without a decimal point.
    Int = 2,
    /// Any other number.
    Float = 3,
    /// Text, which cholla_level_prop_text gives.
    Text = 4,
}

/// A prop. The fields that do not apply are 0.
#[derive(Default)]
#[repr(C)]
pub struct Prop {
    /// What it holds.
    pub sort: PropSort,
    /// For `true` or `false`, 1 or 0.
    pub truth: u32,
    /// For an integer, all of its 64 bits.
    pub integer: i64,
    /// For any number, its value.
    pub number: f64,
}

impl From<&cholla_binding::Prop> for Prop {
    fn from(prop: &cholla_binding::Prop) -> Self {
        use cholla_binding::Prop::{Bool, Float, Int, Text};
        let blank = Self { number: prop.as_f64().unwrap_or_default(), ..Self::default() };
        match *prop {
            Bool(truth) => Self { sort: PropSort::Bool, truth: truth.into(), ..blank },
            Int(integer) => Self { sort: PropSort::Int, integer, ..blank },
            Float(_) => Self { sort: PropSort::Float, ..blank },
            Text(_) => Self { sort: PropSort::Text, ..blank },
            _ => Self::default(),
        }
    }
}

/// A prop of the object at that index or, with CHOLLA_NO_OBJECT, of the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_prop(
    level: *const Level,
    index: i32,
    key: *const c_char,
    key_length: usize,
    prop: Option<&mut MaybeUninit<Prop>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for a pointer that is valid for its length.
        let key = unsafe { text(key, key_length, "key") }?;
        let found = stage(level)?.prop(index, key)?.map(Prop::from);
        required(prop, "prop")?.write(found.unwrap_or_default());
        Ok(())
    })
}

/// The text of such a prop. If it holds none, the result is CHOLLA_RESULT_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cholla_level_prop_text(
    level: *const Level,
    index: i32,
    key: *const c_char,
    key_length: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    call(|| {
        // SAFETY: the header asks for pointers that are valid for their lengths, and apart.
        let buffer = unsafe { TextBuffer::new(buffer, capacity, length) }?;
        // SAFETY: as above.
        let key = unsafe { text(key, key_length, "key") }?;
        match stage(level)?.prop(index, key)? {
            Some(cholla_binding::Prop::Text(text)) => buffer.fill(text),
            _ => Err(Error::new(ErrorCode::NotFound, format!("no prop `{key}` holds text")).into()),
        }
    })
}
