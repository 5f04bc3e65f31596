//! Attributes print and parse as MLIR's do.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use crate::snapshots::generated::ParseAttrError;
use crate::snapshots::shop::{Drink, DrinkAttr, Extras, ExtrasAttr, Size, SizeAttr};
use crate::snapshots::till::OrderAttr;

/// The first of `texts` is what `attribute` prints, and all of them parse as it.
#[track_caller]
fn check<T: Copy + Debug + Display + PartialEq + FromStr<Err = ParseAttrError>>(
    attribute: T,
    texts: &[&str],
) {
    assert_eq!(attribute.to_string(), texts[0]);
    for text in texts {
        assert_eq!(text.parse(), Ok(attribute), "{text}");
    }
}

#[test]
fn dialect_attributes() {
    check(DrinkAttr(Drink::Tea), &["#shop<drink tea>", " #shop< drink  \"tea\" > "]);
    check(OrderAttr(Size::Tall), &["#till<order{size = large}>", "#till<order { size=tall }>"]);
    check(
        ExtrasAttr(Extras::all()),
        &[
            "#shop.extras<sweet, ice>",
            "#shop<extras<ice,milk,sugar>>",
            r#"#shop.extras<"sweet, ice">"#,
            "#shop.extras<plain, \"sweet\", ice>",
        ],
    );
    check(ExtrasAttr(Extras::empty()), &["#shop.extras<plain>"]);
}

#[test]
fn a_string_that_is_no_keyword_is_quoted() {
    check(DrinkAttr(Drink::Nothing), &[r#"#shop<drink "">"#]);
    check(
        DrinkAttr(Drink::FlatWhite),
        &[r#"#shop<drink "flat-white">"#, "#shop<drink flat-white>"],
    );
    check(
        DrinkAttr(Drink::Special),
        &[
            r#"#shop<drink "today's \22special\22 \\ \C3\A9">"#,
            r#"#shop<drink "today's \"special\" \5c é">"#,
        ],
    );
}

#[test]
fn integer_attributes() {
    check(SizeAttr(Size::Small), &["1 : i32", "0x1:i32"]);
    check(SizeAttr(Size::Bucket), &["-1 : i32", "4294967295 : i32"]);
    for value in [-1, 0xffff_ffff] {
        assert_eq!(SizeAttr::from_integer(32, value), Some(Size::Bucket.into()));
    }
    for (width, value) in [(64, 1), (32, 3), (32, 1 << 32 | 1), (32, -0xffff_ffff)] {
        assert_eq!(SizeAttr::from_integer(width, value), None, "{value} : i{width}");
    }
}

#[test]
fn errors_say_what_was_expected() {
    for text in ["1", "1 : i64", "3 : i32", "+1 : i32", "1 : ui32"] {
        let error = text.parse::<SizeAttr>().unwrap_err();
        assert_eq!(error.to_string(), "expected a value of Size as `... : i32`");
    }
    for text in
        ["", "tea", "#shop<drinktea>", "#shop.drink tea", "#shop<drink tea", "#bar<drink tea>"]
    {
        let error = text.parse::<DrinkAttr>().unwrap_err();
        assert_eq!(error.to_string(), "expected `#shop<drink ...>`");
    }
    let error = "#shop.extras<salt>".parse::<ExtrasAttr>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "invalid Extras, expected one of `milk`, `sugar`, `ice`, `sweet`, `plain`"
    );
}
