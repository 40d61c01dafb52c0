//! What a number says, and in which style.

use crate::binding::check::{Call, Limit};
use crate::style::numbers;
use crate::support::Native;
use godot::classes::LabelSettings;
use godot::prelude::*;
use heft_core::number::written;

/// In pixels. The time and memory that a glyph takes grow with the square of its size.
const LARGEST_FONT: i64 = 512;
/// The most stacked outlines of a style, and the most stacked shadows.
const MOST_LAYERS: i64 = 16;
/// A float beyond this has no fraction, and is written as the engine writes it.
const LARGEST_WRITTEN: f64 = 1e15;

#[derive(Clone)]
pub struct Content {
    pub text: GString,
    /// The value, if it is an int or a float, which can be added up.
    amount: Option<f64>,
    pub style: Gd<LabelSettings>,
}

/// The value or its style cannot be shown.
pub struct Refused;

/// Checks a value and its style, which is `None` for `Heft.number_style`. An empty text has no content.
pub fn admit(
    call: Call,
    value: &Variant,
    own_style: Option<Gd<LabelSettings>>,
) -> Result<Option<Content>, Refused> {
    let text = call.text("text", value).ok_or(Refused)?;
    if text.is_empty() {
        return Ok(None);
    }
    let name = if own_style.is_some() { "style" } else { "number_style" };
    let style = own_style.or_else(numbers::style).ok_or(Refused)?;
    if let Err((property, (size, fix))) = check_sizes(&style) {
        return call.refuse(&format!("{name}.{property}"), size, &fix).ok_or(Refused);
    }
    let amount = match value.get_type() {
        VariantType::INT | VariantType::FLOAT => value.try_to_relaxed::<f64>().ok(),
        _ => None,
    };
    let amount = amount.filter(|amount| amount.abs() < LARGEST_WRITTEN);
    let text = amount.map_or(text, |amount| (&written(amount)).into());
    Ok(Some(Content { text, amount, style }))
}

/// The error has the property, its value and the fix.
fn check_sizes(style: &Gd<LabelSettings>) -> Result<(), (String, (String, String))> {
    let check = |property: &str, size: i64, least, most| {
        (least..=most).admit(size).map_err(|error| (property.to_owned(), error))
    };
    let size_of = |value: Variant| value.try_to::<i64>().unwrap_or(0).max(0);
    check("font_size", style.get_font_size().into(), 1, LARGEST_FONT)?;
    check("outline_size", style.get_outline_size().max(0).into(), 0, LARGEST_FONT)?;
    check("shadow_size", style.get_shadow_size().max(0).into(), 0, LARGEST_FONT)?;
    // Stacked outlines and shadows came with Godot 4.5.
    for (stack, size) in [("stacked_outline", "size"), ("stacked_shadow", "outline_size")] {
        let count = format!("{stack}_count");
        let mut total = 0;
        for layer in 0..check(&count, size_of(style.native(&count)), 0, MOST_LAYERS)? {
            let property = format!("{stack}_{layer}/{size}");
            total += size_of(style.get(&property));
            check(&property, total, 0, LARGEST_FONT)?;
        }
    }
    Ok(())
}

impl Content {
    /// Whether the two can show as one total. A heal never cancels a hit.
    pub fn adds_to(&self, other: &Self) -> bool {
        self.style == other.style
            && self.amount.zip(other.amount).is_some_and(|(a, b)| a * b >= 0.0)
    }

    pub fn add(&mut self, other: &Self) {
        if let Some((amount, more)) = self.amount.zip(other.amount) {
            (self.amount, self.text) = (Some(amount + more), (&written(amount + more)).into());
        }
    }
}
