//! Image files as arrays.

use std::io::{Cursor, Read};
use std::path::Path;

use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use nbla_core::{Array, Result, ensure, error};

use crate::path::{extension, read_file};

/// The most bytes in a file, and in its decoded pixels.
const MAX_BYTES: u64 = 256 << 20;

/// A decoded image: upright by its EXIF orientation, and laid over white where it was transparent.
#[derive(Clone, Debug)]
pub struct Image(DynamicImage);

impl Image {
    /// Whether the extension, in any case, is that of an image, even one in a format that [`load`](Self::load) lacks.
    pub fn has_extension(path: impl AsRef<Path>) -> bool {
        let extension = extension(path);
        ImageFormat::from_extension(&extension).is_some() || matches!(extension.as_str(), "heic" | "heif" | "jxl")
    }

    /// Reads PNG, JPEG, BMP or PNM, whatever the file's name says. The file and its pixels may each have 256 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), |mut file, len| {
            ensure!(len <= MAX_BYTES, "an image file may have at most {MAX_BYTES} bytes, not {len}");
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let mut reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
            let readable = reader.format().is_some_and(|format| format.reading_enabled());
            ensure!(readable, "this is not a PNG, JPEG, BMP or PNM image");
            ensure!(reader.format() != Some(ImageFormat::Jpeg) || jpeg_ends(&bytes), "the image is truncated");
            let mut limits = Limits::default();
            limits.max_alloc = Some(MAX_BYTES);
            reader.limits(limits);
            let damaged = |cause| error!("the image cannot be decoded: {cause}");
            let mut decoder = reader.into_decoder().map_err(damaged)?;
            let (width, height) = decoder.dimensions();
            let possible = (1..=MAX_BYTES).contains(&decoder.total_bytes());
            ensure!(possible, "the image has {width} by {height} pixels; they may take 1 to {MAX_BYTES} bytes");
            let orientation = decoder.orientation().map_err(damaged)?;
            let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
            image.apply_orientation(orientation);
            Ok(Self(over_white(image)))
        })
    }

    /// The height and the width.
    pub fn size(&self) -> [usize; 2] {
        [self.0.height(), self.0.width()].map(|size| size as usize)
    }

    /// 3 for an image in colour, and 1 for a grey one.
    pub fn channels(&self) -> usize {
        if self.0.color().has_color() { 3 } else { 1 }
    }

    /// The image stretched to `[height, width]`, bilinearly and without aliasing.
    #[must_use]
    pub fn resize(self, size: [usize; 2]) -> Self {
        let [height, width] = size.map(|size| size as u32);
        if size == self.size() { self } else { Self(self.0.resize_exact(width, height, FilterType::Triangle)) }
    }

    /// The part of `[height, width]` whose top left corner is at `[row, column]`, as far as the image reaches.
    #[must_use]
    pub fn crop(self, corner: [usize; 2], size: [usize; 2]) -> Self {
        let [[row, column], [height, width]] = [corner, size].map(|pair| pair.map(|size| size as u32));
        Self(self.0.crop_imm(column, row, width, height))
    }

    /// The `f32` array `(channels, height, width)` from 0 to `white`. There may be 1 channel or 3.
    pub fn to_array(&self, channels: usize, white: f64) -> Result<Array> {
        let pixels = match channels {
            1 => self.0.to_luma16().into_raw(),
            3 => self.0.to_rgb16().into_raw(),
            _ => return Err(error!("an image has 1 or 3 channels, not {channels}")),
        };
        let ([height, width], scale) = (self.size(), white / f64::from(u16::MAX));
        let value = |at| (f64::from(pixels[at]) * scale) as f32;
        nbla_core::catch(|| Array::from_fn([height, width, channels], value).permute([2, 0, 1]))
    }
}

/// Whether the end marker follows the headers. The decoder would fill what is missing with grey.
fn jpeg_ends(bytes: &[u8]) -> bool {
    // The application segments are passed over, because a thumbnail in one has an end marker of its own.
    let mut rest = &bytes[2..];
    while let &[0xFF, 0xE0..=0xEF, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xFF, 0xD9])
}

fn over_white(mut image: DynamicImage) -> DynamicImage {
    fn blend<T: Copy + Into<u32>>(samples: &mut [T], channels: usize, full: u32, narrow: fn(u32) -> T) {
        for pixel in samples.chunks_exact_mut(channels) {
            let alpha = pixel[channels - 1].into();
            pixel
                .iter_mut()
                .for_each(|sample| *sample = narrow(full - ((full - (*sample).into()) * alpha + full / 2) / full));
            pixel[channels - 1] = narrow(full);
        }
    }
    let channels = image.color().channel_count().into();
    match &mut image {
        DynamicImage::ImageLumaA8(pixels) => blend(pixels, channels, 0xFF, |value| value as u8),
        DynamicImage::ImageRgba8(pixels) => blend(pixels, channels, 0xFF, |value| value as u8),
        DynamicImage::ImageLumaA16(pixels) => blend(pixels, channels, 0xFFFF, |value| value as u16),
        DynamicImage::ImageRgba16(pixels) => blend(pixels, channels, 0xFFFF, |value| value as u16),
        _ => {}
    }
    image
}
