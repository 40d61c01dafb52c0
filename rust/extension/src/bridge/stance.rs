//! A lean, and the art that is drawn with it.

use crate::figure::pose;
use crate::style;
use crate::support::Weak;
use godot::classes::CanvasItem;
use heft_core::bridge::{Lean, LeanRule, Motion, Surface, Underfoot};
use heft_core::{DAffine2, DAffine3, DVec2, DVec3};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// What is drawn leaning in 2D.
pub type Items = Rc<[Weak<CanvasItem>]>;

#[derive(Default)]
pub struct Stance {
    lean: Cell<Lean>,
    /// The latest thing that it stood on.
    underfoot: Cell<Option<Underfoot>>,
    carried: Cell<f64>,
    items: RefCell<Option<Items>>,
}

impl Stance {
    pub fn motion(&self) -> Motion {
        self.lean.get().motion
    }

    pub fn is_upright(&self) -> bool {
        self.lean.get().is_at_rest() && self.carried.get() == 0.0
    }

    /// How far the art has sunk, by itself or with the whole body.
    pub fn sink(&self) -> f64 {
        self.motion().sink + self.carried.get()
    }

    /// Passes over these surfaces and ends on `underfoot`. Says whether there is a lean to draw.
    pub fn advance(
        &self,
        seconds: f64,
        passage: &[Option<Surface>],
        underfoot: Option<Underfoot>,
        rule: &LeanRule,
    ) -> bool {
        let mut lean = self.lean.get();
        self.carried.set(underfoot.map_or(0.0, |underfoot| underfoot.carried));
        if underfoot.is_none() && lean.is_at_rest() {
            return false;
        }
        lean.advance(seconds, passage, rule);
        self.lean.set(lean);
        self.underfoot.set(underfoot.or(self.underfoot.get()));
        self.let_go();
        !lean.is_at_rest()
    }

    /// Has `items` drawn leaning about `foot`, until the next step. `parent` is where their parent
    /// is, if that is known.
    pub fn lean_items(&self, items: Items, foot: DVec2, parent: Option<DAffine2>) {
        let lean = self.about_2d(foot);
        for item in items.iter() {
            pose::lean(item, lean, parent);
        }
        self.items.replace(Some(items));
    }

    pub fn reset(&self) {
        self.lean.take();
        self.carried.take();
        self.let_go();
    }

    /// The lean as a global transform. A mirrored plank turns the other way on screen.
    pub fn about_2d(&self, foot: DVec2) -> DAffine2 {
        let Some(Underfoot { axes, surface, .. }) = self.underfoot.get() else {
            return DAffine2::IDENTITY;
        };
        let (sink, degrees) =
            style::sink_and_tilt(self.motion().sink, self.motion().turn_degrees());
        let turn = degrees.to_radians() * axes.matrix3.determinant().signum();
        let down = if surface.is_deck { axes.z_axis } else { axes.y_axis };
        DAffine2::from_angle_translation(turn, foot + down.truncate() * sink)
            * DAffine2::from_translation(-foot)
    }

    pub fn about_3d(&self, foot: DVec3) -> DAffine3 {
        let Some(Underfoot { axes, .. }) = self.underfoot.get() else { return DAffine3::IDENTITY };
        let at_foot = DAffine3 { translation: foot, ..axes };
        at_foot * self.motion().shift() * at_foot.inverse()
    }

    fn let_go(&self) {
        if let Some(items) = self.items.take() {
            items.iter().map(Weak::id).for_each(pose::unlean);
        }
    }
}
