//! Starting this machine's engine in the way that a run asks for.

use super::suite::{RUNNER, Run};
use super::{Launcher, PARTS, stage_for_export};
use crate::engine::{Display, Engine};
use crate::export::{self, Preset};
use crate::process::{self, Captured};
use crate::{paths, project};
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;
use tempfile::TempDir;

const FORWARD: [&str; 2] = ["--rendering-method", "forward_plus"];

pub struct Desktop {
    engine: Engine,
    exported: OnceLock<Result<(TempDir, PathBuf)>>,
    has_forward: OnceLock<bool>,
}

impl Launcher for Desktop {
    fn lacks(&self, run: &Run) -> Option<String> {
        if run.has("export")
            && let Err(error) = self.engine.release_template()
        {
            return Some(format!("{error:#}"));
        }
        let display = match display_for(run) {
            Ok(display) => display?,
            Err(error) => return Some(format!("{error:#}")),
        };
        // Whatever its own renderer, the editor tries Vulkan as it opens, and logs a failure.
        let needs_forward = ["forward", "mobile", "editor"].iter().any(|word| run.has(word));
        (needs_forward
            && !self.has_forward.get_or_init(|| self.starts_forward(&display).unwrap_or(false)))
        .then(|| {
            "Forward+ does not start; install a Vulkan driver (Debian: mesa-vulkan-drivers)".into()
        })
    }

    fn launch(&self, run: &Run) -> Result<Captured> {
        let home = tempfile::tempdir()?;
        let mut command = if run.has("export") {
            Command::new(self.exported_game()?)
        } else if run.has("editor") {
            // The editor writes to the project that it opens, so it gets a copy.
            let copy = home.path().join("project");
            let autoload = format!("[autoload]\nRunner=\"*{RUNNER}\"");
            project::stage(&self.engine, &copy, &PARTS, &autoload)?;
            let mut editor = self.engine.command(&copy);
            editor.arg("--editor");
            editor
        } else {
            let mut game = self.engine.command(&paths::root());
            game.arg(RUNNER);
            game
        };
        project::isolate(&mut command, home.path());
        let (width, height) = run.window_size();
        let display = display_for(run)?;
        match &display {
            Some(display) => {
                display.host(command.args(["--resolution", &format!("{width}x{height}")]))
            }
            None => _ = command.arg("--headless"),
        }
        if run.has("forward") {
            command.args(FORWARD);
        }
        if run.has("mobile") {
            command.args(["--rendering-method", "mobile"]);
        }
        if run.has("render-thread") {
            command.args(["--render-thread", "separate"]);
        }
        if run.has("movie") {
            command.arg("--write-movie").arg(home.path().join("movie.avi"));
        }
        command.env("GODOT_EDITOR_CUSTOM_FEATURES", run.features().join(","));
        process::capture(command.args(run.arguments()), run.time_limit()?)
    }
}

impl Desktop {
    pub fn new(engine: Engine) -> Self {
        Self { engine, exported: OnceLock::new(), has_forward: OnceLock::new() }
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
            stage_for_export(&self.engine, copy.path(), "")?;
            let preset = Preset::desktop(self.engine.release_template()?)?;
            let game = export::run(&self.engine, copy.path(), &preset)?;
            Ok((copy, game))
        };
        self.exported
            .get_or_init(export)
            .as_ref()
            .map(|(_, game)| game.as_path())
            .map_err(|error| anyhow!("{error:#}"))
    }
}

/// Each run has its own display, because a window that opens over another takes the pointer and the
/// focus from it.
fn display_for(run: &Run) -> Result<Option<Display>> {
    if !run.has("render") {
        return Ok(None);
    }
    anyhow::ensure!(std::env::var_os("HEFT_NO_RENDER").is_none(), "HEFT_NO_RENDER is set");
    Display::open().map(Some)
}
