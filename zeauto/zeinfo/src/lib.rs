//! Reads and writes the kernel metadata in Intel GPU binaries.
