use nbla_train::RunFolder;
use tempfile::tempdir;

use crate::assert_fails;

#[test]
fn a_fresh_folder_comes_after_all_earlier_ones() {
    let parent = tempdir().unwrap();
    assert_fails(RunFolder::latest(&parent, "net"), &["no run of net"]);
    assert_eq!(RunFolder::fresh(&parent, "net").unwrap().path(), parent.path().join("net-1"));
    for name in ["net-9", "net-old", "network-50"] {
        std::fs::create_dir(parent.path().join(name)).unwrap();
    }
    assert_eq!(RunFolder::fresh(&parent, "net").unwrap().path(), parent.path().join("net-10"));
    assert_eq!(RunFolder::latest(&parent, "net").unwrap().path(), parent.path().join("net-10"));
}

#[test]
fn a_folder_has_one_run_at_a_time() {
    let folder = tempdir().unwrap();
    let first = RunFolder::open(folder.path()).unwrap();
    assert_fails(RunFolder::open(folder.path()), &["another run"]);
    drop(first);
    RunFolder::open(folder.path()).unwrap();
}

#[test]
fn the_remains_of_an_unfinished_write_are_cleared() {
    let folder = tempdir().unwrap();
    let names = || Vec::from_iter(folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()));
    let mut unfinished = Vec::new();
    nbla_core::write_atomically(folder.path().join("result"), |_| {
        unfinished = names();
        Ok(())
    })
    .unwrap();
    std::fs::write(folder.path().join(&unfinished[0]), "half").unwrap();
    RunFolder::open(folder.path()).unwrap();
    assert!(names().contains(&"result".into()) && !names().contains(&unfinished[0]));
}
