//! apt, on a state of its own: it needs no root, and installs nothing on the machine.

use crate::{paths, process};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

pub struct Apt {
    state: PathBuf,
    user: String,
}

impl Apt {
    /// Reads the lists of these suites. `kind` is `deb` for programs, or `deb-src` for sources.
    pub fn new(state: &Path, kind: &str, suites: &[&str]) -> Result<Self> {
        for folder in ["lists/partial", "archives/partial", "sources.d"] {
            fs::create_dir_all(state.join(folder))?;
        }
        let mirror = mirror()?;
        let source = |suite| format!("{kind} [signed-by={KEYRING}] {mirror} {suite} main\n");
        paths::write(&state.join("sources.list"), suites.iter().map(source).collect::<String>())?;
        // With nothing installed, apt fetches every dependency down to the C library.
        paths::write(&state.join("status"), "")?;
        let user = process::output(Command::new("id").arg("-un"))?.trim().to_owned();
        let apt = Self { state: state.to_owned(), user };
        process::output(apt.command().args(["update", "--error-on=any"]))?;
        Ok(apt)
    }

    pub fn command(&self) -> Command {
        let mut apt = Command::new("apt-get");
        apt.args(["-qq", "-oDebug::NoLocking=1", &format!("-oAPT::Sandbox::User={}", self.user)]);
        for (option, name) in [
            ("Etc::SourceList", "sources.list"),
            ("Etc::SourceParts", "sources.d"),
            ("State::Lists", "lists"),
            ("State::status", "status"),
            ("Cache", "."),
        ] {
            apt.arg(format!("-oDir::{option}={}", self.state.join(name).display()));
        }
        apt
    }
}

/// The Debian mirror that this machine already uses.
fn mirror() -> Result<String> {
    let uris = |filters: &[&str]| {
        process::output(
            Command::new("apt-get").args(["indextargets", "--format", "$(REPO_URI)"]).args(filters),
        )
    };
    let known = uris(&["Origin: Debian", "Label: Debian"])?;
    // Origins are unknown until the first `apt-get update`.
    let listed = uris(&["--no-release-info", "Component: main"])?;
    let mirror =
        known.lines().next().or_else(|| listed.lines().find(|uri| uri.ends_with("/debian/")));
    mirror.map(str::to_owned).context("apt knows no Debian mirror; run `sudo apt-get update`")
}
