//! Our reader agrees with yaml_serde, on text that we did not write.

use proptest::collection::vec;
use proptest::prelude::*;
use zeinfo::types::Value;

use crate::round_trip::{seeded, value};

type Yaml = yaml_serde::Value;

/// YAML in any layout: a tree, and the choices that are made in writing it.
fn write(value: &Yaml, indent: usize, choose: &mut impl FnMut(usize) -> usize) -> String {
    let members: Vec<(Option<&Yaml>, &Yaml)> = match value {
        Yaml::Sequence(items) => items.iter().map(|item| (None, item)).collect(),
        Yaml::Mapping(map) => map.iter().map(|(key, value)| (Some(key), value)).collect(),
        _ => return format!(" {}", scalar(value, indent, choose)),
    };
    if members.is_empty() || choose(4) == 0 {
        return format!(" {}", in_brackets(value, indent, choose));
    }
    let indent = indent + 1 + choose(3);
    let lines = members.into_iter().map(|(key, member)| {
        let gap = ["\n", "\r\n", " # a: 'note\n", "\n\n  #\n", "  \n"][choose(5)];
        let lead =
            key.map_or("-".to_owned(), |key| format!("{}{}:", quoted(key), &" "[choose(2)..]));
        let mut text = write(member, indent, choose);
        // A list of one item may start on the line of a dash.
        if key.is_none()
            && member.as_sequence().is_some_and(|it| it.len() == 1)
            && !text.contains('#')
        {
            text = text.replacen(
                '\n',
                " ",
                usize::from(text.matches('\n').count() == 1 && text.starts_with('\n')),
            );
        }
        format!("{gap}{:indent$}{lead}{text}", "")
    });
    lines.collect()
}

fn in_brackets(value: &Yaml, indent: usize, choose: &mut impl FnMut(usize) -> usize) -> String {
    let comma =
        [",".to_owned(), " , ".to_owned(), format!(", # ]\n {:indent$}", "")][choose(3)].clone();
    let mut inner = |value| in_brackets(value, indent, choose);
    match value {
        Yaml::Sequence(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(inner)).join(&comma))
        }
        Yaml::Mapping(map) => {
            let entries =
                map.iter().map(|(key, value)| format!("{}: {}", quoted(key), inner(value)));
            format!("{{ {} }}", Vec::from_iter(entries).join(&comma))
        }
        _ => scalar(value, indent, choose),
    }
}

/// The words of a string may go on over lines, and so change it, for both readers alike.
fn scalar(value: &Yaml, indent: usize, choose: &mut impl FnMut(usize) -> usize) -> String {
    let Yaml::String(text) = value else { return quoted(value) };
    let gap = [" ", "\n ", " \n\n ", "\r\n "][choose(4)];
    let gap = format!("{gap}{:indent$}", "");
    match choose(3) {
        0 if !text.contains(['\'', '"', '\\']) => text.replace(' ', &gap),
        1 => format!("'{}'", text.replace('\'', "''").replace(' ', &gap)),
        _ => quoted(value)
            .replace(' ', &format!("{}{gap}", if gap.starts_with('\n') { "\\" } else { "" })),
    }
}

fn quoted(value: &Yaml) -> String {
    serde_json::to_string(value).unwrap()
}

fn tree() -> impl Strategy<Value = Yaml> {
    let words = || {
        const WORDS: &[&str] = &["a", "é", "it's", "b#c", "d-", "-e", "f\"", "g\\n", "on"];
        vec(prop::sample::select(WORDS), 1..4).prop_map(|words| Yaml::from(words.join(" ")))
    };
    let scalar = prop_oneof![Just(Yaml::Null), any::<i64>().prop_map(Yaml::from), words(), words()];
    scalar.prop_recursive(4, 24, 3, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..4).prop_map(Yaml::Sequence),
            vec((words(), inner), 0..4)
                .prop_map(|entries| Yaml::Mapping(entries.into_iter().collect())),
        ]
    })
}

fn agree(text: &str) -> Result<(), TestCaseError> {
    prop_assert_eq!(
        zeinfo::from_str::<Yaml>(text)?,
        yaml_serde::from_str::<Yaml>(text)?,
        "{}",
        text
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn on_any_layout(tree in tree(), choices in vec(any::<usize>(), 64)) {
        let mut choices = choices.into_iter().cycle();
        agree(&format!("root:{}", write(&tree, 0, &mut |count| choices.next().unwrap() % count)))?;
    }

    #[test]
    fn on_what_other_libraries_write(value in value()) {
        let document = Value::Map(vec![("root".into(), value)]);
        let json = serde_json::to_string(&document)?;
        // yaml_serde writes block scalars and explicit keys for these, and reads YAML 1.1's breaks.
        prop_assume!(!json.contains(['\u{85}', '\u{2028}', '\u{2029}']) && !json.contains("\\n") && !json.contains("\\r"));
        let text = yaml_serde::to_string(&document)?;
        let [ours, theirs] = [zeinfo::from_str::<Value>(&text)?, yaml_serde::from_str(&text)?];
        prop_assert_eq!(meaning(ours), theirs, "{}", text);
    }
}

/// `value` without its spellings.
fn meaning(value: Value) -> Value {
    match value {
        Value::Verbatim(spelling) => yaml_serde::from_str(&spelling).unwrap(),
        Value::List(items) => Value::List(items.into_iter().map(meaning).collect()),
        Value::Map(map) => {
            Value::Map(map.into_iter().map(|(key, it)| (key, meaning(it))).collect())
        }
        other => other,
    }
}
