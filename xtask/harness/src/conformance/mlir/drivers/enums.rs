// Answers questions about our enums. `enums.cpp` beside this answers them about mlir-tblgen's.

macro_rules! answer {
    ($type:ty, [$($case:ident)*], $max:expr, $complement:expr) => {
        |kind, argument| {
            if kind == "c" {
                return cases(&[$(<$type>::$case.value().into()),*], $max);
            }
            let value = match kind {
                "s" => <$type>::symbolize(&from_hex(argument)),
                _ => <$type>::from_value(argument.parse().unwrap()),
            };
            let complement: fn($type) -> $type = $complement;
            match value {
                Some(value) => found(value.value().into(), &value, complement(value).value().into()),
                None => "none".to_owned(),
            }
        }
    };
}

fn cases(values: &[u64], max: u64) -> String {
    values.iter().map(|value| format!("{value} ")).collect::<String>() + &format!("max {max}")
}

fn found(value: u64, text: &dyn std::fmt::Display, complement: u64) -> String {
    format!("{value} `{text}` {complement}")
}

fn from_hex(hex: &str) -> String {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    String::from_utf8((0..hex.len()).step_by(2).map(byte).collect()).unwrap()
}

fn serve(enums: &[fn(&str, &str) -> String]) {
    let mut answers = String::new();
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let (index, question) = line.split_once(' ').unwrap();
        answers += &enums[index.parse::<usize>().unwrap()](&question[..1], &question[1..]);
        answers.push('\n');
    }
    print!("{answers}");
}
