//! Folders of images, and NNabla's data sets.

use std::fs;
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, Rgba};
use nbla_core::{DType, random};
use nbla_train::data::{Crop, Dataset, ImageFolder, NnablaCsv, Table};

use crate::{assert_fails, has_own_process};

fn place(folder: &Path, name: &str) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    path
}

fn save(folder: &Path, name: &str, image: impl Into<DynamicImage>) {
    image.into().save_with_format(place(folder, name), ImageFormat::Png).unwrap();
}

#[test]
fn a_folder_as_people_have_it_gives_its_images_by_class() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save(folder, "cat/1 grey.PNG", ImageBuffer::from_pixel(3, 7, Luma([51u8])));
    save(folder, "cat/2 deep.png", ImageBuffer::from_pixel(4, 4, Rgb([65535u16, 0, 13107])));
    save(folder, "dog/more/3 misnamed.jpg", ImageBuffer::from_pixel(9, 2, Rgba([0u8, 0, 255, 204])));
    for stray in ["notes.txt", "cat/Thumbs.db", "cat/._1 grey.PNG", ".git/a.png", "__MACOSX/cat/a.png"] {
        fs::write(place(folder, stray), "stray").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder, folder.join("dog/loop")).unwrap();
    let data = ImageFolder::open(folder, [1, 1]).unwrap();
    let (x, t) = data.all().unwrap();
    assert_eq!((data.classes(), t.to_vec::<i32>()), (&["cat".into(), "dog".into()][..], vec![0, 0, 1]));
    assert_eq!(x.to_vec::<f32>(), [0.2, 0.2, 0.2, 1.0, 0.0, 0.2, 0.2, 0.2, 1.0]);
    let known = ["dog", "ant", "cat"].map(String::from);
    assert_eq!(data.clone().with_classes(&known).unwrap().all().unwrap().1.to_vec::<i32>(), [2, 2, 0]);
    assert_fails(data.clone().with_classes(&known[1..]), &["3 misnamed.jpg", "classes"]);
    assert_eq!(data.normalize([0.5; 3], [0.5, 0.25, 1.0]).batch(&[1]).unwrap().0.to_vec::<f32>(), [1.0, -2.0, -0.3]);
    assert_fails(ImageFolder::open(folder.join("cat"), [1, 1]), &["subfolder"]);
}

#[test]
fn a_photograph_is_turned_upright_and_refused_if_it_is_cut_short() {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), Vec::new());
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 100);
    // Orientation 6: the stored left edge is the top.
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&GrayImage::from_fn(16, 8, |x, _| Luma([if x < 8 { 255 } else { 0 }]))).unwrap();
    fs::write(place(folder.path(), "a/photo.JPEG"), &bytes).unwrap();
    let data = ImageFolder::open(&folder, [16, 8]).unwrap().grey();
    let pixels = data.all().unwrap().0.to_vec::<f32>();
    assert!(pixels[..64].iter().all(|&top| top > 0.95) && pixels[64..].iter().all(|&bottom| bottom < 0.05));
    for (bytes, cause) in
        [(&bytes[..bytes.len() - 4], "truncated"), (b"P5 60000 60000 255 ", "60000"), (b"", "not a PNG")]
    {
        fs::write(place(folder.path(), "a/photo.JPEG"), bytes).unwrap();
        assert_fails(data.all(), &["photo.JPEG", cause]);
    }
}

#[test]
fn crops_and_flips_take_the_right_pixels_and_follow_the_seed() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "a/row.png", GrayImage::from_fn(4, 1, |x, _| Luma([x as u8])));
    let data = ImageFolder::open(&folder, [1, 2]).unwrap().grey();
    let pairs = |data: &ImageFolder| {
        let x = random::with_seed(0, || data.batch(&[0; 200])).unwrap().0.to_vec::<f32>();
        Vec::from_iter(x.chunks(2).map(|pair| [0, 1].map(|at| (pair[at] * 255.0).round() as u8)))
    };
    assert_eq!(pairs(&data), [[1, 2]; 200]);
    let data = data.crop(Crop::Random(1.0)).flip();
    assert_eq!(pairs(&data), pairs(&data));
    let seen = Vec::from_iter(std::collections::BTreeSet::from_iter(pairs(&data)));
    assert_eq!(seen, [[0, 1], [1, 0], [1, 2], [2, 1], [2, 3], [3, 2]]);
}

