//! Unpacking Debian testing's Godot into the cache. Stable has only Godot 3.
//!
//! Nothing is installed and no root is needed: apt works on a private state, and the binaries are
//! pointed at the loader and libraries that are unpacked with them.

use super::apt::Apt;
use crate::{paths, process};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SUITE: &str = "forky";
const PROGRAMS: [&str; 2] = ["godot", "godot-template-release"];
/// Software OpenGL and Vulkan for the rendered tests, and the tool that re-points the binaries.
const SUPPORT: [&str; 6] =
    ["libgl1", "libgl1-mesa-dri", "libglx-mesa0", "libvulkan1", "mesa-vulkan-drivers", "patchelf"];

pub fn is_this_machine() -> bool {
    fs::read_to_string("/etc/os-release")
        .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
}

pub fn cached(cache: &Path) -> Option<PathBuf> {
    cache.join("debian/ready").exists().then(|| cache.join("debian/root/usr/bin/godot"))
}

/// The Vulkan driver that was unpacked with `engine`. The system's own are built against other
/// libraries, if it has any.
pub fn vulkan_driver(engine: &Path) -> Option<PathBuf> {
    let root = engine.ancestors().find(|folder| folder.ends_with("debian/root"))?;
    Some(root.join("usr/share/vulkan/icd.d/lvp_icd.json")).filter(|file| file.is_file())
}

pub fn unpack(cache: &Path) -> Result<PathBuf> {
    let folder = cache.join("debian");
    eprintln!("Unpacking Debian testing's Godot into {} ...", folder.display());
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let (apt, root) = (folder.join("apt"), folder.join("root"));
    for package in download_packages(&apt)? {
        process::run(Command::new("dpkg-deb").arg("--extract").arg(package).arg(&root))?;
    }
    fs::remove_dir_all(apt)?;
    repoint(&root)?;
    paths::write(&folder.join("ready"), "")?;
    cached(cache).context("the unpacked engine has gone")
}

fn download_packages(state: &Path) -> Result<Vec<PathBuf>> {
    let mut install = Apt::new(state, "deb", &[SUITE])?.command();
    install.args(["install", "--yes", "--download-only", "--no-install-recommends"]);
    process::output(install.args(PROGRAMS).args(SUPPORT))?;
    let archives = state.join("archives");
    let packages = paths::files(&archives)?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|kind| kind == "deb"));
    Ok(packages.map(|file| archives.join(file)).collect())
}

fn repoint(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let named = |prefix: &str| -> Result<Vec<PathBuf>> {
        let files = paths::files(&libraries)?.into_iter();
        Ok(files
            .filter(|file| file.to_string_lossy().starts_with(prefix))
            .map(|file| libraries.join(file))
            .collect())
    };
    let loader = named("ld-linux")?.pop().context("the packages hold no loader")?;
    let patchelf = || {
        let mut patchelf = Command::new(&loader);
        patchelf.arg("--library-path").arg(&libraries).arg(root.join("usr/bin/patchelf"));
        patchelf
    };
    // A library's own search path would hide the executable's from that library's dependencies.
    for library in [named("libpulse.so")?, named("libLLVM.so")?].concat() {
        process::run(patchelf().arg("--remove-rpath").arg(library))?;
    }
    let search = format!("{0}:{0}/pulseaudio", libraries.display());
    for program in PROGRAMS {
        let program = root.join("usr/bin").join(program);
        process::run(
            patchelf()
                .arg("--set-interpreter")
                .arg(&loader)
                .args(["--force-rpath", "--set-rpath", &search])
                .arg(program),
        )?;
    }
    Ok(())
}
