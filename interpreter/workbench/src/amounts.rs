//! Counts and times in words for people.

/// A number with its noun, such as "1 move" or "4,520 positions".
pub fn count(number: usize, noun: &str) -> String {
    let ending = match noun {
        _ if number == 1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", with_commas(number as u64))
}

/// A number such as "4,520".
pub fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// A time to about three figures, in a unit that suits it.
pub fn duration(seconds: f64) -> String {
    let units = [(3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-6, "µs"));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 100.0) + usize::from(amount < 10.0))
}
