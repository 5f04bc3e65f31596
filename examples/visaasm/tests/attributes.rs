//! The example, and through it the sets in `gpu-defs`.

use gpu_defs::visa_attributes::{
    Attribute, AttributeKind, AttributeType, AttributeValue, KernelAttributes, VarAttributes,
};
use visaasm::Listing;

const SAMPLE: &str = include_str!("scale.visaasm");

fn reprint(lines: &str) -> String {
    match format!(".kernel \"k\"\n{lines}").parse::<Listing>() {
        Ok(listing) => listing.to_string(),
        Err(error) => format!("{error:#}"),
    }
}

#[test]
fn reproduces_the_lines_however_the_file_was_saved() {
    let holds = |line: &&str| line.starts_with(".kernel_attr") || line.contains("attrs={");
    let expected: String = SAMPLE.lines().filter(holds).flat_map(|line| [line, "\n"]).collect();
    for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace('\n', "   \r\n"))] {
        assert_eq!(text.parse::<Listing>().unwrap().to_string(), expected);
    }
}

#[test]
fn fills_the_sets() {
    let Listing { kernels } = SAMPLE.parse().unwrap();
    let (scale, helper) = (&kernels[0].attributes, &kernels[1].attributes);
    assert_eq!((scale.target(), scale.simd_size(), scale.no_barrier()), (1, 16, true));
    assert_eq!(scale.output_asm_path(), "C:\\dumps//a \"b\", c\n.asm");
    assert_eq!((scale.r#extern(), helper.r#extern(), &*kernels[1].name), (false, true, "helper"));
    assert_eq!(kernels[0].variables[1].attributes.surface_usage(), 2);
}

#[test]
fn reads_old_names_and_other_spellings() {
    for (old, new) in [
        (r#"AsmName="\x41\101\1""#, r#"OutputAsmPath="AA\001""#),
        ("perThreadInputSize = 0x20 // bytes", "PerThreadInputSize=32"),
        ("crossThreadInputSize=64", "CrossThreadInputSize=64"),
        ("Target=1", "Target=\"3d\""),
        ("NoBarrier=1", "NoBarrier"),
        ("NoBarrier=0", "NoBarrier=0"),
    ] {
        assert_eq!(reprint(&format!(".kernel_attr {old}")), format!(".kernel_attr {new}\n"));
    }
}

#[test]
fn says_what_is_wrong() {
    for (line, message) in [
        (".kernel_attr Speed=1", "there is no attribute \"Speed\""),
        (".kernel_attr Output", "`Output` is an attribute of kind AK_VAR, not AK_KERNEL"),
        (".decl V attrs={Extern}", "`Extern` is an attribute of kind AK_KERNEL, not AK_VAR"),
        (".kernel_attr SLMSize", "`SLMSize` takes a value of type i32"),
        (
            ".kernel_attr SLMSize=4294967296",
            "`SLMSize` is of type i32, which cannot hold 4294967296",
        ),
        (".kernel_attr SimdSize=4", "`SimdSize` is 0, 8, 16 or 32, not 4"),
        (".kernel_attr Target=2", "`Target` is 0 or 1"),
        (".kernel_attr Target=\"cs\"", "`Target` is \"cm\" or \"3d\""),
        (".kernel_attr AsmName=\"cut", "expected one string in quotes"),
        (".decl V attrs={Output", "expected `attrs={...}` at the end of the line"),
    ] {
        assert_eq!(reprint(line), format!("line 2: {message}"));
    }
}

#[test]
fn the_table_is_known_at_compile_time() {
    const SIZE: Attribute = Attribute::CrossThreadInputSize;
    const FACTS: (AttributeKind, AttributeType, AttributeValue, &str) =
        (SIZE.kind(), SIZE.value_type(), SIZE.default_value(), SIZE.description());
    let about = "The bytes of payload that all threads share.";
    assert_eq!(FACTS, (AttributeKind::Kernel, AttributeType::I32, AttributeValue::Int(-1), about));
    assert_eq!((KernelAttributes::ATTRIBUTES.len(), VarAttributes::ATTRIBUTES.len()), (25, 10));
}

#[test]
fn a_set_tells_a_default_from_a_value() {
    let mut set = KernelAttributes::new();
    assert_eq!((set.cross_thread_input_size(), set.is_empty()), (-1, true));
    set.set_simd_size(0).set_by_name("OutputAsmPath", "out").unwrap();
    assert!(set.is_set(Attribute::SimdSize) && !set.is_set(Attribute::NumGRF));
    assert_eq!(set.get(Attribute::NumGRF), Some(AttributeValue::Int(0)));
    assert_eq!(set.get(Attribute::Output), None);
    set.unset(Attribute::SimdSize);
    assert_eq!(set.iter().collect::<Vec<_>>(), [(Attribute::OutputAsmPath, "out".into())]);
}

#[test]
fn a_set_is_a_map_in_serde() {
    let mut set = KernelAttributes::new();
    set.set_simd_size(8).set_no_barrier(false);
    let json = serde_json::to_string(&set).unwrap();
    assert_eq!(json, r#"{"NoBarrier":false,"SimdSize":8}"#);
    assert_eq!(serde_json::from_str::<KernelAttributes>(&json).unwrap(), set);
    let error = serde_json::from_str::<VarAttributes>(&json).unwrap_err().to_string();
    assert!(error.starts_with("`NoBarrier` is an attribute of kind AK_KERNEL"), "{error}");
}
