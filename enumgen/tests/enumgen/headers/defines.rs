//! `--macros`.

use super::{Header, outline};
use crate::support::{Scratch, assert_contains, error};

const API: &str = r#"
#define API_CALL
#define API_BIT(n) (1 << (n))
#define API_TYPE_CPU API_BIT(1) // The host.
#define API_TYPE_GPU API_BIT(2)
#define API_TYPE_ALL 0xFFFFFFFF
#define API_ERROR -1
#define API_WHOLE (~0ULL)
#define API_BYTE ((unsigned char)API_ERROR)
#define API_NAME "a" "b"
#define API_GONE 1
#undef API_GONE
#define API_PI 3.14
enum { API_OLD = 7 };
#define API_OLD API_OLD
"#;

#[test]
fn constants_have_the_types_of_c() {
    let builder = Header::new(API);
    let builder = builder.builder().macros("API_*");
    let expected = r#"API_OLD: u32 = 7
API_TYPE_CPU: i32 = 2
API_TYPE_GPU: i32 = 4
API_TYPE_ALL: u32 = 4294967295
API_ERROR: i32 = -1
API_WHOLE: u64 = 18446744073709551615
API_BYTE: u8 = 255
API_NAME: &str = "ab""#;
    assert_eq!(outline(builder.clone()), expected);
    assert_eq!(builder.model().unwrap().constants[1].doc, "The host.");
    assert_contains(&builder.generate().unwrap().warnings().concat(), "`3.14` is not an integer");
}

#[test]
fn an_enum_is_named_without_the_prefix() {
    let header = Header::new(API);
    let builder = header.builder().macros("DeviceType=API_TYPE_*");
    let program = "use generated::DeviceType::*; assert_eq!((Gpu.value(), All as u32), (4, !0));";
    Scratch::new().run_generated(&builder, program);
}

#[test]
fn no_case_goes_missing() {
    let header = Header::new(API);
    let builder = header.builder().macros("E=API_?????");
    assert_eq!(
        error(builder).lines().next(),
        Some("error: cannot read enum `E`: no 64-bit type holds all its values")
    );
    let builder = header.builder().macros("E=API_????");
    assert_contains(
        &error(builder.clone()),
        "cannot read the case `API_NAME` of `E`: it is a string",
    );
    assert_contains(&outline(builder.skip("API_NAME")), "E: u32 API_BYTE=255");
    assert_contains(
        &error(header.builder().macros("OTHER_*")),
        "the pattern `OTHER_*` matches no macro",
    );
}
