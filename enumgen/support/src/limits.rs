//! Bounds that turn runaway input into a quick error.

/// How much input a generator accepts. The defaults are far above LLVM's own largest files.
///
/// ```
/// let mut limits = enumgen_support::Limits::default();
/// limits.nesting = 1000;
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The size of one input together with what it includes, in bytes.
    pub input_bytes: usize,
    /// How deep brackets, blocks and includes may nest.
    pub nesting: usize,
    /// How deep evaluation may recurse.
    pub recursion: usize,
    /// How many operations evaluation may take.
    pub steps: u64,
    /// How much memory evaluated values may fill, in bytes.
    pub memory_bytes: usize,
    /// How many cases the enums of one run may have in all.
    pub cases: usize,
    /// How long a C++ compiler may take to preprocess one header, in seconds.
    pub compiler_seconds: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            input_bytes: 64 << 20,
            nesting: 256,
            recursion: 10_000,
            steps: 200_000_000,
            memory_bytes: 2 << 30,
            cases: 1_000_000,
            compiler_seconds: 30,
        }
    }
}
