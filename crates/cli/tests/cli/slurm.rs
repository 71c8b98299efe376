//! The job array on a real Slurm.

use std::fs;
use std::process::Command;

use crate::support::{run_in, solutions_of, wait_until};

fn slurm(command: &mut Command) -> String {
    let done = command.output().unwrap();
    assert!(done.status.success(), "{command:?}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap().trim().to_owned()
}

#[test]
#[ignore = "needs Slurm"]
fn a_cancelled_shard_resumes_when_the_job_is_submitted_again() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("it's 100%j \"done\"");
    let queens = |args: &[&str]| {
        run_in(scratch.path(), &[&["queens"], args, &[folder.to_str().unwrap()]].concat(), "")
    };
    assert_eq!(queens(&["split", "20", "--shards", "8", "--dir"]).status, 0);
    let submit = || slurm(Command::new("sbatch").arg("--parsable").arg(folder.join("job.sbatch")));
    let is_idle = || slurm(Command::new("squeue").arg("--noheader")).is_empty();

    let job = submit();
    wait_until("the first shard has begun", || fs::exists(folder.join("shard-1.toml")).unwrap());
    slurm(Command::new("scancel").arg(format!("{job}_1")));
    wait_until("the other shards have ended", is_idle);
    let refused = queens(&["merge"]);
    assert!(
        refused.status == 2 && refused.stderr.contains("shard 1/8 is unfinished"),
        "{refused:?}"
    );

    submit();
    wait_until("the job has ended", is_idle);
    assert_eq!(queens(&["merge"]).stdout, solutions_of(20));
}
