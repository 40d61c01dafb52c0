//! Every job around the addon: `cargo xtask --help` lists them.

mod engine;
#[cfg(test)]
mod floor_plan;
mod library;
mod package;
mod paths;
mod play;
mod process;
mod project;
mod test;

use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests, measures and packages Heft.")]
enum Task {
    /// Build the library into addons/heft/bin/.
    Build {
        /// Optimise it, for the editor and exported games alike.
        #[arg(long)]
        release: bool,
    },
    /// Build and open the demo. With no display, print a scripted run instead.
    Demo {
        /// Print the scripted run even if there is a display.
        #[arg(long)]
        headless: bool,
    },
    /// Run the Rust tests, and the GDScript tests in the real engine.
    Test {
        /// Run only the tests whose name contains this.
        filter: Option<String>,
        /// Test the optimised library.
        #[arg(long)]
        release: bool,
    },
    /// Measure Heft against plain GDScript and print the ratios.
    Bench,
    /// Record the README's animated picture. Needs ffmpeg.
    Record,
    /// Build the addon and copy it into a game.
    Install {
        /// The folder that holds the game's project.godot.
        game: PathBuf,
    },
    /// Write dist/heft-VERSION.zip.
    Package {
        /// The systems to build for, separated by commas.
        #[arg(long, value_delimiter = ',', default_value = "linux,windows,macos")]
        targets: Vec<package::System>,
        /// Then unzip it into a new project, play a scene, export it and run the export.
        #[arg(long)]
        verify: bool,
    },
    /// Find or get an engine and print its path.
    Engine,
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    match task {
        Task::Build { release } => library::build(release)?,
        Task::Demo { headless } => play::demo(headless)?,
        Task::Test { filter, release } => return test::run(&filter.unwrap_or_default(), release),
        Task::Bench => play::bench()?,
        Task::Record => play::record()?,
        Task::Install { game } => package::install(&game)?,
        Task::Package { targets, verify } => package::package(&targets, verify)?,
        Task::Engine => println!("{}", engine::Engine::find()?.path.display()),
    }
    Ok(ExitCode::SUCCESS)
}
