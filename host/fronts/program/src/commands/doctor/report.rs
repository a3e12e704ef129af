//! The doctor's findings.

use anyhow::{Result, bail};
use gomoku_board::BridgeError;
use gomoku_registers::BusError;
use serde_json::{Value, json};

/// What is wrong, and what to do about it.
pub struct Problem {
    cause: String,
    fix: String,
}

impl Problem {
    pub fn new(cause: impl ToString, fix: impl Into<String>) -> Self {
        Self { cause: cause.to_string(), fix: fix.into() }
    }
}

impl From<BridgeError> for Problem {
    fn from(error: BridgeError) -> Self {
        Self::new(&error, error.fix())
    }
}

impl From<BusError> for Problem {
    fn from(error: BusError) -> Self {
        BridgeError::from(error).into()
    }
}

struct Line {
    step: &'static str,
    status: &'static str,
    detail: String,
    fix: Option<String>,
}

const FAILED: &str = "failed";

#[derive(Default)]
pub struct Report(Vec<Line>);

impl Report {
    pub fn pass(&mut self, step: &'static str, detail: String) {
        self.0.push(Line { step, status: "ok", detail, fix: None });
    }

    pub fn warn(&mut self, step: &'static str, problem: Problem) {
        self.0.push(Line {
            step,
            status: "warning",
            detail: problem.cause,
            fix: Some(problem.fix),
        });
    }

    /// Records a step that later ones depend on, and gives what it made if it passed.
    pub fn step<T>(
        &mut self,
        step: &'static str,
        result: Result<T, impl Into<Problem>>,
        describe: impl FnOnce(&T) -> String,
    ) -> Option<T> {
        match result.map_err(Into::into) {
            Ok(made) => {
                self.pass(step, describe(&made));
                Some(made)
            }
            Err(Problem { cause, fix }) => {
                self.0.push(Line { step, status: FAILED, detail: cause, fix: Some(fix) });
                None
            }
        }
    }

    pub fn text(&self) -> String {
        let line = |Line { step, status, detail, fix }: &Line| {
            let fix = fix.as_ref().map(|fix| format!("\n{:21}fix: {fix}", "")).unwrap_or_default();
            format!("{status:8}{step:13}{detail}{fix}")
        };
        self.0.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn json(&self) -> Value {
        let line = |Line { step, status, detail, fix }: &Line| json!({ "step": step, "status": status, "detail": detail, "fix": fix });
        json!({ "ok": self.verdict().is_ok(), "steps": self.0.iter().map(line).collect::<Vec<_>>() })
    }

    pub fn verdict(&self) -> Result<()> {
        match self.0.iter().find(|line| line.status == FAILED) {
            Some(line) => bail!("the {} check failed: {}", line.step, line.detail),
            None => Ok(()),
        }
    }
}
