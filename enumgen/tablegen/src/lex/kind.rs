//! The byte that stands for each kind of token, as `syntax/grammar.pest` has it.
//!
//! Punctuation stands for itself.

pub(crate) use self::in_grammar::*;

#[rustfmt::skip]
#[path = "../syntax/tokens.pest.rs"]
mod in_grammar;

/// Never reaches the grammar.
pub(super) const INCLUDE: u8 = b'@';

/// The kind of a word that is not a number.
#[inline]
pub(super) fn of_word(word: &[u8]) -> u8 {
    match word {
        b"assert" => ASSERT,
        b"bits" => BITS,
        b"class" => CLASS,
        b"def" => DEF,
        b"else" => ELSE,
        b"foreach" => FOREACH,
        b"list" => LIST,
        b"then" => THEN_WORD,
        b"if" => IF,
        b"in" => IN_WORD,
        b"field" => FIELD,
        b"let" => LET,
        b"multiclass" => MULTICLASS,
        b"defm" => DEFM,
        b"bit" | b"int" | b"string" | b"code" | b"dag" => PLAIN_TYPE,
        b"defset" => DEFSET,
        b"deftype" => DEFTYPE,
        b"dump" => DUMP,
        b"defvar" => DEFVAR,
        b"true" => TRUE,
        b"false" => FALSE,
        b"include" => INCLUDE,
        _ => NAME,
    }
}
