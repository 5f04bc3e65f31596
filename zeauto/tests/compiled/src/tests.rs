use serde_json::json;

use crate::every_type::{CacheMode, Root, Version, VERSION};
use crate::hostile;

#[test]
fn absent_keys_have_their_defaults_and_are_not_written() {
    let root: Root = zeinfo::from_str("version: 2.10").unwrap();
    assert_eq!(root, Root::default());
    assert_eq!((root.wide, root.count, root.enabled), (-5_000_000_000, None, true));
    assert_eq!((root.ratio.to_string(), &*root.label), ("3.14159".into(), "none"));
    assert_eq!((&root.cache_mode, &root.tree), (&CacheMode::Mode2way, &None));
    assert_eq!((root.corner, root.corner_or_default()), (None, [0, 1, 2]));
    assert_eq!((root.steps_or_default(), root.weights_or_default()), (vec![4], [0.5, -1.0]));
    assert_eq!(root.names_or_default(), ["a", "b"]);
    assert_eq!(serde_json::to_value(&root).unwrap(), json!({"version": "2.10"}));
}

#[test]
fn every_type_is_written_as_it_was_read() {
    let text = "\
---
version:         '2.9'
wide:            9223372036854775807
count:           0
enabled:         false
ratio:           -0
label:           ''
corner:          [ 0, 1, 2 ]
steps:           []
weights:         [ inf, 1e-05 ]
names:
  - x
  - '1'
flags:           [ true, false ]
cache_mode:      direct
tree:
  id:              1
  children:
    - id:              2
...
";
    let root: Root = zeinfo::from_str(text).unwrap();
    assert_eq!(zeinfo::to_string(&root).unwrap(), text);
    assert!(root.version < VERSION && VERSION == Version { major: 2, minor: 10 });
    assert_eq!(CacheMode::ALL, [CacheMode::ModeDirect, CacheMode::Mode2way]);
}

#[test]
fn awkward_names_keep_their_spelling() {
    let json = json!({"type": {"C": 1.5}, "self": [{"argNo": "\"); panic!(\""}], "gen": "unknown",
        "unknown": "x", "Unknown": 1, "a\"b\\c\u{202e}": true, "3d": [2], "3D": [3]});
    let read: hostile::Self_ = serde_json::from_value(json.clone()).unwrap();
    assert_eq!(read.unknown_names(), []);
    assert_eq!((&read.r#gen, &*read.unknown_), (&Some(hostile::Result_::Unknown_), "x"));
    assert_eq!(serde_json::to_value(&read).unwrap(), json);
    assert_eq!(hostile::Self_::default().unknown_, "a\"b\\c");
}
