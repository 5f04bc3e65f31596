//! What zeauto makes of the specs in `../fixtures`.

#![deny(warnings)]

/// A key of each type.
pub mod every_type {
    include!(concat!(env!("OUT_DIR"), "/every_type.rs"));
}

/// Names and text that could break out of where they are put.
pub mod hostile {
    include!(concat!(env!("OUT_DIR"), "/hostile.rs"));
}

/// A spec without a struct or a version.
pub mod only_enum {
    include!(concat!(env!("OUT_DIR"), "/only_enum.rs"));
}

#[cfg(test)]
mod tests;
