//! Lists the arguments of each operation of an MLIR dialect, by default the GPU dialect.
//!
//! ```sh
//! cargo run -p enumgen-tablegen --example op_arguments -- "$(llvm-config-22 --includedir)"
//! ```

use std::env;
use std::path::PathBuf;

use enumgen_tablegen::{Dag, Error, Record, Result, TableGen, Value};

fn main() -> Result<()> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let include_dir =
        arguments.next().ok_or_else(|| Error::new("usage: op_arguments INCLUDE_DIR [OPS.td]"))?;
    let file =
        arguments.next().unwrap_or_else(|| include_dir.join("mlir/Dialect/GPU/IR/GPUOps.td"));

    let keeper = TableGen::new().include_dir(include_dir).load(file)?;
    for op in keeper.derived_from("Op")? {
        let dialect: &str = op.get::<Record<'_>>("opDialect")?.get("name")?;
        println!("{dialect}.{}", op.get::<&str>("opName")?);
        for (constraint, name) in op.get::<Dag<'_>>("arguments")?.arguments {
            if let Value::Record(constraint) = constraint {
                println!("    {}: {}", name.unwrap_or("_"), summary(constraint)?);
            }
        }
    }
    Ok(())
}

/// What an argument has to be. `Arg<...>` wraps that together with the argument's side effects.
fn summary(argument: Record<'_>) -> Result<&str> {
    let constraint =
        if argument.is_a("OpVariable") { argument.get("constraint")? } else { argument };
    let summary = constraint.get::<Option<&str>>("summary")?.filter(|text| !text.is_empty());
    Ok(summary.unwrap_or(constraint.name()))
}
