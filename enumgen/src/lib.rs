//! Generates Rust enums from TableGen files and C or C++ headers.

pub mod model;
