//! Somewhere for the engine to draw.

use crate::paths;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// A virtual screen if Xvfb is installed, so that no windows flash up; otherwise the desktop.
pub struct Display(Option<(Child, String)>);

impl Display {
    pub fn open() -> Result<Self> {
        if !cfg!(target_os = "linux") || which::which("Xvfb").is_err() {
            ensure!(has_display(), "there is no display; install Xvfb (Debian: xvfb)");
            return Ok(Self(None));
        }
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut number = String::new();
        BufReader::new(server.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        let display = Self(Some((server, format!(":{}", number.trim()))));
        ensure!(!number.is_empty(), "Xvfb did not start");
        Ok(display)
    }

    /// Makes an engine command draw here, silently.
    pub fn host(&self, engine: &mut Command) {
        engine.args(["--audio-driver", "Dummy"]);
        if let Some((_, name)) = &self.0 {
            engine.env("DISPLAY", name).env_remove("WAYLAND_DISPLAY");
            // Xvfb may use another Mesa than the engine. The two resize one cache file under each
            // other, which ends in a bus error. With no cache at all, most of a rendered run is compiling.
            engine.env("MESA_SHADER_CACHE_DIR", paths::target().join("engine-shaders"));
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some((server, _)) = &mut self.0 {
            _ = server.kill().and_then(|()| server.wait());
        }
    }
}
