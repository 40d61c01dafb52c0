//! Finding a Godot to run, or getting one.

mod debian;
mod display;
mod download;

pub use display::{Display, has_display};

use crate::process;
use anyhow::{Context, Result, bail};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The same as `compatibility_minimum` in heft.gdextension.
const MINIMUM: (u32, u32) = (4, 3);
const FIX: &str = "Set GODOT to a Godot 4.3 or later executable, or unset it to have one fetched";

#[derive(Debug)]
pub struct Engine {
    pub path: PathBuf,
}

impl Engine {
    /// `$GODOT`, then PATH, then the cache, which is filled if it is empty.
    pub fn find() -> Result<Self> {
        if let Some(chosen) = env::var_os("GODOT").filter(|chosen| !chosen.is_empty()) {
            let path = which::which(&chosen).unwrap_or_else(|_| chosen.into());
            return Self::checked(path)
                .map_err(|error| anyhow::anyhow!("GODOT: {error:#}. {FIX}."));
        }
        for path in ["godot", "godot4", "Godot"].iter().filter_map(|name| which::which(name).ok()) {
            match Self::checked(path) {
                Ok(engine) => return Ok(engine),
                Err(error) => eprintln!("Passing over an engine on PATH: {error:#}."),
            }
        }
        let cache = match env::var_os("HEFT_CACHE_DIR") {
            Some(folder) => std::path::absolute(folder)?,
            None => dirs::cache_dir().context("no cache folder; set HEFT_CACHE_DIR")?.join("heft"),
        };
        let fetched = match debian::cached(&cache).or_else(|| download::cached(&cache)) {
            Some(path) => Ok(path),
            None if debian::is_this_machine() => debian::unpack(&cache),
            None => download::fetch(&cache),
        };
        fetched.and_then(Self::checked).with_context(|| {
            format!("no engine in {}. Delete that folder to try again, or set GODOT to a Godot 4.3 or later executable", cache.display())
        })
    }

    /// The release export template: `$GODOT_RELEASE_TEMPLATE`, or Debian's beside the engine.
    pub fn release_template(&self) -> Option<PathBuf> {
        let beside = || self.path.with_file_name("godot-template-release");
        Some(env::var_os("GODOT_RELEASE_TEMPLATE").map_or_else(beside, PathBuf::from))
            .filter(|path| path.is_file())
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.arg("--path").arg(project);
        if let Some(driver) = debian::vulkan_driver(&self.path) {
            command.env("VK_DRIVER_FILES", driver);
        }
        command
    }

    fn checked(mut path: PathBuf) -> Result<Self> {
        if path.extension().is_some_and(|extension| extension == "app") {
            path.push("Contents/MacOS/Godot");
        }
        let answer =
            process::capture(Command::new(&path).arg("--version"), Duration::from_secs(30))?;
        check_version(&answer.log).with_context(|| format!("{} will not do", path.display()))?;
        Ok(Self { path: std::path::absolute(path)? })
    }
}

fn check_version(answer: &str) -> Result<()> {
    let version = answer.lines().find_map(|line| {
        let mut parts = line.trim().split('.');
        let version: (u32, u32) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        parts.any(|part| part.starts_with(char::is_alphabetic)).then_some(version)
    });
    match version {
        None => bail!("it does not answer --version as Godot does"),
        Some((major, minor)) if (major, minor) < MINIMUM => {
            bail!("it is Godot {major}.{minor}, which is too old")
        }
        Some(_) => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_usable_engine_from_an_old_one_and_from_another_program() {
        let problem = |answer| check_version(answer).err().map(|error| error.to_string());
        assert_eq!(problem("a warning\n4.3.stable.official.77dcf97d8\n"), None);
        assert_eq!(problem("4.10.1.rc2.mono.official"), None);
        assert!(problem("4.2.2.stable.official").unwrap().contains("4.2, which is too old"));
        assert!(problem("3.5.3.stable.debian").unwrap().contains("3.5, which is too old"));
        assert!(problem("10.2.0").unwrap().contains("does not answer"));
    }
}
