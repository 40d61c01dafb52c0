//! Names that every hit needs. Making a StringName takes longer than most calls that are given one.

use super::state::QuickMap;
use super::{role, state};
use godot::prelude::*;
use std::cell::RefCell;

/// By the address and length of the text.
#[derive(Default)]
struct Names(RefCell<QuickMap<(usize, usize), StringName>>);

pub fn name(text: &'static str) -> StringName {
    if !role::on_main_thread() {
        return text.into();
    }
    let key = (text.as_ptr().addr(), text.len());
    state::<Names>().0.borrow_mut().entry(key).or_insert_with(|| text.into()).clone()
}
