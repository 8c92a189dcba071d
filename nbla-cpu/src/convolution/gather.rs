//! The usual form: each target pixel is a row of the tile, and its taps and source channels are the steps.

use super::Pass;
use crate::buffer::Scratch;
use crate::product::{Pair, Product, Start};
use crate::threads::{self, Shared};
use crate::vector::Lane;
use crate::window::Region;

struct Worker<T> {
    /// Each thread packs the weights that it needs, so they are in its own cache and nobody waits for them.
    panel: Scratch<T>,
    packed: Option<usize>,
    region: Region,
    pairs: Scratch<T>,
    steps: Vec<Pair>,
}

pub(super) fn apply<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) {
    let &Pass { tile, taps, steps: depth, width, pitches, paired, .. } = pass;
    let (panels, pitch) = (width.div_ceil(tile.panel), tile.padded(width.min(tile.panel)));
    let all_panels = panels * pass.convolution.groups;
    let tiling = pass.tiling(all_panels, pass.depth);
    let (regions, target) = (tiling.len(), Shared::new(target));
    let worker = || Worker {
        panel: tile.scratch(taps * depth * pitch, width),
        packed: None,
        region: Region::default(),
        pairs: pass.source_room(&tiling),
        steps: Vec::new(),
    };
    threads::for_each_with(all_panels * regions, worker, |Worker { panel, packed, region, pairs, steps }, task| {
        let index = task / regions;
        let (group, column) = (index / panels, index % panels * tile.panel);
        let columns = tile.panel.min(width - column);
        if packed.replace(index) != Some(index) {
            for tap in 0..taps {
                let rows = panel[tap * depth * pitch..].as_mut_ptr();
                // SAFETY: the weights' size was checked, and the panel has `depth` rows for each tap.
                unsafe { pass.weights_of(weights, tap, [group, column, columns], rows, pitch).pack(paired) };
            }
        }
        tiling.visit(task % regions, [pass.source_pitch(), pitches[1]], region);
        let a = pass.source_of(source, region, group, pairs);
        let channel = group * width + column;
        let (c, start) = (target.at(region.target * pitches[1] + channel), Start::from_bias(bias, channel));
        for (rows, taps) in region.classes() {
            steps.clear();
            for tap in taps {
                Pair::new(tap.from as usize, tap.to as usize * depth * pitch).extend(steps, depth, [1, pitch]);
            }
            // SAFETY: a region's offsets are within the images, and this task alone has these pixels and columns.
            unsafe { Product { a, b: panel.as_ptr(), c, rows, steps, columns, start, paired, ahead: None }.compute() };
        }
    });
}
