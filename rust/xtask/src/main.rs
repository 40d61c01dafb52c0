//! Every job around the addon: `cargo xtask --help` lists them.

mod dotnet;
mod engine;
mod export;
#[cfg(test)]
mod floor_plan;
mod library;
mod package;
mod paths;
mod play;
mod process;
mod project;
mod reference;
mod sounds;
mod test;
mod web;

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
        /// Export it to dist/web/, and serve that on this machine.
        #[arg(long, conflicts_with = "headless")]
        web: bool,
        /// With --web, only export.
        #[arg(long, requires = "web")]
        no_serve: bool,
    },
    /// Run the Rust tests, and the GDScript tests in the real engine.
    Test {
        /// Run only the tests whose name contains this.
        filter: Option<String>,
        /// Test the optimised library.
        #[arg(long)]
        release: bool,
        /// Export the GDScript tests to the web, and run them in headless Chromium.
        #[arg(long)]
        web: bool,
        /// With --web, test the threaded library.
        #[arg(long, requires = "web")]
        threads: bool,
    },
    /// Type-check and lint the code of other platforms, which needs none of their toolchains.
    Check {
        /// As for `package`.
        #[arg(long, value_delimiter = ',', default_value = "web,android,ios")]
        targets: Vec<String>,
    },
    /// Write docs/reference/ and the C# wrappers, from the doc comments.
    Reference {
        /// Only fail if they are stale.
        #[arg(long)]
        check: bool,
    },
    /// Play a C# game through every class, in the .NET engine that GODOT_DOTNET names.
    Csharp,
    /// Measure Heft against plain GDScript and print the ratios.
    Bench,
    /// Record the README's animated picture, and take the manual's. Needs ffmpeg.
    Record,
    /// Make the sounds in addons/heft/sounds/ again.
    Sounds,
    /// Build the addon and copy it into a game.
    Install {
        /// The folder that holds the game's project.godot.
        game: PathBuf,
    },
    /// Write dist/heft-VERSION.zip.
    Package {
        /// What to build, separated by commas: all, linux, windows, macos, web, android, ios, or one
        /// library such as linux-x86_64. By default, the desktop and whatever else has its tools here.
        #[arg(long, value_delimiter = ',')]
        targets: Vec<String>,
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
        Task::Demo { web: true, no_serve, .. } => play::web_demo(!no_serve)?,
        Task::Demo { headless, .. } => play::demo(headless)?,
        Task::Test { filter, release, web, threads } => {
            let host = if web { test::Host::Web { threads } } else { test::Host::Desktop };
            return test::run(&filter.unwrap_or_default(), release, host);
        }
        Task::Check { targets } => {
            library::Platform::named(&targets)?.into_iter().try_for_each(library::cross::check)?
        }
        Task::Reference { check } => reference::write(check)?,
        Task::Csharp => dotnet::play()?,
        Task::Bench => play::bench()?,
        Task::Record => play::record()?,
        Task::Sounds => sounds::write_all()?,
        Task::Install { game } => package::install(&game)?,
        Task::Package { targets, verify } => package::package(&targets, verify)?,
        Task::Engine => println!("{}", engine::Engine::find()?.path.display()),
    }
    Ok(ExitCode::SUCCESS)
}
