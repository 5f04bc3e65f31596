//! Definitions for GPU compilers and runtimes.
