//! Where each feature keeps what it remembers from frame to frame.
//!
//! A feature declares one `#[derive(Default)]` struct and asks for it by type. Its fields are
//! cells, borrowed one at a time and never while the game's code can run, so a signal handler may
//! call back into any feature.
//!
//! They all share one thread-local, because on Android each one takes one of the process's 128
//! thread keys.

use super::role;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

type States = RefCell<Vec<(TypeId, Rc<dyn Any>)>>;

thread_local! {
    // A destructor would run when the thread ends, by which time the engine has gone.
    static STATES: ManuallyDrop<States> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// The one `T`, made on first use. Main thread only.
pub fn state<T: Default + 'static>() -> Rc<T> {
    debug_assert!(role::on_main_thread(), "{} left the main thread", std::any::type_name::<T>());
    STATES.with(|states| {
        let kind = TypeId::of::<T>();
        let known =
            states.borrow().iter().find(|(own, _)| *own == kind).map(|(_, state)| state.clone());
        known.and_then(|state| state.downcast().ok()).unwrap_or_else(|| {
            let state = Rc::<T>::default();
            states.borrow_mut().push((kind, state.clone()));
            state
        })
    })
}

/// Lets go of every engine object while the engine is still there.
pub fn drop_all() {
    // One at a time, because dropping a state may ask for another.
    while let Some(state) = STATES.with(|states| states.borrow_mut().pop()) {
        drop(state);
    }
    STATES.with(|states| states.take());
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
