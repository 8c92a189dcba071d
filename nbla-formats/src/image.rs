//! Image files as arrays.

use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use nbla_core::{Array, Error, Result, ensure, error};

use crate::path::{extension, read_file};

/// The most bytes in a file, and in its decoded pixels.
const MAX_BYTES: u64 = 256 << 20;
/// Extensions of images that the library does not know.
const EXTENSIONS: [&str; 12] = ["dib", "jpe", "jif", "jfi", "pjp", "pjpeg", "mpo", "heic", "heif", "jxl", "jp2", "j2k"];
/// The weights of red, green and blue in grey, by BT.601, in 65536ths as Pillow has them.
const LUMA: [u64; 3] = [19595, 38470, 7471];

/// A decoded image: upright by its EXIF orientation, and laid over white where it was transparent.
#[derive(Clone, Debug)]
pub struct Image(DynamicImage);

impl Image {
    /// Whether the extension, in any case, is that of an image, even one in a format that [`load`](Self::load) lacks.
    pub fn has_extension(path: impl AsRef<Path>) -> bool {
        let extension = extension(path);
        ImageFormat::from_extension(&extension).is_some() || EXTENSIONS.contains(&extension.as_str())
    }

    /// Whether the file starts as an image does, whatever it is called.
    pub fn has_signature(path: impl AsRef<Path>) -> bool {
        let check = |file, _| {
            let reader = ImageReader::new(BufReader::new(file)).with_guessed_format()?;
            Ok(match reader.format() {
                Some(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::WebP) => true,
                // Text may start like BMP or PNM, and a camera's raw file is a TIFF of its preview.
                _ => extension(&path).is_empty() && reader.into_dimensions().is_ok(),
            })
        };
        read_file(path.as_ref(), check).unwrap_or(false)
    }

    /// Reads PNG, JPEG, WebP, GIF, TIFF, BMP or PNM, whatever the file's name says. Of several frames or pages, it
    /// takes the first. The file and its pixels may each have 256 MiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        with_decoder(path.as_ref(), |decoder, _| decode(decoder))
    }

    /// Gives the error that [`load`](Self::load) would, but sooner for a JPEG, whose faults show without decoding it.
    pub fn check(path: impl AsRef<Path>) -> Result<()> {
        with_decoder(path.as_ref(), |decoder, format| match format {
            ImageFormat::Jpeg => Ok(()),
            _ => decode(decoder).map(drop),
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
    ///
    /// Colour becomes grey by BT.601, as in Pillow and OpenCV.
    pub fn to_array(&self, channels: usize, white: f64) -> Result<Array> {
        ensure!(matches!(channels, 1 | 3), "an image has 1 or 3 channels, not {channels}");
        let ([height, width], scale) = (self.size(), white / f64::from(u16::MAX));
        let (pixels, color) = (self.0.to_rgb16().into_raw(), self.0.color());
        // Grey is rounded to the image's own levels. Those of 8 bits are 257 apart in 16.
        let step = if color.bytes_per_pixel() == color.channel_count() { 257 } else { 1 };
        let grey = |pixel: &[u16]| {
            let sum: u64 = pixel.iter().zip(LUMA).map(|(&sample, weight)| u64::from(sample) * weight).sum();
            (((sum / step + 0x8000) >> 16) * step) as u16
        };
        let mut array = nbla_core::catch(|| Array::from_fn([channels, height, width], |_| 0.0f32))?;
        for (channel, plane) in array.as_mut_slice::<f32>().chunks_mut((height * width).max(1)).enumerate() {
            for (value, pixel) in plane.iter_mut().zip(pixels.chunks_exact(3)) {
                *value = (f64::from(if channels == 1 { grey(pixel) } else { pixel[channel] }) * scale) as f32;
            }
        }
        Ok(array)
    }
}

fn damaged(cause: ImageError) -> Error {
    error!("the image cannot be decoded: {cause}")
}

/// Checks what can be told without decoding, and hands the decoder to `finish`.
fn with_decoder<T>(
    path: &Path,
    finish: impl FnOnce(Box<dyn ImageDecoder + '_>, ImageFormat) -> Result<T>,
) -> Result<T> {
    read_file(path, |mut file, len| {
        ensure!(len <= MAX_BYTES, "an image file may have at most {MAX_BYTES} bytes, not {len}");
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled);
        let format = format.ok_or_else(|| error!("this is not a PNG, JPEG, WebP, GIF, TIFF, BMP or PNM image"))?;
        ensure!(is_whole(&bytes, format), "the image is truncated");
        let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(&bytes), format), Limits::default());
        // TIFF's decoder counts the pixels twice.
        limits.max_alloc = Some(2 * MAX_BYTES);
        reader.limits(limits);
        let decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        let possible = (1..=MAX_BYTES).contains(&decoder.total_bytes());
        ensure!(possible, "the image has {width} by {height} pixels; they may take 1 to {MAX_BYTES} bytes");
        finish(Box::new(decoder), format)
    })
}

fn decode(mut decoder: impl ImageDecoder) -> Result<Image> {
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if let Some(floats) = image.as_flat_samples_f32() {
        ensure!(floats.samples.iter().all(|own| (0.0..=1.0).contains(own)), "an image of floats must be from 0 to 1");
        image = image.to_rgba16().into();
    }
    image.apply_orientation(orientation);
    Ok(Image(over_white(image)))
}

/// The decoders of these formats make up what is missing. The others report it.
fn is_whole(bytes: &[u8], format: ImageFormat) -> bool {
    match (format, bytes) {
        (ImageFormat::Jpeg, _) => jpeg_ends(bytes),
        (ImageFormat::WebP, &[_, _, _, _, a, b, c, d, ref rest @ ..]) => {
            u32::from_le_bytes([a, b, c, d]) as usize <= rest.len()
        }
        _ => true,
    }
}

/// Whether the markers lead to the end of the image. Segments are passed over by their lengths, because a thumbnail or
/// a comment in one may have an end marker of its own.
fn jpeg_ends(mut rest: &[u8]) -> bool {
    // Within a scan, 0xFF comes before a zero, a restart marker or more padding.
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0x00 | 0x01 | 0xD0..=0xD8 | 0xFF);
    while let Some(at) = rest.windows(2).position(is_marker) {
        match rest[at + 1..] {
            [0xD9, ..] => return true,
            [_, high, low, ..] => {
                rest = rest.get(at + 2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            _ => break,
        }
    }
    false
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
