mod generated;

/// Answers each name with its ID and whether it is overloaded, asking each of these enums.
macro_rules! serve {
    ($($item:ty),*) => {
        for name in std::io::stdin().lines().map(Result::unwrap) {
            let answers = [$(<$item>::lookup(&name).map(|found| (found.value(), found.is_overloaded()))),*];
            let (id, is_overloaded) = answers.into_iter().flatten().next().unwrap_or_default();
            println!("{name} {id} {}", u8::from(is_overloaded));
        }
    };
}
