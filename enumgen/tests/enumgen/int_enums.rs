//! What an enum whose value is one case does.

use crate::snapshots::shop::{Drink, Size};

#[test]
fn converts_in_constants() {
    const TEXT: &str = Size::Small.stringify();
    const CASE: Option<Size> = Size::from_value(Size::MAX_VALUE);
    assert_eq!((TEXT, CASE), ("small", Some(Size::Bucket)));
    assert_eq!(u32::from(Size::Bucket), u32::MAX);
    assert_eq!(Size::try_from(2), Ok(Size::Large));
    assert_eq!(format!("[{:>7}]", Size::Large), "[  large]");
}

#[test]
fn strings_match_exactly() {
    for text in ["Small", " small", "smal", ""] {
        assert_eq!(Size::symbolize(text), None, "{text:?}");
    }
    for text in ["te", "mocho", "espresso ", "flat_white"] {
        assert_eq!(Drink::symbolize(text), None, "{text:?}");
    }
}

#[test]
fn the_first_of_two_equal_strings_wins() {
    for &drink in Drink::ALL {
        let expected = if drink == Drink::Chai { Drink::Tea } else { drink };
        assert_eq!(drink.to_string().parse(), Ok(expected));
    }
}

#[test]
fn an_alias_parses_and_prints_as_the_first() {
    assert_eq!(Size::ALL, [Size::Small, Size::Large, Size::Bucket]);
    assert!(matches!(Size::symbolize("tall"), Some(Size::Tall)));
    assert_eq!(Size::Tall.stringify(), "large");
}

#[test]
fn errors_say_what_is_valid() {
    let error: Box<dyn std::error::Error> = "huge".parse::<Size>().unwrap_err().into();
    assert_eq!(
        error.to_string(),
        "invalid Size, expected one of `small`, `large`, `tall`, `bucket`"
    );
    assert_eq!(Size::try_from(3).unwrap_err().to_string(), "3 is not a valid Size");
}
