//! Room for recursive parsers and evaluators, whatever thread calls them.

use std::{panic, thread};

use crate::{Error, Limits, Result};

/// Generous bounds on one level of each, in a build without optimisation.
const BYTES_PER_NESTING: usize = 128 << 10;
const BYTES_PER_RECURSION: usize = 16 << 10;

/// Runs `work` on a stack that is deep enough for any input within `limits`.
///
/// The stack is only reserved: pages that are never reached cost nothing.
pub fn with_deep_stack<T: Send>(
    limits: &Limits,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let bytes = (limits.nesting.saturating_mul(BYTES_PER_NESTING))
        .saturating_add(limits.recursion.saturating_mul(BYTES_PER_RECURSION))
        .clamp(32 << 20, isize::MAX as usize);
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let worker = worker.map_err(|cause| {
            Error::new(format!("cannot start a thread with {} MiB of stack: {cause}", bytes >> 20))
        })?;
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
