//! `export`: the command, and the SVG. The page is driven in `page`.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::support::{Run, root, run_in};

/// Three bars whose labels would be markup if they were not kept as text.
pub const MARKUP_BARS: &str =
    "</script><b> <i>x</i> &lt\n<i>x</i> &lt </script><b>\n</script><b> <i>x</i> &lt\n";
pub const MARKUP_NAME: &str =
    if cfg!(windows) { "&lt;{script}.txt" } else { "<!--<b>{script}.txt" };
pub const BOARD: &str = "n = 6\nqueens = [[1, 3]]\nblocked = [[0, 0], [4, 4]]\n";

/// Runs `backtrack` with `words` and `-o name` in a new folder.
fn export(words: &str, input: &str, name: &str) -> (TempDir, Run) {
    let folder = tempdir().unwrap();
    let args: Vec<_> = words.split(' ').chain(["-o", name]).collect();
    let run = run_in(folder.path(), &args, input);
    (folder, run)
}

fn exported(words: &str, input: &str, name: &str) -> String {
    let (folder, run) = export(words, input, name);
    assert_eq!((run.status, &*run.stdout), (0, ""), "{run:?}");
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// The text that a well-formed SVG shows.
fn words_in(svg: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).collect::<Vec<_>>().join(" ")
}

fn assert_refused(words: &str, name: &str, status: i32, message: &str) {
    let (folder, run) = export(words, "", name);
    assert!(run.status == status && run.stderr.contains(message), "{words}: {run:?}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{words} left a file");
}

#[test]
fn pictures_are_as_reviewed() {
    let bars = "0 1 2\n0 1 2\n1 2 0\n";
    for (name, words, input) in [
        ("queens_result", "queens export 4", ""),
        ("queens_clash", "queens export 4 --step 3", ""),
        ("board_with_strikes", "queens export - --strategy forward --step 1", BOARD),
        ("bars_result", "bars export -", bars),
        ("bars_clash", "bars export - --step 2", bars),
    ] {
        let svg = exported(words, input, "out.svg");
        assert!(!words_in(&svg).is_empty());
        insta::assert_snapshot!(name, svg);
    }
}

#[test]
fn the_result_is_the_chosen_strategys() {
    let result = |words| words_in(&exported(words, "", "OUT.SVG"));
    assert!(result("queens export").ends_with("Solved. Ranks: 0, 4, 7, 5, 2, 6, 1, 3."));
    assert!(result("queens export 12").contains("Ranks: 0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3."));
    assert_ne!(result("queens export 16 --strategy fewest"), result("queens export 16"));
}

#[test]
fn an_unsolvable_puzzle_is_drawn_with_its_reason() {
    for words in ["queens export -", "queens export - --step 0"] {
        let svg = exported(words, "n = 5\nqueens = [[1, 0], [1, 3]]", "out.svg");
        let shown = words_in(&svg);
        assert!(shown.to_lowercase().contains("no solution possible"), "{shown}");
        assert!(shown.contains("column 1, rank 0 and column 1, rank 3 attack"), "{shown}");
    }
    let handout = fs::read_to_string(root().join("fixtures/bars/handout.txt")).unwrap();
    assert!(words_in(&exported("bars export -", &handout, "out.svg")).contains("No solution"));
}

#[test]
fn the_last_step_can_be_drawn_and_the_next_cannot() {
    let last = words_in(&exported("queens export 8 --step 981", "", "out.svg"));
    assert!(last.ends_with("solved. 876 tries 113 placements 105 backtracks"), "{last}");
    let message = "there is no step 982: the textbook search ends at step 981";
    assert_refused("queens export 8 --step 982", "out.svg", 2, message);
}

#[test]
fn bad_requests_are_refused_and_write_nothing() {
    assert_refused("queens export 8", "out.png", 2, "end its name with .html");
    assert_refused("queens export 8 --step 1", "out.html", 2, "`--step` is for an .svg file");
    assert_refused("queens export 8 --step -1", "out.svg", 2, "invalid value '-1'");
    assert_refused("queens export 33", "out.html", 2, "from 1 to 32");
    assert_refused("queens export 8", "missing/out.html", 2, "cannot write missing/out.html");
}

#[test]
fn the_time_limit_writes_nothing() {
    for (step, name) in [("", "out.html"), ("", "out.svg"), (" --step 2000000000", "out.svg")] {
        assert_refused(&format!("queens export 32 --time-limit 0{step}"), name, 3, "time limit");
    }
    assert_refused("queens export 32 --time-limit 0.05", "out.html", 3, "time limit");
}

#[test]
fn a_long_search_is_cut_the_same_way_every_time_and_says_so() {
    let (folder, run) = export("queens export 16", "", "out.html");
    let page = fs::read_to_string(folder.path().join("out.html")).unwrap();
    let omission = "The textbook search takes 170,748 steps. This page keeps the first 4,000 and \
                    the last 2,000, and leaves out the 164,748 between them.";
    assert!(run.stderr.contains(omission) && page.contains(omission), "{run:?}");
    assert!(page.len() < 5_000_000);
    assert!(page == exported("queens export 16", "", "out.html"));
}

#[test]
fn labels_and_file_names_stay_text() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(MARKUP_NAME), MARKUP_BARS).unwrap();
    let written = |name| {
        let run = run_in(folder.path(), &["bars", "export", MARKUP_NAME, "-o", name], "");
        assert_eq!(run.status, 0, "{run:?}");
        fs::read_to_string(folder.path().join(name)).unwrap()
    };
    let shown = words_in(&written("out.svg"));
    assert!(shown.contains("</script>… <i>x</i> &lt") && shown.contains(MARKUP_NAME), "{shown}");
    let page = written("out.html");
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<!--") && !page.contains("<b>"));
}
