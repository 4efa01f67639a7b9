//! Counts and times in words for people.

/// A number with its noun, such as "1 move" or "4,520 positions".
pub(crate) fn count(number: usize, noun: &str) -> String {
    let ending = match noun {
        _ if number == 1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", indicatif::HumanCount(number as u64))
}

/// A time to about three figures, in a unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(3600.0, "h"), (60.0, "min"), (1.0, "s"), (1e-3, "ms")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-6, "µs"));
    let amount = seconds / size;
    format!("{amount:.*} {unit}", usize::from(amount < 100.0) + usize::from(amount < 10.0))
}
