use std::ops::Deref;
use std::sync::Arc;

use crate::level::Object;

/// An object that worlds and undo steps share.
///
/// It stays in the list that it was read or made in, which lives as long as any of its objects.
/// An `Arc` each would cost a second copy of a level while it loads, and an allocation an object.
#[derive(Clone)]
pub struct SharedObject {
    list: Arc<Vec<Object>>,
    place: usize,
}

impl SharedObject {
    pub fn all(mut objects: Vec<Object>) -> impl ExactSizeIterator<Item = Self> {
        objects.shrink_to_fit();
        let list = Arc::new(objects);
        (0..list.len()).map(move |place| Self { list: Arc::clone(&list), place })
    }
}

impl Deref for SharedObject {
    type Target = Object;

    #[inline]
    fn deref(&self) -> &Object {
        &self.list[self.place]
    }
}
