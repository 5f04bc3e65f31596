//! Turns a buffer's description into an operation of the dialect in `ToyEnums.td`.
//!
//! ```sh
//! cargo run -p toy-dialect -- '{"space": "shared", "access": "read|write"}'
//! ```

include!(concat!(env!("OUT_DIR"), "/enums.rs"));

use toy::{Access, AccessAttr, Space, SpaceAttr};

#[derive(serde::Deserialize)]
struct Buffer {
    space: Space,
    #[serde(default)]
    access: Access,
}

fn main() -> serde_json::Result<()> {
    let description = std::env::args().nth(1);
    println!("{}", operation(description.as_deref().unwrap_or(r#"{"space": "global"}"#))?);
    Ok(())
}

fn operation(description: &str) -> serde_json::Result<String> {
    let Buffer { space, access } = serde_json::from_str(description)?;
    Ok(format!("toy.alloc {{access = {}, space = {}}}", AccessAttr(access), SpaceAttr(space)))
}

#[test]
fn prints_mlir() {
    assert_eq!(
        operation(r#"{"space": "shared", "access": "write | read"}"#).unwrap(),
        "toy.alloc {access = #toy.access<read|write>, space = #toy.space<shared>}"
    );
}
