//! Numbers as spreadsheets write them.

/// What people write for a value that is unknown.
pub(super) const MISSING: [&str; 7] = ["?", "-", "na", "n/a", "#n/a", "nan", "null"];

/// The mark between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

pub(super) fn is_missing(cell: &str, marks: &[impl AsRef<str>]) -> bool {
    cell.is_empty() || marks.iter().any(|mark| cell.eq_ignore_ascii_case(mark.as_ref()))
}

/// The cell's value, which may be infinite. Any mark between thousands must have exactly three digits after it.
pub(super) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let plain = |text: &str| text.parse().ok().filter(|value: &f64| !value.is_nan());
    if let Some(value) = plain(cell).filter(|_| !cell.contains(other)) {
        return Some(value);
    }
    if let Some(value) = ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)) {
        return Some(value as f64);
    }
    if let Some(unsigned) = cell.strip_prefix('−').filter(|rest| !rest.starts_with(['-', '−', '+'])) {
        return parse(unsigned, decimal).map(|value| -value);
    }
    let (sign, unsigned) = cell.strip_prefix('-').map_or(("", cell), |rest| ("-", rest));
    let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
    let groups: Vec<_> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&groups[0].len()) && digits(groups[0]) && !groups[0].starts_with('0');
    let grouped = groups.len() == 1 || leads && groups[1..].iter().all(|group| group.len() == 3 && digits(group));
    grouped.then(|| plain(&format!("{sign}{}.{fraction}", groups.concat())))?
}
