//! Where a point of the world is on a screen.

use glam::{DAffine2, DMat4, DVec2, DVec3, DVec4};

/// A rectangle on a screen, with +y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub size: DVec2,
    to_screen: DMat4,
}

impl Rect {
    pub fn around(centre: DVec2, size: DVec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    /// The part of this rectangle that is on a screen of this size, were that screen to be shown in `frame`.
    pub fn moved_into(&self, screen: DVec2, frame: Self) -> Self {
        let moved = |point: DVec2| {
            frame.min + (point / screen).clamp(DVec2::ZERO, DVec2::ONE) * frame.size()
        };
        Self { min: moved(self.min), max: moved(self.max) }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.max(other.min) + 0.01).cmplt(self.max.min(other.max)).all()
    }
}

impl Lens {
    pub fn flat(canvas: DAffine2, size: DVec2) -> Self {
        let [x, y, origin] = [canvas.x_axis, canvas.y_axis, canvas.translation];
        let column = |axis: DVec2, w| axis.extend(0.0).extend(w);
        let to_screen =
            DMat4::from_cols(column(x, 0.0), column(y, 0.0), DVec4::ZERO, column(origin, 1.0));
        Self { size, to_screen }
    }

    /// `to_clip` is a camera's projection times its view.
    pub fn deep(to_clip: DMat4, size: DVec2) -> Self {
        let half = (size / 2.0).extend(0.0);
        let stretch =
            DMat4::from_translation(half) * DMat4::from_scale(half * DVec3::new(1.0, -1.0, 0.0));
        Self { size, to_screen: stretch * to_clip }
    }

    /// `None` behind the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let seen = self.to_screen * point.extend(1.0);
        let spot = DVec2::new(seen.x, seen.y) / seen.w;
        (seen.w > 1e-6 && spot.is_finite()).then_some(spot)
    }

    pub fn screen(&self) -> Rect {
        Rect { min: DVec2::ZERO, max: self.size }
    }

    /// What these corners cover. If only some are behind the camera, that may be the whole screen.
    pub fn cover(&self, corners: [DVec3; 8]) -> Option<Rect> {
        let spots = corners.map(|corner| self.project(corner));
        let first = spots.into_iter().flatten().next()?;
        let grow = |rect: Rect, spot: Option<DVec2>| {
            Some(Rect { min: rect.min.min(spot?), max: rect.max.max(spot?) })
        };
        Some(
            spots
                .into_iter()
                .try_fold(Rect { min: first, max: first }, grow)
                .unwrap_or(self.screen()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_3d_lens_has_up_at_the_top_and_nothing_behind_it() {
        let projection = DMat4::perspective_rh_gl(90f64.to_radians(), 1.0, 0.1, 100.0);
        let lens = Lens::deep(projection, DVec2::splat(200.0));
        let spot = lens.project(DVec3::new(0.5, 1.0, -1.0)).unwrap();
        assert!(spot.abs_diff_eq(DVec2::new(150.0, 0.0), 1e-9));
        assert_eq!(lens.project(DVec3::Z), None);
    }
}
