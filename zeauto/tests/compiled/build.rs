//! Generates a module from each spec in `../fixtures`.

fn main() -> zeauto::Result<()> {
    ["every_type", "hostile", "only_enum"].iter().try_for_each(|name| {
        let builder = zeauto::Builder::new().input(format!("../fixtures/{name}.md"));
        builder.generate()?.write_to_out_dir(format!("{name}.rs"))
    })
}
