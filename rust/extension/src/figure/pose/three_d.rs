//! Posing 3D figures. Instances do not inherit transforms in the renderer, so each is moved by itself.

use super::Wobbles;
use crate::figure::parts::Figure;
use crate::frame;
use crate::support::convert::{ToCore, ToEngine};
use crate::support::{Classed, IdMap, Weak, tree};
use godot::classes::{GeometryInstance3D, RenderingServer, Viewport};
use godot::prelude::*;

#[derive(Default)]
pub struct Instances(IdMap<Moved>);

struct Moved {
    instance: Weak<GeometryInstance3D>,
    /// The global transform to put on top of the instance in this draw. `None` puts the instance back.
    change: Option<Transform3D>,
}

impl Instances {
    pub(super) fn add(&mut self, root: &Gd<Node>, wobbles: &Wobbles, figure: &Figure) {
        let Ok(root) = root.clone().try_cast() else { return };
        let placed = shown_transform(&root, frame::is_interpolating());
        if !placed.is_finite() || placed.basis.determinant() == 0.0 {
            return;
        }
        let scale = wobbles.scale().to_engine();
        let mut posed = placed.scaled_local(Vector3::new(scale.x, scale.y, scale.x));
        if wobbles.roll(figure) != 0.0 {
            posed.basis =
                posed.basis.rotated(wobbles.roll_axis().to_engine(), wobbles.roll(figure) as f32);
        }
        let change = (posed * placed.affine_inverse()).translated(wobbles.shift().to_engine());
        let change = wobbles.sway(figure, placed.origin.to_core()).to_engine() * change;
        for part in &figure.instances {
            self.move_by(&part.node, change);
        }
    }

    pub fn carry(&mut self, root: Gd<Node>, change: Transform3D) {
        tree::walk(root, |node| {
            if let Ok(instance) = node.clone().try_cast() {
                self.move_by(&Weak::new(&instance), change);
            }
            !node.is::<Viewport>()
        });
    }

    fn move_by(&mut self, instance: &Weak<GeometryInstance3D>, change: Transform3D) {
        let blank = || Moved { instance: instance.clone(), change: None };
        let moved = self.0.entry(instance.id()).or_insert_with(blank);
        moved.change = Some(moved.change.map_or(change, |inner| change * inner));
    }

    /// Nothing needs putting back: the engine sends an instance's transform again as it enters the tree.
    pub fn forget(&mut self, instance: InstanceId) {
        self.0.remove(&instance);
    }

    pub fn draw(&mut self) {
        if self.0.is_empty() {
            return;
        }
        let (mut server, is_interpolating) =
            (RenderingServer::singleton(), frame::is_interpolating());
        self.0.retain(|_, moved| {
            let change = moved.change.take();
            let Some(instance) = moved.instance.get().filter(|instance| instance.is_inside_tree())
            else {
                return false;
            };
            let rid = instance.get_instance();
            let shown = shown_transform(&instance.upcast(), is_interpolating);
            server.instance_set_transform(rid, change.map_or(shown, |change| change * shown));
            change.is_some()
        });
    }
}

/// Where the renderer has been told that a node is. A node that is not interpolated itself is still
/// carried along by a parent that is.
pub fn shown_transform(node: &Gd<Node3D>, is_interpolating: bool) -> Transform3D {
    // Godot 4.4 and later, as is 3D interpolation itself.
    const INTERPOLATED: &str = "get_global_transform_interpolated";
    if is_interpolating
        && node.has_method(INTERPOLATED)
        && let Ok(shown) = node.clone().call(INTERPOLATED, &[]).try_to()
    {
        return shown;
    }
    node.get_global_transform()
}
