//! The record of every signature and constant that was ever published, each after the version that added it.

use super::{CODES, sections};

/// What compiled programs depend on. The names of parameters are not part of it.
pub(super) fn signatures() -> Vec<String> {
    let constants =
        CODES.iter().flat_map(|codes| codes.values).map(|(name, value, _)| format!("NBLA_{name} = {value}"));
    let functions = sections().flat_map(|(_, functions)| functions).map(|function| {
        let parameters: Vec<_> = function.parameters.iter().map(|(_, kind)| kind.in_c("")).collect();
        format!("{}({})", function.result.in_c(function.name), parameters.join(", "))
    });
    constants.chain(functions).collect()
}

/// The record with the signatures that are new in `version`. It is an error if any of its own has changed or gone.
pub(super) fn extend(record: &str, current: &[String], version: u32) -> Result<String, String> {
    let read = |line| str::split_once(line, ' ').and_then(|(since, signature)| Some((since.parse().ok()?, signature)));
    let old: Vec<(u32, &str)> = record.lines().map(read).collect::<Option<_>>().ok_or("the record is malformed")?;
    if let Some((_, lost)) = old.iter().find(|(_, signature)| !current.iter().any(|kept| kept == signature)) {
        return Err(format!("`{lost}` has changed or gone; keep it, and add a function with another name"));
    }
    let added: Vec<_> = current.iter().filter(|new| !old.iter().any(|(_, signature)| signature == new)).collect();
    let due = old.iter().map(|&(since, _)| since).max().unwrap_or(0) + u32::from(!added.is_empty());
    if version != due {
        return Err(format!("with {} additions, ABI_VERSION must be {due}, not {version}", added.len()));
    }
    let lines = old.into_iter().chain(added.into_iter().map(|signature| (version, signature.as_str())));
    Ok(lines.map(|(since, signature)| format!("{since} {signature}\n")).collect())
}

#[test]
fn a_change_is_refused_and_an_addition_needs_the_next_version() {
    let after = |current: &[&str], version| {
        extend("1 f(int)\n", &Vec::from_iter(current.iter().map(|&signature| signature.into())), version)
    };
    assert_eq!(after(&["f(int)"], 1).unwrap(), "1 f(int)\n");
    assert_eq!(after(&["g()", "f(int)"], 2).unwrap(), "1 f(int)\n2 g()\n");
    assert!(after(&["f(long)"], 2).unwrap_err().contains("`f(int)` has changed"));
    assert!(after(&[], 1).unwrap_err().contains("`f(int)` has changed or gone"));
    assert!(after(&["f(int)", "g()"], 1).unwrap_err().contains("must be 2"));
}
