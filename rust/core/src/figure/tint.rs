//! Making a copy of a shader that flashes, and otherwise does exactly what the original does.

/// The copy's new uniform: the colour, with its strength as alpha.
pub const FLASH_UNIFORM: &str = "heft_flash";
/// Only in a fading copy: how far gone the figure is, the size of a burn's holes or 0 for an even
/// fade, and 1 to burn whole pixels.
pub const FADE_UNIFORM: &str = "heft_fade";
/// Only in a fading copy: the colour of the burning edge.
pub const EDGE_UNIFORM: &str = "heft_edge";

/// `heft_burn` gives how much of a point is left, and whether it is at the burning edge. The file
/// has no comments, because a shader may have switched the preprocessor off.
const FADING: &str = include_str!("fade.gdshaderinc");

/// These functions come before the original's code, which may have a `mix` or a `max` of its own.
const HELPERS: &str = "vec3 heft_mix(vec3 a, vec3 b, float t) { return mix(a, b, t); }\
    float heft_brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }\
    float heft_rim(vec3 n, vec3 v) { return smoothstep(0.15, 0.7, 1.0 - abs(dot(n, v))); }";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coverage {
    /// The figure is all flash, so lighting and fog must not dim it.
    Full,
    /// The figure still shows through, and has to stay lit as it was.
    Partial,
    /// As `Partial`, and in 3D only where the surface turns away from the eye.
    Rim,
    /// As `Partial`, while the figure burns or fades away.
    Fading,
}

#[derive(Debug, PartialEq)]
pub enum Tinted {
    Code(String),
    /// The shader darkens or bends what is behind it, and so has no colour of its own to change.
    Colourless,
    /// The code is not a 2D or 3D shader that can be parsed.
    Unreadable,
}

/// `code` has been through the engine's preprocessor, so it has no comments or macros.
pub fn tint_shader(code: &str, coverage: Coverage) -> Tinted {
    // The preprocessor marks where each included file begins and ends.
    let lines: Vec<_> = code.lines().map(|line| line.split("@@").next().unwrap_or(line)).collect();
    tint(&lines.join("\n"), coverage).unwrap_or(Tinted::Unreadable)
}

fn tint(code: &str, coverage: Coverage) -> Option<Tinted> {
    let (header, body) = code.split_once(';')?;
    let is_3d = match words(header).collect::<Vec<_>>()[..] {
        ["shader_type", "spatial"] => true,
        ["shader_type", "canvas_item"] => false,
        _ => return None,
    };
    let names = |wanted: &str| words(body).any(|word| word == wanted);
    let has_mode = |wanted: &str| render_modes(body).any(|mode| mode == wanted);
    let only_bends =
        !is_3d && names("hint_screen_texture") && !names("TEXTURE") && drops_own_colour(body);
    if has_mode("blend_mul") || has_mode("blend_sub") || only_bends {
        return Some(Tinted::Colourless);
    }
    if names(FLASH_UNIFORM) {
        return None;
    }
    // Black is an additive part's transparency, so it takes the colour only as far as it glows.
    let is_additive = has_mode("blend_add");
    let covers = coverage == Coverage::Full && !is_additive && !has_mode("light_only");
    let wanted_modes: &[&str] = if is_3d { &["unshaded", "fog_disabled"] } else { &["unshaded"] };
    let modes: String = wanted_modes
        .iter()
        .filter(|mode| covers && !has_mode(mode))
        .map(|mode| format!("render_mode {mode};"))
        .collect();

    let (output, alpha) = if is_3d { ("ALBEDO", "ALPHA") } else { ("COLOR.rgb", "COLOR.a") };
    let weight = if is_additive {
        format!("heft_brightest({output})")
    } else if has_mode("blend_premul_alpha") {
        alpha.to_owned()
    } else {
        "1.0".to_owned()
    };
    let is_lit = is_3d && !covers && !has_mode("unshaded");
    let paint = |colour: &str, strength: &str| match is_lit {
        true => format!(
            "EMISSION = heft_mix(EMISSION, {colour}.rgb * {weight}, {strength}); ALBEDO *= 1.0 - {strength}; SPECULAR *= 1.0 - {strength};"
        ),
        false => format!("{output} = heft_mix({output}, {colour}.rgb * {weight}, {strength});"),
    };
    let rim = if is_3d && coverage == Coverage::Rim { " * heft_rim(NORMAL, VIEW)" } else { "" };
    let mut body = with_last_lines(
        body,
        "fragment",
        &paint(FLASH_UNIFORM, &format!("{FLASH_UNIFORM}.a{rim}")),
    )?;
    if coverage == Coverage::Fading {
        // A 3D fade is dithered, which needs no change to how the part is sorted or casts shadows.
        let vanish = match (is_3d, has_mode("blend_premul_alpha")) {
            (true, _) => "if (heft_is_gone(heft_left.x, FRAGCOORD.xy)) { discard; }",
            (false, true) => "COLOR *= heft_left.x;",
            (false, false) => "COLOR.a *= heft_left.x;",
        };
        let edge = paint(EDGE_UNIFORM, &format!("{EDGE_UNIFORM}.a * heft_left.y"));
        let burn =
            format!("vec2 heft_left = heft_burn(heft_spot, {FADE_UNIFORM}); {edge} {vanish}");
        let vertex = if is_3d { "VERTEX" } else { "vec3(VERTEX, 0.0)" };
        body = with_last_lines(
            &body,
            "vertex",
            &format!("heft_spot = heft_scaled(MODEL_MATRIX, {vertex});"),
        )?;
        body = format!("{FADING}{}", with_last_lines(&body, "fragment", &burn)?);
    }
    Some(Tinted::Code(format!(
        "{header};{modes}uniform vec4 {FLASH_UNIFORM} : source_color;{HELPERS}{body}"
    )))
}

