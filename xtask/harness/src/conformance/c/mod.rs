//! Headers and tables, against the compilers and build tools that read them.

mod depfiles;
mod headers;
mod visa;

use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("depfiles", 1, depfiles::rebuilds),
    Suite::new("headers", 1, headers::all),
    Suite::new("visaasm-compiled", 1, visa::compiled),
    Suite::new("visaasm-corpus", 1, visa::corpus).needing_corpus(),
];
