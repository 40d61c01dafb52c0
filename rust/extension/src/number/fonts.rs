//! The font that a number is drawn in, and its size.

use crate::style::numbers::Sizes;
use crate::support::convert::ToCore;
use crate::support::{IdMap, state, tree};
use godot::classes::text_server::{FontAntialiasing, Hinting, SubpixelPositioning};
use godot::classes::{Control, Font, FontFile, LabelSettings, TextServerManager, ThemeDb, Window};
use godot::prelude::*;
use heft_core::DVec2;
use heft_core::number::pixel_font_size;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// The size at which glyphs are measured.
const MEASURE: i64 = 256;

/// What has been worked out about each font.
#[derive(Default)]
struct FontCache(RefCell<IdMap<Rc<FontInfo>>>);

struct FontInfo {
    /// For a pixel font, the size at which it was drawn.
    native_size: Option<f64>,
    crisp: OnceCell<Option<Gd<Font>>>,
}

/// A style as it is to be drawn.
pub struct Lettering {
    pub style: Gd<LabelSettings>,
    pub font: Gd<Font>,
    /// Whether the text keeps to whole pixels, with no smoothing.
    pub is_crisp: bool,
}

/// The font that a Label would have in `node`'s place.
pub fn themed(node: &Gd<Node>) -> Option<Gd<Font>> {
    let of_theme = |owner: Gd<Node>| {
        match_class! { owner,
            control @ Control => control.get_theme_font_ex("font").theme_type("Label").done(),
            window @ Window => window.get_theme_font_ex("font").theme_type("Label").done(),
            _ => None,
        }
    };
    tree::lineage(node).find_map(of_theme).or_else(|| ThemeDb::singleton().get_fallback_font())
}

impl Lettering {
    pub fn new(
        style: &Gd<LabelSettings>,
        themed: &Gd<Font>,
        sizes: Sizes,
        is_pixel_art: bool,
    ) -> Self {
        let font = style.get_font().unwrap_or_else(|| themed.clone());
        let info = FontInfo::of(&font);
        let is_crisp = is_pixel_art || info.native_size.is_some();
        let crisp =
            if is_crisp { info.crisp.get_or_init(|| crisp_copy(&font)).clone() } else { None };
        let whole =
            |native: f64| ((f64::from(sizes.font) / native).round().max(1.0) * native).round();
        let (mut style, font) = (style.duplicate_resource(), crisp.unwrap_or(font));
        style.set_font(&font);
        style.set_font_size(info.native_size.map_or(sizes.font, |native| whole(native) as i32));
        style.set_outline_size(sizes.outline);
        Self { style, font, is_crisp }
    }

    pub fn descent(&self) -> f64 {
        self.font.get_descent_ex().font_size(self.style.get_font_size()).done().into()
    }

    pub fn measure(&self, text: &GString) -> DVec2 {
        self.font
            .get_multiline_string_size_ex(text)
            .font_size(self.style.get_font_size())
            .done()
            .to_core()
    }
}

impl FontInfo {
    fn of(font: &Gd<Font>) -> Rc<Self> {
        let cache = state::<FontCache>();
        let mut fonts = cache.0.borrow_mut();
        fonts.retain(|font, _| font.lookup_validity());
        let find = || Rc::new(Self { native_size: native_size(font), crisp: OnceCell::new() });
        fonts.entry(font.instance_id()).or_insert_with(find).clone()
    }
}

fn native_size(font: &Gd<Font>) -> Option<f64> {
    let (server, rid) =
        (TextServerManager::singleton().get_primary_interface()?, font.get_rids().get(0)?);
    let fixed = server.font_get_fixed_size(rid);
    if fixed > 0 {
        return Some(fixed as f64);
    }
    let mut outlines = Vec::new();
    for digit in '0'..='9' {
        let glyph = server.font_get_glyph_index(rid, MEASURE, digit as i64, 0);
        let shape = server.font_get_glyph_contours(rid, MEASURE, glyph);
        let points = shape.get("points")?.try_to::<PackedVector3Array>().ok()?;
        let mut points = points.as_slice().iter().map(|point| point.to_core().truncate());
        let mut taken = 0;
        for &last in shape.get("contours")?.try_to::<PackedInt32Array>().ok()?.as_slice() {
            outlines.push(points.by_ref().take((last + 1 - taken) as usize).collect());
            taken = last + 1;
        }
    }
    pixel_font_size(&outlines, MEASURE as f64)
}

/// The same font, drawn with whole pixels that are either on or off. `None` if it has no outlines to
/// draw anew, as a bitmap font has not.
fn crisp_copy(font: &Gd<Font>) -> Option<Gd<Font>> {
    let file =
        font.clone().try_cast::<FontFile>().ok().filter(|file| file.get_fixed_size() == 0)?;
    let mut copy = FontFile::new_gd();
    copy.set_data(&file.get_data());
    copy.set_fallbacks(&file.get_fallbacks());
    copy.set_antialiasing(FontAntialiasing::NONE);
    copy.set_hinting(Hinting::NORMAL);
    copy.set_subpixel_positioning(SubpixelPositioning::DISABLED);
    copy.set_oversampling(1.0);
    Some(copy.upcast())
}
