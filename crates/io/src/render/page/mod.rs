//! The replay page: one HTML file that holds the picture, the recordings, the script and the styles.

mod recording;

use std::cell::OnceCell;

use serde::Serialize;

use super::markup::{each, escape};
use super::picture::{self, Tone};
use super::run::{run_to, solution_at, step_budget};
use crate::replay::{Cursor, Frame, Strategy};
use crate::{Answer, Goal, Puzzle, Stop, Stopped};
use recording::Recording;

const MOST_BYTES: usize = 4_900_000;
/// The most steps kept of one search: all of 12 queens, and more than a lecture has time for.
const MOST_STEPS: u64 = 6000;

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../assets/page/", $name))
    };
}

const STYLES: [&str; 4] =
    [asset!("theme.css"), asset!("layout.css"), asset!("panes.css"), asset!("controls.css")];
const SCRIPTS: [&str; 8] = [
    asset!("dom.js"),
    asset!("recording.js"),
    asset!("board.js"),
    asset!("tree.js"),
    asset!("commentary.js"),
    asset!("player.js"),
    asset!("controls.js"),
    asset!("main.js"),
];

/// A finished page.
#[derive(Debug)]
pub struct Page {
    /// The whole file.
    pub html: String,
    /// For each search that is too long to keep whole, what the page says was left out.
    pub omissions: Vec<String>,
}

/// `Replay` in `recording.js`.
#[derive(Serialize)]
struct Replay<'a> {
    n: usize,
    item: &'a str,
    value: &'a str,
    first: &'a str,
    badges: Vec<(Tone, String)>,
    recordings: &'a [Recording],
}

/// The page that replays all three searches, opening on `first`.
pub fn page(puzzle: &Puzzle, first: Strategy, stop: Stop) -> Result<Page, Stopped> {
    page_within(puzzle, first, stop, |strategy| step_budget(puzzle.kind(), strategy))
}

fn page_within(
    puzzle: &Puzzle,
    first: Strategy,
    stop: Stop,
    budget: impl Fn(Strategy) -> u64,
) -> Result<Page, Stopped> {
    let solver_answer = OnceCell::<Result<Answer, Stopped>>::new();
    let mut searches = Vec::new();
    for strategy in Strategy::ALL {
        let timeline = run_to(puzzle, strategy, budget(strategy), stop)?;
        let answer = match solution_at(&timeline.cursor().frame()) {
            Some(solution) => solution,
            None => solver_answer.get_or_init(|| puzzle.solve(Goal::First, stop)).clone()?,
        };
        searches.push((strategy, timeline, answer));
    }

    // Long labels and large boards make steps heavy, so keep fewer until the page is small enough.
    // The picture alone is under 2 MB.
    let mut kept = MOST_STEPS;
    loop {
        let record = |(strategy, timeline, answer): &mut (_, _, Answer)| {
            Recording::new(puzzle, *strategy, timeline, answer, kept)
        };
        let recordings: Vec<_> = searches.iter_mut().map(record).collect();
        let html = assemble(puzzle, first, &recordings);
        if html.len() <= MOST_BYTES {
            let omissions = recordings.into_iter().filter_map(|its| its.omission).collect();
            return Ok(Page { html, omissions });
        }
        kept /= 2;
    }
}

fn assemble(puzzle: &Puzzle, first: Strategy, recordings: &[Recording]) -> String {
    let (n, kind, picture) = (puzzle.size(), puzzle.kind(), picture::of(puzzle));
    let tones = [Tone::Start, Tone::Place, Tone::Reject, Tone::Undo, Tone::Solved, Tone::Exhausted];
    let badges = tones.map(|tone| (tone, tone.badge(0, 0))).into();
    let (item, value) = (kind.item(), kind.value());
    let replay = Replay { n, item, value, first: first.name(), badges, recordings };
    let json = serde_json::to_string(&replay).expect("a replay is plain data");
    // The script shows and hides strikes, so all of them are drawn.
    let all_struck = Frame { struck: vec![u64::MAX; n], ..Cursor::new(puzzle, first).frame() };
    let (width, height) = picture.extent();
    // Without their imports, the scripts in a row are one module.
    let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
    format!(
        asset!("page.html"),
        title = escape(puzzle.title()),
        styles = STYLES.concat(),
        description = escape(&picture.description()),
        width = width,
        height = height,
        picture = picture.draw(&all_struck),
        // Nothing but a `<` can end a script element or open a comment in it.
        replay = json.replace('<', "\\u003c"),
        script = each(lines.filter(|line| !line.starts_with("import ")), String::from),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;
    use crate::read::{Purpose, example, puzzle_text};

    #[test]
    fn a_search_past_its_budget_ends_on_the_solvers_answer() {
        let page = page_within(&example(Kind::Queens), Strategy::Textbook, &|_| false, |_| 500);
        let Page { html, omissions } = page.unwrap();
        let expected = "The textbook search had not ended after 500 steps. This page keeps the \
                        first 500, then skips to the fast solver's answer.";
        assert_eq!(omissions, [expected]);
        assert!(html.contains("Ranks: 0, 4, 7, 5, 2, 6, 1, 3."));
    }

    #[test]
    fn the_heaviest_labels_leave_the_page_under_five_megabytes() {
        // Thirty-one colours cannot fill 32 columns, yet every search takes long to see it.
        let label = |colour: usize| format!("{}{colour}x", "<".repeat(196));
        let bar = |bar: usize| each(0..32, |cell| label((bar + cell / 8 * 9) % 31) + " ") + "\n";
        let puzzle = puzzle_text(Kind::Bars, "", &each(0..32, bar), Purpose::Step).unwrap();
        let answer = Answer::Impossible(String::new());
        let mut timeline = run_to(&puzzle, Strategy::Textbook, 10_000, &|_| false).unwrap();
        let whole = Recording::new(&puzzle, Strategy::Textbook, &mut timeline, &answer, MOST_STEPS);
        assert!(whole.omission.is_some());
        let page = page_within(&puzzle, Strategy::Textbook, &|_| false, |_| 10_000).unwrap();
        assert!(page.html.len() < 5_000_000, "{}", page.html.len());
    }
}
