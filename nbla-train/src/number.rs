//! Numbers as text.

/// Formats as C's `%g` does: six significant digits, no trailing zeros, and an exponent only for extreme values.
pub(crate) fn general(value: f64) -> String {
    if !value.is_finite() {
        return value.to_string().to_lowercase();
    }
    let trim = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{value:.5e}");
    let (digits, exponent) = scientific.split_once('e').expect("scientific notation has an exponent");
    match exponent.parse::<i32>().expect("an exponent is an integer") {
        exponent @ -4..6 => trim(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_printf_writes_them() {
        for (value, text) in [
            (0.0, "0"),
            (100000.0, "100000"),
            (999999.5, "1e+06"),
            (-1.23456789, "-1.23457"),
            (0.0001, "0.0001"),
            (0.00001234567, "1.23457e-05"),
            (1e300, "1e+300"),
            (f64::NAN, "nan"),
            (f64::NEG_INFINITY, "-inf"),
        ] {
            assert_eq!(super::general(value), text);
        }
    }
}
