//! Files, the tokens and comments in them, and walking over tokens.

mod comments;
mod context;
mod cursor;
mod lexer;

pub(super) use self::context::Context;
pub(super) use self::cursor::{Cursor, match_brackets};
pub(super) use self::lexer::{FileId, Kind, Lexer, Place, Token, spell};
