//! Flashing one canvas item.

use super::materials::Materials;
use super::{Paint, tiles};
use crate::figure::parts::Figure;
use crate::support::Weak;
use crate::support::stage::Stage;
use godot::classes::{CanvasItem, Material, RenderingServer};
use godot::prelude::*;

pub struct Item {
    node: Weak<CanvasItem>,
    rid: Rid,
}

impl Item {
    pub fn new(node: &Gd<CanvasItem>) -> Self {
        Self { node: Weak::new(node), rid: node.get_canvas_item() }
    }

    /// Done in every draw, because the game may assign a material at any time.
    pub fn paint(&mut self, color: Color, materials: &mut Materials) {
        self.draw_with(|own| materials.for_item(own.as_ref(), color).map(Gd::upcast).or(own));
    }

    /// Keeps an item that uses its parent's material from flashing with that parent.
    pub fn spare(&mut self) {
        self.draw_with(|own| own);
    }

    fn draw_with(&self, choose: impl FnOnce(Option<Gd<Material>>) -> Option<Gd<Material>>) {
        let Some(node) = self.node.peek() else { return };
        let mut server = RenderingServer::singleton();
        let own = if node.get_use_parent_material() {
            server.canvas_item_set_use_parent_material(self.rid, false);
            material_in_use(node)
        } else {
            node.get_material()
        };
        server.canvas_item_set_material(self.rid, super::rid_of(choose(own).as_ref()));
    }
}

impl Paint for Item {
    fn wipe(&self) {
        if let Some(node) = self.node.peek() {
            let mut server = RenderingServer::singleton();
            server.canvas_item_set_material(self.rid, super::rid_of(node.get_material().as_ref()));
            server.canvas_item_set_use_parent_material(self.rid, node.get_use_parent_material());
        }
    }
}

pub fn rehearse(figure: &Figure, color: Color, materials: &mut Materials, stage: &mut Stage) {
    if !stage.wants_2d() {
        return;
    }
    let items = figure
        .items
        .iter()
        .filter(|part| part.flashes)
        .filter_map(|part| part.node.peek()?.get_material());
    let tiles = figure.tile_layers.iter().filter_map(Weak::peek).flat_map(tiles::materials_in);
    for own in items.chain(tiles).map(Some).chain([None]) {
        if let Some(material) = materials.for_item(own.as_ref(), color)
            && let Some(shader) = material.get_shader()
            && stage.is_new([shader.get_rid(), Rid::Invalid])
        {
            stage.draw_shapes(&material.upcast());
        }
    }
}

fn material_in_use(item: &Gd<CanvasItem>) -> Option<Gd<Material>> {
    let mut owner = item.clone();
    while owner.get_use_parent_material()
        && !owner.is_set_as_top_level()
        && let Some(parent) = owner.get_parent().and_then(|parent| parent.try_cast().ok())
    {
        owner = parent;
    }
    owner.get_material()
}
