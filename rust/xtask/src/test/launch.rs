//! Starting the engine in the way that a run asks for.

use super::suite::Run;
use crate::engine::{Display, Engine};
use crate::process::{self, Captured};
use crate::{paths, project};
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use tempfile::TempDir;

const RUNNER: &str = "res://tests/support/runner.tscn";
/// The words of a run that are also feature tags in project.godot.
const OVERRIDES: [&str; 4] = ["jolt", "interpolated", "120hz", "pixel-art"];
const FORWARD: [&str; 2] = ["--rendering-method", "forward_plus"];

pub struct Launcher {
    engine: Engine,
    display: OnceLock<Result<Display>>,
    exported: OnceLock<Result<(TempDir, PathBuf)>>,
    has_forward: OnceLock<bool>,
}

fn window_size(run: &Run) -> &'static str {
    if run.has("editor") {
        "1280x720"
    } else if run.has("pixel-art") {
        // Twice the size of the viewport, which is stretched to fill it.
        "640x480"
    } else {
        "320x240"
    }
}

impl Launcher {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            display: OnceLock::new(),
            exported: OnceLock::new(),
            has_forward: OnceLock::new(),
        }
    }

    /// What this machine is missing for `run`, if anything.
    pub fn lacks(&self, run: &Run) -> Option<String> {
        if run.has("export") && self.engine.release_template().is_none() {
            return Some("set GODOT_RELEASE_TEMPLATE to a release export template".into());
        }
        let display = match self.display_for(run) {
            Ok(display) => display?,
            Err(error) => return Some(error.to_string()),
        };
        // Whatever its own renderer, the editor tries Vulkan as it opens, and logs a failure.
        let needs_forward = run.has("forward") || run.has("editor");
        (needs_forward
            && !self.has_forward.get_or_init(|| self.starts_forward(display).unwrap_or(false)))
        .then(|| {
            "Forward+ does not start; install a Vulkan driver (Debian: mesa-vulkan-drivers)".into()
        })
    }

    pub fn launch(&self, run: &Run) -> Result<Captured> {
        let home = tempfile::tempdir()?;
        let mut command = if run.has("export") {
            Command::new(self.exported_game()?)
        } else if run.has("editor") {
            // The editor writes to the project that it opens, so it gets a copy.
            let copy = home.path().join("project");
            self.stage(&copy, &format!("[autoload]\nRunner=\"*{RUNNER}\""))?;
            let mut editor = self.engine.command(&copy);
            editor.arg("--editor");
            editor
        } else {
            let mut game = self.engine.command(&paths::root());
            game.arg(RUNNER);
            game
        };
        project::isolate(&mut command, home.path());
        match self.display_for(run)? {
            Some(display) => display.host(command.args(["--resolution", window_size(run)])),
            None => _ = command.arg("--headless"),
        }
        if run.has("forward") {
            command.args(FORWARD);
        }
        if !run.has("live") {
            command.args(["--fixed-fps", run.value("fps").unwrap_or("60")]);
        }
        if run.has("movie") {
            command.arg("--write-movie").arg(home.path().join("movie.avi"));
        }
        // Lets project.godot override a setting for one run, as in `physics_engine.jolt`.
        let features = OVERRIDES.into_iter().filter(|word| run.has(word)).chain(["heft_test"]);
        command.env("GODOT_EDITOR_CUSTOM_FEATURES", features.collect::<Vec<_>>().join(","));
        command
            .args(["--", &format!("res://tests/{}_test.gd", run.suite), &run.tests.join(",")])
            .args(&run.words);
        process::capture(
            &mut command,
            Duration::from_secs(run.value("timeout").unwrap_or("240").parse()?),
        )
    }

    fn display_for(&self, run: &Run) -> Result<Option<&Display>> {
        if !run.has("render") {
            return Ok(None);
        }
        anyhow::ensure!(std::env::var_os("HEFT_NO_RENDER").is_none(), "HEFT_NO_RENDER is set");
        self.display
            .get_or_init(Display::open)
            .as_ref()
            .map(Some)
            .map_err(|error| anyhow!("{error:#}"))
    }

    /// Reads the engine's banner, because it falls back to Compatibility and does not fail.
    fn starts_forward(&self, display: &Display) -> Result<bool> {
        let (home, mut game) = (tempfile::tempdir()?, self.engine.command(&paths::root()));
        project::isolate(&mut game, home.path());
        display.host(game.args(FORWARD).args(["--quit", RUNNER]));
        Ok(process::capture(&mut game, Duration::from_secs(120))?.log.contains(" - Forward+ - "))
    }

    fn exported_game(&self) -> Result<&Path> {
        let export = || {
            let copy = tempfile::tempdir()?;
            self.stage(
                copy.path(),
                &format!(
                    "[application]\nrun/main_scene=\"{RUNNER}\"\nrun/flush_stdout_on_print=true"
                ),
            )?;
            let template = self.engine.release_template().context("no release template")?;
            let game = project::export(&self.engine, copy.path(), &template)?;
            Ok((copy, game))
        };
        self.exported
            .get_or_init(export)
            .as_ref()
            .map(|(_, game)| game.as_path())
            .map_err(|error| anyhow!("{error:#}"))
    }

    /// Copies this project, with more settings.
    fn stage(&self, copy: &Path, settings: &str) -> Result<()> {
        for folder in ["addons", "demo", "tests"] {
            paths::copy_folder(&paths::root().join(folder), &copy.join(folder))?;
        }
        let original = std::fs::read_to_string(paths::root().join("project.godot"))?;
        paths::write(&copy.join("project.godot"), &original)?;
        project::import(&self.engine, copy)?;
        paths::write(&copy.join("project.godot"), format!("{original}\n{settings}\n"))
    }
}
