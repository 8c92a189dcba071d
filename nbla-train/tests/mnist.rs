use std::fs;
use std::path::Path;

use nbla_train::{Dataset, LabelledImages, Mnist};
use rand::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::{assert_fails, gzip};

const IMAGES: &str = "train-images-idx3-ubyte";
const LABELS: &str = "train-labels-idx1-ubyte";

fn idx(shape: &[u32], elements: &[u8]) -> Vec<u8> {
    let sizes = shape.iter().flat_map(|size| size.to_be_bytes());
    [0, 0, 8, shape.len() as u8].into_iter().chain(sizes).chain(elements.iter().copied()).collect()
}

fn images() -> Vec<u8> {
    idx(&[3, 1, 2], &[0, 255, 51, 102, 153, 204])
}

fn write(folder: &Path, name: impl Fn(&str) -> String, encode: fn(&[u8]) -> Vec<u8>) {
    for (original, contents) in [
        (IMAGES, images()),
        (LABELS, idx(&[3], &[7, 0, 9])),
        ("t10k-images-idx3-ubyte", idx(&[1, 1, 2], &[255, 0])),
        ("t10k-labels-idx1-ubyte", idx(&[1], &[4])),
    ] {
        let path = folder.join(name(original));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, encode(&contents)).unwrap();
    }
}

fn plain_folder() -> TempDir {
    let folder = tempdir().unwrap();
    write(folder.path(), str::to_owned, <[u8]>::to_vec);
    folder
}

#[test]
fn every_way_that_people_have_mnist_gives_the_same_data() {
    let names: [fn(&str) -> String; 13] = [
        str::to_owned,
        |name| format!("{name}.gz"),
        |name| name.replace("-idx", ".idx"),
        |name| name.replace("-idx", ".idx") + ".gz",
        |name| format!("MNIST/raw/{name}"),
        |name| format!("MNIST/raw/{name}.gz"),
        |name| format!("FashionMNIST/raw/{name}"),
        |name| format!("raw/{name}"),
        str::to_uppercase,
        |name| format!("mnist/Raw/{}.GZ", name.to_uppercase()),
        |name| format!("{}/{name}", name.to_uppercase()),
        |name| format!("{name}/{name}"),
        |name| format!("{name}/{}", name.replace("-idx", ".idx")),
    ];
    for name in names {
        for encode in [<[u8]>::to_vec, gzip] {
            let folder = tempdir().unwrap();
            write(folder.path(), name, encode);
            let mnist = Mnist::from_dir(&folder).unwrap();
            let (x, t) = mnist.train.batch(&[2, 0]).unwrap();
            assert_eq!(x.shape(), [2, 1, 1, 2]);
            assert_eq!(x.to_vec::<f32>(), [0.6, 0.8, 0.0, 1.0]);
            assert_eq!(t.to_vec::<i32>(), [9, 7]);
            assert_eq!(mnist.test.labels(), [4]);
        }
    }
}

#[test]
fn a_broken_download_is_an_error_that_names_the_file_and_the_cause() {
    let without_last = |bytes: Vec<u8>| bytes[..bytes.len() - 1].to_vec();
    let mut corrupt = gzip(&images());
    *corrupt.iter_mut().nth_back(5).unwrap() ^= 1;
    for (name, contents, cause) in [
        (IMAGES, b"\n<!DOCTYPE html><title>403 Forbidden</title>".to_vec(), "HTML"),
        (IMAGES, b"version https://git-lfs".to_vec(), "not IDX data"),
        (IMAGES, Vec::new(), "empty"),
        (IMAGES, images()[..9].to_vec(), "truncated"),
        (IMAGES, without_last(images()), "truncated"),
        (IMAGES, without_last(gzip(&images())), "truncated"),
        (IMAGES, corrupt, "damaged"),
        (IMAGES, [images(), vec![0]].concat(), "more data"),
        (IMAGES, idx(&[u32::MAX, 28, 28], &[0; 784]), "limit"),
        (IMAGES, idx(&[u32::MAX; 3], &[]), "limit"),
        (IMAGES, idx(&[2_000_000, 28, 28], &[0; 784]), "truncated"),
        (IMAGES, idx(&[3], &[7, 0, 9]), "rank 1"),
        (IMAGES, vec![0, 0, 13, 3], "only bytes"),
        (LABELS, idx(&[u32::MAX], &[7, 0, 9]), "limit"),
        (LABELS, idx(&[2], &[7, 0]), "2 labels for the 3 images"),
    ] {
        for suffix in ["", ".gz"] {
            let folder = plain_folder();
            fs::remove_file(folder.path().join(name)).unwrap();
            fs::write(folder.path().join(format!("{name}{suffix}")), &contents).unwrap();
            assert_fails(Mnist::from_dir(&folder), &[name, cause]);
        }
    }
}

