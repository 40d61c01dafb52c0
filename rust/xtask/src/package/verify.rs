//! Trying the zip as a game would: in a new project outside this one.

use crate::engine::Engine;
use crate::{paths, project};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

const SETTINGS: &str = "config_version=5\n[application]\nrun/main_scene=\"res://game.tscn\"\n";

pub fn verify(archive: &Path) -> Result<()> {
    let engine = Engine::find()?;
    let template = engine
        .release_template()
        .context("set GODOT_RELEASE_TEMPLATE to a release export template")?;
    let game = tempfile::tempdir()?;
    paths::copy_folder(&paths::root().join("tests/new_game"), game.path())?;
    std::fs::remove_file(game.path().join(".gdignore"))?;
    paths::write(&game.path().join("project.godot"), SETTINGS)?;
    zip::ZipArchive::new(std::fs::File::open(archive)?)?.extract(game.path())?;
    project::import(&engine, game.path())?;
    play("in a new project", engine.command(game.path()))?;
    play("in its release export", Command::new(project::export(&engine, game.path(), &template)?))
}

fn play(place: &str, mut game: Command) -> Result<()> {
    let log = project::run_cleanly(game.args([
        "--headless",
        "--fixed-fps",
        "60",
        "--quit-after",
        "600",
    ]))?;
    ensure!(log.contains("Heft works."), "the zip does not work {place}:\n{log}");
    println!("The zip works {place}.");
    Ok(())
}
