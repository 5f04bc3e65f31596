//! Any value reads back as itself.

use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zeinfo::types::*;

/// Mostly strings that YAML could take for something else.
fn text() -> impl Strategy<Value = String> {
    const PARTS: &[&str] = &[
        "0", "1", "0b", "0x", "0o", "e", ".", "...", "---", "-", "+", " ", "\t", "\n", "\r", ":",
        "#", ",", "[", "}", "'", "\"", "\\", "&", "*", "~", "?", "null", "true", "on", "inf", "a",
        "\0", "\x7f", "\u{85}", "\u{2028}", "\u{feff}", "\u{ffff}", "é",
    ];
    prop_oneof![
        4 => vec(prop::sample::select(PARTS), 0..4).prop_map(|parts| parts.concat()),
        1 => vec(any::<char>(), 0..8).prop_map(String::from_iter),
    ]
}

pub(crate) fn value() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i128>().prop_map(Value::Int),
        (any::<f64>() | prop::num::f64::INFINITE).prop_map(Value::Float),
        text().prop_map(Value::Str),
    ];
    scalar.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::List),
            btree_map(text(), inner, 0..3).prop_map(|map| Value::Map(Vec::from_iter(map))),
        ]
    })
}

fn unknown() -> impl Strategy<Value = UnknownKeys> {
    vec((text(), value()), 0..3).prop_map(|entries| {
        let mut unknown = UnknownKeys::default();
        for (key, value) in entries {
            unknown.insert(&key, value);
        }
        unknown
    })
}

prop_compose! {
    fn kernel()(
        (name, vec_type_hint, arg_type) in (text(), text(), text()),
        (simd_size, arg_index, has_dpas) in (any::<i32>(), -2..2, any::<bool>()),
        required_work_group_size in option::of([0..2, 0..2, 0..2]),
        addrmode in option::of(prop::sample::select(ArgAddrMode::ALL)),
        unknown in [unknown(), unknown()],
    ) -> Kernel {
        let [unknown, debug_unknown] = unknown;
        let arg_type = ArgType::from(&*arg_type);
        Kernel {
            name,
            user_attributes: UserAttribute { vec_type_hint, ..Default::default() },
            execution_env: ExecutionEnv {
                simd_size, has_dpas, required_work_group_size, ..Default::default()
            },
            payload_arguments: vec![
                PayloadArgument { arg_type, arg_index, addrmode, unknown, ..Default::default() },
            ],
            debug_env: DebugEnv { unknown: debug_unknown, ..Default::default() },
            ..Default::default()
        }
    }
}

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_document_reads_back_as_itself(
        kernels in vec(kernel(), 0..4),
        (factor, c) in (any::<f32>() | prop::num::f32::INFINITE, any::<f32>()),
        unknown in unknown(),
    ) {
        let kcm_loop_count_exps = vec![KCMLoopCountExp { factor, c, ..Default::default() }];
        let kernels_cost_info = vec![KernelCostInfo { kcm_loop_count_exps, ..Default::default() }];
        let info = Container { kernels, kernels_cost_info, unknown, ..Default::default() };
        let text = zeinfo::to_string(&info)?;
        prop_assert_eq!(zeinfo::from_str::<Container>(&text)?, info, "{}", text);
    }
}
