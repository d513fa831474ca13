//! Values that follow from other values.

use std::cell::RefCell;
use std::rc::Rc;

/// A value that is worked out when it is asked for, and again only under another key. The key is
/// all that it depends on, so nothing ever has to say that it is stale.
pub struct Memo<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        if let Some((_, value)) = self.0.borrow().as_ref().filter(|(known, _)| *known == key) {
            return Rc::clone(value);
        }
        let value = Rc::new(make());
        self.0.replace(Some((key, Rc::clone(&value))));
        value
    }

    /// The value under whatever key was last asked for.
    pub fn last(&self) -> Option<Rc<V>> {
        self.0.borrow().as_ref().map(|(_, value)| Rc::clone(value))
    }
}
