//! The shaders that a flash draws with. Each is compiled on first use, and then kept.

use godot::classes::{RenderingServer, Shader};
use godot::prelude::*;
use heft_core::figure::{Coverage, Tinted, tint_shader};
use std::collections::HashMap;
use std::rc::Rc;

/// A game that writes shader code as it runs must not fill memory with our copies.
const MOST_COPIES: usize = 512;

const SHAPE: &str = include_str!("shape.gdshaderinc");
const REPLICA: &str = include_str!("replica.gdshaderinc");
const OVERLAY: &str = include_str!("overlay.gdshaderinc");

#[derive(Default)]
pub struct Shaders {
    /// By the original's code and path, so that a scene which is loaded again finds its copy.
    copies: HashMap<(GString, GString, Coverage), Variation>,
    passes: HashMap<(Pass, Depth, Filter), Gd<Shader>>,
}

#[derive(Clone)]
pub enum Variation {
    /// The copy, and the names of the original's uniforms.
    Tinted(Gd<Shader>, Rc<[StringName]>),
    Colourless,
    Unreadable,
}

/// What is drawn in the shape of a standard material or a sprite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    Overlay,
    Replica,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Depth {
    Tested,
    /// For a part that shows through walls.
    InFront,
}

/// OpenGL cannot sample one texture in two ways at once, so each filter is a shader of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filter {
    Nearest,
    Linear,
}

impl Shaders {
    pub fn copy_of(&mut self, original: &Gd<Shader>, coverage: Coverage) -> Variation {
        self.copy((original.get_code(), original.get_path(), coverage), || {
            // Only the renderer has the code with its includes and macros worked out, and lists the
            // uniforms that have a default texture.
            let (server, rid) = (RenderingServer::singleton(), original.get_rid());
            let name =
                |uniform: VarDictionary| Some(StringName::from(&uniform.get("name")?.stringify()));
            (
                server.shader_get_code(rid).to_string(),
                server.get_shader_parameter_list(rid).iter_shared().filter_map(name).collect(),
            )
        })
    }

    /// For a 2D part with no shader of its own.
    pub fn plain(&mut self, render_modes: &str, coverage: Coverage) -> Variation {
        let code = format!("shader_type canvas_item; render_mode {render_modes};");
        self.copy(((&code).into(), GString::new(), coverage), || (code, Rc::default()))
    }

    pub fn pass(&mut self, pass: Pass, depth: Depth, filter: Filter) -> &Gd<Shader> {
        self.passes.entry((pass, depth, filter)).or_insert_with(|| {
            let mode =
                if depth == Depth::InFront { "render_mode depth_test_disabled;" } else { "" };
            let filter =
                if filter == Filter::Nearest { "filter_nearest" } else { "filter_linear_mipmap" };
            let (nearer, body) =
                if pass == Pass::Overlay { ("0.999", OVERLAY) } else { ("1.0", REPLICA) };
            let defines = format!("#define FILTER {filter}\n#define NEARER {nearer}");
            compile(&format!("shader_type spatial;{mode}\n{defines}\n{SHAPE}{body}"))
        })
    }

    fn copy(
        &mut self,
        key: (GString, GString, Coverage),
        read: impl FnOnce() -> (String, Rc<[StringName]>),
    ) -> Variation {
        if self.copies.len() >= MOST_COPIES && !self.copies.contains_key(&key) {
            self.copies.clear();
        }
        let coverage = key.2;
        let make = || {
            let (code, uniforms) = read();
            match tint_shader(&code, coverage) {
                Tinted::Code(code) => Variation::Tinted(compile(&code), uniforms),
                Tinted::Colourless => Variation::Colourless,
                Tinted::Unreadable => Variation::Unreadable,
            }
        };
        self.copies.entry(key).or_insert_with(make).clone()
    }
}

fn compile(code: &str) -> Gd<Shader> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    shader
}
