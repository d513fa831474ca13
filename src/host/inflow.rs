//! Bytes that another program is still writing: to a pipe, or to the end of a file.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::storage::{Stamp, Storage};

/// How many bytes are handed over at a time.
const CHUNK: usize = 32 << 10;
/// A pipe's writer is held up only once this many bytes wait to be taken.
const MOST_WAITING: usize = 64 << 20;
/// A file is known again by this many of the bytes that were read last.
const LANDMARK: usize = 256;

/// What there is to take just now.
#[derive(Debug)]
pub enum Arrival {
    Bytes(Vec<u8>),
    Nothing,
    /// The file no longer begins with what was taken from it.
    Rewritten,
    End(io::Result<()>),
}

/// A stream that a thread drains as it comes, so that its writer does not wait for the window.
#[derive(Clone, Debug, Default)]
pub struct Pipe(Arc<Mutex<Backlog>>);

#[derive(Debug, Default)]
struct Backlog {
    bytes: VecDeque<u8>,
    end: Option<io::Result<()>>,
}

impl PartialEq for Pipe {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Pipe {
    /// `open` may block. Once the last clone is dropped, what still comes is read and thrown away.
    pub fn drain<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Self {
        let pipe = Self::default();
        let backlog = Arc::downgrade(&pipe.0);
        thread::spawn(move || {
            let end = open().and_then(|source| pour(source, &backlog));
            if let Some(backlog) = backlog.upgrade() {
                lock(&backlog).end = Some(end);
            }
        });
        pipe
    }

    /// Never blocks. The end is given once.
    pub fn take(&self) -> Arrival {
        let mut backlog = lock(&self.0);
        match backlog.bytes.len().min(CHUNK) {
            0 => {
                backlog.bytes.shrink_to(CHUNK);
                backlog.end.take().map_or(Arrival::Nothing, Arrival::End)
            }
            length => Arrival::Bytes(backlog.bytes.drain(..length).collect()),
        }
    }
}

fn lock(backlog: &Mutex<Backlog>) -> MutexGuard<'_, Backlog> {
    backlog.lock().unwrap_or_else(PoisonError::into_inner)
}

fn pour(mut source: impl Read, backlog: &Weak<Mutex<Backlog>>) -> io::Result<()> {
    let is_full = |it: Arc<Mutex<Backlog>>| lock(&it).bytes.len() + CHUNK > MOST_WAITING;
    let mut chunk = vec![0; CHUNK];
    loop {
        let length = match source.read(&mut chunk) {
            Ok(0) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result?,
        };
        while backlog.upgrade().is_some_and(is_full) {
            thread::sleep(Duration::from_millis(2));
        }
        if let Some(backlog) = backlog.upgrade() {
            lock(&backlog).bytes.extend(&chunk[..length]);
        }
    }
}

/// A file that is read from its start, and then followed as it grows.
pub struct Tail {
    storage: Arc<dyn Storage>,
    path: PathBuf,
    taken: u64,
    landmark: Vec<u8>,
    /// The file as it was when it was last looked at.
    stamp: Option<Stamp>,
}

impl Tail {
    pub fn new(storage: Arc<dyn Storage>, path: PathBuf) -> Self {
        Self { stamp: storage.stamp(&path), storage, path, taken: 0, landmark: Vec::new() }
    }

    /// How many bytes have been taken.
    pub fn taken(&self) -> u64 {
        self.taken
    }

    pub fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    /// A file that is missing may come back, as when a game deletes it before each run.
    pub fn take(&mut self) -> Arrival {
        let Some(stamp) = self.storage.stamp(&self.path) else { return Arrival::Nothing };
        // Appending makes it longer, so any other change is a new text.
        let before = self.stamp.replace(stamp);
        if before.is_some_and(|before| before != stamp && stamp.bytes <= before.bytes) {
            return Arrival::Rewritten;
        } else if stamp.bytes <= self.taken {
            return Arrival::Nothing;
        }
        let known = self.landmark.len();
        match self.storage.read_part(&self.path, self.taken - known as u64, known + CHUNK) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Arrival::Nothing,
            Err(error) => Arrival::End(Err(error)),
            Ok(bytes) if !bytes.starts_with(&self.landmark) => Arrival::Rewritten,
            Ok(bytes) if bytes.len() == known => Arrival::Nothing,
            Ok(mut bytes) => {
                self.landmark = bytes[bytes.len().saturating_sub(LANDMARK)..].to_vec();
                self.taken += (bytes.len() - known) as u64;
                Arrival::Bytes(bytes.split_off(known))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::host::Memory;

    #[test]
    fn a_writer_is_not_held_up_by_a_pipe_that_nobody_takes_from_or_wants() {
        let (reader, mut writer) = io::pipe().unwrap();
        let pipe = Pipe::drain(|| Ok(reader));
        writer.write_all(&vec![b'x'; 2 << 20]).unwrap();
        assert!(matches!(pipe.take(), Arrival::Bytes(bytes) if bytes.len() == CHUNK));
        drop(pipe);
        writer.write_all(&vec![b'x'; MOST_WAITING + (1 << 20)]).unwrap();
    }

    #[test]
    fn a_file_is_followed_as_it_grows_and_known_when_it_is_another() {
        for other in ["", "one two", "uno two three"] {
            let (storage, path) = (Memory::default(), PathBuf::from("/run.jsonl"));
            let mut tail = Tail::new(Arc::new(storage.clone()), path.clone());
            for (text, news) in [("one", "one"), ("one two", " two")] {
                storage.write(&path, text.as_bytes()).unwrap();
                assert!(matches!(tail.take(), Arrival::Bytes(bytes) if bytes == news.as_bytes()));
                assert!(matches!(tail.take(), Arrival::Nothing));
            }
            storage.write(&path, other.as_bytes()).unwrap();
            assert!(matches!(tail.take(), Arrival::Rewritten), "{other}");
        }
    }
}
