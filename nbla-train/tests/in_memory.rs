//! Arrays, splits and CIFAR-10.

use nbla_core::{Array, DType};
use nbla_train::data::{Cifar10, Dataset, InMemory};

use crate::assert_fails;

#[test]
fn arrays_give_the_same_rows_whatever_their_layout() {
    let data = InMemory::new([Array::from([[1, 2, 3], [4, 5, 6]]).permute([1, 0]), Array::from([7, 8, 9])]).unwrap();
    assert_eq!(data.batch(&[2, 0]).unwrap().map(|rows| rows.to_vec::<i32>()), [vec![3, 6, 1, 4], vec![9, 7]]);
    assert_fails(data.batch(&[3]), &["example 3"]);
    assert_fails(InMemory::new([Array::ones([2]), Array::ones([3])]), &["[2]", "[3]"]);
}

#[test]
fn a_split_has_each_example_once_and_follows_its_seed() {
    let data = InMemory::new([Array::arange(50, DType::I32)]).unwrap();
    let parts = |seed| <[_; 2]>::from(data.hold_out(0.2, seed)).map(|part| part.all().unwrap()[0].to_vec::<i32>());
    for seed in 0..20 {
        let mut all = parts(seed).concat();
        all.sort_unstable();
        assert_eq!((all, parts(seed)[1].len()), (Vec::from_iter(0..50), 10));
        assert!(parts(seed) == parts(seed) && parts(seed) != parts(seed + 1));
    }
}

#[test]
fn cifar_is_read_in_planes_and_checked() {
    let folder = tempfile::tempdir().unwrap();
    let record = |label: u8| [&[label][..], &[255; 1024], &[0; 1024], &[51; 1024]].concat();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    (1..=5).for_each(|number| write(&format!("data_batch_{number}.bin"), &record(number)));
    write("test_batch.bin", &record(9));
    let (x, t) = Cifar10::from_dir(&folder).unwrap().train.all().unwrap();
    assert_eq!(
        (x.slice((4, .., 31, 0)).to_vec::<f32>(), t.to_vec::<i32>()),
        (vec![1.0, 0.0, 0.2], vec![1, 2, 3, 4, 5])
    );
    for (bytes, cause) in [(&record(9)[1..], "truncated"), (&record(10), "label of image 0")] {
        write("test_batch.bin", bytes);
        assert_fails(Cifar10::from_dir(&folder), &["test_batch.bin", cause]);
    }
}

#[test]
fn cifars_names_match_in_any_letter_case() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("CIFAR-10-Batches-BIN");
    std::fs::create_dir(&inner).unwrap();
    for name in (1..=5).map(|number| format!("DATA_BATCH_{number}.BIN")).chain(["Test_Batch.bin".into()]) {
        std::fs::write(inner.join(name), [3; 3073]).unwrap();
    }
    let cifar = Cifar10::from_dir(&folder).unwrap();
    assert_eq!((cifar.train.len(), cifar.test.len()), (5, 1));
}
