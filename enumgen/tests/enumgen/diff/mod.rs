//! `enumgen diff`

mod rules;
mod sides;
