//! Libraries for other platforms. zig links the desktop ones; the rest use their makers' toolchains.

use super::{Files, Platform, System, apple};
use crate::{paths, process};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Old enough for Debian 10, Ubuntu 20.04 and RHEL 8.
const GLIBC: &str = "2.28";
/// Android 5, the oldest that Godot 4.3 runs on.
const ANDROID_API: u32 = 21;
/// Google Play requires libraries that load on devices with pages of this size.
const ANDROID_PAGE_BYTES: u32 = 16_384;
const LIMIT_BYTES: usize = 10_000_000;
pub const WEB_PROFILE: &str = "web-release";
const WEB_LIMIT_GZIPPED_BYTES: usize = 1_250_000;
pub const GET_EMSCRIPTEN: &str = "Install Emscripten 4.0.9 or a later 4.0 (https://emscripten.org/docs/getting_started/downloads.html)";

/// Reports everything that is missing at once, before any slow build.
pub fn check_toolchains(platforms: &[&Platform]) -> Result<()> {
    let mut remedies = BTreeSet::new();
    for platform in platforms {
        remedies.extend(missing_tools(platform)?);
    }
    let remedies: Vec<_> = remedies.into_iter().collect();
    ensure!(remedies.is_empty(), "this needs more tools:\n  {}", remedies.join("\n  "));
    Ok(())
}

/// How to get each tool that `platform` needs and this machine lacks.
pub fn missing_tools(platform: &Platform) -> Result<Vec<String>> {
    let works = |program: &str, arguments: &[&str]| {
        process::output(Command::new(program).args(arguments)).is_ok()
    };
    let has_zig = || {
        let in_python = |python| works(python, &["-m", "ziglang", "version"]);
        works("zig", &["version"]) || in_python("python3") || in_python("python")
    };
    let (has_linker, remedy) = match platform.system {
        System::Linux | System::Windows | System::Macos => (
            has_zig() && works("cargo-zigbuild", &["--version"]),
            "pip install cargo-zigbuild ziglang",
        ),
        System::Web => {
            let version = |emcc| process::output(Command::new(emcc).arg("-dumpversion"));
            (
                which::which("emcc")
                    .is_ok_and(|emcc| version(emcc).is_ok_and(|text| suits_godot(&text))),
                GET_EMSCRIPTEN,
            )
        }
        System::Android => {
            (ndk_programs().is_some(), "Install the Android NDK, and set ANDROID_NDK_HOME to it")
        }
        System::Ios => (
            works("xcrun", &["--sdk", "iphoneos", "--show-sdk-path"]),
            "Use a Mac with Xcode, for iOS",
        ),
    };
    let mut remedies = missing_rust(platform)?;
    if !has_linker {
        remedies.push(remedy.to_owned());
    }
    Ok(remedies)
}

/// A library from Emscripten 5 builds, and then does not run in Godot 4.6's templates, which are from 4.0.
fn suits_godot(emscripten_version: &str) -> bool {
    let patch =
        emscripten_version.trim().strip_prefix("4.0.").and_then(|rest| rest.split('-').next());
    patch.and_then(|patch| patch.parse().ok()).is_some_and(|patch: u32| patch >= 9)
}

/// Type-checks and lints a platform's code, which needs no linker.
pub fn check(platform: &Platform) -> Result<()> {
    let missing = missing_rust(platform)?;
    ensure!(missing.is_empty(), "checking {} needs: {}", platform.name, missing.join("; "));
    for triple in platform.triples {
        let mut cargo = cargo(platform, triple, "clippy")?;
        process::run(cargo.args(["--target", triple, "--", "--deny", "warnings"]))?;
    }
    Ok(())
}

/// The files that ship.
pub fn build_release(platform: &Platform) -> Result<Files> {
    let mut libraries = Vec::new();
    for triple in platform.triples {
        let profile = if platform.system == System::Web { WEB_PROFILE } else { "release" };
        let library = build(platform, triple, profile)?;
        println!("{} ({triple}): {} bytes", platform.name, library.len());
        ensure!(library.len() < LIMIT_BYTES, "the library has outgrown its limit of 10 MB");
        if platform == Platform::web(false) {
            let gzipped = gzipped_size(&library)?;
            println!("{}: {gzipped} bytes gzipped", platform.name);
            ensure!(gzipped < WEB_LIMIT_GZIPPED_BYTES, "it has outgrown its limit of 1.25 MB");
        }
        libraries.push(library);
    }
    Ok(match platform.system {
        System::Ios => apple::xcframework(platform, libraries)?,
        System::Macos => vec![(platform.file.into(), apple::universal(libraries)?)],
        _ => vec![(platform.file.into(), libraries.remove(0))],
    })
}

