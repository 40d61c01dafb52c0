//! Flashing the tiles that have a material of their own.
//!
//! A TileMapLayer draws those on canvas items that nothing else can reach, so each is drawn once
//! more, on top, with the flashing copy of its material. Other tiles flash with their layer.

use super::Ink;
use super::Paint;
use super::materials::Materials;
use crate::support::Weak;
use godot::classes::canvas_item::{TextureFilter, TextureRepeat};
use godot::classes::rendering_server::{CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{
    CanvasItem, Material, RenderingServer, TileData, TileMapLayer, TileSetAtlasSource,
};
use godot::prelude::*;

pub struct Tiles(Vec<(Gd<Material>, Rid)>);

impl Tiles {
    pub fn paint(&mut self, ink: Ink, materials: &mut Materials) {
        let mut server = RenderingServer::singleton();
        for (original, item) in &self.0 {
            let material = materials.for_item(Some(original), ink);
            server.canvas_item_set_visible(*item, material.is_some());
            server.canvas_item_set_material(
                *item,
                material.map_or(Rid::Invalid, |material| material.get_rid()),
            );
        }
    }
}

impl Paint for Tiles {
    type Class = TileMapLayer;

    fn new(layer: &Weak<TileMapLayer>) -> Option<Self> {
        let layer = layer.peek()?;
        Some(Self(
            layer
                .get_used_cells()
                .iter_shared()
                .filter_map(|cell| draw_again(layer, cell))
                .collect(),
        ))
    }

    /// There is nothing to restore: `Drop` frees the extra canvas items.
    fn restore(&self, _layer: &Weak<TileMapLayer>) {}
}

impl Drop for Tiles {
    fn drop(&mut self) {
        for (_, item) in &self.0 {
            RenderingServer::singleton().free_rid(*item);
        }
    }
}

pub fn materials_in(layer: &Gd<TileMapLayer>) -> Vec<Gd<Material>> {
    layer
        .get_used_cells()
        .iter_shared()
        .filter_map(|cell| tile_at(layer, cell)?.1.get_material())
        .collect()
}

/// `None` for a scene tile, or one that is no longer in the tile set.
fn tile_at(
    layer: &Gd<TileMapLayer>,
    cell: Vector2i,
) -> Option<(Gd<TileSetAtlasSource>, Gd<TileData>)> {
    let (tile_set, id) = (layer.get_tile_set()?, layer.get_cell_source_id(cell));
    if !tile_set.has_source(id) {
        return None;
    }
    let atlas = tile_set.get_source(id)?.try_cast::<TileSetAtlasSource>().ok()?;
    let (coords, alternative) =
        (layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell));
    if !atlas.has_tile(coords) || !atlas.has_alternative_tile(coords, alternative) {
        return None;
    }
    let data = atlas.get_tile_data(coords, alternative)?;
    Some((atlas, data))
}

fn draw_again(layer: &Gd<TileMapLayer>, cell: Vector2i) -> Option<(Gd<Material>, Rid)> {
    let (atlas, data) = tile_at(layer, cell)?;
    let (material, texture) = (data.get_material()?, atlas.get_runtime_texture()?);
    let (coords, centre) = (layer.get_cell_atlas_coords(cell), layer.map_to_local(cell));
    let origin = batch_origin(layer, cell, &data);
    let item = new_item(layer, origin, &data);
    let mut server = RenderingServer::singleton();
    let frames = atlas.get_tile_animation_frames_count(coords);
    let speed = f64::from(atlas.get_tile_animation_speed(coords));
    let (length, mut start) =
        (f64::from(atlas.get_tile_animation_total_duration(coords)) / speed, 0.0);
    for frame in 0..frames {
        if frames > 1 {
            let end =
                start + f64::from(atlas.get_tile_animation_frame_duration(coords, frame)) / speed;
            server.canvas_item_add_animation_slice(item, length, start, end);
            start = end;
        }
        let region = atlas.get_runtime_tile_texture_region(coords, frame).to_rect2();
        let (mut rect, transpose) =
            placed(region.size, &data, layer.get_cell_alternative_tile(cell));
        rect.position += centre - origin;
        texture
            .draw_rect_region_ex(item, rect, region)
            .modulate(data.get_modulate())
            .transpose(transpose)
            .done();
    }
    Some((material, item))
}

/// The origin of the item that the layer draws this cell on. A y-sorted layer sorts by it, and a
/// shader's vertices are relative to it.
fn batch_origin(layer: &Gd<TileMapLayer>, cell: Vector2i, data: &TileData) -> Vector2 {
    if layer.is_y_sort_enabled() {
        let shift = (data.get_y_sort_origin() + layer.get_y_sort_origin()) as f32;
        return Vector2::new(0.0, layer.map_to_local(cell).y + shift);
    }
    let size = layer.get_rendering_quadrant_size().max(1);
    layer.map_to_local(Vector2i::new(cell.x.div_euclid(size), cell.y.div_euclid(size)) * size)
}

fn new_item(layer: &Gd<TileMapLayer>, origin: Vector2, data: &TileData) -> Rid {
    let mut server = RenderingServer::singleton();
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, layer.get_canvas_item());
    // After the layer's own tiles, which count up from the lowest index, and before its children.
    server.canvas_item_set_draw_index(item, -1);
    server.canvas_item_set_interpolated(item, false);
    server.canvas_item_set_transform(item, Transform2D::IDENTITY.translated(origin));
    server.canvas_item_set_z_index(item, data.get_z_index());
    server.canvas_item_set_light_mask(item, layer.get_light_mask());
    server.canvas_item_set_self_modulate(item, layer.get_self_modulate());
    let above = || {
        std::iter::successors(Some(layer.clone().upcast::<CanvasItem>()), |item| {
            item.get_parent()?.try_cast().ok()
        })
    };
    if let Some(filter) = above()
        .map(|item| item.get_texture_filter())
        .find(|&filter| filter != TextureFilter::PARENT_NODE)
    {
        server.canvas_item_set_default_texture_filter(
            item,
            CanvasItemTextureFilter::from_ord(filter.ord()),
        );
    }
    if let Some(repeat) = above()
        .map(|item| item.get_texture_repeat())
        .find(|&repeat| repeat != TextureRepeat::PARENT_NODE)
    {
        server.canvas_item_set_default_texture_repeat(
            item,
            CanvasItemTextureRepeat::from_ord(repeat.ord()),
        );
    }
    item
}

/// A tile's rectangle about the centre of its cell, and whether it is transposed. The tile's own
/// flips come first, then its texture origin, and then the flips of the cell.
fn placed(size: Vector2, data: &TileData, alternative: i32) -> (Rect2, bool) {
    let sign = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
    let swap = |vector: Vector2, swaps: bool| {
        if swaps { Vector2::new(vector.y, vector.x) } else { vector }
    };
    let has = |flag: i32| alternative & flag != 0;
    let cell_transposes = has(TileSetAtlasSource::TRANSFORM_TRANSPOSE);
    let cell_flip = Vector2::new(
        sign(has(TileSetAtlasSource::TRANSFORM_FLIP_H)),
        sign(has(TileSetAtlasSource::TRANSFORM_FLIP_V)),
    );
    let flip =
        swap(Vector2::new(sign(data.get_flip_h()), sign(data.get_flip_v())), cell_transposes)
            * cell_flip;
    let centre = -swap(data.get_texture_origin().to_vector2(), cell_transposes) * cell_flip;
    let transpose = data.get_transpose() != cell_transposes;
    // The renderer takes a negative size as a flip in place, and swaps the sides itself.
    (Rect2::new(centre - swap(size, transpose) / 2.0, size * flip), transpose)
}
