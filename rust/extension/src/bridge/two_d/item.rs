//! A canvas item that has no node.

use godot::classes::RenderingServer;
use godot::prelude::*;

pub struct Item(pub Rid);

impl Item {
    pub fn new(parent: Rid, draw_index: i32) -> Self {
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server.canvas_item_set_draw_index(item, draw_index);
        // Its parent decides which viewports see it.
        server.canvas_item_set_visibility_layer(item, u32::MAX);
        Self(item)
    }
}

impl Drop for Item {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
