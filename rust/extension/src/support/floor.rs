//! The engine calls that an effect cannot do without, with none of the effect. For the benchmark.

use super::Weak;
use godot::classes::Camera2D;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal)]
struct HeftBenchFloor {
    cameras: Vec<Weak<Camera2D>>,
    planks: Vec<Weak<Node2D>>,
}

#[godot_api]
impl HeftBenchFloor {
    #[func]
    fn take(&mut self, cameras: Array<Gd<Camera2D>>, planks: Array<Gd<Node2D>>) {
        self.cameras = cameras.iter_shared().map(|camera| Weak::new(&camera)).collect();
        self.planks = planks.iter_shared().map(|plank| Weak::new(&plank)).collect();
    }

    #[func]
    fn run(&self) {
        for camera in &self.cameras {
            if let Some((offset, rotation)) = camera.offset().zip(camera.rotation()) {
                camera.set_rotation(0.05 - rotation);
                camera.set_offset(Vector2::ONE - offset);
            }
        }
        for plank in &self.planks {
            if let Some(old) = plank.transform() {
                plank.set_transform(Transform2D { origin: Vector2::ONE - old.origin, ..old });
            }
        }
    }
}
