//! The effects on one figure, and what they add up to.

use super::Sway;
use crate::comfort::Strength;
use crate::figure::parts::Figure;
use crate::frame::Tick;
use crate::frame::pause::Owner;
use crate::style;
use crate::support::Subject;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use crate::view::Camera;
use godot::prelude::*;
use heft_core::figure::{Jitter, Wobble, squash_scale};
use heft_core::{DAffine3, DVec2, DVec3};

/// In pixel art a squash scales in steps of this, which keeps art of 16, 32 or 48 pixels whole.
const SCALE_STEP: f64 = 0.125;

pub struct Wobbles {
    pub root: Subject,
    pub space: Space,
    pub squash: Option<Wobble>,
    /// The limit on flashing has yet to be asked about the squash.
    pub is_squash_new: bool,
    pub vibration: Option<Wobble>,
    pub hop: Option<Wobble>,
    /// A knock that is only drawn, with its direction.
    pub recoil: Option<(Wobble, DVec3)>,
    /// Each sway, with the key of the effect that sets it.
    pub sways: Vec<(u64, Sway)>,
    /// The shake of `Heft.shake_node`, with its largest offset.
    pub jitter: Option<(Box<Jitter>, f64)>,
    /// The camera across whose screen the figure vibrates and shakes.
    pub camera: Option<Camera>,
}

impl Wobbles {
    pub fn new(node: &Gd<Node>, space: Space) -> Self {
        let root = Subject::new(node);
        Self {
            root,
            space,
            squash: None,
            is_squash_new: false,
            vibration: None,
            hop: None,
            recoil: None,
            sways: Vec::new(),
            jitter: None,
            camera: None,
        }
    }

    /// Says whether there is anything left to show.
    pub fn advance(&mut self, tick: &Tick) -> bool {
        let Some(root) = self.root.peek() else { return false };
        if !tick.waits(Owner::Node(root)) {
            for wobble in [&mut self.squash, &mut self.vibration] {
                wobble.take_if(|wobble| !wobble.advance(tick.unscaled.seconds));
            }
            self.jitter.take_if(|(jitter, _)| !jitter.advance(tick.unscaled.seconds));
            // Like a knock, a hop and a recoil wait for a stop or a hold.
            let ends = |wobble: &mut Wobble| {
                !root.is_inside_tree()
                    || (root.can_process()
                        && !wobble.advance(tick.game_seconds(root.instance_id())))
            };
            self.hop.take_if(ends);
            self.recoil.take_if(|(recoil, _)| ends(recoil));
        }
        self.squash.is_some() || self.is_shifted()
    }

    pub fn root(&self) -> Option<&Gd<Node>> {
        self.root.in_tree()
    }

    pub fn is_shifted(&self) -> bool {
        self.vibration.is_some()
            || self.hop.is_some()
            || self.recoil.is_some()
            || !self.sways.is_empty()
            || self.jitter.is_some()
    }

    /// The squash's sideways and vertical scale.
    pub fn scale(&self) -> DVec2 {
        let flattening = self.squash.map_or(0.0, |squash| squash.spring());
        let scale = DVec2::from(squash_scale(flattening, self.space.pick(1, 2)));
        if self.is_pixel_art() {
            (scale / SCALE_STEP).round().max(DVec2::ONE) * SCALE_STEP
        } else {
            scale
        }
    }

    /// How far the figure is moved, in the world.
    pub fn shift(&self) -> DVec3 {
        if !self.is_shifted() {
            return DVec3::ZERO;
        }
        let right = self.camera.as_ref().and_then(Camera::right).map_or(DVec3::X, ToCore::to_core);
        let mut on_screen = DVec2::X * self.vibration.map_or(0.0, |vibration| vibration.tremble());
        if let Some((jitter, size)) = &self.jitter {
            on_screen += jitter.pose().offset * *size;
        }
        let shaken = (right * on_screen.x + self.roll_axis().cross(right) * on_screen.y)
            * Strength::Shake.get();
        let shift = shaken
            + self
                .recoil
                .map_or(DVec3::ZERO, |(recoil, direction)| direction * recoil.out_and_back())
            + self.space.pick(DVec3::NEG_Y, DVec3::Y) * self.hop.map_or(0.0, |hop| hop.arc());
        if self.is_pixel_art() { shift.round() } else { shift }
    }

    /// The shake's roll in radians, about [`Self::roll_axis`].
    pub fn roll(&self, figure: &Figure) -> f64 {
        if figure.clips || self.is_pixel_art() {
            return 0.0;
        }
        self.jitter
            .as_ref()
            .map_or(0.0, |(jitter, _)| jitter.pose().angles.x * Strength::Shake.get())
    }

    /// What the sways add up to in the world, for a figure at `origin`.
    pub fn sway(&self, figure: &Figure, origin: DVec3) -> DAffine3 {
        let change = |(_, sway): &(u64, Sway)| {
            let shift = if self.is_pixel_art() { sway.shift.round() } else { sway.shift };
            let turn = if figure.clips || self.is_pixel_art() { DVec3::ZERO } else { sway.turn };
            Sway { shift, turn, ..*sway }.change(origin)
        };
        self.sways.iter().map(change).fold(DAffine3::IDENTITY, |sum, change| change * sum)
    }

    /// The camera's line of sight.
    pub fn roll_axis(&self) -> DVec3 {
        let camera =
            self.camera.as_ref().and_then(Camera::as_3d).filter(|camera| camera.is_inside_tree());
        camera.map_or(DVec3::Z, |camera| {
            camera.get_global_basis().col_c().to_core().normalize_or(DVec3::Z)
        })
    }

    fn is_pixel_art(&self) -> bool {
        self.space == Space::TwoD && style::is_pixel_art()
    }
}
