//! The byte that stands for each kind of token. `syntax/grammar.pest` uses the same ones.
//!
//! Punctuation stands for itself.

pub(crate) const NAME: u8 = b'n';
pub(crate) const INTEGER: u8 = b'0';
pub(crate) const STRING: u8 = b'"';
pub(crate) const CODE: u8 = b'c';
pub(crate) const DAG_NAME: u8 = b'$';
pub(crate) const BANG: u8 = b'!';
pub(crate) const ELLIPSIS: u8 = b'~';
pub(crate) const TRUE: u8 = b't';
pub(crate) const FALSE: u8 = b'f';
pub(crate) const FIELD: u8 = b'K';
pub(crate) const PLAIN_TYPE: u8 = b'P';
/// Never reaches the grammar.
pub(super) const INCLUDE: u8 = b'@';

/// The kind of a word that is not a number.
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
        b"bit" | b"int" | b"string" | b"code" | b"dag" => PLAIN_TYPE,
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
