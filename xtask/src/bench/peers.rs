//! Runs CaDiCaL and CP-SAT, where they are installed.

use std::fs;
use std::process::Command;

use super::measure::timed;
use super::model::Model;
use crate::workspace::{output, root};

/// A peer that takes longer is counted as taking this long, which can only flatter it.
pub const TIME_LIMIT: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub enum Peer {
    Cadical,
    CpSat,
}

#[derive(Debug)]
pub struct Attempt {
    pub seconds: f64,
    /// `None` if it ran out of time.
    pub solvable: Option<bool>,
}

impl Peer {
    pub fn installed() -> Vec<Self> {
        let works = |program, args: &[&str]| output(Command::new(program).args(args)).is_ok();
        let cadical = works("cadical", &["--version"]).then_some(Self::Cadical);
        let cp_sat = works("python3", &["-c", "import ortools"]).then_some(Self::CpSat);
        cadical.into_iter().chain(cp_sat).collect()
    }

    /// The time leaves out starting the program and building or reading the model.
    pub fn solve(self, model: &Model) -> anyhow::Result<Attempt> {
        let (file, limit) = (tempfile::NamedTempFile::new()?, TIME_LIMIT.to_string());
        match self {
            Self::Cadical => {
                fs::write(&file, model.to_dimacs())?;
                let cadical = |args: [&str; 2]| {
                    timed(|| Command::new("cadical").arg("-q").args(args).arg(file.path()).output())
                };
                let ((reading, _), (seconds, done)) =
                    (cadical(["-d", "0"]), cadical(["-t", &limit]));
                let solvable = done?
                    .status
                    .code()
                    .filter(|code| [10, 20].contains(code))
                    .map(|code| code == 10);
                Ok(Attempt { seconds: (seconds - reading).max(0.0), solvable })
            }
            Self::CpSat => {
                fs::write(&file, model.to_json())?;
                let printed = output(
                    Command::new("python3")
                        .arg(root().join("xtask/cp_sat.py"))
                        .arg(file.path())
                        .arg(limit),
                )?;
                let (seconds, solvable) = serde_json::from_str(&printed)?;
                Ok(Attempt { seconds, solvable })
            }
        }
    }
}
