//! The navigation server of either space.

use crate::support::tree::Space;
use godot::classes::Engine;
use godot::prelude::*;

#[derive(Clone)]
pub struct Server {
    pub object: Gd<Object>,
    pub space: Space,
}

/// A RID of the server's, which is freed when this is dropped.
pub struct Owned(Server, pub Rid);

impl Server {
    /// `None` in an engine that was built without navigation.
    pub fn of(space: Space) -> Option<Self> {
        let (engine, name) =
            (Engine::singleton(), space.pick("NavigationServer2D", "NavigationServer3D"));
        if !engine.has_singleton(name) {
            return None;
        }
        Some(Self { object: engine.get_singleton(name)?, space })
    }

    pub fn call(&self, method: &str, arguments: &[Variant]) -> Variant {
        self.object.clone().call(method, arguments)
    }

    /// `kind` is such as "region".
    pub fn create(&self, kind: &str) -> Owned {
        Owned(
            self.clone(),
            self.call(&format!("{kind}_create"), &[]).try_to().unwrap_or(Rid::Invalid),
        )
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        if self.1.is_valid() {
            self.0.call("free_rid", vslice![self.1]);
        }
    }
}
