//! TensorBoard's event files: `Event` protocol buffers in TFRecord frames.

use crc::{CRC_32_ISCSI, Crc};
use prost::Message;

use crate::Picture;

const CRC_32C: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
/// The bytes of a frame before its message, and after it.
const FRAME: [usize; 2] = [12, 4];

#[derive(Message)]
struct Event {
    #[prost(double, tag = "1")]
    time: f64,
    #[prost(uint64, tag = "2")]
    step: u64,
    #[prost(string, tag = "3")]
    version: String,
    #[prost(message, tag = "5")]
    summary: Option<Summary>,
}

#[derive(Message)]
struct Summary {
    #[prost(message, required, tag = "1")]
    value: Value,
}

#[derive(Message)]
struct Value {
    #[prost(string, tag = "1")]
    tag: String,
    #[prost(float, optional, tag = "2")]
    scalar: Option<f32>,
    #[prost(message, tag = "4")]
    image: Option<Image>,
}

#[derive(Message)]
struct Image {
    #[prost(uint64, tag = "1")]
    height: u64,
    #[prost(uint64, tag = "2")]
    width: u64,
    #[prost(bytes, tag = "4")]
    png: Vec<u8>,
}

/// The record that starts a file.
pub(super) fn header(time: f64) -> Vec<u8> {
    frame(&Event { time, version: "brain.Event:2".into(), ..Event::default() })
}

/// A record of one point on a curve.
pub(super) fn scalar(tag: &str, step: u64, time: f64, value: f64) -> Vec<u8> {
    summary(step, time, Value { tag: tag.into(), scalar: Some(value as f32), image: None })
}

/// A record of one picture.
pub(super) fn image(tag: &str, step: u64, time: f64, picture: &Picture) -> Vec<u8> {
    let [height, width] = picture.size().map(|size| size as u64);
    summary(
        step,
        time,
        Value { tag: tag.into(), scalar: None, image: Some(Image { height, width, png: picture.png().into() }) },
    )
}

/// The whole records in a file, with their frames.
pub(super) fn frames(mut file: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = usize::try_from(u64::from_le_bytes(*file.first_chunk()?)).ok()?;
        file.split_off(..length.checked_add(FRAME[0] + FRAME[1])?)
    })
}

/// The whole records in a file, each with its tag. The header has none, and is left out.
pub(super) fn records(file: &[u8]) -> impl Iterator<Item = (String, &[u8])> {
    let tag = |record: &[u8]| Some(Event::decode(&record[FRAME[0]..record.len() - FRAME[1]]).ok()?.summary?.value.tag);
    frames(file).filter_map(move |record| Some((tag(record)?, record)))
}

fn summary(step: u64, time: f64, value: Value) -> Vec<u8> {
    frame(&Event { time, step, summary: Some(Summary { value }), ..Event::default() })
}

/// The length and the message, each followed by its masked checksum.
fn frame(event: &Event) -> Vec<u8> {
    let checksum = |bytes: &[u8]| CRC_32C.checksum(bytes).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes();
    let message = event.encode_to_vec();
    let length = (message.len() as u64).to_le_bytes();
    [&length[..], &checksum(&length), &message, &checksum(&message)].concat()
}
