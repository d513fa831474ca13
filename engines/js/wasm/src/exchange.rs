//! How text and records cross the boundary.
//!
//! Before a call, JavaScript writes each text into room that it asks for. The call returns how many
//! parts its reply has, or minus the code of its error. The parts stay until the next call.

// SAFETY: for each `no_mangle` here, no other symbol in the wasm module begins with `exchange_`.

use std::any::Any;
use std::cell::RefCell;

use cholla_binding::{Error, Result};

thread_local! {
    static TEXTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Vec<Part>> = const { RefCell::new(Vec::new()) };
}

/// Text, or a list of records.
pub struct Part {
    address: usize,
    bytes: usize,
    _owner: Box<dyn Any>,
}

impl Part {
    pub fn list<T: Copy + 'static>(list: Vec<T>) -> Self {
        let (address, bytes) = (list.as_ptr().expose_provenance(), size_of_val(&*list));
        Self { address, bytes, _owner: Box::new(list) }
    }

    pub fn one<T: Copy + 'static>(record: T) -> Self {
        Self::list(vec![record])
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::list(text.into().into_bytes())
    }
}

/// The texts of a call, in the order in which they were written.
pub struct Texts(std::vec::IntoIter<Vec<u8>>);

impl Texts {
    pub fn is_empty(&self) -> bool {
        self.0.len() == 0
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        self.0.next().ok_or_else(|| Error::argument("a text is missing"))
    }

    pub fn string(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).map_err(|_| Error::argument("a text is not UTF-8"))
    }
}

/// Gives a call its texts, and keeps its reply or its error for JavaScript to read.
pub fn reply<Parts: IntoIterator<Item = Part>>(
    call: impl FnOnce(&mut Texts) -> Result<Parts>,
) -> i32 {
    keep(call(&mut Texts(TEXTS.take().into_iter())).map(Vec::from_iter))
}

#[inline(never)]
fn keep(result: Result<Vec<Part>>) -> i32 {
    let (outcome, parts) = match result {
        Ok(parts) => (parts.len() as i32, parts),
        Err(Error { code, message, cause, file, line, column }) => {
            let place = Part::one([line, column]);
            (-(code as i32), vec![Part::text(message), Part::text(cause), Part::text(file), place])
        }
    };
    REPLY.set(parts);
    outcome
}

/// Where to write the next text of the coming call.
#[unsafe(no_mangle)]
extern "C" fn exchange_room(bytes: usize) -> usize {
    let mut room = vec![0; bytes];
    let address = room.as_mut_ptr().expose_provenance();
    TEXTS.with_borrow_mut(|texts| texts.push(room));
    address
}

#[unsafe(no_mangle)]
extern "C" fn exchange_address(part: usize) -> usize {
    REPLY.with_borrow(|parts| parts[part].address)
}

#[unsafe(no_mangle)]
extern "C" fn exchange_bytes(part: usize) -> usize {
    REPLY.with_borrow(|parts| parts[part].bytes)
}
