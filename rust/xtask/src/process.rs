//! Running other programs.

use crate::paths;
use anyhow::{Context, Result, ensure};
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// What a program printed, with both streams in order, and how it ended.
pub struct Captured {
    pub log: String,
    pub end: End,
}

#[derive(PartialEq)]
pub enum End {
    Success,
    /// With how, as in "exit status: 134".
    Failure(String),
    OutOfTime,
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(paths::root());
    // `cargo run` describes xtask in these. Build scripts watch some of them, and would rebuild.
    for (name, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Runs with the terminal as its output.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} failed ({status})", command.get_program().display());
    Ok(())
}

/// Runs, and returns the standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| cannot_start(command))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{} failed: {}",
        command.get_program().display(),
        errors.trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

pub fn capture(command: &mut Command, limit: Duration) -> Result<Captured> {
    // A file, unlike a pipe, cannot be held open by a grandchild that outlives the time limit.
    let mut file = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file.try_clone()?);
    let mut child = command.spawn().with_context(|| cannot_start(command))?;
    let end = match child.wait_timeout(limit)? {
        Some(status) if status.success() => End::Success,
        Some(status) => End::Failure(status.to_string()),
        None => {
            child.kill()?;
            child.wait()?;
            End::OutOfTime
        }
    };
    let mut log = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut log)?;
    Ok(Captured { log: String::from_utf8_lossy(&log).into_owned(), end })
}

/// A program on PATH. `remedy` says how to get it.
pub fn find(program: &str, remedy: &str) -> Result<PathBuf> {
    which::which(program).ok().with_context(|| format!("{program} is not on PATH. {remedy}"))
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}
