//! Building the extension for this machine.

use crate::{paths, process};
use anyhow::Result;
use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};

pub fn build(release: bool) -> Result<()> {
    build_with(release, "")
}

pub fn build_with(release: bool, features: &str) -> Result<()> {
    let (profile, folder) = if release { ("release", "release") } else { ("dev", "debug") };
    process::run(process::cargo().args([
        "build",
        "--package",
        "heft",
        "--profile",
        profile,
        "--features",
        features,
    ]))?;
    let built = paths::target().join(folder).join(format!("{DLL_PREFIX}heft{DLL_SUFFIX}"));
    paths::copy(&built, &paths::root().join(paths::ADDON).join(file_in_addon(OS, ARCH)))
}

/// The path that heft.gdextension gives for this system.
pub fn file_in_addon(os: &str, arch: &str) -> String {
    let arch = if arch == "aarch64" { "arm64" } else { arch };
    match os {
        "windows" => format!("bin/heft.windows.{arch}.dll"),
        "macos" => "bin/libheft.macos.dylib".into(),
        _ => format!("bin/libheft.{os}.{arch}.so"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manifest_lists_every_desktop_library() {
        let manifest =
            std::fs::read_to_string(paths::root().join("addons/heft/heft.gdextension")).unwrap();
        for os in ["linux", "windows", "macos"] {
            for arch in ["x86_64", "aarch64"] {
                assert!(
                    manifest.contains(&format!("\"{}\"", file_in_addon(os, arch))),
                    "{os} {arch}"
                );
            }
        }
    }
}
