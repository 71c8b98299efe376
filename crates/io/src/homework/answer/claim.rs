//! What an answer puts forward, and which of it counts.

use super::Verdict;
use super::phrases::Billing;
use crate::Kind;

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

/// A claim that holds.
#[derive(Debug)]
struct Valid {
    values: Vec<usize>,
    line: usize,
    is_picture: bool,
}

/// What an answer with no flaw comes to.
#[derive(Debug)]
pub(super) enum Solutions {
    One(Vec<usize>),
    Several,
}

/// The claims so far. Every finished one must hold, so that many guesses earn nothing.
#[derive(Debug, Default)]
pub(super) struct Claims {
    /// The first few that differ, which are enough to tell one solution from several.
    valid: Vec<Valid>,
    /// The first finished claim that fails, or else a draft that nothing has followed.
    flaw: Option<(usize, Flaw)>,
    /// What the answer calls the claims now being added.
    pub(super) billing: Billing,
}

impl Claims {
    pub(super) fn add(&mut self, line: usize, claim: impl FnOnce() -> Claim) {
        self.weigh(line, false, claim);
    }

    pub(super) fn add_picture(&mut self, line: usize, claim: impl FnOnce() -> Claim) {
        self.weigh(line, true, claim);
    }

    fn weigh(&mut self, line: usize, is_picture: bool, claim: impl FnOnce() -> Claim) {
        if self.flaw.as_ref().is_some_and(|(_, flaw)| !flaw.is_draft) {
            return;
        }
        self.flaw = None;
        match claim() {
            Err(flaw) => {
                let is_draft = self.billing == Billing::Work
                    || flaw.is_draft && self.billing != Billing::Final;
                self.flaw = Some((line, flaw.draft_if(is_draft)));
            }
            Ok(values) => {
                let is_known = |its: &Valid| its.is_picture == is_picture && its.values == values;
                if self.valid.len() < 3 && !self.valid.iter().any(is_known) {
                    self.valid.push(Valid { values, line, is_picture });
                }
            }
        }
    }

    pub(super) fn first_finished_line(&self) -> Option<usize> {
        let flawed = self.flaw.as_ref().filter(|(_, flaw)| !flaw.is_draft);
        self.valid.first().map(|valid| valid.line).or(flawed.map(|&(line, _)| line))
    }

    /// `None` if nothing was claimed.
    pub(super) fn conclude(mut self, kind: Kind) -> Option<Result<Solutions, Flaw>> {
        if let Some((line, mut flaw)) = self.flaw {
            if let Some(valid) = self.valid.first() {
                flaw.detail = format!(
                    "the answer from line {} is valid, but not what follows at line {line}: {}",
                    valid.line, flaw.detail
                );
            }
            return Some(Err(flaw));
        }
        self.valid.sort_by_key(|valid| valid.is_picture);
        Some(match &mut self.valid[..] {
            [] => return None,
            [list @ Valid { is_picture: false, .. }, picture @ Valid { is_picture: true, .. }]
                if !shows(&picture.values, &list.values, kind) =>
            {
                Err(Flaw::wrong(format!(
                    "the list at line {} and the picture at line {} show different solutions",
                    list.line, picture.line
                )))
            }
            [only] | [only @ Valid { is_picture: false, .. }, Valid { is_picture: true, .. }] => {
                Ok(Solutions::One(std::mem::take(&mut only.values)))
            }
            _ => Ok(Solutions::Several),
        })
    }
}

/// Whether a valid picture agrees with a valid list.
fn shows(picture: &[usize], list: &[usize], kind: Kind) -> bool {
    let is_harmless = match kind {
        // A program that draws a line for each queen transposes the board.
        Kind::Queens => list.iter().enumerate().all(|(column, &rank)| picture[rank] == column),
        // The bars as given may happen to be solved.
        Kind::Bars => picture.iter().all(|&turns| turns == 0),
    };
    picture == list || is_harmless
}
