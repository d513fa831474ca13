//! A last comment that says that Cholla made a text. It holds a fingerprint of all the rest, so it
//! no longer fits once somebody has worked on the file.

use crate::host::fingerprint;

/// By how its comment starts.
pub struct Signature(pub &'static str);

impl Signature {
    /// Git may have changed the line ends.
    fn comment(&self, text: &str) -> String {
        format!("{}{:016x} -->", self.0, fingerprint(text.replace('\r', "").as_bytes()))
    }

    pub fn sign(&self, text: String) -> Vec<u8> {
        let comment = self.comment(&text);
        (text + &comment + "\n").into()
    }

    /// `None` if the text has no such comment.
    pub fn fits(&self, text: &str) -> Option<bool> {
        let (signed, comment) = text.split_at(text.rfind(self.0)?);
        Some(comment.trim_end() == self.comment(signed))
    }
}
