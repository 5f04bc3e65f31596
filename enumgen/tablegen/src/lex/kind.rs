//! The byte that stands for each kind of token. `syntax/grammar.pest` uses the same ones.
//!
//! Punctuation stands for itself.

// The tokens that are a value by themselves form a range.
pub(crate) const NAME: u8 = b'a';
pub(crate) const INTEGER: u8 = b'b';
pub(crate) const STRING: u8 = b'c';
pub(crate) const CODE: u8 = b'd';
pub(crate) const TRUE: u8 = b'e';
pub(crate) const FALSE: u8 = b'f';

pub(crate) const DAG_NAME: u8 = b'$';
pub(crate) const BANG: u8 = b'!';
pub(crate) const ELLIPSIS: u8 = b'~';
pub(crate) const FIELD: u8 = b'K';
/// Never reaches the grammar.
pub(super) const INCLUDE: u8 = b'@';

/// The kind of a word that is not a number.
#[inline]
pub(super) fn of_word(word: &[u8]) -> u8 {
    match word {
        b"assert" => b'A',
        b"bits" => b'B',
        b"class" => b'C',
        b"def" => b'D',
        b"else" => b'E',
        b"foreach" => b'F',
        b"list" => b'G',
        b"then" => b'H',
        b"if" => b'I',
        b"in" => b'J',
        b"field" => FIELD,
        b"let" => b'L',
        b"multiclass" => b'M',
        b"defm" => b'N',
        b"bit" | b"int" | b"string" | b"code" | b"dag" => b'P',
        b"defset" => b'S',
        b"deftype" => b'T',
        b"dump" => b'U',
        b"defvar" => b'V',
        b"true" => TRUE,
        b"false" => FALSE,
        b"include" => INCLUDE,
        _ => NAME,
    }
}
