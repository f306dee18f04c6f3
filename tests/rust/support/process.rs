//! Running other processes.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// The limits on waiting are only there to end a test that has failed.
pub const LONGEST_WAIT: Duration = Duration::from_secs(60);
const MOST_LINES_TO_WAIT: usize = 5000;
const LINES_SHOWN: usize = 60;

/// Returns a process's exit status, or -1 if a signal has killed it.
pub fn status_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or(-1)
}

/// What a process has done.
pub struct Output {
    /// From [`status_code`].
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: status_code(output.status),
            out: String::from_utf8_lossy(&output.stdout).into(),
            err: String::from_utf8_lossy(&output.stderr).into(),
        }
    }
}

/// A process whose lines of output can be waited for. It is killed when this is dropped.
pub struct Running {
    pub child: Child,
    lines: mpsc::Receiver<String>,
    /// The lines that have been read, from both outputs.
    pub log: Vec<String>,
}

fn forward_lines(pipe: impl Read + Send + 'static, sender: mpsc::Sender<String>) {
    std::thread::spawn(move || {
        for line in BufReader::new(pipe).lines().map_while(Result::ok) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
}

impl Running {
    /// Starts a command, and reads both its outputs.
    pub fn new(command: &mut Command) -> Self {
        Self::with_own_outputs(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    /// Starts a command, and reads those of its outputs that it has been given pipes for.
    pub fn with_own_outputs(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::null()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        if let Some(pipe) = child.stdout.take() {
            forward_lines(pipe, sender.clone());
        }
        if let Some(pipe) = child.stderr.take() {
            forward_lines(pipe, sender);
        }
        Self {
            child,
            lines,
            log: Vec::new(),
        }
    }

    /// Returns `None` once the process has closed its outputs.
    #[track_caller]
    fn next_line(&mut self, awaited: &str) -> Option<String> {
        match self.lines.recv_timeout(LONGEST_WAIT) {
            Ok(line) => {
                self.log.push(line.clone());
                Some(line)
            }
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => self.give_up_on(awaited),
        }
    }

    #[track_caller]
    fn give_up_on(&self, awaited: &str) -> ! {
        let last_lines = &self.log[self.log.len().saturating_sub(LINES_SHOWN)..];
        panic!("{awaited:?} has not come after:\n{}", last_lines.join("\n"));
    }

    /// Reads up to the next line that contains a phrase, and returns what follows that.
    #[track_caller]
    pub fn wait_for(&mut self, phrase: &str) -> String {
        for _ in 0..MOST_LINES_TO_WAIT {
            let Some(line) = self.next_line(phrase) else {
                break;
            };
            if let Some((_, rest)) = line.split_once(phrase) {
                return rest.into();
            }
        }
        self.give_up_on(phrase)
    }

    /// Sends the process a signal, such as `INT`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        let kill = Output::of(Command::new("sh").args(["-c", &script]));
        assert_eq!(kill.status, 0, "{}", kill.err);
    }

    /// Waits for the process to end, and returns its exit status and all that it wrote.
    #[track_caller]
    pub fn finish(&mut self) -> (i32, String) {
        while self.next_line("the end").is_some() {}
        let status = status_code(self.child.wait().unwrap());
        (status, self.log.join("\n"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Returns whether some programs are installed. Under CI a missing one is a failure. Elsewhere the
/// test that needs it is skipped.
#[cfg(target_os = "linux")]
pub fn has_tools(names: &[&str]) -> bool {
    use std::io::Write;
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |name: &str| std::env::split_paths(&folders).any(|it| it.join(name).exists());
    let missing: Vec<_> = names.iter().filter(|name| !is_installed(name)).collect();
    if missing.is_empty() {
        return true;
    }
    assert!(std::env::var_os("CI").is_none(), "CI lacks {missing:?}");
    // The test runner would hide `eprintln!` for a test that passes.
    let mut stderr = std::io::stderr();
    writeln!(stderr, "a test is skipped for want of {missing:?}").ok();
    false
}
