//! A number inside an engine object, for which the engine has no getter or no setter.
//!
//! Where it lies differs between versions and builds, so no offset is written down here. Each is found
//! in the running engine, and proved through the half of the API that does exist.

use super::direct;
use godot::obj::InstanceId;
use std::marker::PhantomData;

/// A search stops at its field. This only bounds a search in an engine that no longer has the field.
const FARTHEST_BYTES: usize = 1024;

#[derive(Clone, Copy)]
pub struct Field<T> {
    offset: usize,
    kind: PhantomData<T>,
}

/// The types for which any bits are a value.
pub trait Plain: Copy + PartialEq {}

impl Plain for u8 {}
impl Plain for u64 {}
impl Plain for f32 {}
impl Plain for f64 {}

impl<T: Plain> Field<T> {
    /// The first place that passes `is_proved`.
    pub fn find(mut is_proved: impl FnMut(Self) -> bool) -> Option<Self> {
        let places = (0..FARTHEST_BYTES).step_by(size_of::<T>());
        places.map(|offset| Self { offset, kind: PhantomData }).find(|&field| is_proved(field))
    }

    /// `None` if the object has been freed.
    ///
    /// # Safety
    /// The object must be of the class in which this was found, or is being looked for.
    pub unsafe fn read(self, object: InstanceId) -> Option<T> {
        // SAFETY: objects are aligned for any number, and the caller vouches for the class.
        Some(unsafe { self.place(object)?.read_volatile() })
    }

    /// # Safety
    /// As for [`Self::read`]. The place must be known to hold a `T`, and no other thread may be using it.
    pub unsafe fn write(self, object: InstanceId, value: T) {
        if let Some(place) = self.place(object) {
            // SAFETY: the caller vouches for the place.
            unsafe { place.write_volatile(value) }
        }
    }

    fn place(self, object: InstanceId) -> Option<*mut T> {
        Some(direct::address(object)?.wrapping_byte_add(self.offset).cast())
    }
}