pub fn build(platform: &Platform, triple: &str, profile: &str) -> Result<Vec<u8>> {
    let (action, built) = match platform.system {
        System::Linux => ("zigbuild", "libheft.so"),
        System::Windows => ("zigbuild", "heft.dll"),
        System::Macos => ("zigbuild", "libheft.dylib"),
        System::Web => ("rustc", "heft.wasm"),
        System::Android => ("rustc", "libheft.so"),
        System::Ios => ("rustc", "libheft.dylib"),
    };
    let floor = if platform.system == System::Linux { format!(".{GLIBC}") } else { String::new() };
    let mut cargo = cargo(platform, triple, action)?;
    cargo.args(["--profile", profile, "--target", &format!("{triple}{floor}")]);
    if platform.system == System::Android {
        cargo.env(setting(triple, "LINKER"), android_linker(triple)?);
    }
    let link: Vec<_> =
        link_arguments(platform)?.iter().map(|argument| format!("-Clink-arg={argument}")).collect();
    if action == "rustc" {
        cargo.arg("--").args(link);
    } else if !link.is_empty() {
        // `zigbuild` passes no arguments on to the compiler.
        cargo.env(setting(triple, "RUSTFLAGS"), link.join(" "));
    }
    process::run(&mut cargo)?;
    Ok(fs::read(paths::target().join(triple).join(profile).join(built))?)
}

fn cargo(platform: &Platform, triple: &str, action: &str) -> Result<Command> {
    let mut cargo = process::cargo();
    cargo.args([action, "--package", "heft"]).envs(apple::OLDEST_SYSTEMS);
    if builds_std(platform, triple)? {
        cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind");
    }
    if platform.has_web_threads() {
        cargo.env(setting(triple, "RUSTFLAGS"), "-Ctarget-feature=+atomics");
    }
    Ok(cargo)
}

fn link_arguments(platform: &Platform) -> Result<Vec<String>> {
    Ok(match platform.system {
        System::Linux | System::Windows => Vec::new(),
        System::Macos | System::Ios => apple::link_arguments(platform),
        System::Android => vec![
            format!("-Wl,-z,max-page-size={ANDROID_PAGE_BYTES}"),
            format!("-Wl,-z,common-page-size={ANDROID_PAGE_BYTES}"),
            format!("-Wl,-soname,{}", platform.file_name()),
        ],
        System::Web => {
            let threads = platform.has_web_threads().then_some("-pthread");
            let unwind = assemble_unwinder()?.display().to_string();
            // Without -Bsymbolic, two Rust extensions in one game would share one class registry.
            [&unwind, "-Wl,-Bsymbolic"].into_iter().chain(threads).map(str::to_owned).collect()
        }
    })
}

fn assemble_unwinder() -> Result<PathBuf> {
    let object = paths::target().join("unwind.o");
    let mut emcc = Command::new(process::find("emcc", GET_EMSCRIPTEN)?);
    emcc.args(["-c", "-mexception-handling", "-o"]).arg(&object);
    process::run(emcc.arg(paths::root().join("rust/extension/unwind.s")))?;
    Ok(object)
}

/// The variable that sets one of Cargo's `[target]` settings.
fn setting(triple: &str, name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", triple.to_uppercase().replace('-', "_"))
}

/// Whether the standard library has to be built. For the web it always has, because the ready-made
/// one has no threads there.
fn builds_std(platform: &Platform, triple: &str) -> Result<bool> {
    Ok(platform.system == System::Web
        || !rust_folder(&["target-libdir", "--target", triple])?.is_dir())
}

fn missing_rust(platform: &Platform) -> Result<Vec<String>> {
    let mut remedies = Vec::new();
    let has_source = rust_folder(&["sysroot"])?.join("lib/rustlib/src/rust/library").is_dir();
    for triple in platform.triples {
        if !has_source && builds_std(platform, triple)? {
            remedies.push(match platform.system {
                System::Web => "rustup component add rust-src".into(),
                _ => format!("rustup target add {triple}"),
            });
        }
    }
    Ok(remedies)
}

fn rust_folder(question: &[&str]) -> Result<PathBuf> {
    Ok(process::output(Command::new("rustc").arg("--print").args(question))?.trim().into())
}

/// An NDK holds the programs for one kind of host.
fn ndk_programs() -> Option<PathBuf> {
    let hosts = Path::new(&env::var_os("ANDROID_NDK_HOME")?).join("toolchains/llvm/prebuilt");
    fs::read_dir(hosts).ok()?.flatten().map(|host| host.path().join("bin")).find(|bin| bin.is_dir())
}

fn android_linker(triple: &str) -> Result<PathBuf> {
    let (triple, suffix) =
        (triple.replace("armv7", "armv7a"), if cfg!(windows) { ".cmd" } else { "" });
    Ok(ndk_programs()
        .context("there is no NDK")?
        .join(format!("{triple}{ANDROID_API}-clang{suffix}")))
}

fn gzipped_size(contents: &[u8]) -> Result<usize> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut encoder, contents)?;
    Ok(encoder.finish()?.len())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_emscripten_4_0_from_9_on_will_do() {
        let versions = ["4.0.9\n", "4.0.23-git", "4.0.8", "3.1.74", "5.0.0", ""];
        assert_eq!(versions.map(super::suits_godot), [true, true, false, false, false, false]);
    }
}
