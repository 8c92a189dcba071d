//! Counter-based random numbers: Threefry-2x32 with 20 rounds (Salmon et al., 2011).
//!
//! An element depends only on the key and its position, so any split of a fill gives the same values.

use crate::strided::TASK_ELEMENTS;
use crate::threads;
use crate::vector::{Kernel, Lane, Vector};

/// Encrypts `counter` under `key`. The low half of each is the cipher's first word.
#[inline(always)]
pub fn threefry(key: u64, counter: u64) -> u64 {
    let [low, high] = encrypt(key, counter as u32, (counter >> 32) as u32);
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn encrypt(key: u64, low: u32, high: u32) -> [u32; 2] {
    const ROTATIONS: [[u32; 4]; 2] = [[13, 15, 26, 6], [17, 29, 16, 24]];
    let keys = [key as u32, (key >> 32) as u32, key as u32 ^ (key >> 32) as u32 ^ 0x1BD1_1BDA];
    let (mut a, mut b) = (low.wrapping_add(keys[0]), high.wrapping_add(keys[1]));
    for group in 1..6 {
        for rotation in ROTATIONS[(group - 1) % 2] {
            a = a.wrapping_add(b);
            b = b.rotate_left(rotation) ^ a;
        }
        a = a.wrapping_add(keys[group % 3]);
        b = b.wrapping_add(keys[(group + 1) % 3]).wrapping_add(group as u32);
    }
    [a, b]
}

/// Fills `target` with multiples of 2⁻²⁴ that are uniform on `[0, 1)`.
///
/// Elements `2i` and `2i + 1` come from the top bits of the two words of counter `i`.
pub fn uniform(key: u64, target: &mut [f32]) {
    threads::for_each_chunk(target, TASK_ELEMENTS, |task, target| {
        f32::dispatch(Fill { key, first: (task * TASK_ELEMENTS / 2) as u64, target });
    });
}

struct Fill<'a> {
    key: u64,
    /// A multiple of the task length, so that the counter's high word stays the same throughout.
    first: u64,
    target: &'a mut [f32],
}

impl Kernel<f32> for Fill<'_> {
    type Output = ();

    /// Plain code that the compiler vectorises with the instructions of `V`.
    #[inline(always)]
    fn run<V: Vector>(self, _: V) {
        const SCALE: f32 = 1.0 / (1 << 24) as f32;
        let (low, high) = (self.first as u32, (self.first >> 32) as u32);
        let (pairs, rest) = self.target.as_chunks_mut::<2>();
        for (index, pair) in pairs.iter_mut().enumerate() {
            let [a, b] = encrypt(self.key, low.wrapping_add(index as u32), high);
            *pair = [(a >> 8) as i32 as f32 * SCALE, (b >> 8) as i32 as f32 * SCALE];
        }
        if let [last] = rest {
            *last = (encrypt(self.key, low.wrapping_add(pairs.len() as u32), high)[0] >> 8) as f32 * SCALE;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threefry_gives_the_published_known_answers() {
        assert_eq!(threefry(0, 0), 0x99ba_4efe_6b20_0159);
        assert_eq!(threefry(u64::MAX, u64::MAX), 0xbb00_2be7_1cb9_96fc);
        assert_eq!(threefry(0x0370_7344_1319_8a2e, 0x85a3_08d3_243f_6a88), 0x483d_f7a0_c492_3a9c);
    }

    #[test]
    fn an_element_depends_only_on_its_position() {
        let mut values = vec![0.0; 2 * TASK_ELEMENTS + 3];
        uniform(7, &mut values);
        for (i, value) in values.iter().enumerate() {
            let word = (threefry(7, i as u64 / 2) >> (i % 2 * 32)) as u32;
            assert_eq!(*value, (word >> 8) as f32 / 16_777_216.0);
        }
    }
}