#[test]
fn an_nnabla_data_set_has_images_vectors_and_matrices() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "images/a.png", ImageBuffer::from_pixel(2, 1, Luma([51u8])));
    fs::write(place(folder.path(), "m.csv"), "1,2\n3,4\n").unwrap();
    let text = "x:image,v__1,v__0,#note,m,y:label;no;yes\n./images/a.png,2,1,hi,m.csv,0\nimages\\a.png,4,3,,m.csv,1\n";
    fs::write(place(folder.path(), "set.csv"), text).unwrap();
    let data = NnablaCsv::open(folder.path().join("set.csv")).unwrap();
    assert_eq!(data.names(), ["x", "v", "m", "y"]);
    let batch = data.batch(&[1]).unwrap();
    assert_eq!(Vec::from_iter(batch.iter().map(|x| x.shape())), [&[1, 1, 1, 2][..], &[1, 2], &[1, 2, 2], &[1, 1]]);
    let values = Vec::from_iter(batch.iter().flat_map(|x| x.to_vec::<f32>()));
    assert_eq!(values, [0.2, 0.2, 3.0, 4.0, 1.0, 2.0, 3.0, 4.0, 1.0]);
}

fn dot(shade: u8) -> DynamicImage {
    ImageBuffer::from_pixel(2, 2, Rgb([shade; 3])).into()
}

fn labels(data: &ImageFolder) -> Vec<i32> {
    data.all().unwrap().1.to_vec()
}

#[test]
fn images_of_every_format_are_found_by_their_names_or_their_contents() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    let folder = tempfile::tempdir().unwrap();
    let named = [("1.webp", WebP), ("2.GIF", Gif), ("3.tif", Tiff), ("4.jpe", Jpeg), ("5.jfif", Jpeg), ("6.dib", Bmp)];
    for (name, format) in
        named.into_iter().chain([("7", Tiff), ("8.jpg_large", Jpeg), ("8.png.bak", Png), ("9.nef", Tiff)])
    {
        dot(102).save_with_format(place(folder.path(), &format!("a/{name}")), format).unwrap();
    }
    fs::write(folder.path().join("a/BMI"), "BMI of each patient").unwrap();
    assert_eq!(ImageFolder::open(&folder, [1, 1]).unwrap().all().unwrap().0.to_vec::<f32>(), [0.4; 3 * 8]);
}

#[test]
fn a_file_that_is_no_image_fails_at_open_unless_it_is_skipped() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "a/good.png", dot(0));
    let png = fs::read(folder.path().join("a/good.png")).unwrap();
    for (name, bytes) in [
        ("a/page.jpg", &b"<html>404</html>"[..]),
        ("a/empty.webp", b""),
        ("a/phone.heic", b"\0\0\0\x18ftypheic"),
        ("a/cut.png", &png[..50]),
        ("a/cut", &png[..50]),
    ] {
        let path = place(folder.path(), name);
        fs::write(&path, bytes).unwrap();
        assert_fails(ImageFolder::open(&folder, [1, 1]), &[name, "skip_unreadable"]);
        let data = ImageFolder::options().skip_unreadable().open(&folder, [1, 1]).unwrap();
        assert_eq!((labels(&data), data.skipped()), (vec![0], &[path.clone()][..]));
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_folder_without_images_never_shifts_the_labels() {
    let folder = tempfile::tempdir().unwrap();
    ["cat/1.png", "fox/1.png"].iter().for_each(|name| save(folder.path(), name, dot(0)));
    fs::write(place(folder.path(), "__pycache__/load.pyc"), "code").unwrap();
    assert_eq!(labels(&ImageFolder::open(&folder, [1, 1]).unwrap()), [0, 1]);
    fs::create_dir(folder.path().join("dog")).unwrap();
    assert_fails(ImageFolder::open(&folder, [1, 1]), &["dog", "no images", "with_classes"]);
    fs::write(folder.path().join("dog/1.png"), "broken").unwrap();
    let options = ImageFolder::options().skip_unreadable();
    assert_fails(options.clone().open(&folder, [1, 1]), &["dog", "no images"]);
    let known = ["cat", "dog", "fox"].map(String::from);
    assert_eq!(labels(&options.with_classes(&known).open(&folder, [1, 1]).unwrap()), [0, 2]);
}

#[test]
fn a_split_has_the_labels_of_the_training_split_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let open = |split: &str| ImageFolder::open(folder.path().join(split), [1, 1]);
    for class in
        ["train/cat", "train/dog", "train/fox", "test/cat", "test/fox", "Val_2/ant", "Val_2/fox", "dev/owl", "zoo/fox"]
    {
        save(folder.path(), &format!("{class}/1.png"), dot(0));
    }
    fs::create_dir(folder.path().join("Val_2/dog")).unwrap();
    for (split, expected) in
        [("train", &[0, 1, 2][..]), ("test", &[0, 2]), ("Val_2", &[3, 2]), ("dev", &[0]), ("zoo", &[0])]
    {
        assert_eq!(labels(&open(split).unwrap()), expected, "{split}");
    }
    save(folder.path(), "train_small/fox/1.png", dot(0));
    assert_fails(open("test"), &["differ", "with_classes"]);
}

