//! The screen effects, and the one picture that any number of them add up to.

use super::{Onset, Tone};
use crate::spring::{ease, settle};
use crate::view::Rect;
use glam::{DVec2, DVec3};

/// The number of rings that the shader has room for.
pub const MOST_RINGS: usize = 4;
/// A vignette stays at full strength for this share of its time.
const VIGNETTE_FULL: f64 = 0.3;
/// How strong a vignette is across from the blow.
const FAR_SIDE: f64 = 0.2;
/// As shares of a ring's last radius: half of its thickness, and how far it moves the picture at most.
const RING_HALF_THICKNESS: f64 = 0.22;
const RING_SHIFT: f64 = 0.065;
/// A radius in screen heights. A ring right in front of a 3D camera would be endless.
const LARGEST_RING: f64 = 1.2;

pub type Rgba = [f32; 4];

#[derive(Clone, Copy, Debug)]
pub enum Look {
    Wash(Rgba),
    /// The colour, and how far it reaches from the edge towards the middle.
    Vignette(Rgba, f64),
    /// `radius` is in the world.
    Ring {
        radius: f64,
        bend: f64,
    },
    /// How far the picture is drawn out, as a share of the way to the point of contact.
    Fringes(f64),
    Blur(f64),
    TwoTone {
        dark: Rgba,
        light: Rgba,
    },
}

/// How one view sees a hit in this frame.
#[derive(Clone, Copy)]
pub struct Seen {
    /// The point of contact in shares of the screen, or `None` behind the camera.
    pub spot: Option<DVec2>,
    /// How many screen heights one unit of the world is there.
    pub scale: f64,
    /// Towards the edge that the blow came from, or zero.
    pub side: DVec2,
}

/// What the one pass draws.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub wash: Tint,
    pub vignette: Tint,
    /// The vignette's strength at the left, right, top and bottom.
    pub edges: [f64; 4],
    pub vignette_width: f64,
    /// The strongest first.
    pub rings: Vec<Ring>,
    pub fringes: f64,
    pub blur: f64,
    /// What fringes and blur point at, with their strength.
    pub focus: (DVec2, f64),
    /// The dark tone and the light one, with the strength and the point of contact.
    pub two_tone: Option<([Rgba; 2], f64, DVec2)>,
}

/// Lengths are in screen heights.
#[derive(Clone, Copy, Debug)]
pub struct Ring {
    pub middle: DVec2,
    pub radius: f64,
    pub half_thickness: f64,
    pub shift: f64,
}

/// Colours that mix, and are together only as strong as the strongest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tint {
    sum: DVec3,
    weight: f64,
    pub strength: f64,
}

/// Where on screen a blow came from, given its direction and the camera's right. A blow from ahead
/// is at the top and one from behind at the bottom, as shooters show it.
pub fn side_of_blow(direction: DVec3, right: DVec3) -> DVec2 {
    let ahead = DVec3::Y.cross(right);
    DVec2::new(-direction.dot(right), direction.dot(ahead) + direction.y).normalize_or_zero()
}

impl Look {
    /// Whether the effect only moves the picture, and adds no light or colour.
    pub fn is_motion(&self) -> bool {
        matches!(self, Self::Ring { .. } | Self::Fringes(_) | Self::Blur(_))
    }

    /// What the limit on flashing is asked. It leaves one flash unused, because under an effect on the
    /// whole picture there is nearly always something that a shake or a knock is moving too.
    pub fn onset(&self, seconds: f64) -> Onset {
        let tone = |[red, green, blue, _]: Rgba| Tone::of([red, green, blue]);
        let onset = match *self {
            Self::Wash(color) | Self::Vignette(color, _) => Onset::fading(tone(color), seconds),
            _ => Onset::steady(Tone::MIXED, seconds),
        };
        Onset { spare: 1, ..onset }
    }

    /// The share of the view that the effect reaches at most. `aspect` is the view's width over its height.
    pub fn area(&self, seen: Seen, aspect: f64) -> Option<Rect> {
        match *self {
            Self::Ring { radius, .. } => {
                let heights = 2.0 * radius * seen.scale;
                Some(Rect::around(seen.spot?, DVec2::new(heights / aspect.min(1.0), heights)))
            }
            _ => Some(Rect { min: DVec2::ZERO, max: DVec2::ONE }),
        }
    }

    /// How much is left of the effect at `progress`.
    pub fn fade(&self, progress: f64) -> f64 {
        match self {
            Self::Vignette(..) => 1.0 - ease((progress - VIGNETTE_FULL) / (1.0 - VIGNETTE_FULL)),
            Self::TwoTone { .. } => 1.0,
            Self::Ring { .. } => 1.0 - progress * progress,
            Self::Wash(_) | Self::Fringes(_) | Self::Blur(_) => settle(progress),
        }
    }
}

