// Times calls of one of our functions. `calls.cpp` beside this does the same for mlir-tblgen's.

fn time_calls<T>(prepare: impl Fn(String) -> T, mut call: impl FnMut(&T) -> u64) {
    let inputs: Vec<T> = std::io::stdin().lines().map(|line| prepare(line.unwrap())).collect();
    // The C++ is called across files, so this is not inlined into the loop either.
    let call = std::hint::black_box(&mut call as &mut dyn FnMut(&T) -> u64);
    let round = |_| {
        let start = std::time::Instant::now();
        let sum = inputs.iter().fold(0, |sum: u64, input| sum.wrapping_add(call(input)));
        (start.elapsed(), sum)
    };
    let (best, sum) = (0..20).map(round).min().unwrap();
    print!("{} {sum}", best.as_nanos());
}
