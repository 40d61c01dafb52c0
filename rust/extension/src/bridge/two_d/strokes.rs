//! Drawing straight lengths of rope or post: plain or textured, smooth or as pixel art.

use crate::style;
use crate::support::convert::{Spatial, ToEngine};
use godot::classes::{RenderingServer, Texture2D};
use godot::prelude::*;
use heft_core::bridge::{Line, pixel_runs};

pub struct Stroke<'a> {
    pub width: f64,
    pub color: Color,
    pub picture: Picture<'a>,
}

#[derive(Clone, Copy)]
pub enum Picture<'a> {
    None,
    /// A texture that runs from left to right along the line, as often as it fits.
    Repeated(&'a Gd<Texture2D>),
    /// A texture that runs from top to bottom along the line, once.
    Upright(&'a Gd<Texture2D>),
}

impl Stroke<'_> {
    pub fn draw(&self, item: Rid, mut lines: Vec<Line>) {
        lines.retain(|line| {
            line.iter().all(|&end| Vector2::from_3d(end).is_finite()) && line[0] != line[1]
        });
        match self.picture {
            _ if lines.is_empty() || self.width == 0.0 => {}
            _ if style::is_pixel_art() => {
                for line in lines {
                    self.draw_pixels(item, line);
                }
            }
            Picture::None => {
                let points = lines.into_iter().flatten().map(Vector2::from_3d).collect();
                RenderingServer::singleton()
                    .canvas_item_add_multiline_ex(item, &points, &[self.color].into())
                    .width(self.width as f32)
                    .done();
            }
            Picture::Repeated(texture) | Picture::Upright(texture) => {
                for line in lines {
                    self.draw_quad(item, line, texture);
                }
            }
        }
    }

    fn draw_quad(&self, item: Rid, line: Line, texture: &Gd<Texture2D>) {
        let ([from, to], width) = (line.map(Vector2::from_3d), self.width as f32);
        let side = (to - from).normalized_or_zero().orthogonal() * width / 2.0;
        let uvs = if let Picture::Upright(_) = self.picture {
            [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)]
        } else {
            // A whole number, so that lengths join up. Sag does not change the longer extent.
            let (extent, size) = ((to - from).abs(), texture.get_size().coord_max(Vector2::ONE));
            let repeats = (extent.x.max(extent.y) / (width * size.aspect())).round().max(1.0);
            [(0.0, 0.0), (repeats, 0.0), (repeats, 1.0), (0.0, 1.0)]
        };
        RenderingServer::singleton().canvas_item_add_primitive(
            item,
            &[from + side, to + side, to - side, from - side].into(),
            &[self.color; 4].into(),
            &uvs.map(Vector2::from_tuple).into(),
            texture.get_rid(),
        );
    }

    fn draw_pixels(&self, item: Rid, line: Line) {
        let (mut server, width) = (RenderingServer::singleton(), self.width.round().max(1.0));
        let (runs, along) = pixel_runs(line.map(|end| end.truncate()), width);
        let length = (line[1] - line[0]).abs().max_element().round().max(1.0);
        let start = line[0].min(line[1])[along].round();
        for [corner, size] in runs {
            let rect = Rect2::new(corner.to_engine(), size.to_engine());
            let (texture, region, is_turned) = match self.picture {
                Picture::None => {
                    server.canvas_item_add_rect(item, rect, self.color);
                    continue;
                }
                Picture::Repeated(texture) => {
                    let texels = f64::from(texture.get_height()) / width;
                    (
                        texture,
                        [corner[along], 0.0, size[along], width].map(|part| part * texels),
                        along == 1,
                    )
                }
                Picture::Upright(texture) => {
                    let texels = f64::from(texture.get_height()) / length;
                    let top = (corner[along] - start) * texels;
                    (
                        texture,
                        [0.0, top, texture.get_width().into(), size[along] * texels],
                        along == 0,
                    )
                }
            };
            // The engine swaps the sides of a rectangle that it transposes.
            let size = if is_turned { Vector2::new(rect.size.y, rect.size.x) } else { rect.size };
            let [x, y, width, height] = region.map(|part| part as f32);
            server
                .canvas_item_add_texture_rect_region_ex(
                    item,
                    Rect2 { size, ..rect },
                    texture.get_rid(),
                    Rect2::from_components(x, y, width, height),
                )
                .modulate(self.color)
                .transpose(is_turned)
                .clip_uv(false)
                .done();
        }
    }
}