impl Picture {
    /// `strength` is the hit's, after its fade. `comfort` is the share that the player wants.
    pub fn add(&mut self, look: &Look, progress: f64, strength: f64, comfort: f64, seen: Seen) {
        let alpha = |color: Rgba| (f64::from(color[3]) * strength).clamp(0.0, 1.0) * comfort;
        let size = strength.min(2.0) * comfort;
        let focus = seen.spot.map_or(DVec2::splat(0.5), |spot| spot.clamp(DVec2::ZERO, DVec2::ONE));
        match *look {
            Look::Wash(color) => self.wash.add(color, alpha(color)),
            Look::Vignette(color, width) => {
                self.add_vignette(color, alpha(color), width, seen.side)
            }
            Look::Ring { radius, bend } => self.add_ring(radius, bend * size, progress, seen),
            Look::Fringes(amount) => self.fringes = self.fringes.max(amount * size),
            Look::Blur(amount) => self.blur = self.blur.max(amount * size),
            // Half of a two-tone picture is no weaker hit, so only the player turns it down.
            Look::TwoTone { dark, light } => self.two_tone = Some(([dark, light], comfort, focus)),
        }
        if matches!(look, Look::Fringes(_) | Look::Blur(_)) && size > self.focus.1 {
            self.focus = (focus, size);
        }
    }

    fn add_vignette(&mut self, color: Rgba, alpha: f64, width: f64, side: DVec2) {
        self.vignette.add(color, alpha);
        if alpha > 0.0 {
            self.vignette_width += (width - self.vignette_width) * alpha / self.vignette.weight;
        }
        let edges = [DVec2::NEG_X, DVec2::X, DVec2::NEG_Y, DVec2::Y];
        // A blow from a corner lights both of its edges in full.
        let side = side / side.abs().max_element().max(1e-9);
        for (strength, edge) in self.edges.iter_mut().zip(edges) {
            let facing = if side == DVec2::ZERO { 1.0 } else { (side.dot(edge) + 1.0) / 2.0 };
            *strength = strength.max(alpha * (FAR_SIDE + (1.0 - FAR_SIDE) * facing * facing));
        }
    }

    fn add_ring(&mut self, radius: f64, bend: f64, progress: f64, seen: Seen) {
        let last = (radius * seen.scale).min(LARGEST_RING);
        if let Some(middle) = seen.spot
            && last * bend > 0.0
            && self.rings.len() < MOST_RINGS
        {
            let grown = 1.0 - 0.85 * (1.0 - progress).powi(2);
            self.rings.push(Ring {
                middle,
                radius: last * grown,
                half_thickness: last * RING_HALF_THICKNESS.min(grown),
                shift: last * RING_SHIFT * bend,
            });
            self.rings.sort_by(|a, b| b.shift.total_cmp(&a.shift));
        }
    }

    pub fn smears(&self) -> bool {
        self.fringes + self.blur > 0.0
    }

    pub fn is_blank(&self) -> bool {
        self.wash.strength + self.vignette.strength == 0.0
            && self.rings.is_empty()
            && !self.smears()
            && self.two_tone.is_none()
    }
}

impl Tint {
    fn add(&mut self, [red, green, blue, _]: Rgba, strength: f64) {
        self.sum += DVec3::new(red.into(), green.into(), blue.into()) * strength;
        self.weight += strength;
        self.strength = self.strength.max(strength);
    }

    pub fn color(&self) -> DVec3 {
        self.sum / self.weight.max(1e-12)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEEN: Seen = Seen { spot: Some(DVec2::splat(0.5)), scale: 1.0, side: DVec2::ZERO };

    #[test]
    fn a_ring_counts_for_its_whole_width_in_an_upright_view() {
        let area = Look::Ring { radius: 0.125, bend: 1.0 }.area(SEEN, 0.5).unwrap();
        assert_eq!(area.max - area.min, DVec2::new(0.5, 0.25));
    }

    #[test]
    fn a_hundred_washes_are_as_strong_as_one() {
        let mut picture = Picture::default();
        for _ in 0..100 {
            picture.add(&Look::Wash([1.0, 0.0, 0.0, 0.25]), 0.0, 1.0, 1.0, SEEN);
        }
        assert_eq!((picture.wash.strength, picture.wash.color()), (0.25, DVec3::X));
    }

    #[test]
    fn a_blow_is_shown_on_the_side_that_it_came_from() {
        let sides =
            [DVec3::X, DVec3::Z, DVec3::NEG_Z, DVec3::NEG_Y].map(|way| side_of_blow(way, DVec3::X));
        assert_eq!(sides, [DVec2::NEG_X, DVec2::NEG_Y, DVec2::Y, DVec2::NEG_Y]);
    }
}
