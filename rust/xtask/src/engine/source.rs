//! Building an export template from Debian's copy of Godot's source. Debian ships none for the web.

use super::apt::Apt;
use super::debian::SUITE;
use crate::library::cross::GET_EMSCRIPTEN;
use crate::{paths, process};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The libraries that Debian strips from the source, each from a suite whose version Godot accepts.
const STRIPPED: [(&str, &str); 7] = [
    ("zlib", "trixie"),
    ("libzstd", "trixie"),
    ("libpng1.6", "trixie"),
    ("mbedtls", "trixie"),
    ("freetype", SUITE),
    ("brotli", SUITE),
    ("libwebp", SUITE),
];
/// Only what the demo and the tests use. Leaving out XR and navigation tests Heft without them.
const MODULES: [&str; 9] = [
    "csg",
    "freetype",
    "gdscript",
    "godot_physics_2d",
    "godot_physics_3d",
    "jolt_physics",
    "noise",
    "text_server_fb",
    "webp",
];
/// `-O1` builds far sooner than Godot's own choice, and the tests crawl with less.
const OPTIONS: &str = "platform=web target=template_debug dlink_enabled=yes optimize=custom \
    ccflags=-O1 lto=none debug_symbols=no scu_build=yes scu_limit=1024 builtin_certs=no \
    disable_xr=yes disable_navigation_2d=yes disable_navigation_3d=yes \
    modules_enabled_by_default=no";

pub fn cached_web_template(folder: &Path, threads: bool) -> Option<PathBuf> {
    let kind = if threads { "" } else { ".nothreads" };
    let template =
        folder.join(format!("godot/bin/godot.web.template_debug.wasm32{kind}.dlink.zip"));
    template.is_file().then_some(template)
}

/// Builds in `folder`, and returns the template. A build that was interrupted carries on.
pub fn build_web_template(folder: &Path, threads: bool) -> Result<PathBuf> {
    process::find("emcc", GET_EMSCRIPTEN)?;
    let mut scons = Command::new(process::find("scons", "Run `pip install scons`")?);
    let source = folder.join("godot");
    if !source.is_dir() {
        unpack(folder, &source)?;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    scons.current_dir(&source).args(OPTIONS.split_whitespace());
    scons.args([format!("threads={threads}"), format!("--jobs={cores}")]);
    process::run(scons.args(MODULES.map(|module| format!("module_{module}_enabled=yes"))))?;
    cached_web_template(folder, threads).context("the build left no template")
}

fn unpack(folder: &Path, source: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let downloads = tempfile::tempdir_in(folder)?;
    let downloads = downloads.path();
    let mut download = Apt::new(&downloads.join("apt"), "deb-src", &[SUITE, "trixie"])?.command();
    download.current_dir(downloads).args(["source", "--tar-only", "--download-only"]);
    download.arg(format!("godot/{SUITE}"));
    process::output(download.args(STRIPPED.map(|(name, suite)| format!("{name}/{suite}"))))?;

    let is_godot = |file: &PathBuf| {
        let name = file.to_string_lossy();
        name.starts_with("godot_") && name.contains(".orig.tar")
    };
    let archive = paths::files(downloads)?.into_iter().find(is_godot);
    let archive = downloads.join(archive.context("apt brought no source for Godot")?);
    let unpacked = downloads.join("godot");
    std::fs::create_dir(&unpacked)?;
    let mut tar = Command::new("tar");
    process::run(tar.current_dir(&unpacked).args(["--strip-components=1", "-xf"]).arg(archive))?;
    let fill = paths::root().join("rust/xtask/fill-thirdparty");
    process::run(Command::new("bash").arg(fill).arg(&unpacked).arg(downloads))?;
    Ok(std::fs::rename(unpacked, source)?)
}
