//! Generates serde types from Intel's zeInfo specification.
