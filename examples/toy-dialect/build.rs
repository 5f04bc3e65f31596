fn main() -> enumgen::Result<()> {
    let builder = enumgen::Builder::new().input("ToyEnums.td").serde(true);
    builder.generate()?.write_to_out_dir("enums.rs")
}
