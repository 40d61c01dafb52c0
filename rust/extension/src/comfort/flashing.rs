//! Asking the one limit on flashing, which covers the whole of the main window.

use super::max_flash_rate;
use crate::frame;
use crate::support::convert::ToCore;
use crate::support::tree::Space;
use crate::support::{Classed, role, state};
use crate::view::{self, Camera, Screen};
use godot::classes::{CanvasItem, SubViewport, SubViewportContainer, Viewport};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::bridge::Bounds;
use heft_core::screen::{FlashGate, Onset, Tone};
use heft_core::view::{Lens, Rect};
use std::cell::RefCell;

const WHOLE: Rect = Rect { min: DVec2::ZERO, max: DVec2::ONE };

#[derive(Clone, Copy)]
pub enum Change {
    Light,
    /// A shockwave or aberration makes every edge flicker a little. That is counted apart, or it would
    /// crowd out the flashes.
    Bend,
}

#[derive(Default)]
struct Gates(RefCell<[FlashGate; 2]>);

/// Finds where on screen things are. It remembers the views, so keep it only while none can change.
#[derive(Default)]
pub struct Viewfinder {
    /// The canvas or 3D viewport that was last asked about.
    world: Option<u64>,
    views: Vec<(Lens, Rect)>,
}

/// Whether a change in these shares of the main window may begin. If so, it has been counted.
pub fn admit(change: Change, onset: Onset, areas: &[Rect]) -> bool {
    let ask = |gate: &mut FlashGate| gate.admit(frame::now(), max_flash_rate(), onset, areas);
    // A designer who presses Play again wants to see all of the hit.
    !role::in_game() || ask(&mut state::<Gates>().0.borrow_mut()[change as usize])
}

/// How many more large flashes the last second had room for. `None` is no limit.
pub fn large_flashes_left() -> Option<f64> {
    let rate = max_flash_rate();
    let left =
        || state::<Gates>().0.borrow()[Change::Light as usize].large_left(frame::now(), rate);
    (role::in_game() && rate > 0.0).then(left)
}

/// Whether as much of the screen is flashing as may.
pub fn is_full() -> bool {
    state::<Gates>().0.borrow()[Change::Light as usize].is_full(frame::now())
}

pub(super) fn count_afresh() {
    state::<Gates>().0.take();
}

/// Notes that the flash of this tone that began at `begin` now has `seconds` left.
pub fn prolong(begin: f64, tone: Tone, seconds: f64) {
    state::<Gates>().0.borrow_mut()[Change::Light as usize].prolong(
        begin,
        tone,
        frame::now() + seconds,
    );
}

/// The share of the main window that a viewport takes up. A SubViewport outside a container may have
/// its texture drawn anywhere. So with a camera it is taken to fill the window, and without one, as
/// for a health bar, to be at its own size.
pub fn area_of(viewport: &Gd<Viewport>) -> Rect {
    let (Ok(inner), Some(parent)) =
        (viewport.clone().try_cast::<SubViewport>(), viewport.get_parent())
    else {
        return WHOLE;
    };
    let Some(outer) = parent.get_viewport() else { return WHOLE };
    let (size, room) = (inner.get_size().to_vector2(), outer.get_visible_rect().size);
    let rect = match parent.try_cast::<SubViewportContainer>() {
        Ok(panel) => {
            let size = if panel.is_stretch_enabled() { panel.get_size() } else { size };
            panel.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, size)
        }
        Err(_) if view::any_camera(viewport, None).is_some() => return WHOLE,
        Err(_) => Rect2::new((room - size) / 2.0, size),
    };
    let rect = Rect { min: rect.position.to_core(), max: rect.end().to_core() };
    rect.moved_into(room.to_core(), area_of(&outer))
}

impl Viewfinder {
    /// What `bounds` covers in each view of `node`'s world. With no bounds that is all of each view.
    pub fn areas(&mut self, node: &Gd<Node>, space: Space, bounds: Option<Bounds>) -> Vec<Rect> {
        let world = match space {
            Space::TwoD => node.as_a::<CanvasItem>().and_then(|item| item.canvas()),
            Space::ThreeD => {
                node.get_viewport().map(|viewport| viewport.get_viewport_rid().to_u64())
            }
        };
        if world.is_none() || self.world != world {
            (self.world, self.views) = (world, views_of(node, space));
        }
        let area = |(lens, view): &(Lens, Rect)| match bounds {
            Some(bounds) => Some(lens.cover(bounds.corners())?.moved_into(lens.size, *view)),
            None => Some(*view),
        };
        self.views.iter().filter_map(area).collect()
    }
}

fn views_of(node: &Gd<Node>, space: Space) -> Vec<(Lens, Rect)> {
    let own_viewport = node.get_viewport();
    let place = view::place_in_world(node);
    let players = place.map_or_else(Vec::new, view::player_cameras);
    let others = players
        .iter()
        .filter_map(Camera::viewport)
        .filter(|other| Some(other) != own_viewport.as_ref());
    let view = |viewport: Gd<Viewport>| {
        let area = area_of(&viewport);
        Some((Screen::new(viewport, node, space).camera()?.lens()?, area))
    };
    own_viewport.clone().into_iter().chain(others).filter_map(view).collect()
}
