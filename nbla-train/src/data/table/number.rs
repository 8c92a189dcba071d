//! Numbers as spreadsheets write them.

/// The mark between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// The cell's finite value. Any mark between thousands must have exactly three digits after it.
pub(super) fn parse(cell: &str, decimal: Decimal) -> Option<f32> {
    let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    let finite = |text: &str| text.parse().ok().filter(|value: &f32| value.is_finite());
    if let Some(value) = finite(cell).filter(|_| !cell.contains(other)) {
        return Some(value);
    }
    if let Some(value) = ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)) {
        return Some(value as f32);
    }
    let (sign, unsigned) = cell.strip_prefix(['-', '−']).map_or(("", cell), |rest| ("-", rest));
    let (whole, fraction) = unsigned.split_once(mark).unwrap_or((unsigned, ""));
    let groups: Vec<_> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = (1..=3).contains(&groups[0].len()) && digits(groups[0]) && !groups[0].starts_with('0');
    let grouped = groups.len() == 1 || leads && groups[1..].iter().all(|group| group.len() == 3 && digits(group));
    grouped.then(|| finite(&format!("{sign}{}.{fraction}", groups.concat())))?
}
