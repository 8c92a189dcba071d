//! Brings NNabla's arrangements of batch, channel and spatial axes to the one that the primitives take.

use nbla_core::{Result, Shape, Variable, basic, ensure};

/// The largest stride, padding, dilation or kernel size.
const MAX_EXTENT: usize = 1 << 24;

/// How a batch of images was arranged, so that a result can be arranged alike.
pub(crate) struct Images {
    /// The axes before the channels and the spatial axes.
    batch: Shape,
    channel_last: bool,
}

impl Images {
    /// `x`, whose first `batch_axes` axes count images, as `[images, channels, spatial axes..]`.
    pub(crate) fn standardize(x: Variable, batch_axes: usize, channel_last: bool) -> Result<(Variable, Self)> {
        let (batch, image) = x.shape().split_at(batch_axes);
        ensure!(
            (2..=4).contains(&image.len()),
            "expected channels and one to three spatial axes after the batch axes {batch:?}"
        );
        let (batch, flat) =
            (Shape::from_slice(batch), [batch.iter().product()].iter().chain(image).copied().collect::<Shape>());
        Ok((channels_first(basic::reshape(x, &flat), channel_last), Self { batch, channel_last }))
    }

    /// The inverse of [`standardize`](Self::standardize).
    pub(crate) fn restore(&self, mut y: Variable) -> Variable {
        if self.channel_last {
            let axes: Shape = [0].into_iter().chain(2..y.rank()).chain([1]).collect();
            y = basic::permute(y, &axes);
        }
        let shape: Shape = self.batch.iter().chain(&y.shape()[1..]).copied().collect();
        basic::reshape(y, &shape)
    }
}

/// Moves the last axis to be the second, if the channels are there.
pub(crate) fn channels_first(x: Variable, channel_last: bool) -> Variable {
    if !channel_last || x.rank() < 3 {
        return x;
    }
    let axes: Shape = [0, x.rank() - 1].into_iter().chain(1..x.rank() - 1).collect();
    basic::permute(x, &axes)
}

/// One value of at least `least` for each spatial axis. An empty list means `least` for all.
pub(crate) fn per_axis(name: &str, values: &[usize], axes: usize, least: usize) -> Result<Shape> {
    ensure!(
        values.is_empty() || values.len() == axes,
        "expected a {name} for each of {axes} spatial axes, not {values:?}"
    );
    ensure!(
        values.iter().all(|value| (least..=MAX_EXTENT).contains(value)),
        "the {name} {values:?} is outside {least} to {MAX_EXTENT}"
    );
    Ok(if values.is_empty() { Shape::from_elem(least, axes) } else { values.into() })
}
