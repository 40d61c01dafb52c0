//! One screen effect in one view.

use crate::comfort::Strength;
use crate::comfort::flashing::{self, Change};
use crate::frame;
use crate::frame::timed::Timed;
use crate::shake::drawn;
use crate::style;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use crate::view::{Camera, Screen};
use godot::classes::environment::BgMode;
use godot::classes::{Camera3D, CanvasLayer};
use godot::prelude::*;
use heft_core::envelope::Envelope;
use heft_core::screen::{Look, Picture, Seen, side_of_blow};
use heft_core::{DVec2, DVec3};

/// A canvas layer, and a place among the canvases on it.
pub type Order = (i32, i32);

/// A vignette that the limit refuses keeps the last one as it is for this long. Under steady fire the
/// edges then stay lit, where they would otherwise go dark for some of the hits.
const STALL_SECONDS: f64 = 0.3;

pub struct Shown {
    pub(super) screen: Screen,
    pub(super) look: Look,
    pub(super) order: Order,
    /// Whether the limit on flashing has been asked about this effect.
    pub(super) has_asked: bool,
    point: DVec3,
    direction: Option<DVec3>,
    began: Option<f64>,
}

impl Shown {
    /// `camera` is the one that shows the victim, if there is one.
    pub fn new(
        look: Look,
        screen: Screen,
        camera: Option<&Camera>,
        point: DVec3,
        direction: Option<DVec3>,
    ) -> Self {
        let order = order_of(&screen, camera);
        Self { screen, look, order, has_asked: false, point, direction, began: None }
    }

    /// In pixel art, the size of a pixel of the world and a corner of one, in shares of the screen.
    pub(super) fn pixel_grid(&self) -> Option<[DVec2; 2]> {
        if !style::is_pixel_art() || self.screen.space != Space::TwoD {
            return None;
        }
        let project = self.projection()?;
        let corner = project(self.point.round())?;
        Some([(project(self.point.round() + DVec3::ONE)? - corner).abs(), corner])
    }

    /// From the world to shares of the screen.
    fn projection(&self) -> Option<impl Fn(DVec3) -> Option<DVec2>> {
        let lens = drawn::lens(&self.screen.camera()?)?;
        // This is how the editor's 2D view pans and zooms.
        let pan = self.screen.viewport.peek()?.get_global_canvas_transform().to_core();
        Some(move |point| Some(pan.transform_point2(lens.project(point)?) / lens.size))
    }

    /// A view with no camera shows nothing of the world, but can still be tinted.
    fn seen(&self) -> Seen {
        self.seen_by_camera().unwrap_or(Seen { spot: None, scale: 0.0, side: DVec2::ZERO })
    }

    fn seen_by_camera(&self) -> Option<Seen> {
        let (project, camera) = (self.projection()?, self.screen.camera()?);
        let size = self.screen.viewport.peek()?.get_visible_rect().size.to_core();
        let right = if camera.as_3d().is_some() { camera.right() } else { None };
        let right = right.map_or(DVec3::X, ToCore::to_core);
        let spot = project(self.point);
        let step = |by| Some((project(self.point + by)? - spot?) * size / size.y);
        let side = match (self.direction, self.screen.space) {
            (None, _) => DVec2::ZERO,
            (Some(way), Space::TwoD) => step(-way).unwrap_or_default().normalize_or_zero(),
            (Some(way), Space::ThreeD) => side_of_blow(way, right),
        };
        Some(Seen { spot, scale: step(right).map_or(0.0, DVec2::length), side })
    }

    fn comfort(&self) -> f64 {
        if self.look.is_motion() { Strength::Shake.get() } else { Strength::Flash.get() }
    }

    fn may_flash(&self, seconds: f64) -> bool {
        let area = || {
            let viewport = self.screen.viewport.peek()?;
            let (view, aspect) =
                (flashing::area_of(viewport), viewport.get_visible_rect().size.aspect());
            Some(self.look.area(self.seen(), aspect.into())?.moved_into(DVec2::ONE, view))
        };
        let change = if self.look.is_motion() { Change::Bend } else { Change::Light };
        self.comfort() == 0.0
            || flashing::admit(change, self.look.onset(seconds), area().as_slice())
    }
}

/// Where the pass is drawn: over the world, and under any HUD.
fn order_of(screen: &Screen, camera: Option<&Camera>) -> Order {
    let over = |layer: Gd<CanvasLayer>| {
        (layer.get_layer(), layer.get_index_ex().include_internal(true).done())
    };
    let own_layer = screen.layer.as_ref().and_then(Camera::as_layer);
    // With no camera, the victim's layer may be all the world that there is.
    let is_world = |layer: &Gd<CanvasLayer>| {
        layer.is_following_viewport() || matches!(camera, None | Some(Camera::Canvas(_)))
    };
    match (own_layer.filter(is_world), camera.and_then(Camera::as_3d)) {
        (Some(layer), _) => over(layer),
        (None, Some(eye)) => {
            backdrop_layer(eye).map_or((-1, 0), |last| (last.saturating_add(1), -1))
        }
        (None, None) => (screen.space.pick(0, -1), 0),
    }
}

/// The last canvas layer that is drawn behind the 3D world.
fn backdrop_layer(eye: &Gd<Camera3D>) -> Option<i32> {
    let environment = eye.get_environment().or_else(|| eye.get_world_3d()?.get_environment())?;
    (environment.get_background() == BgMode::CANVAS).then(|| environment.get_canvas_max_layer())
}

/// Lets a sustained effect move towards its target, if the limit on flashing allows it to turn.
pub(super) fn follow(effect: &mut Timed<Shown>) {
    if let Envelope::Sustained(sustained) = &mut effect.envelope {
        let seconds = sustained.seconds;
        sustained.follow(|| effect.value.may_flash(seconds));
    }
}

/// Drops the effects that are about to begin, and may not.
pub(super) fn apply_flash_limit(effects: &mut Vec<Timed<Shown>>) {
    let mut was_vignette_refused = false;
    effects.retain_mut(|Timed { envelope, value: shown, .. }| {
        let Envelope::Once(once) = envelope else { return true };
        let seconds = once.seconds;
        if envelope.progress().is_none() || std::mem::replace(&mut shown.has_asked, true) {
            return true;
        }
        shown.began = shown.may_flash(seconds).then(frame::now);
        was_vignette_refused |= shown.began.is_none() && matches!(shown.look, Look::Vignette(..));
        shown.began.is_some()
    });
    let is_lit_vignette =
        |shown: &Shown| matches!(shown.look, Look::Vignette(..)) && shown.began.is_some();
    if was_vignette_refused
        && let Some(last) = effects.iter_mut().rfind(|effect| is_lit_vignette(&effect.value))
        && let Envelope::Once(once) = &mut last.envelope
        && let Some(began) = last.value.began
    {
        flashing::prolong(began, last.value.look.onset(0.0).tone, once.stall(STALL_SECONDS));
    }
}

pub(super) fn add_to(picture: &mut Picture, Timed { envelope, value: shown, .. }: &Timed<Shown>) {
    if let Some(progress) = envelope.progress()
        && shown.comfort() > 0.0
    {
        let strength = envelope.strength(|progress| shown.look.fade(progress));
        picture.add(&shown.look, progress, strength, shown.comfort(), shown.seen());
    }
}
