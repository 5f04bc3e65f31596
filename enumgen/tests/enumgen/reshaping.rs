//! `--bits`, `--open`, `--skip-case` and `--rename`.

use enumgen::{Builder, Format};
use serde_json::{Value, json};

use crate::support::{Scratch, THROUGH_SERDE, assert_contains, error, fixture};

const DRIVER: &str = "
    typedef enum { DRV_RESULT_OK, DRV_RESULT_FINE = 0, DRV_RESULT_LOST = -4, DRV_RESULT_FORCE = 0x7fffffff } drv_result_t;
    typedef enum {
        DRV_MEM_FLAG_READ = 1, DRV_MEM_FLAG_LOAD = 1, DRV_MEM_FLAG_WRITE = 4, DRV_MEM_FLAG_FORCE = 0x7fffffff
    } drv_mem_flag_t;
    enum class Signed { Low = 1, Top = -0x7fffffff - 1 };
    const int DRV_MOST = 3;";

fn driver(scratch: &Scratch) -> Builder {
    Builder::new().input(scratch.file("driver.h", DRIVER))
}

#[test]
fn c_flags_combine_and_lose_no_bit_in_their_text() {
    let scratch = Scratch::new();
    scratch.run_generated(
        &driver(&scratch).bits("*_flag_t").bits("Signed"),
        r#"
        use generated::{DrvMemFlag as Mem, Signed};
        assert_eq!(Mem::from_value(1 | 4), Some(Mem::READ | Mem::WRITE));
        assert_eq!((Mem::LOAD | Mem::WRITE).to_string(), "DRV_MEM_FLAG_READ|DRV_MEM_FLAG_WRITE");
        assert_eq!(Mem::from_value(0x11).unwrap().to_string(), "DRV_MEM_FLAG_READ|0x10");
        for value in 0..32 {
            let flags = Mem::from_value(value).unwrap();
            assert_eq!(flags.to_string().parse(), Ok(flags));
        }
        assert_eq!(Mem::symbolize("0x80000000"), None);
        assert_eq!(Signed::all().to_string().parse(), Ok(Signed::LOW | Signed::TOP));
        "#,
    );
}

#[test]
fn open_enums_hold_any_value() {
    let scratch = Scratch::new();
    let main = r#"
        use generated::*;
        extern "C" fn newer_driver() -> DrvResult { DrvResult::from(-77) }
        let unknown = newer_driver();
        assert!(!matches!(unknown, DrvResult::Ok | DrvResult::Lost));
        assert_eq!(format!("{unknown:>4} {unknown:?} {:?}", DrvResult::Fine), " -77 DrvResult(-77) Ok");
        assert_eq!(DrvResult::ALL, [DrvResult::Ok, DrvResult::Lost]);
        assert_eq!(DrvResult::Lost.known(), Some(KnownDrvResult::Lost));
        assert_eq!(DrvResult::from(KnownDrvResult::Lost), DrvResult(-4));
        let error = KnownDrvResult::try_from(unknown).unwrap_err();
        assert_eq!(error.to_string(), "-77 is not a valid KnownDrvResult");
        assert_eq!(DrvResult::symbolize("4294967296"), None);

        let flags = DrvMemFlag::from(0x8000_0005);
        assert_eq!(flags.to_string(), "DRV_MEM_FLAG_READ|DRV_MEM_FLAG_WRITE|0x80000000");
        assert_eq!((flags & !DrvMemFlag::READ).bits(), 0x8000_0004);
        assert_eq!(flags.iter().collect::<DrvMemFlag>(), flags);
        assert_eq!((flags.known(), DrvMemFlag::from_bits(flags.bits())), (None, None));

        fn survives<E: enum_support::Enum + serde::Serialize + serde::de::DeserializeOwned>(value: E) {
            assert_eq!(value.to_string().parse(), Ok(value));
            assert_eq!(through_serde(value), value);
        }
        for value in [0, 1, -4, 77, i32::MIN, -1] {
            survives(DrvResult(value));
            survives(Signed(value));
            survives(DrvMemFlag(value as u32));
        }
    "#;
    let builder = driver(&scratch).open("*").bits("*_flag_t").bits("Signed").skip_case("*_FORCE");
    scratch.run_generated(&builder.serde(true), &[THROUGH_SERDE, main].concat());
}

