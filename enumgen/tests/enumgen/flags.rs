//! What a bit enum does.

use crate::snapshots::shop::{Extras, Lid};

#[test]
fn a_primary_group_prints_in_place_of_its_bits() {
    let texts = [0, 1, 3, 9, 11].map(|bits| Extras::from_value(bits).unwrap().to_string());
    assert_eq!(texts, ["plain", "milk", "sweet", "milk, ice", "sweet, ice"]);
    assert_eq!(&*Extras::SWEET.stringify(), "sweet");
}

#[test]
fn otherwise_every_case_that_is_set_prints() {
    let texts = [0, 2, 7, 1 << 63 | 1].map(|bits| Lid::from_value(bits).unwrap().to_string());
    assert_eq!(texts, ["", "", "flat|dome|both", "flat|sealed"]);
}

#[test]
fn pieces_are_trimmed_and_zero_stands_alone() {
    assert_eq!(Extras::symbolize("\x0bice,milk ,\tmilk\r\n"), Some(Extras::ICE | Extras::MILK));
    assert_eq!(Extras::symbolize("plain"), Some(Extras::empty()));
    for text in ["", " plain", "plain, ice", "ice,", "ice|milk", "ice milk"] {
        assert_eq!(Extras::symbolize(text), None, "{text:?}");
    }
    assert_eq!(Lid::symbolize(""), None);
}

#[test]
fn unknown_bits_never_get_in() {
    assert_eq!(Extras::from_bits(4), None);
    assert_eq!(Extras::from_bits_truncate(u32::MAX), Extras::all());
    assert_eq!((!Extras::SWEET).bits(), 8);
}

#[test]
fn is_a_set() {
    let mut extras = Extras::default();
    assert!(extras.is_empty());
    extras |= Extras::SWEET;
    extras ^= Extras::SUGAR | Extras::ICE;
    assert_eq!(extras, Extras::MILK | Extras::ICE);
    assert!(extras.intersects(Extras::SWEET) && !extras.contains(Extras::SWEET));
    assert_eq!((extras - Extras::SWEET, extras & Extras::SWEET), (Extras::ICE, Extras::MILK));
    extras.set(Extras::SUGAR, true);
    assert!(extras.is_all());
    extras.remove(Extras::MILK);
    extras.toggle(Extras::ICE);
    extras.extend([Extras::MILK]);
    assert_eq!(Extras::from_name("SWEET"), Some(extras));
}

#[test]
fn iteration_and_debug_lose_no_bit() {
    assert_eq!(Vec::from_iter(Extras::SWEET), [Extras::MILK, Extras::SUGAR]);
    let half_a_dome = Lid::from_value(3).unwrap();
    assert_eq!(Vec::from_iter(half_a_dome.iter_names()), [("FLAT", Lid::FLAT)]);
    assert_eq!(half_a_dome.iter().collect::<Lid>(), half_a_dome);
    assert_eq!(
        format!("{half_a_dome:?} {:?} {:#b}", Lid::empty(), Lid::DOME),
        "Lid(FLAT | 0x2) Lid(0x0) 0b110"
    );
}
