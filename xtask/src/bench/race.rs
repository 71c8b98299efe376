//! A folder of boards and bars, against the better general solver on each.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, ensure};
use puzzle_io::read::{self, Purpose};
use puzzle_io::{Answer, Goal, Kind, Puzzle};

use super::measure::Target::{AtLeast, AtMost};
use super::measure::{against, best_of, peak_megabytes, rounded, table, targets_table};
use super::model::Model;
use super::peers::{self, Peer};

const CLASSROOM_BARS: usize = 12;
/// A family that the peers finish sooner says more about start-up costs than about search.
const TELLING_SECONDS: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    cases: usize,
    ours: f64,
    peers: f64,
    megabytes: f64,
}

pub fn run(folder: &Path) -> anyhow::Result<()> {
    let peers = Peer::installed();
    println!("\nPeers installed: {peers:?}, each given {} s a case.", peers::TIME_LIMIT);
    let (classroom, larger): (Vec<_>, _) = cases(Kind::Bars, &folder.join("bars"))?
        .into_iter()
        .partition(|(_, puzzle)| puzzle.size() <= CLASSROOM_BARS);
    let boards = race("Boards, `--any`", &cases(Kind::Queens, &folder.join("boards"))?, &peers)?;
    let bars = race("More than 12 bars, `--any`", &larger, &peers)?;

    targets_table("Targets for boards and bars");
    let mut slowest = 0.0_f64;
    for (_, puzzle) in &classroom {
        slowest = slowest.max(solve(puzzle, Goal::First)?.0);
    }
    against(
        "The textbook's answer, slowest case of up to 12 bars",
        1e3 * slowest,
        " ms",
        AtMost(10.0),
    );
    let (all_boards, all_bars) = (sum(&boards), sum(&bars));
    against("Memory", all_boards.megabytes.max(all_bars.megabytes), " MB", AtMost(256.0));
    for (work, totals, target) in
        [("All boards", all_boards, 5.0), ("All larger bars", all_bars, 1.0)]
    {
        if totals.peers > TELLING_SECONDS {
            against(work, totals.peers / totals.ours, "×", AtLeast(target));
        }
    }
    for (family, totals) in boards.iter().filter(|(_, totals)| totals.peers > TELLING_SECONDS) {
        against(&format!("`{family}` boards"), totals.peers / totals.ours, "×", AtLeast(2.0));
    }
    Ok(())
}

/// Each puzzle with its family: its file's name up to the first hyphen or dot.
fn cases(kind: Kind, folder: &Path) -> anyhow::Result<Vec<(String, Puzzle)>> {
    let mut cases = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let entry = entry?;
        let family = entry
            .file_name()
            .to_string_lossy()
            .chars()
            .take_while(|c| !"-.".contains(*c))
            .collect();
        cases.push((family, read::puzzle(kind, entry.path().as_os_str(), Purpose::Any)?));
    }
    Ok(cases)
}

fn solve(puzzle: &Puzzle, goal: Goal) -> anyhow::Result<(f64, Answer)> {
    best_of(3, || {
        let start = Instant::now();
        let answer = puzzle.solve(goal, &|_| start.elapsed().as_secs_f64() > peers::TIME_LIMIT);
        answer.with_context(|| puzzle.title().to_owned())
    })
}

fn race(
    title: &str,
    cases: &[(String, Puzzle)],
    peers: &[Peer],
) -> anyhow::Result<BTreeMap<String, Totals>> {
    let mut families = BTreeMap::<_, Totals>::new();
    for (family, puzzle) in cases {
        let (megabytes, solved) = peak_megabytes(|| solve(puzzle, Goal::Any));
        let (ours, answer) = solved?;
        let (model, mut times) = (Model::of(puzzle), Vec::new());
        for peer in peers {
            let attempt = peer.solve(&model)?;
            let agrees = attempt
                .solvable
                .is_none_or(|solvable| solvable == matches!(answer, Answer::Solved(_)));
            ensure!(agrees, "{peer:?} disagrees on {}", puzzle.title());
            times.push(attempt.seconds);
        }
        let case = Totals {
            cases: 1,
            ours,
            peers: times.into_iter().reduce(f64::min).unwrap_or(f64::NAN),
            megabytes,
        };
        let totals = families.entry(family.clone()).or_default();
        *totals = totals.plus(&case);
    }
    table(title, &["Family", "Cases", "backtrack", "Better peer", "Ratio"]);
    for (family, Totals { cases, ours, peers, .. }) in &families {
        println!(
            "| `{family}` | {cases} | {} s | {} s | {}× |",
            rounded(*ours),
            rounded(*peers),
            rounded(peers / ours)
        );
    }
    Ok(families)
}

fn sum(families: &BTreeMap<String, Totals>) -> Totals {
    families.values().fold(Totals::default(), Totals::plus)
}

impl Totals {
    fn plus(self, other: &Self) -> Self {
        let megabytes = self.megabytes.max(other.megabytes);
        Self {
            cases: self.cases + other.cases,
            ours: self.ours + other.ours,
            peers: self.peers + other.peers,
            megabytes,
        }
    }
}
