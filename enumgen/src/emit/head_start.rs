//! Printing the shapes on a spare core while the input is read.
//!
//! For a small input they are most of the rendering, and they do not depend on it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::runtime::{attributes, enums, flags};
use super::shape::Shape;
use super::{attribute, bit_enum, conversions};
use enumgen_support::parallel;

/// Those that are most often needed come first.
static SHAPES: [&Shape; 15] = [
    &enums::BASE,
    &conversions::CORE_TRAITS,
    &attributes::ERROR,
    &attributes::DIALECT,
    &attribute::NEWTYPE,
    &attribute::DIALECT,
    &enums::INDEX,
    &attributes::INTEGER,
    &attribute::INTEGER,
    &flags::TEXT,
    &flags::ITERATION,
    &bit_enum::METHODS,
    &bit_enum::SET_TRAITS,
    &attributes::DIALECT_FLAGS,
    &conversions::SERDE_TRAITS,
];

/// Runs `read`, and prints shapes for as long as it takes.
pub(crate) fn with_head_start<T>(read: impl FnOnce() -> T) -> T {
    let is_read = AtomicBool::new(false);
    let print = || {
        let is_idle = || parallel::cores() > 1 && !is_read.load(Ordering::Relaxed);
        for shape in SHAPES.iter().take_while(|_| is_idle()) {
            shape.printed(false);
        }
    };
    thread::scope(|scope| {
        // Without the thread, each shape is printed when it is first needed.
        let _ = thread::Builder::new().spawn_scoped(scope, print);
        let result = read();
        is_read.store(true, Ordering::Relaxed);
        result
    })
}
