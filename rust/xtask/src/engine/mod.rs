//! Finding a Godot to run, or getting one.

mod apt;
mod debian;
mod display;
mod download;
mod source;
mod templates;

pub use display::{Display, has_display};

use crate::process;
use anyhow::{Context, Result, bail};
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

type Version = (u32, u32);

/// The same as `compatibility_minimum` in heft.gdextension.
const OLDEST_FOR_ADDON: Version = (4, 3);
/// The demo and the tests use the engine's newer features.
const OLDEST_FOR_PROJECT: Version = (4, 6);

#[derive(Debug)]
pub struct Engine {
    pub path: PathBuf,
    /// The name of its official release, as in `4.6.3-stable`.
    release: String,
}

impl Engine {
    /// An engine that runs the demo and the tests.
    pub fn find() -> Result<Self> {
        Self::at_least(OLDEST_FOR_PROJECT)
    }

    /// An engine that only has to load the addon.
    pub fn find_for_addon() -> Result<Self> {
        Self::at_least(OLDEST_FOR_ADDON)
    }

    /// `$GODOT`, then `$HEFT_GODOT_RELEASE`, then PATH, then the cache, which is filled if it is empty.
    fn at_least(oldest: Version) -> Result<Self> {
        let checked = |path| Self::checked(path, oldest);
        let fix = format!("set GODOT to a Godot {}.{} or later executable", oldest.0, oldest.1);
        if let Some(chosen) = variable("GODOT") {
            let path = which::which(&chosen).unwrap_or_else(|_| chosen.into());
            return checked(path).map_err(|error| {
                anyhow::anyhow!("GODOT: {error:#}. Unset it to have one fetched, or {fix}.")
            });
        }
        if let Some(release) = variable("HEFT_GODOT_RELEASE") {
            let fetched = download::Release::named(&release).engine(&cache()?);
            return fetched.and_then(checked).context("HEFT_GODOT_RELEASE");
        }
        for path in ["godot", "godot4", "Godot"].iter().filter_map(|name| which::which(name).ok()) {
            match checked(path) {
                Ok(engine) => return Ok(engine),
                Err(error) => eprintln!("Passing over an engine on PATH: {error:#}."),
            }
        }
        let (cache, official) = (cache()?, download::Release::named(download::USUAL_RELEASE));
        let fetched = match debian::cached(&cache).or_else(|| official.cached_engine(&cache)) {
            Some(path) => Ok(path),
            None if debian::is_this_machine() => debian::unpack(&cache),
            None => official.engine(&cache),
        };
        fetched.and_then(checked).with_context(|| {
            format!("no engine in {}. Delete that folder to try again, or {fix}", cache.display())
        })
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        // With RUST_BACKTRACE set, a debug godot-rust would record the stack at every borrow. Panics keep theirs.
        command.arg("--path").arg(project).env("RUST_LIB_BACKTRACE", "0");
        if let Some(driver) = debian::vulkan_driver(&self.path) {
            command.env("VK_DRIVER_FILES", driver);
        }
        command
    }

    fn checked(mut path: PathBuf, oldest: Version) -> Result<Self> {
        if path.extension().is_some_and(|extension| extension == "app") {
            path.push("Contents/MacOS/Godot");
        }
        let answer =
            process::capture(Command::new(&path).arg("--version"), Duration::from_secs(30))?;
        let release = release_of(&answer.log, oldest)
            .with_context(|| format!("{} will not do", path.display()))?;
        Ok(Self { path: std::path::absolute(path)?, release })
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn cache() -> Result<PathBuf> {
    Ok(match variable("HEFT_CACHE_DIR") {
        Some(folder) => std::path::absolute(folder)?,
        None => dirs::cache_dir().context("no cache folder; set HEFT_CACHE_DIR")?.join("heft"),
    })
}

/// The release that an answer to `--version` names, unless it is older than `oldest`.
fn release_of(answer: &str, oldest: Version) -> Result<String> {
    let found = answer.lines().find_map(|line| {
        let parts: Vec<_> = line.trim().split('.').collect();
        let version: Version = (parts.first()?.parse().ok()?, parts.get(1)?.parse().ok()?);
        let status = parts.iter().position(|part| part.starts_with(char::is_alphabetic))?;
        Some((version, format!("{}-{}", parts[..status].join("."), parts[status])))
    });
    match found {
        None => bail!("it does not answer --version as Godot does"),
        Some(((major, minor), _)) if (major, minor) < oldest => {
            bail!("it is Godot {major}.{minor}, which is too old")
        }
        Some((_, release)) => Ok(release),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_usable_engine_from_an_old_one_and_from_another_program() {
        let problem =
            |answer| release_of(answer, OLDEST_FOR_ADDON).err().map(|error| error.to_string());
        assert_eq!(problem("a warning\n4.3.stable.official.77dcf97d8\n"), None);
        assert_eq!(problem("4.10.1.rc2.mono.official"), None);
        assert!(problem("4.2.2.stable.official").unwrap().contains("4.2, which is too old"));
        assert!(problem("3.5.3.stable.debian").unwrap().contains("3.5, which is too old"));
        assert!(problem("10.2.0").unwrap().contains("does not answer"));
    }

    #[test]
    fn the_demo_and_the_tests_need_a_newer_engine_than_the_addon() {
        let release =
            |answer| release_of(answer, OLDEST_FOR_PROJECT).map_err(|error| error.to_string());
        assert!(release("4.5.1.stable.official").unwrap_err().contains("4.5, which is too old"));
        assert_eq!(release("4.6.3.stable.debian").unwrap(), "4.6.3-stable");
        assert_eq!(release("4.7.rc1.official.abc").unwrap(), "4.7-rc1");
    }
}
