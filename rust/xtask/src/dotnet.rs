//! `cargo xtask csharp`: a headless C# game that goes through every wrapper.
//!
//! It is built with the SDK's own compiler, which needs neither MSBuild nor NuGet.

use crate::engine::Engine;
use crate::{library, paths, process, project};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SETTINGS: &str = "config_version=5\n[dotnet]\nproject/assembly_name=\"Game\"\n";
const GENERATORS: &str = "Godot.SourceGenerators";
/// As strict as a game's own project could be, in the oldest language that Godot 4.3 allows.
const OPTIONS: &str = "-nologo -noconfig -nostdlib -target:library -langversion:10 -nullable:enable -warnaserror -define:GODOT;TOOLS";

pub fn play() -> Result<()> {
    let godot = env::var_os("GODOT_DOTNET").context("set GODOT_DOTNET to a .NET build of Godot")?;
    let godot = fs::canonicalize(&godot).context("GODOT_DOTNET")?;
    let (folder, tools) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let game = folder.path();
    library::build(false)?;
    paths::copy_folder(&paths::root().join(paths::ADDON), &game.join(paths::ADDON))?;
    paths::write(&game.join("project.godot"), SETTINGS)?;
    // The addon is imported alone, so that the .NET engine does not have to open as an editor.
    project::import(&Engine::find()?, game)?;
    paths::copy_folder(&paths::root().join("tests/csharp"), game)?;
    compile(game, &godot.with_file_name("GodotSharp"), tools.path())?;
    let mut command = Command::new(&godot);
    command.arg("--path").arg(game).args([
        "--headless",
        "--fixed-fps",
        "60",
        "--quit-after",
        "3000",
        "res://game.tscn",
    ]);
    let log = project::run_cleanly(&mut command)?;
    let verdict = log.lines().find(|line| line.starts_with("C# works"));
    println!("{}", verdict.with_context(|| format!("the game did not finish:\n{log}"))?);
    Ok(())
}

fn compile(game: &Path, godot_sharp: &Path, tools: &Path) -> Result<()> {
    let dotnet = process::find("dotnet", "Install the .NET 8 SDK")?;
    // Each line is like "8.0.408 [/usr/lib/dotnet/sdk]".
    let sdks = process::output(Command::new(&dotnet).arg("--list-sdks"))?;
    let (version, folder) = sdks
        .lines()
        .find(|line| line.starts_with("8."))
        .and_then(|line| line.split_once(" ["))
        .context("install the .NET 8 SDK")?;
    let sdks = Path::new(folder.trim_end_matches(']'));
    let package = entry(&godot_sharp.join("Tools/nupkgs"), GENERATORS)?;
    zip::ZipArchive::new(fs::File::open(package)?)?.extract(tools)?;
    let config = tools.join("game.globalconfig");
    paths::write(
        &config,
        format!("is_global = true\nbuild_property.GodotProjectDir = {}\n", game.display()),
    )?;
    let output = game.join(".godot/mono/temp/bin/Debug");
    fs::create_dir_all(&output)?;

    let mut compiler = Command::new(dotnet);
    compiler.arg(sdks.join(version).join("Roslyn/bincore/csc.dll")).args(OPTIONS.split(' '));
    let mut option =
        |name: &str, path: PathBuf| _ = compiler.arg(format!("-{name}:{}", path.display()));
    option("out", output.join("Game.dll"));
    option("analyzer", tools.join(format!("analyzers/dotnet/cs/{GENERATORS}.dll")));
    option("analyzerconfig", config);
    option("reference", godot_sharp.join("Api/Debug/GodotSharp.dll"));
    let framework =
        entry(&sdks.with_file_name("packs/Microsoft.NETCore.App.Ref"), "8.")?.join("ref/net8.0");
    for file in paths::files(&framework)?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|kind| kind == "dll"))
    {
        option("reference", framework.join(file));
    }
    option("recurse", game.join("*.cs"));
    process::run(&mut compiler)
}

/// An entry of `folder` whose name has this start.
fn entry(folder: &Path, start: &str) -> Result<PathBuf> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let found =
        entries.flatten().find(|entry| entry.file_name().to_string_lossy().starts_with(start));
    Ok(found.with_context(|| format!("{} has no {start}…", folder.display()))?.path())
}