#[cfg(target_os = "linux")]
#[test]
fn decoding_starts_no_thread_if_one_is_all_that_is_allowed() {
    if !has_own_process("image_files::decoding_starts_no_thread_if_one_is_all_that_is_allowed", "NBLA_THREADS", "1") {
        return;
    }
    let (folder, threads) = (tempfile::tempdir().unwrap(), || fs::read_dir("/proc/self/task").unwrap().count());
    save(folder.path(), "a/1.png", dot(0));
    fs::write(folder.path().join("set.csv"), "x\na/1.png\n").unwrap();
    let before = threads();
    ImageFolder::open(&folder, [8, 8]).unwrap().batch(&[0; 16]).map(drop).unwrap();
    NnablaCsv::open(folder.path().join("set.csv")).unwrap().batch(&[0; 16]).unwrap();
    assert_eq!(threads(), before);
}

#[test]
fn an_nnabla_data_set_loses_no_row_colour_or_digit() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "Images/Grey.PNG", GrayImage::from_pixel(2, 2, Luma([51])));
    save(folder.path(), "Images/colour.png", dot(102));
    fs::write(folder.path().join("times.csv"), "1700000001\n1700000031\n").unwrap();
    let path = folder.path().join("set.csv");
    let all = |text: &str| fs::write(&path, text).map(|()| NnablaCsv::open(&path)?.all()).unwrap();
    let images = all("x\nimages/COLOUR.png\nimages\\grey.png\n").unwrap();
    assert_eq!(images[0].to_vec::<f32>(), [[0.4; 12], [0.2; 12]].concat());
    assert_eq!(all("y:label;no;yes\n0\n1\n1\n").unwrap()[0].to_vec::<f32>(), [0.0, 1.0, 1.0]);
    for (text, parts) in [
        ("x\nImages/Grey.PNG\nImages/colour.png\n", &["colour.png", "[3, 2, 2]"][..]),
        ("Images/Grey.PNG,0\nImages/Grey.PNG,1\n", &["line 1", "header"]),
        ("x,y\nImages/Grey.PNG,0\n,1\n", &["line 3", "path"]),
        ("x,y,\n1,2,3\n", &["column 3", "no name"]),
        ("x,#note\n1,\"open\n2,shut\n", &["line 2", "quote"]),
        ("t\n1700000001\n1700000031\n", &["set.csv", "keep_f64"]),
        ("t\ntimes.csv\n", &["times.csv", "keep_f64"]),
    ] {
        assert_fails(all(text), parts);
    }
    let times = NnablaCsv::from_table(&Table::from_csv(&path).unwrap().keep_f64()).unwrap().all().unwrap();
    assert_eq!((times[0].dtype(), times[0].to_vec::<f64>()), (DType::F64, vec![1700000001.0, 1700000031.0]));
}
