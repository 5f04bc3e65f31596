//! Taking and printing measurements.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// One side of a comparison.
pub(crate) type Job<'a> = &'a mut dyn FnMut() -> Result<()>;

/// Runs the jobs in turn, so that they share the machine's noise, and returns each one's median.
pub(crate) fn in_turn<const N: usize>(
    rounds: usize,
    mut jobs: [Job<'_>; N],
) -> Result<[Duration; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job()?;
            times.push(start.elapsed());
        }
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[rounds / 2]
    }))
}

/// Runs `command` to its end, with its output thrown away.
pub(crate) fn quietly(command: &mut Command) -> Result<()> {
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// The largest resident set of `command`, in megabytes, by GNU time.
pub(crate) fn peak_megabytes(command: &Command) -> Result<f64> {
    let mut timed = Command::new("/usr/bin/time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args());
    let report =
        String::from_utf8(timed.stdout(Stdio::null()).output().context("GNU time")?.stderr)?;
    Ok(report.lines().last().unwrap_or("").parse::<f64>()? / 1024.0)
}

/// How many times faster than the peer we are.
pub(crate) fn ratio(ours: Duration, peer: Duration) -> f64 {
    peer.div_duration_f64(ours)
}

/// Prints one comparison.
pub(crate) fn print_row(what: &str, ours: Duration, peer: Duration) {
    println!("{what:<52} ours {ours:>9.2?}   peer {peer:>9.2?}   {:>6.2}x", ratio(ours, peer));
}
