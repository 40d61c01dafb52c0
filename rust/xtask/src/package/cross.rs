//! Release libraries for every system, from any system, with zig as the linker.

use crate::{library, paths, process};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

/// Old enough for Debian 10, Ubuntu 20.04 and RHEL 8.
const GLIBC: &str = "2.28";
/// The first to run on Apple silicon. Left to itself, zig asks for a recent one.
const MACOS: &str = "11.0";
const LIMIT_BYTES: usize = 8_000_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum System {
    Linux,
    Windows,
    Macos,
}

impl System {
    pub const ALL: [Self; 3] = [Self::Linux, Self::Windows, Self::Macos];

    /// Its name, Cargo's name for the library, and its targets.
    fn facts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Linux => ("linux", "libheft.so", &["x86_64-unknown-linux-gnu"]),
            Self::Windows => ("windows", "heft.dll", &["x86_64-pc-windows-gnu"]),
            Self::Macos => {
                ("macos", "libheft.dylib", &["aarch64-apple-darwin", "x86_64-apple-darwin"])
            }
        }
    }
}

/// Reports everything that is missing at once, before any slow build.
pub fn check_toolchains(systems: &[System]) -> Result<()> {
    let mut missing = Vec::new();
    let works = |program: &str, arguments: &[&str]| {
        process::output(Command::new(program).args(arguments)).is_ok()
    };
    let has_zig = works("zig", &["version"])
        || ["python3", "python"].iter().any(|python| works(python, &["-m", "ziglang", "version"]));
    if !has_zig || !works("cargo-zigbuild", &["--version"]) {
        missing.push("  pip install cargo-zigbuild ziglang".to_owned());
    }
    // Without rustup, a toolchain can build each target's standard library from source instead.
    let builds_std = std::env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some();
    for target in systems.iter().flat_map(|system| system.facts().2).filter(|_| !builds_std) {
        let folder = process::output(Command::new("rustc").args([
            "--print",
            "target-libdir",
            "--target",
            target,
        ]))?;
        if !Path::new(folder.trim()).is_dir() {
            missing.push(format!("  rustup target add {target}"));
        }
    }
    ensure!(
        missing.is_empty(),
        "packaging needs more tools. Run:\n{}\nor name fewer systems with --targets.",
        missing.join("\n")
    );
    Ok(())
}

/// The library's path in the addon, and its contents.
pub fn build(system: System) -> Result<(String, Vec<u8>)> {
    let (os, built, targets) = system.facts();
    let mut libraries = Vec::new();
    for target in targets {
        let floor = if system == System::Linux { format!(".{GLIBC}") } else { String::new() };
        process::run(process::cargo().env("MACOSX_DEPLOYMENT_TARGET", MACOS).args([
            "zigbuild",
            "--release",
            "--package",
            "heft",
            "--target",
            &format!("{target}{floor}"),
        ]))?;
        let library = std::fs::read(paths::target().join(target).join("release").join(built))?;
        println!("{target}: {} bytes", library.len());
        ensure!(
            library.len() < LIMIT_BYTES,
            "the library for {target} has outgrown its limit of 8 MB"
        );
        libraries.push(library);
    }
    let contents =
        if system == System::Macos { universal(libraries)? } else { libraries.remove(0) };
    Ok((library::file_in_addon(os, "x86_64"), contents))
}

/// One file for both kinds of Mac, as Godot's own exports are.
fn universal(libraries: Vec<Vec<u8>>) -> Result<Vec<u8>> {
    let (mut writer, mut contents) = (fat_macho::FatWriter::new(), Vec::new());
    libraries.into_iter().try_for_each(|library| writer.add(library))?;
    writer.write_to(&mut contents)?;
    Ok(contents)
}
