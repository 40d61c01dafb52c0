//! Importing and exporting Godot projects.

use crate::engine::Engine;
use crate::{paths, process};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const EXTENSION: &str = "res://addons/heft/heft.gdextension";

/// Makes a project ready to run without the editor.
pub fn import(engine: &Engine, project: &Path) -> Result<()> {
    // An engine bug aborts the first headless import of any extension that is not listed yet.
    paths::write(&project.join(".godot/extension_list.cfg"), format!("{EXTENSION}\n"))?;
    run_cleanly(engine.command(project).args(["--headless", "--import"]))
        .context("the import failed")?;
    Ok(())
}

/// Exports an imported project with the release template, and returns the game's executable.
pub fn export(engine: &Engine, project: &Path, template: &Path) -> Result<PathBuf> {
    ensure!(!cfg!(target_os = "macos"), "exporting is set up for Linux and Windows only");
    let platform = if cfg!(windows) { "Windows Desktop" } else { "Linux" };
    let architecture = if cfg!(target_arch = "aarch64") { "arm64" } else { "x86_64" };
    let template = paths::with_slashes(&std::path::absolute(template)?);
    let preset = format!(
        "[preset.0]\nname=\"game\"\nplatform=\"{platform}\"\nrunnable=true\nexport_filter=\"all_resources\"\n\
         include_filter=\"\"\nexclude_filter=\"\"\n\n[preset.0.options]\n\
         custom_template/release=\"{template}\"\nbinary_format/architecture=\"{architecture}\"\n"
    );
    paths::write(&project.join("export_presets.cfg"), preset)?;
    paths::write(&project.join("exported/.gdignore"), "")?;
    let game =
        project.join(if cfg!(windows) { "exported/game.exe" } else { "exported/game.x86_64" });
    run_cleanly(
        engine.command(project).args(["--headless", "--export-release", "game"]).arg(&game),
    )
    .context("the export failed")?;
    Ok(game)
}

/// Gives the engine empty settings and an empty `user://`, both below `home`.
pub fn isolate(command: &mut Command, home: &Path) {
    for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA"] {
        command.env(name, home);
    }
    if cfg!(target_os = "macos") {
        command.env("HOME", home);
    }
}

/// Runs the engine and returns its log, which must be clean: Godot exits with 0 after errors.
pub fn run_cleanly(command: &mut Command) -> Result<String> {
    let home = tempfile::tempdir()?;
    isolate(command, home.path());
    let run = process::capture(command, Duration::from_secs(900))?;
    let clean = !run.log.lines().any(|line| complaint(line).is_some());
    ensure!(clean && run.status.is_some_and(|status| status.success()), "Godot said:\n{}", run.log);
    Ok(run.log)
}

/// The line, if it begins an error or a warning.
pub fn complaint(line: &str) -> Option<&str> {
    const KINDS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];
    /// What the engine says in a project without Heft too.
    const NOT_OURS: [&str; 3] = [
        // Virtual displays have no V-Sync.
        "Could not set V-Sync mode",
        // Debian's 4.6.3 release template fails to disconnect any Container from its children.
        // Only the engine's own callables have no name.
        "Signal: 'size_flags_changed', callable: ''.",
        "Signal: 'visibility_changed', callable: ''.",
    ];
    let line = line.trim_start_matches("USER ");
    let complains = KINDS.iter().any(|kind| line.starts_with(kind));
    (complains && !NOT_OURS.iter().any(|text| line.contains(text))).then_some(line)
}
