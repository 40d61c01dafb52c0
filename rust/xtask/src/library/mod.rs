//! Building the extension: for this machine here, and for the others in `cross`.

mod apple;
pub mod cross;
pub mod manifest;
mod platform;

pub use platform::{PLATFORMS, Platform, System};

use crate::{paths, process};
use anyhow::Result;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

/// Paths below addons/heft/, with their contents.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn build(release: bool) -> Result<()> {
    build_with(release, "")
}

pub fn build_with(release: bool, features: &str) -> Result<()> {
    let (profile, folder) = if release { ("release", "release") } else { ("dev", "debug") };
    let mut cargo = process::cargo();
    cargo.args(["build", "--package", "heft", "--profile", profile, "--features", features]);
    process::run(&mut cargo)?;
    let built = paths::target().join(folder).join(format!("{DLL_PREFIX}heft{DLL_SUFFIX}"));
    paths::copy(&built, &paths::root().join(paths::ADDON).join(Platform::host()?.file))
}
