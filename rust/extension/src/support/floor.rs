//! The engine calls that an effect cannot do without, with none of the effect. For the benchmark.

use godot::classes::Camera2D;
use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal)]
struct HeftBenchFloor {
    cameras: Vec<Gd<Camera2D>>,
    planks: Vec<Gd<Node2D>>,
}

#[godot_api]
impl HeftBenchFloor {
    #[func]
    fn take(&mut self, cameras: Array<Gd<Camera2D>>, planks: Array<Gd<Node2D>>) {
        (self.cameras, self.planks) =
            (cameras.iter_shared().collect(), planks.iter_shared().collect());
    }

    #[func]
    fn run(&mut self) {
        for camera in &mut self.cameras {
            let (offset, rotation) = (camera.get_offset(), camera.get_rotation());
            camera.set_rotation(0.05 - rotation);
            camera.set_offset(Vector2::ONE - offset);
        }
        for plank in &mut self.planks {
            let transform = plank.get_transform();
            plank.set_transform(Transform2D {
                origin: Vector2::ONE - transform.origin,
                ..transform
            });
        }
    }
}