#[test]
fn an_unknown_value_is_never_written_as_another_case() {
    let scratch = Scratch::new();
    let schema = r#"def : I32Enum<"Width", "", [I32EnumCase<"Wide", 1, "16">]>;"#;
    scratch.run_generated(
        &Builder::new().input(scratch.schema("Width.td", schema)).open("Width"),
        r#"
        use generated::Width;
        assert_eq!([1, 16].map(|value| Width(value).to_string()), ["16", "0x10"]);
        assert_eq!("0x10".parse(), Ok(Width(16)));
        "#,
    );
}

#[test]
fn the_model_and_the_reference_show_each_option() {
    let scratch = Scratch::new();
    let builder =
        (driver(&scratch).open("drv_result_t").bits("*_flag_t").skip_case("drv_result_t::*_FORCE"))
            .rename("drv_result_t", "Status")
            .rename("drv_result_t::DRV_RESULT_LOST", "Gone")
            .rename("::DRV_MOST", "LIMIT");
    let model: Value = serde_json::to_value(builder.document().unwrap()).unwrap();
    let (status, flags) = (&model["enums"][0], &model["enums"][1]);
    assert_eq!(
        json!([status["rust"], status["open"], status["closed"]]),
        json!(["Status", true, "KnownStatus"])
    );
    let cases: Vec<_> =
        status["cases"].as_array().unwrap().iter().map(|case| &case["rust"]).collect();
    assert_eq!(cases, ["Ok", "Fine", "Gone"]);
    assert_eq!(json!([flags["kind"], flags["cases"][3]["rust"]]), json!(["bits", "FORCE"]));
    assert_eq!(model["constants"][0]["rust"], "LIMIT");

    let reference = builder.format(Format::Markdown).generate().unwrap();
    assert_contains(reference.text(), "the enum `Status`, held in `i32`. It is open");
}

#[test]
fn diff_reports_each_option() {
    let scratch = Scratch::new();
    let rules = |old: Builder, new: Builder| -> Vec<_> {
        old.diff(&new).unwrap().changes().iter().map(|change| change.rule).collect()
    };
    let plain = || driver(&scratch);
    assert_eq!(rules(plain(), plain().open("Signed")), ["openness-changed"]);
    assert_eq!(rules(plain(), plain().bits("Signed")), ["kind-changed"]);
    assert_eq!(rules(plain(), plain().skip_case("Top")), ["case-removed"]);
    assert_eq!(rules(plain(), plain().rename("Signed::Top", "High")), ["case-renamed"]);

    let saved = scratch.path("saved.json");
    plain().open("Signed").format(Format::Json).generate().unwrap().write(&saved).unwrap();
    let options = |builder: Builder| builder.open("Signed").skip_case("*_FORCE");
    assert_eq!(rules(options(Builder::new().input(saved)), options(plain())), [""; 0]);
}

#[test]
fn an_option_that_cannot_act_is_an_error() {
    let scratch = Scratch::new();
    let plain = || driver(&scratch);
    for (builder, message) in [
        (plain().bits("drv_mem_flags_t"), "did you mean `drv_mem_flag_t`"),
        (plain().open("DRV_MOST"), "the pattern `DRV_MOST` matches no enum"),
        (plain().skip_case("*_FORCED"), "the pattern `*_FORCED` matches no case"),
        (plain().rename("Low", "Least"), "give the whole path, such as `Signed::Low`"),
        (plain().rename("Signd", "Sign"), "did you mean `Signed`"),
        (plain().rename("Signed", "not a name"), "use `NotAName`"),
        (
            plain().rename("Signed", "DrvResult"),
            "cannot rename `Signed` to `DrvResult`: that name is taken",
        ),
        (plain().rename("Signed::Low", "A1").rename("Signed::Top", "A1"), "that name is taken"),
        (
            plain().rename("Signed::Low", "Top"),
            "cannot rename `Signed::Low` to `Top`: that name is taken",
        ),
        (
            plain().rename("drv_result_t", "Signed"),
            "cannot rename `drv_result_t` to `Signed`: that name is taken",
        ),
        (fixture("Shop.td").bits("*::Size"), "cannot make a bit enum of `demo::shop::Size`"),
    ] {
        assert_contains(&error(builder), message);
    }
}
