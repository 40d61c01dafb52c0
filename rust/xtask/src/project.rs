//! Importing Godot projects, and running the engine on them.

use crate::engine::Engine;
use crate::paths;
use crate::process::{self, Captured, End};
use anyhow::{Context, Result, ensure};
use std::path::Path;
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

/// Copies these files and folders of this project to `copy`, and imports it. `settings` are added after that,
/// so that an autoload among them does not run in the import.
pub fn stage(engine: &Engine, copy: &Path, parts: &[&str], settings: &str) -> Result<()> {
    for part in parts {
        let (from, to) = (paths::root().join(part), copy.join(part));
        if from.is_dir() { paths::copy_folder(&from, &to) } else { paths::copy(&from, &to) }?;
    }
    let original = std::fs::read_to_string(paths::root().join("project.godot"))?;
    paths::write(&copy.join("project.godot"), &original)?;
    import(engine, copy)?;
    paths::write(&copy.join("project.godot"), format!("{original}\n{settings}\n"))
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

pub fn run_cleanly(command: &mut Command) -> Result<String> {
    clean_log(capture(command)?)
}

/// Runs the engine apart from the user's settings and files.
pub fn capture(command: &mut Command) -> Result<Captured> {
    let home = tempfile::tempdir()?;
    isolate(command, home.path());
    process::capture(command, Duration::from_secs(900))
}

/// The log, which must be clean: Godot exits with 0 after errors.
pub fn clean_log(run: Captured) -> Result<String> {
    let clean = !run.log.lines().any(|line| complaint(line).is_some());
    ensure!(clean && run.end == End::Success, "Godot said:\n{}", run.log);
    Ok(run.log)
}

/// The line, if it begins an error or a warning.
pub fn complaint(line: &str) -> Option<&str> {
    const KINDS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];
    /// What the engine says in a project without Heft too.
    const NOT_OURS: [&str; 5] = [
        // The single-threaded web template says this at every exit.
        "PagedAllocator: N16WorkerThreadPool5GroupE",
        // Virtual displays have no V-Sync.
        "Could not set V-Sync mode",
        "The separate rendering thread feature is experimental",
        // Debian's 4.6.3 release template fails to disconnect any Container from its children.
        // Only the engine's own callables have no name.
        "Signal: 'size_flags_changed', callable: ''.",
        "Signal: 'visibility_changed', callable: ''.",
    ];
    let line = line.trim_start_matches("USER ");
    let complains = KINDS.iter().any(|kind| line.starts_with(kind));
    (complains && !NOT_OURS.iter().any(|text| line.contains(text))).then_some(line)
}
