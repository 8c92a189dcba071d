//! TensorBoard's event files: `Event` protocol buffers in TFRecord frames.

use crc::{CRC_32_ISCSI, Crc};

use crate::Picture;

const CRC_32C: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

/// The record that starts a file.
pub(super) fn header(time: f64) -> Vec<u8> {
    frame(Message::default().double(1, time).bytes(3, b"brain.Event:2"))
}

/// A record of one point on a curve.
pub(super) fn scalar(tag: &str, step: u64, time: f64, value: f64) -> Vec<u8> {
    summary(step, time, Message::default().bytes(1, tag.as_bytes()).float(2, value as f32))
}

/// A record of one picture.
pub(super) fn image(tag: &str, step: u64, time: f64, picture: &Picture) -> Vec<u8> {
    let [height, width] = picture.size();
    let image = Message::default().integer(1, height as u64).integer(2, width as u64).bytes(4, picture.png());
    summary(step, time, Message::default().bytes(1, tag.as_bytes()).bytes(4, &image.0))
}

/// The whole records in a file, with their frames.
pub(super) fn frames(mut file: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = usize::try_from(u64::from_le_bytes(*file.first_chunk()?)).ok()?;
        file.split_off(..length.checked_add(16)?)
    })
}

/// The whole records in a file that this module wrote, each with its tag. The header has none, and is left out.
pub(super) fn records(file: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    frames(file).filter_map(|record| {
        // After the frame's length and the time come the step, the summary, its value and the tag: a key and a number each.
        let (mut rest, mut number) = (record.get(12 + 9..)?, 0);
        for _ in 0..4 {
            let digits = rest.get(1..)?.split_inclusive(|byte| *byte < 0x80).next()?;
            number = digits.iter().rev().fold(0usize, |number, byte| number << 7 | usize::from(byte & 0x7f));
            rest = &rest[1 + digits.len()..];
        }
        Some((rest.get(..number)?, record))
    })
}

fn summary(step: u64, time: f64, value: Message) -> Vec<u8> {
    let summary = Message::default().bytes(1, &value.0);
    frame(Message::default().double(1, time).integer(2, step).bytes(5, &summary.0))
}

/// The length and the message, each followed by its masked checksum.
fn frame(message: Message) -> Vec<u8> {
    let checksum = |bytes: &[u8]| CRC_32C.checksum(bytes).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes();
    let length = (message.0.len() as u64).to_le_bytes();
    [&length[..], &checksum(&length), &message.0, &checksum(&message.0)].concat()
}

/// A protocol buffer. Each method appends a field: its number and wire type, then its value.
#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn integer(self, field: u64, value: u64) -> Self {
        self.varint(field << 3).varint(value)
    }

    fn double(self, field: u64, value: f64) -> Self {
        self.varint(field << 3 | 1).raw(&value.to_le_bytes())
    }

    fn bytes(self, field: u64, value: &[u8]) -> Self {
        self.varint(field << 3 | 2).varint(value.len() as u64).raw(value)
    }

    fn float(self, field: u64, value: f32) -> Self {
        self.varint(field << 3 | 5).raw(&value.to_le_bytes())
    }

    fn varint(mut self, mut value: u64) -> Self {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.raw(&[value as u8])
    }

    fn raw(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }
}
