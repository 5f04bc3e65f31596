use std::env;
use std::path::Path;

fn main() -> enumgen::Result<()> {
    // melior finds MLIR through the same variable.
    println!("cargo::rerun-if-env-changed=MLIR_SYS_220_PREFIX");
    let prefix = env::var_os("MLIR_SYS_220_PREFIX").expect("MLIR_SYS_220_PREFIX is set");
    let include = Path::new(&prefix).join("include");
    enumgen::Builder::new()
        .input(include.join("mlir/Dialect/GPU/IR/GPUOps.td"))
        .input(include.join("mlir/Dialect/LLVMIR/LLVMOps.td"))
        .include_dir(&include)
        .strip_namespace("mlir")
        .generate()?
        .write_to_out_dir("enums.rs")
}
