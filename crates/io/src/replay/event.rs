//! The steps of a search, in words that fit either puzzle.

/// Which search to replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// In order, testing each value against the items placed.
    Textbook,
    /// In order, striking the values that each placement rules out.
    Forward,
    /// Like `Forward`, taking next the item with the fewest values left.
    Fewest,
}

impl Strategy {
    /// All of them, simplest first.
    pub const ALL: [Self; 3] = [Self::Textbook, Self::Forward, Self::Fewest];

    /// The word on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Textbook => "textbook",
            Self::Forward => "forward",
            Self::Fewest => "fewest",
        }
    }
}

/// One step: a try or a backtrack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// The queen's column, or the bar.
    pub item: usize,
    /// The rank, or the rotation.
    pub value: usize,
    /// What happened, and why.
    pub action: Action,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The try was kept.
    Place,
    /// The try failed because the square is blocked.
    Blocked,
    /// The try failed because of an item already in place.
    Clash {
        /// That item.
        with: usize,
        /// The cell of it that is to blame: the queen's rank, or the column of the shared colour.
        at: usize,
    },
    /// The placement was undone because every value of the next item had failed.
    Backtrack {
        /// That item.
        stuck: usize,
    },
    /// The placement was undone at once because it struck the last value of some item.
    Retract {
        /// That item.
        stuck: usize,
    },
}

impl Action {
    /// `place`, `reject` or `undo`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Place => "place",
            Self::Blocked | Self::Clash { .. } => "reject",
            Self::Backtrack { .. } | Self::Retract { .. } => "undo",
        }
    }

    /// Whether the step is a backtrack and not a try.
    pub fn is_undo(self) -> bool {
        matches!(self, Self::Backtrack { .. } | Self::Retract { .. })
    }
}
