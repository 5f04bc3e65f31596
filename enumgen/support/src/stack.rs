//! Room for recursive parsers and evaluators, whatever thread calls them.

use std::cell::Cell;
use std::{panic, thread};

use crate::{Error, Limits, Result};

/// Generous bounds on one level of each, in a build without optimisation.
const BYTES_PER_NESTING: usize = 128 << 10;
const BYTES_PER_RECURSION: usize = 16 << 10;

thread_local! {
    /// The size of this thread's stack, if it is one of ours.
    static DEEP_STACK: Cell<usize> = const { Cell::new(0) };
}

/// Runs `work` on a stack that is deep enough for any input within `limits`.
///
/// The stack is only reserved: pages that are never reached cost nothing. Nested calls share one.
pub fn with_deep_stack<T: Send>(
    limits: &Limits,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let bytes = (limits.nesting.saturating_mul(BYTES_PER_NESTING))
        .saturating_add(limits.recursion.saturating_mul(BYTES_PER_RECURSION))
        .clamp(32 << 20, isize::MAX as usize);
    if DEEP_STACK.get() >= bytes {
        return work();
    }
    let work = || {
        DEEP_STACK.set(bytes);
        work()
    };
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work);
        let worker = worker.map_err(|cause| {
            Error::new(format!("cannot start a thread with {} MiB of stack: {cause}", bytes >> 20))
        })?;
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
