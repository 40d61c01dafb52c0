//! Flashing one canvas item.

use super::Ink;
use super::materials::Materials;
use super::{Paint, rid_of, tiles};
use crate::figure::parts::Figure;
use crate::support::stage::Stage;
use crate::support::{Weak, direct};
use godot::classes::{CanvasItem, Material, RenderingServer};
use godot::prelude::*;

/// The material that the game gave an item, if any.
type GameMaterial = Option<Gd<Material>>;

pub struct Item {
    rid: Rid,
    /// As of when the flash began.
    uses_parent_material: bool,
}

impl Item {
    /// Done in every draw, because the game may assign a material at any time. `plain` is the
    /// flash for an item with no material.
    pub fn paint(&self, node: &Weak<CanvasItem>, plain: Rid, ink: Ink, materials: &mut Materials) {
        let flashing = |original: Gd<Material>| {
            materials.for_item(Some(&original), ink).map_or(original, Gd::upcast).get_rid()
        };
        if let Some(original) = self.take_over(node) {
            self.set_material(original.map_or(plain, flashing));
        }
    }

    /// Keeps an item that uses its parent's material from flashing with that parent.
    pub fn spare(&self, node: &Weak<CanvasItem>) {
        if self.uses_parent_material
            && let Some(original) = self.take_over(node)
        {
            self.set_material(rid_of(original.as_ref()));
        }
    }

    /// Stops the item using its parent's material, and returns the material that it would be drawn
    /// with. `None` if the item has been freed.
    fn take_over(&self, node: &Weak<CanvasItem>) -> Option<GameMaterial> {
        if !self.uses_parent_material {
            return node.material();
        }
        let node = node.peek()?;
        RenderingServer::singleton().canvas_item_set_use_parent_material(self.rid, false);
        Some(material_in_use(node))
    }

    fn set_material(&self, material: Rid) {
        direct::renderer().set_item_material(self.rid.to_u64(), material.to_u64());
    }
}

impl Paint for Item {
    type Class = CanvasItem;

    fn new(node: &Weak<CanvasItem>) -> Option<Self> {
        Some(Self {
            rid: Rid::new(node.canvas_item()?),
            uses_parent_material: node.uses_parent_material()?,
        })
    }

    fn restore(&self, node: &Weak<CanvasItem>) {
        let Some(original) = node.material() else { return };
        self.set_material(rid_of(original.as_ref()));
        if self.uses_parent_material && node.uses_parent_material() == Some(true) {
            RenderingServer::singleton().canvas_item_set_use_parent_material(self.rid, true);
        }
    }
}

pub fn rehearse(figure: &Figure, ink: Ink, materials: &mut Materials, stage: &mut Stage) {
    if !stage.wants_2d() {
        return;
    }
    let items = figure
        .items
        .iter()
        .filter(|part| part.flashes)
        .filter_map(|part| part.node.peek()?.get_material());
    let tiles = figure.tile_layers.iter().filter_map(Weak::peek).flat_map(tiles::materials_in);
    for original in items.chain(tiles).map(Some).chain([None]) {
        if let Some(material) = materials.for_item(original.as_ref(), ink)
            && let Some(shader) = material.get_shader()
            && stage.is_new([shader.get_rid(), Rid::Invalid])
        {
            stage.draw_shapes(&material.upcast());
        }
    }
}

fn material_in_use(item: &Gd<CanvasItem>) -> GameMaterial {
    let mut owner = item.clone();
    while owner.get_use_parent_material()
        && !owner.is_set_as_top_level()
        && let Some(parent) = owner.get_parent().and_then(|parent| parent.try_cast().ok())
    {
        owner = parent;
    }
    owner.get_material()
}
