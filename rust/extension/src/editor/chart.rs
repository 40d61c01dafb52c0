//! Drawing a timeline's bars, and the plot of its shake.

use super::timeline::Timeline;
use super::ui_scale;
use crate::support::tree::Space;
use godot::classes::Control;
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use heft_core::shake::Pose;

// In pixels, before the editor's scale.
const ROW: f32 = 15.0;
const NAMES: f32 = 72.0;
const FIGURES: f32 = 48.0;
const PLOT: f32 = 56.0;
const FONT_SIZE: f32 = 11.0;

const HELP: &str = "The frames in which each part plays, at 60 fps. The hit is in frame 0.
The plot shows the view's motion: offset across (red) and up (green), angles (blue) and zoom (yellow).";

/// Sizes the control for a timeline, and lists the frames in its tooltip.
pub fn fit(control: &mut Gd<Control>, timeline: &Timeline) {
    let plot = if timeline.poses.is_empty() { 0.0 } else { PLOT + ROW };
    control.set_custom_minimum_size(
        Vector2::DOWN * (timeline.spans.len() as f32 * ROW + plot) * ui_scale(),
    );
    let line = |(name, frames): &(String, std::ops::Range<usize>)| {
        format!("\n{name}: {} to {}", frames.start, frames.end - 1)
    };
    control.set_tooltip_text(&format!(
        "{HELP}\n{}",
        timeline.spans.iter().map(line).collect::<String>()
    ));
    control.queue_redraw();
}

pub fn draw(control: Gd<Control>, timeline: &Timeline, space: Space, playhead: Option<f64>) {
    let scale = ui_scale();
    let width = control.get_size().x - (NAMES + FIGURES) * scale;
    let mut pen = Pen { control, scale, per_frame: width / timeline.frames().max(1) as f32 };
    for (row, (name, frames)) in timeline.spans.iter().enumerate() {
        let top = row as f32 * ROW * scale;
        pen.write(name, top, HorizontalAlignment::LEFT);
        pen.write(&format!("{}–{}", frames.start, frames.end - 1), top, HorizontalAlignment::RIGHT);
        let corner = Vector2::new(pen.x(frames.start as f32), top + 3.0 * scale);
        let size =
            Vector2::new((frames.len() as f32 * pen.per_frame).max(2.0), (ROW - 5.0) * scale);
        let color = pen.color("accent_color");
        pen.control.draw_rect(Rect2::new(corner, size), color);
    }
    if !timeline.poses.is_empty() {
        pen.plot(&timeline.poses, space, timeline.spans.len() as f32 * ROW * scale);
    }
    if let Some(frame) = playhead.filter(|&frame| frame < timeline.frames() as f64) {
        let (x, bottom, color) =
            (pen.x(frame as f32), pen.control.get_size().y, pen.color("font_color"));
        pen.control.draw_line(Vector2::new(x, 0.0), Vector2::new(x, bottom), color);
    }
}

struct Pen {
    control: Gd<Control>,
    scale: f32,
    per_frame: f32,
}

impl Pen {
    fn x(&self, frame: f32) -> f32 {
        NAMES * self.scale + frame * self.per_frame
    }

    fn color(&self, name: &str) -> Color {
        self.control.get_theme_color_ex(name).theme_type("Editor").done()
    }

    fn write(&mut self, text: &str, top: f32, alignment: HorizontalAlignment) {
        let Some(font) = self.control.get_theme_font_ex("font").theme_type("Label").done() else {
            return;
        };
        let (width, color) = (self.control.get_size().x, self.color("font_color"));
        let baseline = Vector2::new(0.0, top + (ROW - 3.0) * self.scale);
        let size = (FONT_SIZE * self.scale) as i32;
        self.control
            .draw_string_ex(&font, baseline, text)
            .alignment(alignment)
            .width(width)
            .font_size(size)
            .modulate(color)
            .done();
    }

    /// Offsets, angles and zoom each fill the height, so the largest of each is written below.
    fn plot(&mut self, poses: &[Pose], space: Space, top: f32) {
        let largest = |size: fn(&Pose) -> f64| poses.iter().map(size).fold(0.0, f64::max);
        let offset = largest(|pose| pose.offset.abs().max_element());
        let (angle, zoom) =
            (largest(|pose| pose.angles.abs().max_element()), largest(|pose| pose.zoom.abs()));
        let (blue, up) = (self.color("axis_z_color"), space.pick(-1.0, 1.0));
        for axis in 0..3 {
            self.curve(
                poses.iter().map(|pose| pose.angles[axis] / angle),
                top,
                blue.lightened(0.25 * axis as f64),
            );
        }
        self.curve(poses.iter().map(|pose| pose.zoom / zoom), top, self.color("warning_color"));
        self.curve(
            poses.iter().map(|pose| pose.offset.y * up / offset),
            top,
            self.color("axis_y_color"),
        );
        self.curve(
            poses.iter().map(|pose| pose.offset.x / offset),
            top,
            self.color("axis_x_color"),
        );
        self.write("Motion", top + (PLOT - ROW) / 2.0 * self.scale, HorizontalAlignment::LEFT);
        let distance = space.pick(format!("{offset:.1} px"), format!("{offset:.3} m"));
        let sizes =
            format!("Up to {distance}, {:.1}°, zoom {:.0}%", angle.to_degrees(), zoom * 100.0);
        self.write(&sizes, top + PLOT * self.scale, HorizontalAlignment::CENTER);
    }

    /// Draws values from -1 to 1, unless they never move.
    fn curve(&mut self, values: impl Iterator<Item = f64>, top: f32, color: Color) {
        let values: Vec<_> = values.chain([0.0]).collect();
        if values.iter().any(|value| value.abs() > 0.0) {
            let half = PLOT / 2.0 * self.scale;
            let point = |(frame, value): (usize, &f64)| {
                Vector2::new(self.x(frame as f32), top + half * (1.0 - 0.9 * *value as f32))
            };
            let points = values.iter().enumerate().map(point).collect();
            self.control
                .draw_polyline_ex(&points, color)
                .width(self.scale)
                .antialiased(true)
                .done();
        }
    }
}
