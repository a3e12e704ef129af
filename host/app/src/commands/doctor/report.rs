//! The doctor's findings.

use anyhow::{Result, bail};
use gomoku_board::BridgeError;
use gomoku_registers::BusError;
use serde::Serialize;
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

#[derive(Serialize)]
struct Finding {
    step: &'static str,
    status: &'static str,
    detail: String,
    fix: Option<String>,
}

const FAILED: &str = "failed";

#[derive(Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub fn pass(&mut self, step: &'static str, detail: String) {
        self.0.push(Finding { step, status: "ok", detail, fix: None });
    }

    pub fn warn(&mut self, step: &'static str, problem: Problem) {
        self.0.push(Finding {
            step,
            status: "warning",
            detail: problem.cause,
            fix: Some(problem.fix),
        });
    }

    /// Records a step that later ones depend on, and returns its value if it passed.
    pub fn step<T>(
        &mut self,
        step: &'static str,
        result: Result<T, impl Into<Problem>>,
        describe: impl FnOnce(&T) -> String,
    ) -> Option<T> {
        match result.map_err(Into::into) {
            Ok(value) => {
                self.pass(step, describe(&value));
                Some(value)
            }
            Err(Problem { cause, fix }) => {
                self.0.push(Finding { step, status: FAILED, detail: cause, fix: Some(fix) });
                None
            }
        }
    }

    pub fn text(&self) -> String {
        let line = |Finding { step, status, detail, fix }: &Finding| {
            let fix = fix.as_ref().map(|fix| format!("\n{:21}fix: {fix}", "")).unwrap_or_default();
            format!("{status:8}{step:13}{detail}{fix}")
        };
        self.0.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn json(&self) -> Value {
        json!({ "ok": self.result().is_ok(), "steps": self.0 })
    }

    /// An error if any step has failed.
    pub fn result(&self) -> Result<()> {
        match self.0.iter().find(|finding| finding.status == FAILED) {
            Some(finding) => bail!("the {} check failed: {}", finding.step, finding.detail),
            None => Ok(()),
        }
    }
}
