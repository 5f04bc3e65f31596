use crate::{SMALL, with_buffers, zebin};

#[test]
fn spills_and_private_memory_are_chosen_by_version() {
    let spill = "type: scratch, usage: spill_fill_space, size: 2048";
    let private = "type: scratch, usage: private_space, size: 512, slot: 1";
    let global = "type: global, usage: private_space, size: 100, is_simt_thread: true";
    let both = "type: scratch, usage: single_space, size: 4096";
    for (version, stated, buffers, expected) in [
        ("1.20", "", &[spill, private][..], (2048, false, 512)),
        ("1.20", "", &[spill, global], (2048, false, 1600)),
        ("1.20", "", &[both], (4096, true, 0)),
        ("1.9", "", &[&*private.replace("slot: 1", "slot: 0")], (512, false, 0)),
        ("1.38", "spill_size: 7", &[spill], (2048, false, 0)),
        ("1.39", "spill_size: 7", &[both], (7, false, 0)),
        ("1.39", "", &[spill, private], (0, false, 0)),
        ("1.73", "private_size: 9", &[global], (0, false, 9)),
        ("1.73", "", &[global], (0, false, 1600)),
    ] {
        let text =
            with_buffers(buffers).replace("1.20", version).replace("has_dpas:        true", stated);
        let modules = zeinfo::read(text.as_bytes()).unwrap();
        let kernel = modules[0].kernel("on").unwrap();
        let spill = kernel.spill();
        assert_eq!((spill.bytes, spill.is_upper_bound, kernel.private_size()), expected, "{text}");
    }
}

#[test]
fn arguments_have_their_declarations_and_slots() {
    let modules = zeinfo::read(zebin()).unwrap();
    assert_eq!(modules[0].kernel("absent"), None);
    let kernel = modules[0].kernel("null").unwrap();
    assert_eq!(Some(kernel), modules[0].kernels().nth(1));
    let facts = kernel.arguments().into_iter().map(|argument| {
        let offsets = Vec::from_iter(argument.slots.iter().map(|slot| slot.offset));
        (&*argument.declaration.unwrap().name, argument.binding_table_index, offsets)
    });
    let expected = [("picture", Some(0), vec![None]), ("on", Some(1), vec![None, Some(32)])];
    assert_eq!(Vec::from_iter(facts), expected);
    assert_eq!(
        (kernel.slots().next().unwrap().arg_index, kernel.cross_thread_data_size()),
        (None, 64)
    );
}

#[test]
fn a_missing_register_count_is_none() {
    let modules = zeinfo::read(SMALL.replace("grf_count:       128", "").as_bytes()).unwrap();
    assert_eq!(modules[0].kernel("on").unwrap().grf_count(), None);
}
