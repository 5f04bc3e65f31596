//! Every section, in the setting that it has in a generated file, for lints and unit tests.

#![allow(dead_code, unused_imports, unused_macros, unreachable_pub)]

mod attributes;
mod dialect_attributes;
mod enums;
mod flag_attributes;
mod flag_methods;
mod flags;
mod index;
mod int_enums;
mod integer_attributes;
mod intrinsics;
mod open;
mod serde_impls;
mod text;

pub use self::attributes::*;
pub use self::dialect_attributes::*;
pub use self::enums::*;
pub use self::flag_attributes::*;
pub use self::flag_methods::*;
pub use self::flags::*;
pub use self::index::*;
pub use self::int_enums::*;
pub use self::integer_attributes::*;
pub use self::intrinsics::*;
pub use self::open::*;
pub use self::serde_impls::*;
pub use self::text::*;
