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
    let (width, height) = picture.size();
    let image = Message::default().integer(1, height.into()).integer(2, width.into()).bytes(4, picture.png());
    summary(step, time, Message::default().bytes(1, tag.as_bytes()).bytes(4, &image.0))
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