#[test]
fn what_is_missing_is_named() {
    let folder = plain_folder();
    assert_fails(Mnist::from_dir(folder.path().join("elsewhere")), &["elsewhere"]);
    fs::remove_file(folder.path().join("t10k-labels-idx1-ubyte")).unwrap();
    assert_fails(Mnist::from_dir(&folder), &["no t10k-labels-idx1-ubyte"]);
}

#[test]
fn a_gzipped_file_with_a_flipped_bit_is_refused_or_read_rightly() {
    let mut random = StdRng::seed_from_u64(0);
    for _ in 0..300 {
        let mut bytes = gzip(&images());
        *bytes.choose_mut(&mut random).unwrap() ^= 1 << random.random_range(0..8);
        if let Ok(read) = LabelledImages::from_idx_bytes(&bytes, &idx(&[3], &[7, 0, 9])) {
            assert_eq!(read.batch(&[0, 1, 2]).unwrap().0.to_vec::<f32>(), [0.0, 1.0, 0.2, 0.4, 0.6, 0.8]);
        }
    }
}

#[test]
fn subsets_keep_images_with_their_labels() {
    let all = Mnist::from_dir(plain_folder()).unwrap().train;
    let (first, rest) = all.select([2, 0, 1]).split_at(1);
    assert_eq!((first.labels(), rest.labels(), all.first(9).len()), (&[9][..], &[7, 0][..], 3));
    assert_eq!(rest.batch(&[1]).unwrap().0.to_vec::<f32>(), [0.2, 0.4]);
    assert_fails(rest.batch(&[2]), &["no image 2 in a set of 2"]);
    assert_fails(LabelledImages::new([2, 2], vec![0; 7], vec![0; 2]), &["7 bytes"]);
}

#[test]
fn a_sample_per_class_is_balanced_and_follows_the_seed() {
    let labels = (0..200).map(|index| if index == 7 { 5 } else { index % 2 }).collect();
    let all = LabelledImages::new([1, 1], (0..200).collect(), labels).unwrap();
    let sample = |seed| nbla_core::random::with_seed(seed, || all.sample_per_class(3));
    assert_eq!(sample(0).labels(), [0, 0, 0, 1, 1, 1, 5]);
    let pixels = |seed| sample(seed).all().unwrap().0.to_vec::<f32>();
    assert!(pixels(0) == pixels(0) && pixels(0) != pixels(1));
}

#[cfg(target_os = "linux")]
#[test]
fn of_two_names_that_differ_in_case_only_the_exact_one_is_taken() {
    let folder = plain_folder();
    fs::write(folder.path().join(LABELS.to_uppercase()), idx(&[3], &[1, 1, 1])).unwrap();
    assert_eq!(Mnist::from_dir(&folder).unwrap().train.labels(), [7, 0, 9]);
    fs::rename(folder.path().join(LABELS), folder.path().join(LABELS.replace("train", "Train"))).unwrap();
    assert_fails(Mnist::from_dir(&folder), &["Train-labels", "TRAIN-LABELS"]);
}
