//! Spreading independent jobs over the cores. A thread pool crate would slow build scripts' builds.

use std::num::NonZero;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, panic, thread};

use crate::{Limits, Result, with_deep_stack};

/// The results of `jobs` in order, or the error of the first that fails, whatever the timing.
///
/// This thread takes part. The others get a stack for the `deep` limits, if there are any.
pub fn map<J: Sync, T: Send>(
    jobs: &[J],
    deep: Option<&Limits>,
    worker: impl Fn(&J) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(result) = jobs.get(index).map(&worker) else { return done };
            if result.is_err() {
                next.store(jobs.len(), Ordering::Relaxed);
            }
            done.push((index, result));
        }
    };
    let threads = match jobs.len() {
        0 | 1 => 1,
        jobs => cores().min(jobs),
    };
    let mut done = thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let help = || match deep {
            Some(limits) => with_deep_stack(limits, || Ok(work())).unwrap_or_default(),
            None => work(),
        };
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut done = work();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        done
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// How many cores to use: `NUM_JOBS`, which Cargo gives a build script, or else all.
///
/// Asks only once, since the answer takes several files to find.
pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| {
        let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok());
        jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
    })
}
