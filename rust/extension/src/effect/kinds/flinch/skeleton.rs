//! Bending a skeleton in the renderer, for one draw. Its bones, and any hitboxes on them, stay put.

use crate::figure::{self, pose};
use crate::support::convert::{Spatial, ToCore};
use crate::support::tree::Place;
use crate::support::{Weak, state};
use godot::classes::{
    Bone2D, BoneAttachment3D, MeshInstance3D, RenderingServer, Skeleton2D, Skeleton3D,
    SkinReference,
};
use godot::prelude::*;
use heft_core::figure::Bend;
use heft_core::{DAffine3, DVec3};
use std::cell::RefCell;

/// The renderer's matrices as they were before this draw, in the order in which they were changed.
#[derive(Default)]
struct SavedBones(RefCell<Vec<(Rid, i32, Matrix)>>);

enum Matrix {
    TwoD(Transform2D),
    ThreeD(Transform3D),
}

pub struct Skeleton {
    pub parents: Vec<Option<usize>>,
    rig: Rig,
}

enum Rig {
    TwoD(Weak<Skeleton2D>, Vec<Weak<Bone2D>>),
    ThreeD {
        skeleton: Weak<Skeleton3D>,
        /// Each skin, with the bone of each of its binds.
        skins: Vec<(Gd<SkinReference>, Vec<i32>)>,
        attachments: Vec<Weak<BoneAttachment3D>>,
    },
}

pub fn straighten_all() {
    let mut server = RenderingServer::singleton();
    for (skin, bind, matrix) in state::<SavedBones>().0.take().into_iter().rev() {
        match matrix {
            Matrix::TwoD(matrix) => server.skeleton_bone_set_transform_2d(skin, bind, matrix),
            Matrix::ThreeD(matrix) => server.skeleton_bone_set_transform(skin, bind, matrix),
        }
    }
}

impl Skeleton {
    /// The skeleton in a figure that has the most bones.
    pub fn find(root: &Gd<Node>) -> Option<Self> {
        let nodes = figure::nodes(root);
        nodes
            .iter()
            .filter_map(|node| Self::of(node, &nodes))
            .max_by_key(|skeleton| skeleton.parents.len())
    }

    fn of(node: &Gd<Node>, figure: &[Gd<Node>]) -> Option<Self> {
        match_class! { node.clone(),
            mut skeleton @ Skeleton2D => {
                let bones: Vec<_> = (0..skeleton.get_bone_count()).filter_map(|at| skeleton.get_bone(at)).collect();
                let parent = |bone: &Gd<Bone2D>| {
                    let parent = bone.get_parent()?.instance_id();
                    bones.iter().position(|other| other.instance_id() == parent)
                };
                let parents = bones.iter().map(parent).collect();
                Some(Self { parents, rig: Rig::TwoD(skeleton.into(), bones.into_iter().map(Weak::from).collect()) })
            },
            skeleton @ Skeleton3D => {
                let parents = (0..skeleton.get_bone_count()).map(|bone| skeleton.get_bone_parent(bone).try_into().ok()).collect();
                let mut skins: Vec<_> = figure.iter().filter_map(|node| skin_of(node, &skeleton)).collect();
                skins.sort_by_key(|(skin, _)| skin.instance_id());
                skins.dedup_by_key(|(skin, _)| skin.instance_id());
                let attachments = figure.iter().filter_map(|node| attachment_of(node, &skeleton)).collect();
                Some(Self { parents, rig: Rig::ThreeD { skeleton: skeleton.into(), skins, attachments } })
            },
            _ => None,
        }
    }

    /// Where each bone begins in the world. `None` once the skeleton has gone or changed.
    pub fn joints(&self) -> Option<Vec<DVec3>> {
        match &self.rig {
            Rig::TwoD(_, bones) => {
                bones.iter().map(|bone| Some(Place::of(&bone.get()?.upcast())?.point)).collect()
            }
            Rig::ThreeD { skeleton, .. } => {
                let skeleton = skeleton.peek().filter(|skeleton| skeleton.is_inside_tree())?;
                let (world, count) = (skeleton.get_global_transform(), skeleton.get_bone_count());
                let joint = |bone| (world * skeleton.get_bone_global_pose(bone).origin).to_core();
                (count as usize == self.parents.len()).then(|| (0..count).map(joint).collect())
            }
        }
    }