/// The language allows no `return` in `vertex` or `fragment`, so their last lines always run.
fn with_last_lines(body: &str, function: &str, lines: &str) -> Option<String> {
    Some(match function_start(body, function) {
        Some(start) => {
            let (before, after) = body.split_at(closing_brace(body, start)?);
            format!("{before}\n{lines}\n{after}")
        }
        None => format!("{body}\nvoid {function}() {{ {lines} }}"),
    })
}

/// `COLOR` starts as the sprite's own. Whether `fragment` assigns to it before reading it.
fn drops_own_colour(body: &str) -> bool {
    let fragment =
        body[function_start(body, "fragment").unwrap_or(body.len())..].replace("COLOR.a", "");
    let uses = |code: &str| words(code).any(|word| word == "COLOR");
    let first = fragment.split(';').find(|statement| uses(statement));
    first
        .and_then(|statement| statement.split_once('='))
        .is_some_and(|(target, value)| !target.ends_with(['+', '-', '*', '/']) && !uses(value))
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn render_modes(body: &str) -> impl Iterator<Item = &str> {
    body.split(';').flat_map(|statement| words(statement).skip_while(|&word| word != "render_mode"))
}

fn function_start(body: &str, name: &str) -> Option<usize> {
    body.match_indices(name).map(|(at, _)| at).find(|&at| {
        let (before, after) = (&body[..at], &body[at + name.len()..]);
        before.ends_with(char::is_whitespace)
            && before.trim_end().ends_with("void")
            && after.trim_start().starts_with('(')
    })
}

/// Where the first block after `start` ends.
fn closing_brace(body: &str, start: usize) -> Option<usize> {
    let mut depth = 0;
    let closes = |&(_, character): &(usize, char)| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == '}' && depth == 0
    };
    body[start..].char_indices().find(closes).map(|(at, _)| start + at)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn code(source: &str) -> String {
        match tint_shader(source, Coverage::Full) {
            Tinted::Code(code) => code,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_flash_goes_last_in_fragment_and_nowhere_else() {
        let tinted = code(
            "shader_type canvas_item; void my_fragment() { } void fragment\n( ) { if (a) { discard; } b; } void light() { }",
        );
        let (before, after) = tinted.split_once("COLOR.rgb = heft_mix").unwrap();
        assert!(before.trim_end().ends_with("{ discard; } b;"), "{tinted}");
        assert!(after.ends_with("} void light() { }"), "{tinted}");
    }

    #[test]
    fn a_render_mode_is_never_given_twice_and_a_name_is_not_a_mode() {
        assert_eq!(
            code("shader_type spatial; render_mode cull_front,\nunshaded;")
                .matches("unshaded")
                .count(),
            1
        );
        assert!(
            code("shader_type spatial; uniform bool unshaded; uniform bool blend_mul;")
                .contains("render_mode unshaded")
        );
    }

    #[test]
    fn some_shaders_are_left_alone_and_some_cannot_be_followed() {
        let tint = |source| tint_shader(source, Coverage::Full);
        assert_eq!(tint("shader_type spatial; render_mode blend_mul;"), Tinted::Colourless);
        let only_bends = |lines: &str| {
            let header = "shader_type canvas_item; uniform sampler2D a : hint_screen_texture;";
            let source = format!("{header} void fragment() {{ {lines} }}");
            tint_shader(&source, Coverage::Full) == Tinted::Colourless
        };
        assert!(only_bends("COLOR = b * COLOR.a; COLOR.rgb *= 2.0;"));
        assert!(!only_bends("COLOR *= b;") && !only_bends("vec4 c = COLOR; COLOR = b + c;"));
        for source in ["", "shader_type sky;", "shader_type spatial; void fragment() { {"] {
            assert_eq!(tint(source), Tinted::Unreadable);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_text_keeps_its_braces_balanced(
            pieces in proptest::collection::vec(prop::sample::select(vec!["{", "}", ";", " void fragment()", "é", "@@>a\n"]), 0..12),
        ) {
            let source = format!("shader_type spatial;{}", pieces.concat());
            let open = |code: &str| code.matches('{').count() as i32 - code.matches('}').count() as i32;
            if let Tinted::Code(code) = tint_shader(&source, Coverage::Partial) {
                prop_assert_eq!(open(&code), open(&source));
            }
        }
    }
}
