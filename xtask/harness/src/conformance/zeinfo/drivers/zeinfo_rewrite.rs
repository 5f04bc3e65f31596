//! Reads a zebin with the types of several revisions, and writes it back with each.

fn rewrite<T: serde::Serialize + serde::de::DeserializeOwned>(file: &[u8]) {
    for section in zeinfo::sections(file).unwrap_or_default() {
        let info: T = zeinfo::from_str(section.text).unwrap();
        let types = std::any::type_name::<T>();
        assert!(zeinfo::to_string(&info).unwrap() == section.text, "{types} changed the text");
    }
}

fn main() {
    let file = std::fs::read(std::env::args().nth(1).unwrap()).unwrap();
    // CALLS
}
