//! Image files.

use nbla_formats::Image;

use crate::{Scratch, assert_fails};

const JPEG: &[u8] = include_bytes!("data/photo.jpg");
const PHOTOS: [(&str, &[u8]); 6] = [
    ("photo.png", include_bytes!("data/photo.png")),
    ("photo.bmp", include_bytes!("data/photo.bmp")),
    ("photo.gif", include_bytes!("data/photo.gif")),
    ("photo.jpg", JPEG),
    ("photo.tiff", include_bytes!("data/photo.tiff")),
    ("photo.webp", include_bytes!("data/photo.webp")),
];

fn pixels(scratch: &Scratch, name: &str, bytes: &[u8], channels: usize) -> nbla_core::Result<Vec<f32>> {
    let path = scratch.file(name, bytes);
    let image = Image::load(&path);
    assert_eq!(Image::check(&path).is_ok(), image.is_ok(), "{name} with {} bytes", bytes.len());
    Ok(image?.to_array(channels, 255.0)?.to_vec())
}

#[test]
fn colour_becomes_the_grey_of_pillow() {
    let colours = [255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255, 200, 100, 50, 7, 7, 7];
    let bytes = [&b"P6 6 1 255 "[..], &colours].concat();
    assert_eq!(pixels(&Scratch::new(), "a.ppm", &bytes, 1).unwrap(), [76.0, 150.0, 29.0, 255.0, 124.0, 7.0]);
}

#[test]
fn each_format_gives_the_whole_picture_or_an_error_wherever_it_is_cut() {
    let scratch = Scratch::new();
    let original = pixels(&scratch, PHOTOS[0].0, PHOTOS[0].1, 3).unwrap();
    for (name, bytes) in PHOTOS {
        let whole = pixels(&scratch, name, bytes, 3).unwrap();
        let error = whole.iter().zip(&original).map(|(a, b)| (a - b).abs()).sum::<f32>() / original.len() as f32;
        assert!(whole.len() == original.len() && error < 5.0, "{name}: {error}");
        for len in 0..bytes.len() {
            assert!(pixels(&scratch, name, &bytes[..len], 3).ok().is_none_or(|cut| cut == whole), "{name} at {len}");
        }
    }
}

#[test]
fn an_end_marker_within_a_segment_does_not_make_a_jpeg_whole() {
    let scratch = Scratch::new();
    let segment = |marker, body: &[u8]| [&[0xFF, marker], &(body.len() as u16 + 2).to_be_bytes()[..], body].concat();
    let (comment, thumbnail) = (segment(0xFE, b"a comment"), segment(0xE1, JPEG));
    for headers in [thumbnail.clone(), [comment, thumbnail].concat(), segment(0xFE, &[0xFF, 0xD9])] {
        let bytes = [&JPEG[..2], &headers, &JPEG[2..]].concat();
        let followed = [&bytes[..], b"a video"].concat();
        assert_eq!(pixels(&scratch, "a.jpg", &followed, 3).unwrap(), pixels(&scratch, "a.jpg", JPEG, 3).unwrap());
        assert_fails(pixels(&scratch, "a.jpg", &bytes[..bytes.len() - 20], 3), &["a.jpg", "truncated"]);
    }
}
