//! The README and the pages of the manual.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([root.join("README.md")]).map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn every_rust_block_is_compiled() {
    for (path, text) in pages().filter(|(_, text)| text.contains("```rust")) {
        assert!(nbla_tests::PAGES.iter().any(|page| path.ends_with(page)), "add {path:?} to tests/src/manual.rs");
        assert!(!text.contains("```rust,ignore"), "{path:?} has a block that is not compiled");
    }
}

#[test]
fn every_link_within_the_repository_leads_to_a_file_and_a_heading() {
    for (path, text) in pages() {
        let prose = text.split("```").step_by(2).flat_map(|part| part.split("](").skip(1));
        for link in prose.filter_map(|rest| Some(rest.split_once(')')?.0)).filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let slug = |line: &str| {
                let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
                words.replace(|mark: char| !mark.is_alphanumeric() && !"-_".contains(mark), "")
            };
            let has_heading = || fs::read_to_string(&target).unwrap().lines().any(|line| slug(line) == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{path:?} links to {link}");
        }
    }
}
