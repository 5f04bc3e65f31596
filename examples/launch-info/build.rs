//! Generates the types of `zeinfo.md`.

fn main() -> zeauto::Result<()> {
    zeauto::Builder::new().input("zeinfo.md").generate()?.write_to_out_dir("zeinfo.rs")
}
