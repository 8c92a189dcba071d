//! Images for people to look at.

use std::path::Path;

use nbla_core::{Array, DType, Result, write_atomically};

/// The pixels between two tiles.
const GAP: usize = 1;
/// The shade of the lines between tiles, and of empty places in the last row.
const GAP_SHADE: u8 = 64;
const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A grey or coloured image, held as a PNG file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    png: Vec<u8>,
}

impl Picture {
    /// Lays out images in rows of `columns`.
    ///
    /// `images` has the shape `(N, 1, H, W)` or `(N, 3, H, W)`. Values of 0 and below are black, and values of 1 and
    /// above are white.
    ///
    /// # Panics
    ///
    /// If `images` is empty or has another shape, or `columns` is zero.
    #[track_caller]
    pub fn tile(images: &Array, columns: usize) -> Self {
        let &[count @ (1..), channels @ (1 | 3), height @ (1..), width @ (1..)] = images.shape() else {
            panic!("Picture::tile expects images of shape (N, 1, H, W) or (N, 3, H, W), but got {:?}", images.shape());
        };
        assert!(columns > 0, "Picture::tile expects at least one column");
        let columns = columns.min(count);
        let full_width = columns * (width + GAP) - GAP;
        let full_height = count.div_ceil(columns) * (height + GAP) - GAP;

        let mut pixels = vec![GAP_SHADE; full_height * full_width * channels];
        for (index, row) in images.cast(DType::F32).to_vec::<f32>().chunks(width).enumerate() {
            let (image, channel, y) = (index / (channels * height), index / height % channels, index % height);
            let start = (image / columns * (height + GAP) + y) * full_width + image % columns * (width + GAP);
            for (x, value) in row.iter().enumerate() {
                pixels[(start + x) * channels + channel] = (value * 255.0).round() as u8;
            }
        }
        Self::encode(&pixels, full_width, full_height, channels)
    }

    /// The height and the width, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [20, 16].map(|at| u32::from_be_bytes(std::array::from_fn(|byte| self.png[at + byte])) as usize)
    }

    /// The bytes of the PNG file.
    pub fn png(&self) -> &[u8] {
        &self.png
    }

    /// Writes the PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path, |file| file.write_all(&self.png))
    }

    /// Takes back what [`Picture::png`] gave.
    pub(crate) fn from_png(png: Vec<u8>) -> Option<Self> {
        (png.starts_with(SIGNATURE) && png.len() > 24).then_some(Self { png })
    }

    fn encode(pixels: &[u8], width: usize, height: usize, channels: usize) -> Self {
        let [width, height] =
            [width, height].map(|side| u32::try_from(side).expect("a picture's sides fit in 32 bits"));
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, width, height);
        encoder.set_color(if channels == 3 { png::ColorType::Rgb } else { png::ColorType::Grayscale });
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(pixels))
            .expect("the pixels fill the picture");
        Self { png }
    }
}
