//! Runs one command within limits of time and output, and ends all that it started.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use puzzle_io::homework::grading::Step;

use crate::interrupt::Deferral;

/// The most that a program may write to standard output, and again to standard error.
const OUTPUT_BYTES: usize = 1 << 20;
/// How long to wait for the end of the output, which a child that left the group may hold open.
const LINGER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

#[derive(Debug)]
pub struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

/// Whether `program` is a path such as `./main`, and not an installed program.
pub fn is_in_submission(program: &Path) -> bool {
    program.is_relative() && program.components().count() > 1
}

/// A running command. Dropping it ends its whole process group.
#[derive(Debug)]
pub struct Group {
    child: Box<dyn ChildWrapper>,
    limit: Duration,
}

impl Group {
    pub fn start(step: &Step, folder: &Path, input: Option<&OsStr>) -> io::Result<Self> {
        let in_folder = is_in_submission(&step.program).then(|| folder.join(&step.program));
        let mut command = Command::new(in_folder.as_ref().unwrap_or(&step.program));
        command.args(step.arguments(input.unwrap_or_default())).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let start = Instant::now();
        let mut child = loop {
            match command.spawn() {
                // Another thread's new child holds a fresh copy open until it starts its own program.
                Err(cause)
                    if cause.kind() == io::ErrorKind::ExecutableFileBusy
                        && start.elapsed() < step.limit =>
                {
                    thread::sleep(Duration::from_millis(1));
                }
                spawned => break spawned?,
            }
        };
        if let (Some(mut stdin), Some(input)) = (child.stdin().take(), input)
            && !step.takes_input()
        {
            // One line fits in the pipe, and the program is free not to read it.
            let _ = stdin.write_all(&[input.as_encoded_bytes(), b"\n"].concat());
        }
        Ok(Self { child, limit: step.limit })
    }

    pub fn finish(mut self, deferral: &Deferral) -> anyhow::Result<Finished> {
        let start = Instant::now();
        let mut streams =
            [Stream::of(self.child.stdout().take())?, Stream::of(self.child.stderr().take())?];
        let mut ending = loop {
            deferral.check()?;
            streams.iter_mut().for_each(Stream::collect);
            if let Some(status) = self.child.try_wait()? {
                break Ending::Exited(status);
            } else if streams.iter().any(Stream::is_flooded) {
                break Ending::TooMuchOutput;
            } else if start.elapsed() >= self.limit {
                break Ending::OutOfTime;
            }
            pause(start);
        };
        drop(self);

        let end = Instant::now();
        while streams.iter().any(|stream| stream.is_open) && end.elapsed() < LINGER {
            pause(end);
            streams.iter_mut().for_each(Stream::collect);
        }
        if streams.iter().any(Stream::is_flooded) {
            ending = Ending::TooMuchOutput;
        }
        let [stdout, stderr] = streams.map(|stream| puzzle_io::read::decode(&stream.bytes));
        Ok(Finished { ending, stdout, stderr })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The group may be gone already. Its leader may have left it, so that is ended by itself too.
        let _ = self.child.start_kill();
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.inner_mut().start_kill();
            let _ = self.child.wait();
        }
    }
}

/// Sleeps briefly at first and longer later, so that neither quick nor slow programs cost much.
fn pause(since: Instant) {
    let nap = since.elapsed() / 8;
    thread::sleep(nap.clamp(Duration::from_micros(100), Duration::from_millis(10)));
}

/// A pipe read by a thread of its own, which can be left behind if the pipe never closes.
struct Stream {
    chunks: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
    is_open: bool,
}

impl Stream {
    fn of(pipe: Option<impl Read + Send + 'static>) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::NotConnected)?.take(OUTPUT_BYTES as u64 + 1);
        let (sender, chunks) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { chunks, bytes: Vec::new(), is_open: true })
    }

    fn collect(&mut self) {
        self.is_open = loop {
            match self.chunks.try_recv() {
                Ok(chunk) => self.bytes.extend(chunk),
                Err(cause) => break cause == TryRecvError::Empty,
            }
        };
    }

    fn is_flooded(&self) -> bool {
        self.bytes.len() > OUTPUT_BYTES
    }
}
