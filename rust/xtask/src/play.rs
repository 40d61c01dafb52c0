//! The tasks that play one scene of this project: demo, bench and record.

use crate::engine::{Display, Engine, has_display};
use crate::export::{self, Preset};
use crate::web::{self, Server};
use crate::{library, paths, process, project};
use anyhow::{Context, Result, ensure};
use std::process::Command;

const PICTURE: &str = "docs/heft.gif";
const PICTURE_LIMIT_BYTES: u64 = 2_000_000;

pub fn demo(headless: bool) -> Result<()> {
    let mut godot = prepare(|| library::build(false))?;
    if headless || !has_display() {
        return print_headless(&mut godot, "res://demo/scripted_run.tscn");
    }
    process::run(&mut godot)
}

/// Exports the demo to dist/web/, and serves it until interrupted.
pub fn web_demo(serve: bool) -> Result<()> {
    let (engine, copy) = (Engine::find()?, tempfile::tempdir()?);
    library::build(false)?;
    project::stage(&engine, copy.path(), &["addons", "demo"], "")?;
    web::add_library(copy.path(), false, true)?;
    let preset = Preset::web(engine.web_template(false, "release")?, false);
    let (exported, site) =
        (export::run(&engine, copy.path(), &preset)?, paths::root().join("dist/web"));
    paths::write(&site.with_file_name(".gdignore"), "")?;
    paths::copy_folder(exported.parent().context("the export has no folder")?, &site)?;
    copy.close()?;
    println!("Wrote {}", site.display());
    if serve {
        let server = Server::start(site.join("index.html"), &[])?;
        println!("Open {} to play. Press Ctrl+C to stop.", server.address());
        loop {
            std::thread::park();
        }
    }
    Ok(())
}

pub fn bench() -> Result<()> {
    let mut godot = prepare(|| library::build_with(true, "bench"))?;
    eprintln!("Measuring. Keep the machine otherwise idle.");
    print_headless(&mut godot, "res://tests/bench/bench.tscn")?;
    let (mut godot, display) = (Engine::find()?.command(&paths::root()), Display::open()?);
    display.host(&mut godot);
    print!(
        "{}",
        project::run_cleanly(godot.args([
            "--fixed-fps",
            "60",
            "res://tests/bench/screen_pass.tscn"
        ]))?
    );
    Ok(())
}

pub fn record() -> Result<()> {
    let ffmpeg = process::find("ffmpeg", "Install it (Debian: ffmpeg)")?;
    let (mut godot, display, frames) =
        (prepare(|| library::build(false))?, Display::open()?, tempfile::tempdir()?);
    let mut stills = Engine::find()?.command(&paths::root());
    display.host(&mut stills);
    project::run_cleanly(stills.args(["--fixed-fps", "60", "-s", "res://tests/docs/pictures.gd"]))?;
    display.host(&mut godot);
    godot.args(["--fixed-fps", "60", "--write-movie"]).arg(frames.path().join("frame.png"));
    project::run_cleanly(godot.arg("res://demo/reel.tscn"))?;

    let picture = paths::root().join(PICTURE);
    let filters = "fps=20,scale=560:-1:flags=area,split[a][b];[a]palettegen=80[p];[b][p]paletteuse=dither=none";
    let mut encode = Command::new(ffmpeg);
    encode
        .args(["-y", "-loglevel", "error", "-framerate", "60", "-i"])
        .arg(frames.path().join("frame%08d.png"));
    process::run(encode.args(["-filter_complex", filters]).arg(&picture))?;
    let bytes = picture.metadata()?.len();
    ensure!(
        bytes < PICTURE_LIMIT_BYTES,
        "{PICTURE} is {bytes} bytes; shorten demo/reel.gd to get under 2 MB"
    );
    println!("Wrote {PICTURE} ({bytes} bytes).");
    Ok(())
}

fn prepare(build: impl FnOnce() -> Result<()>) -> Result<Command> {
    let engine = Engine::find()?;
    build()?;
    project::import(&engine, &paths::root())?;
    Ok(engine.command(&paths::root()))
}

fn print_headless(godot: &mut Command, scene: &str) -> Result<()> {
    print!("{}", project::run_cleanly(godot.args(["--headless", "--fixed-fps", "60", scene]))?);
    Ok(())
}
