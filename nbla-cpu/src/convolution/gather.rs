//! The usual form: each target pixel is a row of the tile, and its taps and source channels are the steps.

use super::Pass;
use crate::buffer::Scratch;
use crate::product::{Pair, Product, Start};
use crate::threads::{self, Shared};
use crate::vector::{Lane, RawKernel};
use crate::window::Region;

/// The elements of packed weights that one task may use, unless a single panel has more.
const ROOM: usize = 1 << 16;

struct Worker<T> {
    /// Each thread packs the weights that it needs, so they are in its own cache and nobody waits for them.
    weights: Scratch<T>,
    packed: Option<usize>,
    region: Region,
    pairs: Scratch<T>,
    steps: Vec<Pair>,
}

pub(super) fn apply<T: Lane>(pass: &Pass, source: &[T], weights: &[T], bias: Option<&[T]>, target: &mut [T]) {
    let &Pass { taps, steps: depth, width, pitches, paired, .. } = pass;
    let tile = pass.tile.fitted(width);
    let (panels, pitch) = (width.div_ceil(tile.panel), tile.panel);
    // Panels whose weights fit the cache together share a task, so that the source is read from memory once.
    let (all_panels, len) = (panels * pass.convolution.groups, taps * depth * pitch);
    let together = all_panels.div_ceil(all_panels.div_ceil((ROOM / len.max(1)).max(1)));
    let sets = all_panels.div_ceil(together);
    let tiling = pass.tiling(sets, pass.depth * together.div_ceil(panels), together * pitch);
    let (regions, target) = (tiling.len(), Shared::new(target));
    let worker = || Worker {
        weights: tile.scratch(together * len, width),
        packed: None,
        region: Region::default(),
        pairs: pass.source_room(&tiling),
        steps: Vec::new(),
    };
    threads::for_each_with(sets * regions, worker, |Worker { weights: room, packed, region, pairs, steps }, task| {
        let set = task / regions;
        let (is_packed, mut a) = (packed.replace(set) == Some(set), &[][..]);
        tiling.visit(task % regions, [pass.source_pitch(), pitches[1]], region);
        for (place, index) in (set * together..all_panels.min((set + 1) * together)).enumerate() {
            let (group, column) = (index / panels, index % panels * tile.panel);
            let (columns, panel) = (tile.panel.min(width - column), &mut room[place * len..][..len]);
            for tap in (0..taps).filter(|_| !is_packed) {
                let rows = panel[tap * depth * pitch..].as_mut_ptr();
                // SAFETY: the weights' size was checked, and the panel has `depth` rows for each tap.
                unsafe { pass.weights_of(weights, tap, [group, column, columns], rows, pitch).pack(paired) };
            }
            if place == 0 || column == 0 {
                a = pass.source_of(source, region, group, pairs);
            }
            let channel = group * width + column;
            let (c, start) = (target.from(region.target * pitches[1] + channel), Start::from_bias(bias, channel));
            for (rows, taps) in region.classes() {
                steps.clear();
                for tap in taps {
                    Pair::new(tap.from as usize, tap.to as usize * depth * pitch).extend(steps, depth, [1, pitch]);
                }
                // SAFETY: a region's offsets are within the images, and this task alone has these pixels and columns.
                unsafe { Product { a, b: panel, c, rows, steps, columns, start, paired, prefetch: None }.dispatch() };
            }
        }
    });
}
