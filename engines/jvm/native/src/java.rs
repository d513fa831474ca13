//! All that is asked of the Java machine: reading and writing byte arrays, and throwing.
//!
//! The types here have private fields, so only the machine makes them, as the arguments of a native
//! method. That is why they are valid, on this thread, for as long as they can be named.

use std::ptr;

use cholla_binding::records::{Contact, Drawn, Event, Hit, Overlap, Placed, Rect, Summary, Vec2};
use cholla_binding::{Error, ErrorCode, Result, guarded};
use jni_sys::{JNIEnv, JNINativeInterface__1_2, jbyteArray, jclass, jsize, jvalue};

/// This thread's way into the machine.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Env(*mut JNIEnv);

/// The class `cholla.Native`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Class(jclass);

/// A `byte[]`, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Bytes(jbyteArray);

impl Default for Bytes {
    fn default() -> Self {
        Self(ptr::null_mut())
    }
}

/// What Java reads as it lies in memory.
///
/// # Safety
/// The type has no padding.
pub unsafe trait Plain: Copy {}

macro_rules! plain {
    ($($type:ty),*) => {$(
        // SAFETY: a byte has no padding, and Java's tests hold each record to having none.
        unsafe impl Plain for $type {}
    )*};
}
plain!(u8, Contact, Drawn, Event, Hit, Overlap, Placed, Rect, Summary, Vec2);

impl Env {
    fn functions(&self) -> &JNINativeInterface__1_2 {
        // SAFETY: the machine gave this pointer, and every machine has the functions of JNI 1.2.
        unsafe { &(**self.0).v1_2 }
    }

    /// Runs the body of a native method. An error or a panic becomes an exception.
    pub fn call<T: Default>(self, class: Class, body: impl FnOnce() -> Result<T>) -> T {
        guarded(body).unwrap_or_else(|error| {
            self.throw(class, &error);
            T::default()
        })
    }

    /// Has `Native.fail` throw, since JNI's own `ThrowNew` would garble an emoji.
    fn throw(self, class: Class, error: &Error) {
        // SAFETY: this may be asked at any time.
        if unsafe { (self.functions().ExceptionCheck)(self.0) } {
            return;
        }
        // Where a step fails, the machine has thrown an error of its own.
        let Ok(texts) = self.new_texts([&error.message, &error.cause, &error.file]) else { return };
        let (name, signature) = (c"fail".as_ptr(), c"(III[B)V".as_ptr());
        // SAFETY: the class is valid, both texts end in a NUL, and no exception is pending.
        let fail =
            unsafe { (self.functions().GetStaticMethodID)(self.0, class.0, name, signature) };
        if fail.is_null() {
            return;
        }
        let [code, line, column] =
            [error.code as u32, error.line, error.column].map(|it| jvalue { i: it.cast_signed() });
        let arguments = [code, line, column, jvalue { l: texts.0 }];
        // SAFETY: the method is of that class, and the arguments match its signature.
        unsafe {
            (self.functions().CallStaticVoidMethodA)(self.0, class.0, fail, arguments.as_ptr())
        }
    }

    fn length(self, array: Bytes) -> Result<jsize> {
        if array.0.is_null() {
            return Err(Error::argument("an array is null"));
        }
        // SAFETY: it is an array, and not null.
        Ok(unsafe { (self.functions().GetArrayLength)(self.0, array.0) })
    }

    /// A copy of the first `length` bytes.
    fn first(self, array: Bytes, length: jsize) -> Result<Vec<u8>> {
        if !(0..=self.length(array)?).contains(&length) {
            return Err(Error::argument(format!("the array has no {length} bytes")));
        }
        let mut bytes = vec![0_u8; length as usize];
        let start = bytes.as_mut_ptr().cast();
        // SAFETY: the array is not null, and both it and the copy hold `length` bytes.
        unsafe { (self.functions().GetByteArrayRegion)(self.0, array.0, 0, length, start) };
        Ok(bytes)
    }

    /// A copy of the whole array.
    pub fn bytes(self, array: Bytes) -> Result<Vec<u8>> {
        self.first(array, self.length(array)?)
    }

    /// The text in the first `length` bytes.
    pub fn text(self, array: Bytes, length: jsize) -> Result<String> {
        utf8(self.first(array, length)?)
    }

    /// Gives the number of records, and writes them if all fit. If not, Java asks again.
    pub fn fill<T: Plain>(self, array: Bytes, records: &[T]) -> Result<jsize> {
        let size = java_size(size_of_val(records))?;
        if 0 < size && size <= self.length(array)? {
            let start = records.as_ptr().cast();
            // SAFETY: the array has room, and each of the records' `size` bytes is initialised.
            unsafe { (self.functions().SetByteArrayRegion)(self.0, array.0, 0, size, start) };
        }
        java_size(records.len())
    }

    /// A new array.
    pub fn new_bytes(self, bytes: &[u8]) -> Result<Bytes> {
        // SAFETY: the size is not negative, and no exception is pending.
        let array = unsafe { (self.functions().NewByteArray)(self.0, java_size(bytes.len())?) };
        if array.is_null() {
            return Err(Error::new(ErrorCode::Internal, "Java is out of memory"));
        }
        self.fill(Bytes(array), bytes)?;
        Ok(Bytes(array))
    }

    /// A new array with each text after its length, as four big-endian bytes.
    pub fn new_texts(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Bytes> {
        let mut bytes = Vec::new();
        for text in texts {
            bytes.extend(java_size(text.as_ref().len())?.to_be_bytes());
            bytes.extend(text.as_ref().as_bytes());
        }
        self.new_bytes(&bytes)
    }
}

pub fn utf8(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|_| Error::argument("the text is not UTF-8"))
}

fn java_size(size: usize) -> Result<jsize> {
    jsize::try_from(size).map_err(|_| Error::argument("the answer is too large for a Java array"))
}
