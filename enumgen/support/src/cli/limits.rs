//! The `--limit` option.

use clap::ValueEnum;

use crate::Limits;

/// The limits that a command's user has changed.
#[derive(clap::Args, Clone, Debug)]
#[command(about = None, long_about = None)]
pub struct LimitOptions {
    /// Change a limit: input-bytes, nesting, recursion, steps, memory-bytes, cases or
    /// compiler-seconds. VALUE may end in K, M or G
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_limit::<Limit>, help_heading = "Limits")]
    limit: Vec<(Limit, usize)>,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Limit {
    InputBytes,
    Nesting,
    Recursion,
    Steps,
    MemoryBytes,
    Cases,
    CompilerSeconds,
}

impl LimitOptions {
    /// The default limits, with the user's changes.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        for &(limit, value) in &self.limit {
            match limit {
                Limit::InputBytes => limits.input_bytes = value,
                Limit::Nesting => limits.nesting = value,
                Limit::Recursion => limits.recursion = value,
                Limit::Steps => limits.steps = value as u64,
                Limit::MemoryBytes => limits.memory_bytes = value,
                Limit::Cases => limits.cases = value,
                Limit::CompilerSeconds => limits.compiler_seconds = value as u64,
            }
        }
        limits
    }
}

/// Reads `NAME=VALUE`, where `L` has the names.
pub fn parse_limit<L: ValueEnum>(argument: &str) -> Result<(L, usize), String> {
    let (name, value) = argument.split_once('=').ok_or("write it like `nesting=1000`")?;
    let limit = L::from_str(&name.trim().replace('_', "-"), true).map_err(|_| {
        let known = L::value_variants().iter().filter_map(L::to_possible_value);
        let known: Vec<_> = known.map(|limit| limit.get_name().to_owned()).collect();
        format!("the limits are {}", known.join(", "))
    })?;
    let value = value.trim().to_ascii_uppercase();
    let scaled = |(suffix, bits)| Some((value.strip_suffix(suffix)?, bits));
    let scaled = [('K', 10), ('M', 20), ('G', 30)].into_iter().find_map(scaled);
    let (digits, bits) = scaled.unwrap_or((&value, 0));
    let number = digits.parse::<usize>().ok().and_then(|number| number.checked_mul(1 << bits));
    Ok((limit, number.ok_or("the value must be a whole number, such as 1000 or 4G")?))
}
