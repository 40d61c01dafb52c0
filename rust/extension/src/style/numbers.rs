//! How a game wants its numbers to look and move.

use crate::binding::check::Call;
use crate::style;
use crate::support::{SharedFloat, role, state};
use godot::classes::LabelSettings;
use godot::prelude::*;
use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

/// Numbers on one victim that come within this many seconds of each other are added up.
pub static SUM_SECONDS: SharedFloat = SharedFloat::new(0.0);
pub static LIFE: SharedFloat = SharedFloat::new(0.8);
/// `RISE` and `SCATTER` are in a number's own heights.
pub static RISE: SharedFloat = SharedFloat::new(2.0);
pub static SCATTER: SharedFloat = SharedFloat::new(0.0);
/// Whether walls hide 3D numbers.
pub static HIDES: AtomicBool = AtomicBool::new(false);
/// How any thread finds the style. It stays locked until the finder has a reference of its own.
static STYLE: Mutex<Option<InstanceId>> = Mutex::new(None);

const FONT_SIZE: f64 = 24.0;
/// The smallest size at which the engine's own font can be read.
const SMALLEST_FONT: f64 = 9.0;

/// Keeps the style alive, with the font and outline sizes that it began with if it is Heft's own.
#[derive(Default)]
struct Kept(RefCell<Option<(Gd<LabelSettings>, Option<Sizes>)>>);

#[derive(Clone, Copy, PartialEq)]
pub struct Sizes {
    pub font: i32,
    pub outline: i32,
}

/// In the editor this is called for each preview, to follow the project's settings.
pub fn boot() {
    if role::follows_frames() {
        store(None);
    }
}

pub fn style() -> Option<Gd<LabelSettings>> {
    let id = STYLE.lock().unwrap_or_else(PoisonError::into_inner);
    Gd::try_from_instance_id((*id)?).ok()
}

pub fn set_style(style: Option<Gd<LabelSettings>>) {
    if Call::begin("Heft.set_number_style", None).is_some() {
        store(style);
    }
}

fn store(chosen: Option<Gd<LabelSettings>>) {
    let kept = chosen.map_or_else(default_style, |style| (style, None));
    *STYLE.lock().unwrap_or_else(PoisonError::into_inner) = Some(kept.0.instance_id());
    state::<Kept>().0.replace(Some(kept));
}

fn default_style() -> (Gd<LabelSettings>, Option<Sizes>) {
    let (mut style, sizes) = (LabelSettings::new_gd(), Sizes::at_scale(style::scale_2d()));
    style.set_font_size(sizes.font);
    style.set_outline_size(sizes.outline);
    style.set_outline_color(Color::from_rgb(0.08, 0.06, 0.1));
    (style, Some(sizes))
}

impl Sizes {
    /// A style's own sizes, unless they are defaults that the game has left alone. Those follow `fit`.
    pub fn of(style: &Gd<LabelSettings>, fit: f64) -> Self {
        let actual = Self { font: style.get_font_size(), outline: style.get_outline_size() };
        let is_default = matches!(&*state::<Kept>().0.borrow(), Some((kept, sizes)) if kept == style && *sizes == Some(actual));
        if is_default { Self::at_scale(style::chosen_scale_2d().unwrap_or(fit)) } else { actual }
    }

    fn at_scale(scale: f64) -> Self {
        let size = (FONT_SIZE * scale).clamp(SMALLEST_FONT, 512.0).round();
        Self { font: size as i32, outline: (size / 4.0).max(4.0) as i32 }
    }
}
