//! Checked-in output. It is compiled into these tests, which run it.
//!
//! `UPDATE_SNAPSHOTS=1 cargo test -p enumgen` rewrites it.

use enumgen::{Directory, Format};

use crate::support::{fixture, tests_folder};

#[rustfmt::skip]
#[allow(unreachable_pub)]
#[path = "snapshots/shop.rs"]
pub(crate) mod generated;

pub(crate) use generated::demo::{shop, till};

#[test]
fn snapshots_are_current() {
    let builders = [
        ("shop.rs", fixture("Shop.td").serde(true)),
        ("shop.md", fixture("Shop.td").format(Format::Markdown)),
        ("prose.md", fixture("Prose.td").format(Format::Markdown)),
        ("shop.json", fixture("Shop.td").only("*::Size").only("*::Extras").format(Format::Json)),
    ];
    let mut directory = Directory::new(tests_folder().join("snapshots"));
    for (name, builder) in builders {
        directory = directory.file(name, builder.generate().unwrap());
    }
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        directory.write().unwrap();
    }
    let drift: String = directory.check().unwrap().iter().map(ToString::to_string).collect();
    assert!(drift.is_empty(), "{drift}\nset UPDATE_SNAPSHOTS=1 to accept this");
}
