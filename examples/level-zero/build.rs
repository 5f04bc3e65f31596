fn main() -> enumgen::Result<()> {
    cc::Build::new().file("driver/driver.c").compile("driver");
    println!("cargo::rerun-if-changed=driver/driver.c");
    enumgen::Builder::new()
        .input("driver/driver.h")
        .open("*")
        .bits("*_flag_t")
        .skip_case("*_FORCE_UINT32")
        .macros("DRV_MAX_*")
        .generate()?
        .write_to_out_dir("driver.rs")
}
