//! Finding the GDScript suites, and how each asks to be run.

use crate::paths;
use anyhow::Result;
use std::fmt;
use std::time::Duration;

/// A run with this word is repeated under each of these, which public games commonly ship with.
const EVERY_SETTING: &str = "every-setting";
const SETTINGS: [&str; 4] = ["", "interpolated 120hz", "interpolated fps=144", "pixel-art"];
/// The words of a run that are also feature tags in project.godot.
const OVERRIDES: [&str; 5] = ["jolt", "threaded", "interpolated", "120hz", "pixel-art"];
/// What a browser does not have. There, every run is an export already.
const DESKTOP_WORDS: [&str; 7] =
    ["editor", "export", "forward", "mobile", "movie", "render-thread", "threaded"];
pub const RUNNER: &str = "res://tests/support/runner.tscn";

/// Where the suites run.
#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    Desktop,
    Web { threads: bool },
}

impl Host {
    /// Whether this host has what a `# needs:` line above a test names.
    fn has(self, need: &str) -> bool {
        self == Self::Desktop || (need == "threads" && self == Self::Web { threads: true })
    }

    fn can_do(self, run: &Run) -> bool {
        match self {
            Self::Desktop => !run.has("web"),
            Self::Web { .. } => !DESKTOP_WORDS.iter().any(|word| run.has(word)),
        }
    }
}

/// One engine process: a suite, under the words of one of its `# run:` lines.
#[derive(Debug)]
pub struct Run {
    /// The path below tests/, without `_test.gd`.
    pub suite: String,
    pub words: Vec<String>,
    pub tests: Vec<String>,
}

impl Run {
    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|listed| listed == word)
    }

    /// What follows `key=`.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    /// Feature tags, which let project.godot override a setting for one run, as in `physics_engine.jolt`.
    pub fn features(&self) -> Vec<&'static str> {
        OVERRIDES.into_iter().filter(|word| self.has(word)).chain(["heft_test"]).collect()
    }

    pub fn window_size(&self) -> (u32, u32) {
        if self.has("editor") {
            (1280, 720)
        } else if self.has("pixel-art") {
            // Twice the size of the viewport, which is stretched to fill it.
            (640, 480)
        } else {
            (320, 240)
        }
    }

    /// The end of the engine's command line.
    pub fn arguments(&self) -> Vec<String> {
        let fixed_rate = ["--fixed-fps", self.value("fps").unwrap_or("60")];
        let rate: &[&str] = if self.has("live") { &[] } else { &fixed_rate };
        let (script, tests) = (format!("res://tests/{}_test.gd", self.suite), self.tests.join(","));
        let start = rate.iter().copied().chain(["--", &script, &tests]);
        start.map(str::to_owned).chain(self.words.clone()).collect()
    }

    pub fn time_limit(&self) -> Result<Duration> {
        Ok(Duration::from_secs(self.value("timeout").unwrap_or("240").parse()?))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.suite)?;
        if self.words.is_empty() { Ok(()) } else { write!(out, " [{}]", self.words.join(" ")) }
    }
}

/// Every run that has a test whose `suite::name` contains `filter`.
pub fn discover(filter: &str, host: Host) -> Result<Vec<Run>> {
    let folder = paths::root().join("tests");
    let mut runs = Vec::new();
    for file in paths::files(&folder)? {
        if let Some(suite) = paths::with_slashes(&file).strip_suffix("_test.gd") {
            runs.extend(parse(suite, &std::fs::read_to_string(folder.join(&file))?, filter, host));
        }
    }
    Ok(runs)
}

fn parse(suite: &str, source: &str, filter: &str, host: Host) -> Vec<Run> {
    let names = source.lines().zip(source.lines().skip(1)).filter_map(|(above, line)| {
        let can_run = above.strip_prefix("# needs: ").is_none_or(|need| host.has(need));
        if can_run { line.strip_prefix("func ")?.split('(').next() } else { None }
    });
    let wanted =
        |name: &&str| name.starts_with("test_") && format!("{suite}::{name}").contains(filter);
    let tests: Vec<_> = names.filter(wanted).map(str::to_owned).collect();
    // A suite that matches by name runs even with no tests in it, and fails for that.
    if tests.is_empty() && (!suite.contains(filter) || source.contains("\nfunc test_")) {
        return Vec::new();
    }
    let mut lines: Vec<_> = source.lines().filter_map(|line| line.strip_prefix("# run:")).collect();
    if lines.is_empty() {
        lines.push("");
    }
    let words = |line: &str| line.split_whitespace().map(str::to_owned).collect();
    let variants = |line: &str| match line.contains(EVERY_SETTING) {
        true => SETTINGS.map(|setting| line.replace(EVERY_SETTING, setting)).to_vec(),
        false => vec![line.to_owned()],
    };
    lines
        .into_iter()
        .flat_map(variants)
        .map(|line| Run { suite: suite.into(), words: words(&line), tests: tests.clone() })
        .filter(|run| host.can_do(run))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str =
        "# run: fps=30\n# run: jolt\nfunc test_up():\nfunc helper():\nfunc test_down():\n";

    #[test]
    fn every_setting_is_a_run_for_each_one() {
        let runs = parse("a", "# run: render every-setting\nfunc test_up():\n", "", Host::Desktop);
        assert_eq!(runs.len(), SETTINGS.len());
        assert_eq!(runs[0].words, ["render"]);
        assert_eq!(runs[2].to_string(), "a [render interpolated fps=144]");
    }

    #[test]
    fn a_filter_picks_tests_and_each_run_line_is_a_process() {
        let runs = parse("a/b", SOURCE, "b::test_d", Host::Desktop);
        assert_eq!(
            runs.iter().map(Run::to_string).collect::<Vec<_>>(),
            ["a/b [fps=30]", "a/b [jolt]"]
        );
        assert_eq!(
            (runs[0].value("fps"), &runs[0].tests[..]),
            (Some("30"), &["test_down".to_owned()][..])
        );
        assert!(parse("a/b", SOURCE, "sideways", Host::Desktop).is_empty());
    }

    #[test]
    fn a_host_runs_what_it_can() {
        let source = "# run: render\n# run: render forward\n# run: web\nfunc test_a():\n\
            # needs: threads\nfunc test_b():\n# needs: subprocess\nfunc test_c():\n";
        let plan = |host| {
            let runs = parse("s", source, "", host);
            (
                runs.iter().map(|run| run.words.join(" ")).collect::<Vec<_>>().join(", "),
                runs[0].tests.len(),
            )
        };
        assert_eq!(plan(Host::Desktop), ("render, render forward".into(), 3));
        assert_eq!(plan(Host::Web { threads: false }), ("render, web".into(), 1));
        assert_eq!(plan(Host::Web { threads: true }), ("render, web".into(), 2));
    }
}
