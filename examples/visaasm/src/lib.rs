//! Reads the attributes in vISA assembly into the sets that enumgen generates, and prints them back.
//!
//! ```
//! let listing: visaasm::Listing = ".kernel \"add\"\n.kernel_attr SimdSize=16".parse()?;
//! assert_eq!(listing.kernels[0].attributes.simd_size(), 16);
//! assert_eq!(listing.to_string(), ".kernel_attr SimdSize=16\n");
//! # anyhow::Ok(())
//! ```

mod syntax;

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use gpu_defs::visa_attributes::{Attribute, KernelAttributes, VarAttributes};

use crate::syntax::{Entry, outside_strings, written};

/// The attributes in one `.visaasm` file. It prints as the lines that hold them.
#[derive(Debug, Default)]
pub struct Listing {
    /// The kernels and global functions.
    pub kernels: Vec<Kernel>,
}

/// A kernel or a global function.
#[derive(Debug, Default)]
pub struct Kernel {
    /// Its name.
    pub name: String,
    /// What its `.kernel_attr` lines say.
    pub attributes: KernelAttributes,
    /// Those of its variables that have attributes.
    pub variables: Vec<Variable>,
    order: Vec<Attribute>,
}

/// A variable that has attributes.
#[derive(Debug, Default)]
pub struct Variable {
    /// Its `.decl` line, up to the attributes.
    pub declaration: String,
    /// What its `attrs={...}` says.
    pub attributes: VarAttributes,
    order: Vec<Attribute>,
}

impl FromStr for Listing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut listing = Self::default();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            listing.read_line(line).with_context(|| format!("line {number}"))?;
        }
        Ok(listing)
    }
}

impl Listing {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let code = line[..outside_strings(line, "//").next().unwrap_or(line.len())].trim();
        let (directive, rest) = code.split_once(char::is_whitespace).unwrap_or((code, ""));
        match (directive, code.split_once("attrs=")) {
            (".kernel" | ".global_function", _) => {
                let name = rest.trim().trim_matches('"').to_owned();
                self.kernels.push(Kernel { name, ..Kernel::default() });
            }
            (".kernel_attr", _) => {
                let (kernel, entry) = (self.current()?, Entry::parse(rest)?);
                kernel.attributes.set(entry.attribute, entry.value())?;
                note(&mut kernel.order, entry.attribute);
            }
            (".decl", Some((declaration, list))) => {
                self.current()?.variables.push(Variable::parse(declaration, list)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn current(&mut self) -> Result<&mut Kernel> {
        self.kernels.last_mut().context("no `.kernel` or `.global_function` comes before this")
    }
}

impl Variable {
    fn parse(declaration: &str, list: &str) -> Result<Self> {
        let list = list.trim().strip_prefix('{').and_then(|list| list.strip_suffix('}'));
        let list = list.context("expected `attrs={...}` at the end of the line")?;
        ensure!(!list.trim().is_empty(), "the list of attributes is empty");
        let mut variable = Self { declaration: declaration.trim_end().into(), ..Self::default() };
        let mut start = 0;
        for end in outside_strings(list, ",").chain([list.len()]) {
            let entry = Entry::parse(&list[start..end])?;
            variable.attributes.set(entry.attribute, entry.value())?;
            note(&mut variable.order, entry.attribute);
            start = end + 1;
        }
        Ok(variable)
    }
}

/// A set iterates in the order of the table, and a file is in the order of setting.
fn note(order: &mut Vec<Attribute>, attribute: Attribute) {
    if !order.contains(&attribute) {
        order.push(attribute);
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for kernel in &self.kernels {
            for Variable { declaration, attributes, order } in &kernel.variables {
                writeln!(
                    f,
                    "{declaration} attrs={{{}}}",
                    written(attributes.iter(), order).join(", ")
                )?;
            }
            for entry in written(kernel.attributes.iter(), &kernel.order) {
                writeln!(f, ".kernel_attr {entry}")?;
            }
        }
        Ok(())
    }
}
