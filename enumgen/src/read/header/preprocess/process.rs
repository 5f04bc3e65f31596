//! Running a program for a limited time.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// How much of a failed program's report is kept.
const REPORT_BYTES: u64 = 64 << 10;

pub(super) enum Ending {
    Printed(Vec<u8>),
    /// With what it reported.
    Failed(String),
    TooLong,
    TooSlow,
}

/// Runs `command` until it ends, prints more than `most_bytes`, or has used up `time`.
pub(super) fn run(command: &mut Command, most_bytes: usize, time: Duration) -> io::Result<Ending> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let start = Instant::now();
    let left = || time.saturating_sub(start.elapsed());
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    let output = in_background(move || read_up_to(stdout, (most_bytes as u64).saturating_add(1)))?;
    let report = in_background(move || read_up_to(stderr, REPORT_BYTES))?;
    let Ok(output) = output.recv_timeout(left()) else { return stop(child, Ending::TooSlow) };
    let output = output?;
    if output.len() > most_bytes {
        return stop(child, Ending::TooLong);
    }
    // Its output has ended, so it is about to end too.
    while !left().is_zero() {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Ending::Printed(output)),
            Some(_) => {
                let report = report.recv_timeout(left()).unwrap_or(Ok(Vec::new()))?;
                return Ok(Ending::Failed(String::from_utf8_lossy(&report).into_owned()));
            }
            None => thread::sleep(Duration::from_micros(100)),
        }
    }
    stop(child, Ending::TooSlow)
}

/// Starts `work` on a thread that nobody has to wait for.
pub(super) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    Ok(receiver)
}

fn read_up_to(pipe: Option<impl Read>, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.map(|pipe| pipe.take(limit).read_to_end(&mut bytes)).transpose()?;
    Ok(bytes)
}

fn stop(mut child: Child, ending: Ending) -> io::Result<Ending> {
    // A compiler's driver leaves the work to another process, which `Child::kill` does not reach.
    #[cfg(unix)]
    drop(
        Command::new("/bin/sh").arg("-c").arg(format!("kill -s KILL -- -{}", child.id())).output(),
    );
    child.kill()?;
    child.wait().map(|_| ending)
}
