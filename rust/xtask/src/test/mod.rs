//! `cargo xtask test`.

mod desktop;
mod suite;
mod verdict;
mod web;

pub use suite::Host;

use crate::engine::Engine;
use crate::process::{self, Captured, End};
use crate::{library, paths, project};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;
use suite::{RUNNER, Run};

/// What a copy of the project needs in order to run the suites.
const PARTS: [&str; 6] = ["addons", "demo", "docs", "tests", "README.md", "CHANGELOG.md"];

/// Somewhere to run a suite.
trait Launcher: Sync {
    /// What this machine is missing for `run`, if anything.
    fn lacks(&self, _run: &Run) -> Option<String> {
        None
    }

    fn launch(&self, run: &Run) -> Result<Captured>;
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
    skipped: usize,
}

pub fn run(filter: &str, release: bool, host: Host) -> Result<ExitCode> {
    let mut score = Score::default();
    if host == Host::Desktop {
        for package in ["heft-core", "xtask"] {
            run_rust(package, filter, &mut score)?;
        }
    }
    let mut runs = suite::discover(filter, host)?;
    // Only a debug library can be made to panic.
    runs.retain(|run| !(release && run.has("debug")));
    if !runs.is_empty() {
        score = run_in_engine(runs, release, host, score)?;
    }
    if score.passed + score.failed == 0 {
        println!("FAILED: no test ran; the filter was {filter:?}");
        score.failed += 1;
    }
    if score.skipped > 0 {
        println!("Skipped: {}, for the reasons above.", score.skipped);
    }
    println!("{} passed, {} failed", score.passed, score.failed);
    Ok(if score.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn run_rust(package: &str, filter: &str, score: &mut Score) -> Result<()> {
    let mut cargo = process::cargo();
    cargo.args(["test", "--package", package, "--all-targets", "--", filter]);
    let run = process::capture(&mut cargo, Duration::from_secs(1800))?;
    let count = |end| {
        run.log.lines().filter(|line| line.starts_with("test ") && line.ends_with(end)).count()
    };
    let (passed, failed) = (count("... ok"), count("... FAILED"));
    if run.end != End::Success {
        for line in run.log.lines().filter(|line| !line.ends_with("... ok")) {
            println!("{line}");
        }
        score.failed += failed.max(1);
    } else if passed > 0 {
        println!("ok      {package} ({passed})");
    }
    score.passed += passed;
    Ok(())
}

fn run_in_engine(runs: Vec<Run>, release: bool, host: Host, score: Score) -> Result<Score> {
    let engine = Engine::find()?;
    // On the web too, because the editor that exports the suites has to know the classes.
    library::build(release && host == Host::Desktop)?;
    let launcher: Box<dyn Launcher> = match host {
        Host::Desktop => {
            project::import(&engine, &paths::root())?;
            Box::new(desktop::Desktop::new(engine))
        }
        Host::Web { threads } => Box::new(web::Web::new(&engine, &runs, threads, release)?),
    };
    let score = Mutex::new(score);
    let play = |run: Run| judge(&*launcher, &run, &score);

    // Runs on the real clock have the machine to themselves.
    let (live, fixed): (Vec<_>, Vec<_>) = runs.into_iter().partition(|run| run.has("live"));
    let queue = Mutex::new(fixed.into_iter());
    let next = || queue.lock().expect("no worker panics").next();
    std::thread::scope(|scope| {
        let workers = std::thread::available_parallelism().map_or(1, usize::from).min(4);
        let workers: Vec<_> = (0..workers)
            .map(|_| scope.spawn(|| std::iter::from_fn(next).try_for_each(play)))
            .collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    live.into_iter().try_for_each(play)?;
    Ok(score.into_inner()?)
}

/// Copies the project, to be exported with the runner as its main scene.
fn stage_for_export(engine: &Engine, copy: &Path, more_settings: &str) -> Result<()> {
    let settings = format!(
        "[application]\nrun/main_scene=\"{RUNNER}\"\nrun/flush_stdout_on_print=true\n{more_settings}"
    );
    project::stage(engine, copy, &PARTS, &settings)
}

fn judge(launcher: &dyn Launcher, run: &Run, score: &Mutex<Score>) -> Result<()> {
    let score = || score.lock().expect("no worker panics");
    if let Some(reason) = launcher.lacks(run) {
        ensure!(std::env::var_os("HEFT_NO_SKIP").is_none(), "{run} cannot run: {reason}");
        println!("skipped {run}: {reason}");
        score().skipped += run.tests.len();
        return Ok(());
    }
    let started = std::time::Instant::now();
    let captured = launcher.launch(run)?;
    let seconds = started.elapsed().as_secs_f64();
    let verdict = verdict::read(&captured, &run.tests);
    let mut score = score();
    if let Some(wanted) = run.value("fails") {
        let caught = verdict.faults.iter().find(|fault| fault.kind.name() == wanted);
        match caught {
            Some(fault) => println!("ok      {run} was failed for {fault}"),
            None => println!("FAILED  {run} should have been failed\n{}", captured.log),
        }
        *if caught.is_some() { &mut score.passed } else { &mut score.failed } += 1;
        return Ok(());
    }
    let word = if verdict.faults.is_empty() { "ok" } else { "FAILED" };
    println!("{word:7} {run} ({}, {seconds:.1} s)", verdict.passed);
    for fault in verdict.faults.iter().take(40) {
        println!("          {fault}");
    }
    if !verdict.faults.is_empty() {
        let name: String =
            run.to_string().chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let log = paths::target().join(format!("logs/{name}.log"));
        paths::write(&log, &captured.log)?;
        println!("          full log: {}", log.display());
    }
    score.passed += verdict.passed;
    score.failed += verdict.failed();
    Ok(())
}
