//! Where each feature keeps what it remembers from frame to frame.
//!
//! A feature declares one `#[derive(Default)]` struct and asks for it by type. Its fields are
//! cells, borrowed one at a time and never while the game's code can run, so a signal handler may
//! call back into any feature.
//!
//! All the states share one thread-local, because on Android each thread-local takes one of the
//! process's 128 thread keys.

use super::role;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem::ManuallyDrop;
use std::rc::Rc;

/// For keys that no outsider chooses, where the standard hash would cost more than the lookup.
pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

#[derive(Default)]
pub struct QuickHasher(u64);

struct States {
    by_kind: QuickMap<TypeId, Rc<dyn Any>>,
    oldest_first: Vec<TypeId>,
}

thread_local! {
    // A destructor would run when the thread ends, by which time the engine has gone.
    static STATES: ManuallyDrop<RefCell<States>> = const { ManuallyDrop::new(RefCell::new(States::NONE)) };
}

/// The one `T`, made on first use. Main thread only.
pub fn state<T: Default + 'static>() -> Rc<T> {
    debug_assert!(role::on_main_thread(), "{} left the main thread", std::any::type_name::<T>());
    find(TypeId::of::<T>()).and_then(|state| state.downcast().ok()).unwrap_or_else(|| {
        let state = Rc::<T>::default();
        keep(TypeId::of::<T>(), state.clone());
        state
    })
}

fn find(kind: TypeId) -> Option<Rc<dyn Any>> {
    STATES.with(|states| states.borrow().by_kind.get(&kind).cloned())
}

fn keep(kind: TypeId, state: Rc<dyn Any>) {
    STATES.with(|states| {
        let mut states = states.borrow_mut();
        states.oldest_first.push(kind);
        states.by_kind.insert(kind, state);
    });
}

/// Lets go of every engine object while the engine is still there.
pub fn drop_all() {
    // One at a time, because dropping a state may ask for another.
    while let Some(kind) = STATES.with(|states| states.borrow_mut().oldest_first.pop()) {
        drop(STATES.with(|states| states.borrow_mut().by_kind.remove(&kind)));
    }
    STATES.with(|states| states.replace(States::NONE));
}

impl States {
    const NONE: Self =
        Self { by_kind: HashMap::with_hasher(BuildHasherDefault::new()), oldest_first: Vec::new() };
}

impl Hasher for QuickHasher {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

/// A borrow that visibly ends with its closure.
pub trait Borrowing<T> {
    fn with_borrow<R>(&self, read: impl FnOnce(&T) -> R) -> R;
    fn with_borrow_mut<R>(&self, change: impl FnOnce(&mut T) -> R) -> R;
}

impl<T> Borrowing<T> for RefCell<T> {
    fn with_borrow<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.borrow())
    }

    fn with_borrow_mut<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        change(&mut self.borrow_mut())
    }
}
