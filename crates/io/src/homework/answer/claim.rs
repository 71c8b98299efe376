//! What an answer puts forward, and which of it counts.

use super::Verdict;

/// Why something is not a solution.
#[derive(Debug)]
pub(super) struct Flaw {
    pub(super) verdict: Verdict,
    pub(super) detail: String,
    /// It may be the puzzle as given or work in progress, so it counts only as the last word.
    is_draft: bool,
}

impl Flaw {
    pub(super) fn wrong(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Wrong, detail: detail.into(), is_draft: false }
    }

    pub(super) fn unreadable(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Unreadable, ..Self::wrong(detail) }
    }

    pub(super) fn draft_if(self, is_draft: bool) -> Self {
        Self { is_draft, ..self }
    }
}

/// A checked solution, or what is wrong with an attempt at one.
pub(super) type Claim = Result<Vec<usize>, Flaw>;

/// The valid solutions of an answer.
#[derive(Debug)]
pub(super) struct Solutions {
    pub(super) first: Vec<usize>,
    pub(super) differ: bool,
    line: usize,
}

/// The claims so far. Every finished one must hold, so that many guesses earn nothing.
#[derive(Debug, Default)]
pub(super) struct Claims {
    valid: Option<Solutions>,
    /// The first finished claim that fails, or else a draft that nothing has followed.
    flaw: Option<(usize, Flaw)>,
}

impl Claims {
    pub(super) fn add(&mut self, line: usize, claim: impl FnOnce() -> Claim) {
        if self.flaw.as_ref().is_some_and(|(_, flaw)| !flaw.is_draft) {
            return;
        }
        self.flaw = None;
        match (claim(), &mut self.valid) {
            (Err(flaw), _) => self.flaw = Some((line, flaw)),
            (Ok(values), Some(valid)) => valid.differ |= values != valid.first,
            (Ok(first), None) => self.valid = Some(Solutions { first, differ: false, line }),
        }
    }

    pub(super) fn first_finished_line(&self) -> Option<usize> {
        let flawed = self.flaw.as_ref().filter(|(_, flaw)| !flaw.is_draft);
        self.valid.as_ref().map(|valid| valid.line).or(flawed.map(|&(line, _)| line))
    }

    /// `None` if nothing was claimed.
    pub(super) fn conclude(self) -> Option<Result<Solutions, Flaw>> {
        let Some((line, mut flaw)) = self.flaw else {
            return self.valid.map(Ok);
        };
        if let Some(valid) = self.valid {
            flaw.detail = format!(
                "the answer from line {} is valid, but not what follows at line {line}: {}",
                valid.line, flaw.detail
            );
        }
        Some(Err(flaw))
    }
}
