mod generated;

use std::fmt::Display;
use std::str::FromStr;

/// Prints a line for each of `attributes`: its class, and its text. If there is input, that has a
/// line of MLIR's for each, and the text is that of what we read there.
fn show<T: Display + FromStr<Err: Display>>(class: &str, attributes: impl Iterator<Item = T>) {
    for attribute in attributes {
        match std::io::stdin().lines().next().map(|line| line.unwrap().parse::<T>()) {
            None => println!("{class} {attribute}"),
            Some(Ok(read)) => println!("{class} {read}"),
            Some(Err(error)) => println!("{class} {error}"),
        }
    }
}
