//! Folders of images, and NNabla's data sets.

use std::fs;
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgb, Rgba};
use nbla_core::random;
use nbla_train::data::{Crop, Dataset, ImageFolder, NnablaCsv};

use crate::assert_fails;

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
