//! Finding the GDScript suites, and how each asks to be run.

use crate::paths;
use anyhow::Result;
use std::fmt;

/// A run with this word is repeated under each of these, which public games commonly ship with.
const EVERY_SETTING: &str = "every-setting";
const SETTINGS: [&str; 4] = ["", "interpolated 120hz", "interpolated fps=144", "pixel-art"];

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
        self.words.iter().any(|own| own == word)
    }

    /// What follows `key=`.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.suite)?;
        if self.words.is_empty() { Ok(()) } else { write!(out, " [{}]", self.words.join(" ")) }
    }
}

/// Every run that has a test whose `suite::name` contains `filter`.
pub fn discover(filter: &str) -> Result<Vec<Run>> {
    let folder = paths::root().join("tests");
    let mut runs = Vec::new();
    for file in paths::files(&folder)? {
        if let Some(suite) = paths::with_slashes(&file).strip_suffix("_test.gd") {
            runs.extend(parse(suite, &std::fs::read_to_string(folder.join(&file))?, filter));
        }
    }
    Ok(runs)
}

fn parse(suite: &str, source: &str, filter: &str) -> Vec<Run> {
    let names = source.lines().filter_map(|line| line.strip_prefix("func ")?.split('(').next());
    let wanted =
        |name: &&str| name.starts_with("test_") && format!("{suite}::{name}").contains(filter);
    let tests: Vec<_> = names.filter(wanted).map(str::to_owned).collect();
    // A suite that matches by name runs even with no tests in it, and fails for that.
    if tests.is_empty() && !suite.contains(filter) {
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
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str =
        "# run: fps=30\n# run: jolt\nfunc test_up():\nfunc helper():\nfunc test_down():\n";

    #[test]
    fn every_setting_is_a_run_for_each_one() {
        let runs = parse("a", "# run: render every-setting\nfunc test_up():\n", "");
        assert_eq!(runs.len(), SETTINGS.len());
        assert_eq!(runs[0].words, ["render"]);
        assert_eq!(runs[2].to_string(), "a [render interpolated fps=144]");
    }

    #[test]
    fn a_filter_picks_tests_and_each_run_line_is_a_process() {
        let runs = parse("a/b", SOURCE, "b::test_d");
        assert_eq!(
            runs.iter().map(Run::to_string).collect::<Vec<_>>(),
            ["a/b [fps=30]", "a/b [jolt]"]
        );
        assert_eq!(
            (runs[0].value("fps"), &runs[0].tests[..]),
            (Some("30"), &["test_down".to_owned()][..])
        );
        assert!(parse("a/b", SOURCE, "sideways").is_empty());
    }
}
