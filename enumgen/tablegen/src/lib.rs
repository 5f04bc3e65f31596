//! An evaluator for LLVM's TableGen language.
