//! Judging an engine run by its log. The exit code is not enough: Godot exits with 0 after a
//! script error, and a Rust panic is only logged.
//!
//! tests/support/ prints `@begin NAME`, `@expect TEXT`, `@fail TEXT`, `@end` and `@done`.

use crate::process::{Captured, End};
use crate::project::complaint;
use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Check,
    ScriptError,
    Panic,
    Unexpected,
    Missing,
    Leak,
    Crash,
    Timeout,
    NoTests,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Check => "check",
            Self::ScriptError => "script-error",
            Self::Panic => "panic",
            Self::Unexpected => "unexpected-message",
            Self::Missing => "missing-message",
            Self::Leak => "leak",
            Self::Crash => "crash",
            Self::Timeout => "time-out",
            Self::NoTests => "no-tests",
        }
    }
}

#[derive(Debug)]
pub struct Fault {
    pub kind: Kind,
    /// `None` between tests, or for the process as a whole.
    test: Option<String>,
    detail: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{} in {}: {}",
            self.kind.name(),
            self.test.as_deref().unwrap_or("the run"),
            self.detail
        )
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub passed: usize,
    pub faults: Vec<Fault>,
}

impl Verdict {
    pub fn failed(&self) -> usize {
        self.faults.iter().map(|fault| &fault.test).collect::<BTreeSet<_>>().len()
    }

    fn add(&mut self, kind: Kind, test: Option<&str>, detail: &str) {
        self.faults.push(Fault { kind, test: test.map(str::to_owned), detail: detail.into() });
    }
}

pub fn read(run: &Captured, tests: &[String]) -> Verdict {
    let mut verdict = Verdict::default();
    let (mut test, mut expected) = (None, Vec::new());
    let (mut ended, mut done) = (0, false);
    for line in run.log.lines() {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("@begin", name) => test = Some(name),
            ("@expect", text) => expected.push(text),
            ("@fail", text) => verdict.add(Kind::Check, test, text),
            ("@end", _) => {
                for text in expected.drain(..) {
                    verdict.add(Kind::Missing, test, text);
                }
                verdict.passed +=
                    usize::from(verdict.faults.iter().all(|fault| fault.test.as_deref() != test));
                (test, ended) = (None, ended + 1);
            }
            ("@done", _) => done = true,
            _ => match classify(line) {
                Some(Kind::Unexpected) => {
                    match expected.iter().position(|text| matches(line, text)) {
                        Some(at) => _ = expected.remove(at),
                        None => verdict.add(Kind::Unexpected, test, line),
                    }
                }
                Some(kind) => verdict.add(kind, test, line),
                None => {}
            },
        }
    }
    let ended_early = |how| format!("the engine ended early, {how}");
    match &run.end {
        End::OutOfTime => verdict.add(Kind::Timeout, test, "the engine was stopped"),
        End::Failure(how) => verdict.add(Kind::Crash, test, &ended_early(how.as_str())),
        End::Success if !done => verdict.add(Kind::Crash, test, &ended_early("with no error")),
        End::Success if ended == 0 || ended < tests.len() => {
            verdict.add(Kind::NoTests, None, &format!("{ended} of {} ran", tests.len()))
        }
        End::Success => {}
    }
    verdict
}

/// Whether `line` holds every part of `pattern`, whose parts are separated by `*`.
fn matches(line: &str, pattern: &str) -> bool {
    pattern.split('*').all(|part| line.contains(part))
}

fn classify(line: &str) -> Option<Kind> {
    if line.contains("[panic") || line.contains("panicked") {
        return Some(Kind::Panic);
    }
    let line = complaint(line)?;
    Some(if line.starts_with("SCRIPT ERROR") {
        Kind::ScriptError
    } else if line.contains("leaked") || line.contains("still in use at exit") {
        Kind::Leak
    } else {
        Kind::Unexpected
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(body: &str) -> Vec<Kind> {
        let run = Captured { log: format!("@begin a\n{body}\n@end\n@done\n"), end: End::Success };
        read(&run, &["a".into()]).faults.iter().map(|fault| fault.kind).collect()
    }

    #[test]
    fn an_expectation_excuses_one_message_and_never_a_panic() {
        assert_eq!(kinds("@expect ERROR*decay\nERROR: bad decay"), []);
        assert_eq!(kinds("@expect decay\nERROR: decay\nERROR: decay"), [Kind::Unexpected]);
        assert_eq!(
            kinds("@expect decay\nERROR: [panic a.rs:1] decay"),
            [Kind::Panic, Kind::Missing]
        );
    }
}
