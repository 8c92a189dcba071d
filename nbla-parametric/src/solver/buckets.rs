//! Packing gradients into the few large arrays that ranks add up.

use std::ops::Range;

use nbla_core::primitives::concatenate;
use nbla_core::{Array, Shape, Spec};

/// A bucket is full at this size. Smaller ones would start sooner, but spend more of their time on latency.
const BUCKET_BYTES: usize = 1 << 20;

/// How one gradient lies in its bucket.
pub(super) struct Slot {
    pub spec: Spec,
    /// The weight's order of memory, which its gradient nearly always has too, so that packing transposes nothing.
    pub order: Shape,
}

impl Slot {
    pub fn new(spec: Spec, mut order: Shape) -> Self {
        // An axis of size one may be anywhere in an order, and must be in the same place on every rank.
        order.sort_by_key(|&axis| (spec.shape[axis] == 1).then_some(axis));
        Self { spec, order }
    }
}

/// Cuts the slots into runs of one dtype, each of which ends as soon as it is full.
pub(super) fn buckets(slots: &[Slot]) -> Vec<Range<usize>> {
    let (mut buckets, mut start, mut bytes) = (Vec::new(), 0, 0);
    for (index, Slot { spec, .. }) in slots.iter().enumerate() {
        bytes += spec.size() * spec.dtype.size();
        if bytes >= BUCKET_BYTES || slots.get(index + 1).is_none_or(|next| next.spec.dtype != spec.dtype) {
            buckets.push(start..index + 1);
            (start, bytes) = (index + 1, 0);
        }
    }
    buckets
}

/// One vector of the slots' gradients, with zeros for those that are absent.
pub(super) fn pack(slots: &[Slot], gradients: impl Iterator<Item = Option<Array>>) -> Array {
    let flatten = |(Slot { spec, order }, gradient): (&Slot, Option<Array>)| match gradient {
        Some(gradient) => gradient.cast(spec.dtype).permute(order).reshape([spec.size()]),
        None => Array::filled([spec.size()], 0.0, spec.dtype),
    };
    match &Vec::from_iter(slots.iter().zip(gradients).map(flatten))[..] {
        [only] => only.contiguous(),
        parts => concatenate(parts, 0),
    }
}

/// Views of the gradients in what [`pack`] made.
pub(super) fn unpack(slots: &[Slot], packed: Array) -> impl Iterator<Item = Array> {
    slots.iter().scan(0, move |start, Slot { spec, order }| {
        let part = packed.narrow(0, *start, spec.size());
        *start += spec.size();

        Some(
            part.reshape(order.iter().map(|&axis| spec.shape[axis]).collect::<Shape>())
                .permute(nbla_core::basic::inverse_order(order)),
        )
    })
}

#[cfg(test)]
mod tests {
    use nbla_core::DType;
    use nbla_core::random::Stream;
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;

    #[test]
    fn a_bucket_ends_when_it_is_full_or_the_dtype_changes() {
        let (quarter, [single, double]) = (BUCKET_BYTES / 16, [DType::F32, DType::F64]);
        let sizes = [(quarter, single), (3 * quarter, single), (9 * quarter, single), (1, single), (0, double)];
        let slots = sizes.map(|(size, dtype)| Slot { spec: Spec::new(&[size], dtype), order: [0][..].into() });
        assert_eq!(buckets(&slots), [0..2, 2..3, 3..4, 4..5]);
    }

    #[test]
    fn unpacking_gives_back_what_was_packed_in_any_order_of_memory() {
        let random = &mut Stream::new(0);
        for _ in 0..100 {
            let (mut slots, mut gradients) = (Vec::new(), Vec::new());
            for _ in 0..random.random_range(1..5) {
                let shape: Shape = (0..random.random_range(0..5)).map(|_| random.random_range(0..4)).collect();
                let mut order: Shape = (0..shape.len()).collect();
                order.shuffle(random);
                gradients.push(random.random_bool(0.8).then(|| random.uniform(&shape)));
                slots.push(Slot::new(Spec::new(&shape, DType::F32), order));
            }
            let unpacked = Vec::from_iter(unpack(&slots, pack(&slots, gradients.iter().cloned())));
            let zeros = |(slot, gradient): (&Slot, Option<_>)| gradient.unwrap_or(Array::zeros(&slot.spec.shape));
            assert_eq!(unpacked, Vec::from_iter(slots.iter().zip(gradients).map(zeros)));
        }
    }
}
