//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::{Cursor, Malformed};

/// The macros that are defined so far.
pub(super) type Macros = FxHashSet<Vec<u8>>;

/// Where each branch of a file ends, by where it starts. With it, a file behind an include guard
/// costs nothing the second time.
pub(super) type BranchEnds = FxHashMap<usize, usize>;

#[derive(Clone, Copy)]
enum Directive {
    Define,
    If { defined: bool },
    Else,
    End,
}

/// The conditionals that are open in one file.
#[derive(Default)]
pub(super) struct Conditionals {
    open: Vec<Branch>,
    pub(super) ends: BranchEnds,
}

struct Branch {
    directive: Range<usize>,
    is_else: bool,
}

impl Conditionals {
    /// Obeys the directive at the cursor, which is at a `#` that starts a line, and skips what it
    /// turns off. Returns false if the `#` is the paste operator.
    pub(super) fn obey(
        &mut self,
        cursor: &mut Cursor<'_>,
        macros: &mut Macros,
    ) -> Result<bool, Malformed> {
        let start = cursor.offset;
        let Some(directive) = directive(cursor) else { return Ok(false) };
        let here = start..cursor.offset;
        let taken = match directive {
            Directive::Define => {
                macros.insert(macro_name(cursor)?.to_vec());
                true
            }
            Directive::If { defined } => {
                self.open.push(Branch { directive: here, is_else: false });
                macros.contains(macro_name(cursor)?) == defined
            }
            Directive::Else | Directive::End => !self.close(directive, here)?,
        };
        expect_line_end(cursor)?;
        if !taken {
            self.skip_branch(cursor)?;
        }
        Ok(true)
    }

    /// Fails if the file ends inside a conditional.
    pub(super) fn finish(&self) -> Result<(), Malformed> {
        match self.open.last() {
            Some(branch) => {
                Err(Malformed(branch.directive.clone(), "this conditional has no `#endif`".into()))
            }
            None => Ok(()),
        }
    }

    /// Ends the innermost branch, and returns whether an `#else` branch starts.
    fn close(&mut self, directive: Directive, here: Range<usize>) -> Result<bool, Malformed> {
        let Some(branch) = self.open.pop() else {
            return Err(Malformed(here, "there is no `#ifdef` or `#ifndef` for this".into()));
        };
        self.ends.insert(branch.directive.start, here.start);
        match directive {
            Directive::Else if branch.is_else => Err(Malformed(here, "a second `#else`".into())),
            Directive::Else => {
                self.open.push(Branch { directive: here, is_else: true });
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Skips the innermost branch and the directive that ends it. What lies between need not be
    /// TableGen, so only the start of each line is looked at.
    fn skip_branch(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Malformed> {
        if let Some(&end) =
            self.open.last().and_then(|branch| self.ends.get(&branch.directive.start))
        {
            cursor.offset = end;
        }
        let mut depth = 0;
        loop {
            cursor.skip_blanks()?;
            if cursor.at_end() {
                return self.finish();
            }
            let start = cursor.offset;
            match directive(cursor) {
                Some(directive @ (Directive::Else | Directive::End)) if depth == 0 => {
                    self.close(directive, start..cursor.offset)?;
                    return expect_line_end(cursor);
                }
                // As in LLVM, a nested directive has to be well formed even here.
                Some(Directive::If { .. }) => {
                    depth += 1;
                    macro_name(cursor)?;
                    expect_line_end(cursor)?;
                }
                Some(Directive::Else) => expect_line_end(cursor)?,
                Some(Directive::End) => {
                    depth -= 1;
                    expect_line_end(cursor)?;
                }
                Some(Directive::Define) | None => cursor.skip_line(),
            }
        }
    }
}

/// Takes a directive's first word, or nothing.
fn directive(cursor: &mut Cursor<'_>) -> Option<Directive> {
    if cursor.peek(0) != b'#' {
        return None;
    }
    let mut ahead = Cursor { text: cursor.text, offset: cursor.offset + 1 };
    let directive = match ahead.word() {
        b"define" => Directive::Define,
        b"ifdef" => Directive::If { defined: true },
        b"ifndef" => Directive::If { defined: false },
        b"else" => Directive::Else,
        b"endif" => Directive::End,
        _ => return None,
    };
    matches!(ahead.peek(0), b' ' | b'\t' | b'\n' | b'/' | 0).then(|| {
        cursor.offset = ahead.offset;
        directive
    })
}

fn macro_name<'t>(cursor: &mut Cursor<'t>) -> Result<&'t [u8], Malformed> {
    let start = cursor.offset;
    let on_next_line = cursor.skip_blanks()?;
    match cursor.word() {
        name @ [first, ..] if !on_next_line && !first.is_ascii_digit() => Ok(name),
        _ => Err(Malformed(start..start, "expected a macro name".into())),
    }
}

fn expect_line_end(cursor: &mut Cursor<'_>) -> Result<(), Malformed> {
    if cursor.skip_blanks()? || cursor.at_end() {
        return Ok(());
    }
    Err(Malformed(cursor.offset..cursor.offset + 1, "only a comment may follow a directive".into()))
}
