//! Which reader an input goes to.

mod header;
mod options;
pub(crate) mod tablegen;

use std::path::{Path, PathBuf};

use enumgen_support::{Error, Result, parallel};

pub(crate) use self::options::{ReadOptions, Trail};
use crate::model::Model;

pub(crate) const HEADER_EXTENSIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "def", "inc"];

/// All that the `inputs` define.
pub(crate) fn read_all(inputs: &[PathBuf], options: &ReadOptions) -> Result<(Model, Trail)> {
    let reader = |input: &PathBuf| read(input, options);
    let (mut all, mut trail) = (Model::default(), Trail::default());
    for (model, more) in parallel::map(inputs, Some(&options.limits), reader)? {
        all.append(model);
        trail.append(more);
    }
    for glob in &options.from {
        if !trail.files.iter().any(|file| glob.matches_file(file)) {
            let names = trail.files.iter().filter_map(|file| file.file_name()?.to_str());
            let error =
                Error::new(format!("`--from '{}'` matches no file that was read", glob.as_str()));
            return Err(error.suggest(glob.as_str(), names));
        }
    }
    header::require_matches(&all, &trail, options)?;
    tablegen::finish(&mut all, &mut trail, options)?;
    Ok((all, trail))
}

/// The definitions in `input`. Called on a deep stack.
fn read(input: &Path, options: &ReadOptions) -> Result<(Model, Trail)> {
    if is_tablegen(input) {
        let (model, trail) = tablegen::read(input, options)?;
        let absent = shadows(trail.files.get(1..).unwrap_or_default(), &options.include_dirs);
        return Ok((model, Trail { absent, ..trail }));
    }
    let (model, trail) = header::read(input, options)?;
    // Any text can pass for a header that declares nothing, and would then empty the output.
    let is_empty = model.paths().next().is_none() && model.unreadable.is_empty();
    if is_empty && !has_extension(input, &HEADER_EXTENSIONS) {
        let error = Error::new(format!("found no enum or constant in `{}`", input.display()));
        return Err(error.note("it was read as C or C++; a TableGen file's name ends in `.td`"));
    }
    Ok((model, trail))
}

/// Where TableGen would have found each of its `included` files first: in the current folder, or
/// in an earlier one of `folders`. It looks beside the including file last.
fn shadows(included: &[PathBuf], folders: &[PathBuf]) -> Vec<PathBuf> {
    let order: Vec<_> =
        std::iter::once(Path::new("")).chain(folders.iter().map(PathBuf::as_path)).collect();
    let mut shadows = Vec::new();
    for file in included {
        let homes = order.iter().copied().chain(file.parent()).enumerate();
        let names = homes.filter_map(|(index, home)| Some((index, file.strip_prefix(home).ok()?)));
        for (index, name) in names {
            shadows.extend(order[..index].iter().map(|folder| folder.join(name)));
        }
    }
    shadows
}

pub(crate) fn is_tablegen(path: &Path) -> bool {
    has_extension(path, &["td"])
}

fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension()
        .is_some_and(|extension| any_of.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
