//! The header of an `.npy` file: a Python dictionary with the keys `descr`, `fortran_order` and `shape`.

/// What the header says of an array.
pub(super) struct Header<'a> {
    /// NumPy's name of the dtype, such as `<f4`, or `None` for records.
    pub dtype: Option<&'a str>,
    pub fortran_order: bool,
    pub shape: Vec<u64>,
}

/// Python 2 wrote `u'shape'` and `2L` where Python 3 writes `'shape'` and `2`.
pub(super) fn parse(text: &str) -> Option<Header<'_>> {
    let value = |key: &str| {
        let after = text.match_indices(key).map(|(at, _)| &text[at + key.len()..]);
        after.filter_map(|rest| rest.strip_prefix(['\'', '"'])?.trim_start().strip_prefix(':')).next().map(str::trim)
    };
    let dtype = value("descr")?.trim_start_matches('u');
    let dtype = if dtype.starts_with('[') { None } else { dtype.strip_prefix(['\'', '"'])?.split(['\'', '"']).next() };
    let fortran_order = match value("fortran_order")?.split([',', '}']).next()?.trim() {
        "True" => true,
        "False" => false,
        _ => return None,
    };
    let sizes = value("shape")?.strip_prefix('(')?.split_once(')')?.0.trim().split_terminator(',');
    let shape = sizes.map(|size| size.trim().trim_end_matches('L').parse().ok()).collect::<Option<_>>()?;
    Some(Header { dtype, fortran_order, shape })
}
