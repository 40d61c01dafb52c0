//! Bending a skeleton that nobody has described, and the curves of a flinch and a fling.

use crate::spring::rebound;
use glam::{DAffine3, DQuat, DVec3};

/// The share of its angle that a flinch has. It is well on its way in the frame of the hit, so that a
/// stop shows it.
pub fn flinch(progress: f64) -> f64 {
    const OUT: f64 = 0.12;
    if progress < OUT {
        0.6 + 0.4 * progress / OUT
    } else {
        rebound(((progress - OUT) / (1.0 - OUT)).powf(1.5))
    }
}

/// The share of its distance that a flung figure has gone, and of its height that it is at.
pub fn fling(progress: f64) -> (f64, f64) {
    let gone = 1.0 - (1.0 - progress).powi(2);
    (gone, 4.0 * progress * (1.0 - progress))
}

/// The chain of bones that gives way to a blow.
#[derive(Clone, Debug)]
pub struct Bend {
    /// Bone indices, starting with the bone nearest the root.
    chain: Vec<usize>,
    /// For each bone, how many of the chain's bones are among itself and its ancestors.
    depths: Vec<usize>,
    axis: DVec3,
}

impl Bend {
    /// The chain ends at the bone nearest to `contact`, or with none at the highest. It leaves out the
    /// bones that the figure stands on, so that its feet stay put. `None` if nothing else is there.
    pub fn new(
        parents: &[Option<usize>],
        joints: &[DVec3],
        up: DVec3,
        contact: Option<DVec3>,
        push: DVec3,
    ) -> Option<Self> {
        let lineage = |bone: usize| {
            std::iter::successors(Some(bone), |&bone| parents[bone]).take(parents.len())
        };
        let least = |measure: &dyn Fn(DVec3) -> f64, bones: &mut dyn Iterator<Item = usize>| {
            bones.min_by(|&a, &b| measure(joints[a]).total_cmp(&measure(joints[b])))
        };
        let highest = least(&|joint| -joint.dot(up), &mut (0..joints.len()))?;
        let heights = joints.iter().map(|joint| joint.dot(up));
        let (low, high) = (heights.fold(f64::INFINITY, f64::min), joints[highest].dot(up));
        let mut stands = vec![false; joints.len()];
        for foot in
            (0..joints.len()).filter(|&bone| joints[bone].dot(up) < low + (high - low) / 5.0)
        {
            for bone in lineage(foot) {
                stands[bone] = true;
            }
        }
        let nearest = contact.and_then(|contact| {
            least(
                &|joint| joint.distance(contact),
                &mut (0..joints.len()).filter(|&bone| !stands[bone]),
            )
        });
        let tip = nearest.unwrap_or(highest);
        let mut chain: Vec<_> = lineage(tip).take_while(|&bone| !stands[bone]).collect();
        chain.reverse();
        let lever = (joints[tip] - joints[*chain.first()?]).normalize_or(up);
        let axis =
            (lever + up).cross(push).try_normalize().or_else(|| up.cross(push).try_normalize());
        let depths = (0..joints.len())
            .map(|bone| lineage(bone).filter(|above| chain.contains(above)).count())
            .collect();
        Some(Self { chain, depths, axis: axis.unwrap_or(DVec3::Z) })
    }

    /// Each bone of the chain, with its own turn in the world. The lower ones give the most.
    pub fn turns(&self, joints: &[DVec3], radians: f64) -> impl Iterator<Item = (usize, DAffine3)> {
        let count = self.chain.len() as f64;
        self.chain.iter().enumerate().map(move |(at, &bone)| {
            let share = 2.0 * (count - at as f64) / (count * (count + 1.0));
            let turn = DQuat::from_axis_angle(self.axis, radians * share);
            (bone, DAffine3::from_rotation_translation(turn, joints[bone] - turn * joints[bone]))
        })
    }

    /// What every bone is moved by in the world.
    pub fn changes(&self, joints: &[DVec3], radians: f64) -> Vec<DAffine3> {
        let mut by_depth = vec![DAffine3::IDENTITY];
        for (_, turn) in self.turns(joints, radians) {
            by_depth.push(by_depth[by_depth.len() - 1] * turn);
        }
        self.depths.iter().map(|&depth| by_depth[depth]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hips, two feet, spine, chest, head and a hand.
    const PARENTS: [Option<usize>; 7] =
        [None, Some(0), Some(0), Some(0), Some(3), Some(4), Some(4)];
    const JOINTS: [[f64; 3]; 7] = [
        [0.0, 1.0, 0.0],
        [-0.2, 0.0, 0.0],
        [0.2, 0.1, 0.0],
        [0.0, 1.1, 0.0],
        [0.0, 1.4, 0.0],
        [0.0, 1.7, 0.0],
        [0.5, 1.2, 0.0],
    ];

    fn bent(contact: Option<DVec3>) -> Vec<DVec3> {
        let joints = JOINTS.map(DVec3::from);
        let bend = Bend::new(&PARENTS, &joints, DVec3::Y, contact, DVec3::Z).unwrap();
        bend.changes(&joints, 0.5)
            .iter()
            .zip(joints)
            .map(|(change, joint)| change.transform_point3(joint))
            .collect()
    }

    #[test]
    fn the_head_goes_with_the_blow_the_feet_stay_and_no_bone_stretches() {
        for contact in [None, Some(DVec3::ZERO), Some(DVec3::new(0.5, 1.2, 0.0))] {
            let (joints, bent) = (JOINTS.map(DVec3::from), bent(contact));
            assert_eq!(bent[..3], joints[..3]);
            assert!(bent[5].z > 0.1, "{bent:?}");
            for (bone, parent) in
                PARENTS.iter().enumerate().filter_map(|(bone, parent)| Some((bone, (*parent)?)))
            {
                assert!(
                    (bent[bone].distance(bent[parent]) - joints[bone].distance(joints[parent]))
                        .abs()
                        < 1e-9
                );
            }
        }
    }

    #[test]
    fn a_skeleton_that_is_all_legs_has_no_bend() {
        assert!(
            Bend::new(&[None, Some(0)], &[DVec3::Y, DVec3::ZERO], DVec3::Y, None, DVec3::X)
                .is_none()
        );
        assert!(Bend::new(&[], &[], DVec3::Y, None, DVec3::X).is_none());
    }

    #[test]
    fn a_flinch_shows_at_once_and_ends_at_rest() {
        assert_eq!([flinch(0.0), flinch(0.12), flinch(1.0)], [0.6, 1.0, 0.0]);
    }
}
