//! `grade`, on students who write shell scripts.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Run, command, run, run_in};

const RIGHT: &str = "echo 1 3 0 2";

/// An assignment in a folder of its own.
struct Course(TempDir);

impl Course {
    /// Each of `settings` replaces the usual line with its key.
    fn new(settings: &[&str], students: &[(&str, &str)]) -> Self {
        let course = Self(TempDir::new().unwrap());
        let usual = [
            "puzzle = 'queens'",
            "submissions = 'in'",
            "run = ['sh', 'main.sh']",
            "cases = [4]",
            "seconds = 60",
        ];
        let is_kept = |line: &&str| {
            settings.iter().all(|its| its.split(' ').next() != line.split(' ').next())
        };
        let lines: Vec<_> =
            settings.iter().copied().chain(usual.into_iter().filter(is_kept)).collect();
        course.write("hw.toml", &lines.join("\n"));
        for (name, script) in students {
            course.write(&format!("in/{name}/main.sh"), &format!("#!/bin/sh\n{script}\n"));
        }
        course
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn grade(&self, options: &[&str]) -> Run {
        run_in(self.0.path(), &[&["grade", "hw.toml"], options].concat(), "")
    }

    fn verdicts(&self) -> Vec<String> {
        let json = self.grade(&["--format", "json"]).json();
        let students = json["students"].as_array().unwrap();
        let cases = students.iter().flat_map(|student| student["cases"].as_array().unwrap());
        cases.map(|case| case["verdict"].as_str().unwrap().to_owned()).collect()
    }
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A student whose child writes its process id to the file `pid`, and stays.
fn with_lingering_child(then: &str) -> Course {
    let course = Course::new(&[], &[("student-1", "")]);
    let pid = course.path("pid");
    course.write(
        "in/student-1/main.sh",
        &format!("sleep 300 & echo $! > '{}'; {then}", pid.display()),
    );
    course
}

fn has_ended(pid: &str) -> bool {
    #[cfg(target_os = "linux")]
    if fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|its| its.contains(") Z"))
    {
        return true;
    }
    !signal("-0", pid)
}

fn signal(which: &str, pid: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", &format!("kill {which} {pid}")])
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}

#[test]
#[ignore = "needs a JDK"]
fn the_java_class_is_marked() {
    // No snapshot, since `cargo xtask fixtures` must be able to remake each without a JDK.
    let expected = "\
student            points  lost
does-not-compile      0/4  build-failed on 1, 3, 4 and 8: exit status 1: Main.java:3: error: ';' expected
draws-a-board         4/4
forgets-diagonals     1/4  wrong on 3, 4 and 8: queens 0 and 1 share a diagonal
textbook              4/4
";
    assert_eq!(run(&["grade", "fixtures/class/java.toml"]).stdout, expected);
}

#[test]
fn each_misbehaviour_has_its_verdict() {
    let students = [
        ("1", "echo 1 3 0 2; exit 1"),
        ("2", "echo 0 1 2 3; exit 1"),
        ("3", "echo oops >&2; exit 1"),
        ("4", "kill -KILL $$"),
        ("5", "cat >/dev/null"),
        ("6", "yes"),
        ("7", "yes >&2"),
    ];
    let verdicts =
        ["correct", "wrong", "crashed", "crashed", "unreadable", "output-limit", "output-limit"];
    assert_eq!(Course::new(&[], &students).verdicts(), verdicts);
    assert_eq!(Course::new(&["seconds = 0.05"], &[("1", "sleep 300")]).verdicts(), ["timeout"]);
}

#[test]
fn a_child_that_holds_the_pipe_is_ended() {
    let course = with_lingering_child(RIGHT);
    assert_eq!(course.verdicts(), ["correct"]);
    wait_until("the child ends", || has_ended(&course.read("pid")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_that_leaves_the_group_does_not_hang_the_run() {
    // The child holds the pipe until the grader closes it.
    let child = "setsid sh -c 'touch left; while echo; do sleep 0.1; done' &";
    let script = format!("{RIGHT}; {child} until [ -e left ]; do sleep 0.01; done");
    assert_eq!(Course::new(&[], &[("student-1", &script)]).verdicts(), ["correct"]);
}

#[test]
fn ctrl_c_ends_the_programs_and_leaves_nothing_behind() {
    let (course, scratch) = (with_lingering_child("wait"), TempDir::new().unwrap());
    let mut grade = command(course.0.path(), &["grade", "hw.toml", "--csv", "cases.csv"]);
    let mut grader = grade.env("TMPDIR", scratch.path()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the program starts", || course.read("pid").ends_with('\n'));
    assert!(signal("-INT", &grader.id().to_string()));
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    wait_until("the child ends", || has_ended(&course.read("pid")));
    assert!(!course.path("cases.csv").exists());
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
}

#[test]
fn each_case_starts_from_a_fresh_copy_of_one_build() {
    let build = "build = ['sh', '-c', 'sh -n main.sh && cp main.sh built']";
    let script = format!("[ -e seen ] || {RIGHT}; touch seen; echo > main.sh");
    let settings = [build, "run = ['./built']", "cases = [4, 4, 4]"];
    let course = Course::new(&settings, &[("1", &script), ("2", "if")]);
    assert_eq!(course.verdicts(), [["correct"; 3], ["build-failed"; 3]].concat());
    assert!(course.read("in/1/main.sh").contains(RIGHT));
    assert_eq!(fs::read_dir(course.path("in/1")).unwrap().count(), 1);
}

#[test]
fn links_special_files_and_strays_do_no_harm() {
    let course =
        Course::new(&[], &[("1", "sh alias; echo > alias"), ("2", "sh borrowed"), (".git", "")]);
    course.write("in/1/real", RIGHT);
    course.write("in/notes.txt", "");
    symlink(course.path("in/1/real"), course.path("in/1/alias")).unwrap();
    symlink(course.path("in/1/real"), course.path("in/2/borrowed")).unwrap();
    symlink(".", course.path("in/1/loop")).unwrap();
    symlink("nowhere", course.path("in/1/broken")).unwrap();
    assert!(Command::new("mkfifo").arg(course.path("in/1/pipe")).status().unwrap().success());
    assert_eq!(course.verdicts(), ["correct", "crashed"]);
    assert_eq!(course.read("in/1/real"), RIGHT);
    assert_eq!(course.grade(&[]).stderr, "not a folder, so not marked: notes.txt\n");
}

#[test]
fn each_student_gets_their_own_puzzle() {
    let settings =
        ["puzzle = 'bars'", "run = ['sh', 'main.sh', '{input}']", "cases = ['set/{student}.txt']"];
    let course =
        Course::new(&settings, &[("student 1", r#"cat "$1""#), ("student 2", r#"cat "$1""#)]);
    course.write("set/student_1.txt", "0 1 2\n1 2 0\n2 0 1");
    course.write("set/student_2.txt", "0 1 2\n0 1 2\n0 1 2");
    assert_eq!(course.verdicts(), ["correct", "wrong"]);
    course.write("in/student_1/main.sh", "");
    assert!(course.grade(&[]).stderr.contains("would share set/student_1.txt"));
}

#[test]
fn first_accepts_only_the_textbooks_answer() {
    let course = Course::new(&["first = true"], &[("1", RIGHT), ("2", "echo 2 0 3 1")]);
    assert_eq!(course.verdicts(), ["correct", "wrong"]);
}

#[test]
fn reports_keep_names_and_output_as_text() {
    let course = Course::new(
        &[],
        &[("=1+1", RIGHT), ("学生\x1b[2J", r#"printf '\033[31m"a",b' >&2; exit 4"#)],
    );
    let table = course.grade(&["--csv", "cases.csv", "--summary", "totals.csv"]).stdout;
    insta::assert_snapshot!(format!(
        "{table}\n{}\n{}",
        course.read("cases.csv"),
        course.read("totals.csv")
    ));
}

#[test]
fn gradescope_gets_one_students_results() {
    let course = Course::new(&["submissions = 'in/1'", "cases = [4, 5]"], &[("1", RIGHT)]);
    assert_eq!(course.grade(&["--gradescope", "results.json"]).status, 0);
    let tests = json!([
        {"name": "Case 4", "score": 1, "max_score": 1, "output": "correct: a valid solution"},
        {"name": "Case 5", "score": 0, "max_score": 1, "output": "wrong: the list has 4 ranks, but N is 5"},
    ]);
    let results: serde_json::Value = serde_json::from_str(&course.read("results.json")).unwrap();
    assert_eq!(results, json!({"score": 1, "tests": tests}));
}

#[test]
fn the_teachers_mistakes_are_reported_before_anything_runs() {
    for (settings, report, cause) in [
        (&["second = 5"][..], "a.csv", "hw.toml:1:1: unknown field `second`"),
        (&["seconds = 0"], "a.csv", "seconds above 0"),
        (&["run = 'sh main.sh'"], "a.csv", "a list of quoted words"),
        (
            &["run = ['no-such-interpreter']"],
            "a.csv",
            "cannot find the program `no-such-interpreter`",
        ),
        (&["build = ['no-such-compiler']"], "a.csv", "cannot find the program `no-such-compiler`"),
        (&["run = ['./mian.sh']"], "a.csv", "no student's folder has that file"),
        (&["cases = []"], "a.csv", "at least one case"),
        (&["cases = [4, 0]"], "a.csv", "hw.toml:1:13: N must be"),
        (&["cases = [4, 'lost.toml']"], "a.csv", "there is no puzzle file lost.toml"),
        (&["cases = [200]", "first = true"], "a.csv", "past the limit"),
        (&["puzzle = 'bars'"], "a.csv", "the quoted path of a file"),
        (&["submissions = 'in/1'"], "a.csv", "holds no student's folder"),
        (&[], "missing/a.csv", "cannot write missing/a.csv"),
        (&[], "hw.toml", "it is the assignment"),
        (&[], "in/2/main.sh", "part of a submission"),
    ] {
        let course = Course::new(settings, &[("2", RIGHT)]);
        course.write("in/1/main.sh", &format!("touch '{}'", course.path("ran").display()));
        let done = course.grade(&["--csv", report]);
        assert!(done.status == 2 && done.stderr.contains(cause), "{cause}: {done:?}");
        assert!(done.stdout.is_empty() && !course.path("ran").exists());
    }
}