    pub fn bend(&self, bend: &Bend, radians: f64) {
        let Some(joints) = self.joints() else { return };
        let changes = bend.changes(&joints, radians);
        match &self.rig {
            Rig::TwoD(skeleton, bones) => {
                let Some((rid, world)) = skeleton
                    .peek()
                    .map(|skeleton| (skeleton.get_skeleton(), skeleton.get_global_transform()))
                else {
                    return;
                };
                bend_skin(rid, world.to_3d(), changes.iter().copied().map(Some), true);
                // Sprites on a bone inherit its drawn transform.
                for (bone, turn) in bend.turns(&joints, radians) {
                    if let Some(bone) = bones[bone].get() {
                        pose::carry(&bone.upcast(), turn);
                    }
                }
            }
            Rig::ThreeD { skeleton, skins, attachments } => {
                let Some(skeleton) = skeleton.get() else { return };
                let change_of = |bone: i32| changes.get(usize::try_from(bone).ok()?).copied();
                for (skin, binds) in skins {
                    let world = skeleton.get_global_transform().to_core();
                    bend_skin(
                        skin.get_skeleton(),
                        world,
                        binds.iter().map(|&bone| change_of(bone)),
                        false,
                    );
                }
                for attachment in attachments.iter().filter_map(Weak::get) {
                    if let Some(change) = change_of(attachment.get_bone_idx()) {
                        pose::carry(&attachment.upcast(), change);
                    }
                }
            }
        }
    }
}

fn attachment_of(node: &Gd<Node>, skeleton: &Gd<Skeleton3D>) -> Option<Weak<BoneAttachment3D>> {
    let attachment = node.clone().try_cast::<BoneAttachment3D>().ok()?;
    let followed = match attachment.get_use_external_skeleton() {
        true => attachment.get_node_or_null(&attachment.get_external_skeleton()),
        false => attachment.get_parent(),
    };
    (followed?.instance_id() == skeleton.instance_id()).then(|| attachment.into())
}

fn skin_of(node: &Gd<Node>, skeleton: &Gd<Skeleton3D>) -> Option<(Gd<SkinReference>, Vec<i32>)> {
    let mesh = node.clone().try_cast::<MeshInstance3D>().ok()?;
    let path = mesh.get_skeleton_path();
    if mesh.get_node_or_null(&path)?.instance_id() != skeleton.instance_id() {
        return None;
    }
    let reference = mesh.get_skin_reference()?;
    let skin = reference.get_skin()?;
    let bone = |bind| match skin.get_bind_name(bind) {
        name if name.is_empty() => skin.get_bind_bone(bind),
        name => skeleton.find_bone(&GString::from(&name)),
    };
    let bones = (0..skin.get_bind_count()).map(bone).collect();
    Some((reference, bones))
}

/// `changes` has an entry for each of the skin's matrices, which are in the space `world`.
fn bend_skin(
    skin: Rid,
    world: DAffine3,
    changes: impl Iterator<Item = Option<DAffine3>>,
    is_2d: bool,
) {
    let (mut server, saved) = (RenderingServer::singleton(), state::<SavedBones>());
    for (bind, change) in (0..server.skeleton_get_bone_count(skin)).zip(changes) {
        let Some(change) = change.filter(|change| *change != DAffine3::IDENTITY) else { continue };
        let change = world.inverse() * change * world;
        if !change.is_finite() {
            return;
        }
        let old = if is_2d {
            let old = server.skeleton_bone_get_transform_2d(skin, bind);
            server.skeleton_bone_set_transform_2d(skin, bind, Transform2D::from_3d(change) * old);
            Matrix::TwoD(old)
        } else {
            let old = server.skeleton_bone_get_transform(skin, bind);
            server.skeleton_bone_set_transform(skin, bind, Transform3D::from_3d(change) * old);
            Matrix::ThreeD(old)
        };
        saved.0.borrow_mut().push((skin, bind, old));
    }
}
