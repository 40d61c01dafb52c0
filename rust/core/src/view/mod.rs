//! Telling the players' views of a world from its minimaps, mirrors and textures.

mod lens;

pub use lens::{Lens, Rect};

use glam::DVec2;

/// A view with less than this share of the largest one's area is an inset, such as a minimap. It is
/// under a half, because three players often get a half and two quarters of the screen.
const INSET_SHARE: f32 = 0.4;
/// Panels that fill this share of the screen hide what is behind them. The rest allows for borders.
const COVERING_SHARE: f32 = 0.9;

/// The presets are made for a view that is at least this many pixels long.
const FULL_VIEW: f64 = 960.0;

/// What a preset's pixels are multiplied by, in a view that shows this much of the world.
pub fn fit(shown: DVec2) -> f64 {
    let share = shown.abs().max_element() / FULL_VIEW;
    if share > 0.0 { share.min(1.0) } else { 1.0 }
}

/// How a view gets to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shown {
    MainWindow,
    OtherWindow,
    /// In a container, hiding what is behind it.
    Panel,
    /// In a container, with a transparent background.
    Layer,
    /// As a texture, which may be drawn at any size or not at all.
    Texture,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Player,
    /// As large as a player's, but only a texture or a layer beside a window's own view: a mirror,
    /// or the gun in a shooter's hand.
    Extra,
    /// Small, or switched off.
    Inset,
    /// The main window's own view, behind the players' panels.
    Covered,
}

/// The role of each view, given its area and that of the main window.
pub fn roles(views: &[(Shown, f32)], screen: f32) -> Vec<Role> {
    let total = |kind| views.iter().filter(|view| view.0 == kind).map(|view| view.1).sum::<f32>();
    let uncovered = (screen - total(Shown::Panel)).max(0.0);
    let is_covered = uncovered < (1.0 - COVERING_SHARE) * screen;
    let has_window = views
        .iter()
        .any(|view| view.0 == Shown::OtherWindow || (view.0 == Shown::MainWindow && !is_covered));
    let textures = total(Shown::Texture).max(1.0);
    let on_screen = |&(shown, area): &(Shown, f32)| match shown {
        Shown::MainWindow if is_covered => 0.0,
        Shown::Texture if has_window => area.min(screen),
        // Nothing else is there to fill the rest of the screen.
        Shown::Texture => area / textures * uncovered,
        _ => area,
    };
    let largest = views.iter().map(on_screen).fold(0.0, f32::max);
    let role = |view: &(Shown, f32)| match view.0 {
        Shown::MainWindow if is_covered => Role::Covered,
        Shown::MainWindow | Shown::OtherWindow => Role::Player,
        _ if on_screen(view) < INSET_SHARE * largest => Role::Inset,
        Shown::Texture | Shown::Layer if has_window => Role::Extra,
        _ => Role::Player,
    };
    views.iter().map(role).collect()
}

#[cfg(test)]
mod tests {
    use super::{Role::*, Shown::*, roles};

    #[test]
    fn three_players_share_the_screen_over_a_leftover_camera() {
        let views = [(MainWindow, 100.0), (Panel, 49.0), (Panel, 24.0), (Panel, 24.0)];
        assert_eq!(roles(&views, 100.0), [Covered, Player, Player, Player]);
    }

    #[test]
    fn a_texture_counts_for_the_room_that_is_left_to_it() {
        assert_eq!(roles(&[(Panel, 100.0), (Texture, 900.0)], 100.0), [Player, Inset]);
        assert_eq!(roles(&[(Panel, 6.0), (Texture, 6.0)], 100.0), [Inset, Player]);
        assert_eq!(roles(&[(MainWindow, 100.0), (Texture, 900.0)], 100.0), [Player, Extra]);
    }
}
