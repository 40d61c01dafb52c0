//! Telling a pixel font by the shape of its glyphs. Its file does not say that it is one.

use glam::DVec2;

/// The size at which one of a font's pixels is one of the screen's, or `None` if it has none.
/// `outlines` are the closed outlines of some glyphs at a font size of `size`.
pub fn pixel_font_size(outlines: &[Vec<DVec2>], size: f64) -> Option<f64> {
    let slack = size / 400.0;
    let edges = || {
        outlines.iter().flat_map(|points| {
            points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| (*to - *from).abs())
        })
    };
    if edges().any(|edge| edge.min_element() > slack) {
        return None;
    }
    let lengths = || edges().map(DVec2::max_element).filter(|&length| length > slack);
    let pixel = lengths().reduce(f64::min)?;
    let is_whole = |length: f64| (length / pixel - (length / pixel).round()).abs() < 0.1;
    Some(size / pixel).filter(|native| (4.0..=64.0).contains(native) && lengths().all(is_whole))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_on_a_grid_are_pixels_and_a_slant_is_not() {
        let outline =
            |points: &[(f64, f64)]| vec![points.iter().map(|&at| DVec2::from(at) * 32.0).collect()];
        let corner = [(0.0, 0.0), (3.0, 0.0), (3.0, 1.0), (1.0, 1.0), (1.0, 5.0), (0.0, 5.0)];
        assert_eq!(pixel_font_size(&outline(&corner), 256.0), Some(8.0));
        assert_eq!(pixel_font_size(&outline(&corner[..3]), 256.0), None);
    }
}
