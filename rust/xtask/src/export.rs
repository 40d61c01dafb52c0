//! Exporting a Godot project.

use crate::engine::Engine;
use crate::{paths, project};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub struct Preset {
    platform: &'static str,
    template: PathBuf,
    /// The file that starts the game.
    file: &'static str,
    options: String,
    /// Feature tags, which choose overrides in project.godot.
    pub features: Vec<&'static str>,
    /// Whether scripts stay as text and the manual comes along, for the tests that read them.
    pub with_sources: bool,
}

impl Preset {
    /// For this machine.
    pub fn desktop(template: PathBuf) -> Result<Self> {
        ensure!(!cfg!(target_os = "macos"), "exporting is set up for Linux and Windows only");
        let (platform, file) =
            if cfg!(windows) { ("Windows Desktop", "game.exe") } else { ("Linux", "game.x86_64") };
        let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x86_64" };
        let options = format!("binary_format/architecture=\"{architecture}\"");
        Ok(Self { platform, template, file, options, features: Vec::new(), with_sources: false })
    }

    pub fn web(template: PathBuf, threads: bool) -> Self {
        let options = format!("variant/extensions_support=true\nvariant/thread_support={threads}");
        Self {
            platform: "Web",
            template,
            file: "index.html",
            options,
            features: Vec::new(),
            with_sources: false,
        }
    }
}

/// Exports an imported project to a folder inside it, and returns the file that starts the game.
pub fn run(engine: &Engine, project: &Path, preset: &Preset) -> Result<PathBuf> {
    let Preset { platform, file, options, .. } = preset;
    let template = paths::with_slashes(&std::path::absolute(&preset.template)?);
    let features = preset.features.join(",");
    let (included, script_mode) = if preset.with_sources { ("*.md,*.txt", 0) } else { ("", 2) };
    let presets = format!(
        "[preset.0]\nname=\"game\"\nplatform=\"{platform}\"\nrunnable=true\n\
         custom_features=\"{features}\"\nexport_filter=\"all_resources\"\n\
         include_filter=\"{included}\"\nexclude_filter=\"\"\nscript_export_mode={script_mode}\n\n\
         [preset.0.options]\ncustom_template/release=\"{template}\"\n{options}\n"
    );
    paths::write(&project.join("export_presets.cfg"), presets)?;
    paths::write(&project.join("exported/.gdignore"), "")?;
    let folder = tempfile::tempdir_in(project.join("exported"))?.keep();
    let mut export = engine.command(project);
    export.args(["--headless", "--export-release", "game"]).arg(folder.join(file));
    project::run_cleanly(&mut export).context("the export failed")?;
    Ok(folder.join(file))
}
