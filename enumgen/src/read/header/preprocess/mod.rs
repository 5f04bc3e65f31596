//! Directives and macros.
//!
//! An input is read by our preprocessor (`built_in`) if nothing outside it and the files that we
//! find could change its meaning. Otherwise the compiler's preprocessor reads all of it.

mod built_in;
mod compiler;
mod conditionals;
mod includes;
mod macros;
mod process;
mod reserved;
mod trace;

use std::path::Path;

use enumgen_support::Result;

use self::built_in::Stop;
use self::includes::Includes;
pub(super) use self::macros::{Macros, RowMacros};
use super::expressions::Target;
use super::tokens::{Context, Token};
use crate::read::options::{ReadOptions, Trail};

/// An input as the compiler proper would see it.
pub(super) struct Preprocessed<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// The macros that are defined at its end.
    pub(super) macros: Macros<'a>,
    pub(super) target: Target,
}

/// Preprocesses `input`, and notes in `trail` what else could change the result.
pub(super) fn run<'a>(
    cx: &'a Context,
    input: &Path,
    rows: RowMacros<'a>,
    options: &'a ReadOptions,
    trail: &mut Trail,
) -> Result<Preprocessed<'a>> {
    let mut includes = Includes::new(cx, input, options)?;
    let triple = compiler::named_target(options);
    let need = match triple.as_deref().map_or(Some(Target::X86_64_LINUX), Target::named) {
        Some(target) if !options.headers.preprocess => {
            match built_in::run(&mut includes, rows, target) {
                Ok(preprocessed) => {
                    trail.absent = includes.absent;
                    return Ok(preprocessed);
                }
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::NeedsCompiler(need)) => Some(need),
            }
        }
        _ => None,
    };
    let output = compiler::run(&includes, rows, triple.as_deref(), need)?;
    let (tokens, macros) = trace::read(&mut includes, cx.arena.alloc_str(&output.text), rows)?;
    let target = output.target(&macros, triple.as_deref())?;
    (trail.absent, trail.variables) = (includes.absent, compiler::variables(triple.as_deref()));
    Ok(Preprocessed { tokens, macros, target })
}
