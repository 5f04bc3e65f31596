//! Headers and tables, against the compilers and build tools that read them.

mod cargo;
mod cases;
mod debug_info;
mod depfiles;
mod headers;
mod installed;
mod intel;
mod visa;

use super::Suite;

pub(super) const SUITES: &[Suite] = &[
    Suite::new("cargo-reruns", 6, cargo::reruns),
    Suite::new("depfiles", 16, depfiles::rebuilds),
    Suite::new("header-cases", 48, cases::corpus).needing_corpus(),
    Suite::new("headers-asserted", 35, headers::all),
    Suite::new("installed-x86-64", 1000, installed::x86_64),
    Suite::new("installed-i686", 40, installed::i686),
    Suite::new("installed-aarch64", 40, installed::aarch64),
    Suite::new("intel-tables", 2, intel::tables),
    Suite::new("visaasm-compiled", 4, visa::compiled),
    Suite::new("visaasm-corpus", 10, visa::corpus).needing_corpus(),
];
