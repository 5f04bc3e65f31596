//! Code that is written once for any enum, set of flags or attribute.

use crate::snapshots::generated::enum_support::{Attr, Enum, Flags};
use crate::snapshots::shop::{Extras, Size, SizeAttr};

#[test]
fn one_parser_serves_every_enum() {
    fn parse<E: Enum>(text: &str) -> Result<i128, String> {
        let choices: Vec<_> = E::CASES.iter().map(|(string, _)| *string).collect();
        let case = E::symbolize(text).ok_or(format!("{}: {}", E::NAME, choices[0]))?;
        assert_eq!(E::from_value(case.value()), Some(case));
        Ok(case.value().into())
    }

    assert_eq!(parse::<Size>("large"), Ok(2));
    assert_eq!(parse::<Size>("huge"), Err("Size: small".to_owned()));
    assert_eq!(parse::<Extras>("sweet, ice"), Ok(Extras::all().value().into()));
}

#[test]
fn flags_combine_without_naming_their_type() {
    fn others<F: Flags>(flags: F) -> F {
        assert!(F::all().contains(flags));
        F::all().into_iter().filter(|&flag| !flags.contains(flag)).collect()
    }

    assert_eq!(others(Extras::ICE), !Extras::ICE);
}

#[test]
fn an_attribute_goes_through_its_text() {
    fn round_trip<A: Attr>(value: A::Value) -> (&'static str, A::Value) {
        (A::CLASS, A::new(value).to_string().parse::<A>().unwrap().get())
    }

    assert_eq!(round_trip::<SizeAttr>(Size::Large), ("demo::shop::SizeAttr", Size::Large));
}
