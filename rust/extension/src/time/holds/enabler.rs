//! Leaving a node disabled if it went off screen during its hold.
//!
//! A VisibleOnScreenEnabler disables its target then, which changes nothing while a hold has it
//! disabled already.

use crate::support::{Weak, tree};
use godot::classes::{VisibleOnScreenEnabler2D, VisibleOnScreenEnabler3D};
use godot::prelude::*;

pub enum Enabler {
    TwoD(Weak<VisibleOnScreenEnabler2D>),
    ThreeD(Weak<VisibleOnScreenEnabler3D>),
}

impl Enabler {
    /// The one below `target` that has it enabled now.
    pub fn of(target: &Gd<Node>) -> Option<Self> {
        let mut found = None;
        tree::walk(target.clone(), |node| {
            found = found.take().or_else(|| Self::if_enabling(node, target));
            found.is_none()
        });
        found
    }

    pub fn has_left_the_screen(&self) -> bool {
        match self {
            Self::TwoD(enabler) => {
                enabler.peek().is_some_and(|own| own.is_inside_tree() && !own.is_on_screen())
            }
            Self::ThreeD(enabler) => {
                enabler.peek().is_some_and(|own| own.is_inside_tree() && !own.is_on_screen())
            }
        }
    }

    fn if_enabling(node: &Gd<Node>, target: &Gd<Node>) -> Option<Self> {
        let (enabler, path) = match_class! { node.clone(),
            enabler @ VisibleOnScreenEnabler2D => (Self::TwoD(Weak::new(&enabler)), enabler.get_enable_node_path()),
            enabler @ VisibleOnScreenEnabler3D => (Self::ThreeD(Weak::new(&enabler)), enabler.get_enable_node_path()),
            _ => return None,
        };
        let is_enabling = node.is_inside_tree()
            && node.get_node_or_null(&path).as_ref() == Some(target)
            && !enabler.has_left_the_screen();
        is_enabling.then_some(enabler)
    }
}
