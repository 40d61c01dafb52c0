//! ShakeEmitter2D and ShakeEmitter3D, as the game and the editor see them.

use super::character::HeftShake;
use super::emitter::Emitter;
use crate::binding::check::{Any, Call, NON_NEGATIVE, UNIT};
use crate::binding::class::{class, unborrowed};
use crate::support::tree::{self, Space};
use crate::support::{Weak, role};
use godot::classes::base_material_3d::{Flags, ShadingMode};
use godot::classes::mesh::PrimitiveType;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Curve, ImmediateMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use std::f32::consts::TAU;

macro_rules! shake_emitter {
    ($(#[$($help:tt)*])* $class:ident, $base:ident, $unit:tt, $largest:tt) => {
        class! {
            $(#[$($help)*])*
            ///
            /// Call `emit` for one shot, or turn `continuous` on. Every listening camera in the same
            /// world shakes by its own distance. The radii are global, and ignore the node's scale.
            #[class(tool, base = $base)]
            $class($base, Emitter);

            properties {
                /// The trauma that a camera within `inner_radius` gets.
                #[export(range = (0.0, 1.0, 0.01))]
                trauma: f64, UNIT => setting(trauma);
                /// A shake to play in place of `trauma`, with the same falloff: once for each `emit`,
                /// and in a loop while `continuous` is on.
                #[export]
                shake: Option<Gd<HeftShake>>, Any => setting(shake, Emitter::fade_out);
                /// Hold nearby cameras at their share of `trauma` for as long as this is on.
                #[export]
                continuous: bool, Any => setting(continuous, Emitter::fade_out);
                /// Call `emit` once when the node is ready, as an explosion scene would.
                #[export]
                autostart: bool, Any => setting(autostart);
                /// The shake is at full strength up to this distance.
                #[export_group(name = "Reach")]
                #[export(range = (0.0, $largest, 0.1, or_greater, suffix = $unit))]
                inner_radius: f64, NON_NEGATIVE => setting(inner_radius);
                /// There is no shake from this distance on.
                #[export(range = (0.0, $largest, 0.1, or_greater, suffix = $unit))]
                outer_radius: f64, NON_NEGATIVE => setting(outer_radius);
                /// The share of the visible amplitude, from the inner radius (0) to the outer (1).
                /// Empty means a straight line from full to none.
                #[export]
                falloff: Option<Gd<Curve>>, Any => setting(falloff);
            }

            read_only {}
        }

        #[godot_api(secondary)]
        impl $class {
            /// Adds trauma to the cameras in reach, or plays `shake` on them, once.
            #[func(gd_self)]
            fn emit(this: Gd<Self>) {
                if let Some(call) = Call::begin("emit", this.instance_id())
                    && call.place("the emitter", &this.clone().upcast()).is_some()
                {
                    Self::state(&this).emit();
                }
            }
        }
    };
}

shake_emitter! {
    /// Shakes the 2D cameras near it.
    ShakeEmitter2D, Node2D, "px", 2000.0
}

shake_emitter! {
    /// Shakes the 3D cameras near it.
    ShakeEmitter3D, Node3D, "m", 100.0
}

#[godot_api]
impl INode2D for ShakeEmitter2D {
    fn init(base: Base<Node2D>) -> Self {
        let redraw = |emitter: &Emitter| {
            if let Some(node) = emitter.node.get() {
                node.cast::<Node2D>().queue_redraw();
            }
        };
        let node = Weak::new(&base.to_init_gd().upcast());
        Self::with_state(base, Emitter::new(node, Space::TwoD, redraw))
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::READY => self.state.ready(),
            CanvasItemNotification::ENTER_TREE => self.state.refresh(),
            CanvasItemNotification::EXIT_TREE => self.state.leave(),
            CanvasItemNotification::DRAW if role::in_editor() => {
                let (rings, mut node) = (rings(&self.state), self.base_mut());
                let scale = node.get_global_scale().abs().coord_max(Vector2::splat(1e-3));
                for (ring, color) in rings {
                    node.draw_polyline(
                        &ring.into_iter().map(|point| point / scale).collect(),
                        color,
                    );
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl INode3D for ShakeEmitter3D {
    fn init(base: Base<Node3D>) -> Self {
        let node = Weak::new(&base.to_init_gd().upcast());
        Self::with_state(base, Emitter::new(node, Space::ThreeD, draw_spheres))
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        let emitter = self.state.clone();
        unborrowed(self, what, || match what {
            Node3DNotification::READY => emitter.ready(),
            Node3DNotification::ENTER_TREE => emitter.refresh(),
            Node3DNotification::EXIT_TREE => emitter.leave(),
            _ => {}
        });
    }
}

/// The inner and the outer circle.
fn rings(emitter: &Emitter) -> [(Vec<Vector2>, Color); 2] {
    let settings = emitter.settings.borrow();
    let ring = |radius: f64| {
        (0..=64u8)
            .map(|at| Vector2::from_angle(TAU * f32::from(at) / 64.0) * radius as f32)
            .collect()
    };
    [(ring(settings.inner_radius), Color::ORANGE_RED), (ring(settings.outer_radius), Color::ORANGE)]
}

/// Shows the radii on an internal child, which has no owner and so is never saved.
fn draw_spheres(emitter: &Emitter) {
    let Some(mut node) = emitter.node.get().filter(|node| node.is_inside_tree()) else { return };
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    let mut mesh = ImmediateMesh::new_gd();
    for (ring, color) in rings(emitter) {
        for axis in 0..3 {
            mesh.surface_begin_ex(PrimitiveType::LINE_STRIP).material(&material).done();
            mesh.surface_set_color(color);
            for point in &ring {
                let mut parts = [point.x, point.y, 0.0];
                parts.rotate_left(axis);
                mesh.surface_add_vertex(Vector3::from_array(parts));
            }
            mesh.surface_end();
        }
    }
    let known = tree::children(&node).into_iter().find(|child| child.get_name() == "_Radii");
    let mut spheres = known.and_then(|child| child.try_cast().ok()).unwrap_or_else(|| {
        let mut spheres = MeshInstance3D::new_alloc();
        spheres.set_name("_Radii");
        spheres.set_disable_scale(true);
        tree::add_internal(&mut node, &spheres.clone().upcast());
        spheres
    });
    spheres.set_mesh(&mesh);
    node.cast::<Node3D>().update_gizmos();
}
