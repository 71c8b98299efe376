//! Running `backtrack` in a real pseudo-terminal, and reading its screen.

#![cfg(unix)]

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{BACKTRACK, root};

pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";
pub const ENTER: &str = "\r";
pub const ESCAPE: &str = "\x1b";
pub const CTRL_C: &str = "\x03";

/// Only a failing test waits this long.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    /// Runs a shell command at 80×24, in which `backtrack` is the built program.
    pub fn run(script: &str) -> Self {
        let mut command = CommandBuilder::new("sh");
        // With `exec`, the child is the program itself, which signals can then be sent to.
        let script = format!(r#"backtrack() {{ exec "$BACKTRACK" "$@"; }}; {script}"#);
        command.args(["-c", &script]);
        command.cwd(root());
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap());
        command.env("BACKTRACK", BACKTRACK);
        command.env("TERM", "xterm-256color");

        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::default()));
        let (mut output, display) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&parser));
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                display.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self { child, keyboard: pair.master.take_writer().unwrap(), master: pair.master, parser }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        let [height, width] = [rows, cols].map(|length| length.try_into().unwrap());
        self.parser.lock().unwrap().screen_mut().set_size(height, width);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    /// The screen's text, without the spaces that end its rows.
    pub fn text(&self) -> String {
        let screen = self.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    pub fn wait_until(&mut self, what: &str, is_met: impl Fn(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_met(self) {
            assert!(start.elapsed() < GIVE_UP_AFTER, "no `{what}` in\n{}", self.text());
            std::thread::sleep(Duration::from_millis(5));
        }
        self
    }

    pub fn signal(&mut self, signal: rustix::process::Signal) -> &mut Self {
        let id = rustix::process::Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        rustix::process::kill_process(id, signal).unwrap();
        self
    }

    /// Waits for the program to end, requires that it left the terminal usable, and returns its
    /// exit status.
    pub fn finish(&mut self) -> u32 {
        self.wait_until("exit", |terminal| terminal.child.try_wait().unwrap().is_some());
        self.wait_until("main screen with a cursor", |terminal| {
            !terminal.screen().alternate_screen() && !terminal.screen().hide_cursor()
        });
        let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
        let has = |mode| modes.split(|c: char| !c.is_alphabetic()).any(|word| word == mode);
        assert!(has("ICANON") && has("ECHO"), "still in raw mode: {modes}");
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
