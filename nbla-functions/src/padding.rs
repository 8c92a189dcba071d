//! Padding and shifting.

use nbla_core::{AxisRange, List, Result, Shape, Variable, basic, ensure};

use crate::f::{self, BorderMode, PadMode};
use crate::parts::{check_fill, first_of_last, reindex};

fn padded(size: usize, [before, after]: [usize; 2]) -> usize {
    size.saturating_add(before).saturating_add(after)
}

/// Adds `widths` of `value` before and after each axis from `first`.
fn surround(x: Variable, first: usize, widths: &[[usize; 2]], value: f64) -> Variable {
    let mut shape = Shape::from_slice(x.shape());
    let mut cuts: List<AxisRange> = shape.iter().map(|&size| AxisRange::whole(size)).collect();
    for (axis, &width) in (first..).zip(widths) {
        (shape[axis], cuts[axis].start) = (padded(shape[axis], width), width[0]);
    }
    basic::embed_slice(x, &shape, &cuts, value)
}

pub(crate) fn pad_axis(x: Variable, axis: usize, widths: [usize; 2], value: f64) -> Variable {
    surround(x, axis, &[widths], value)
}

impl f::Pad {
    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        let (widths, rest) = self.pad_width.as_chunks();
        ensure!(rest.is_empty(), "`pad_width` needs two lengths for each axis, but has {}", self.pad_width.len());
        let first = first_of_last(&x, widths.len(), false, "pad_width")?;
        if self.mode == PadMode::Constant {
            check_fill(self.constant_value, x.dtype())?;
            return Ok(surround(x, first, widths, self.constant_value));
        }
        // The last axis costs the most for each element, so it goes while there are fewest.
        for (axis, &width) in (first..x.rank()).zip(widths).rev().filter(|(_, width)| **width != [0, 0]) {
            let (size, len) = (x.shape()[axis], padded(x.shape()[axis], width));
            ensure!(size > 0, "axis {axis} is empty, so only constant padding can lengthen it");
            let last = size - 1;
            x = reindex(x, axis, len, &|position| match self.mode {
                PadMode::Reflect if last > 0 => Some(last - (position.abs_diff(width[0]) % (2 * last)).abs_diff(last)),
                _ => Some(position.saturating_sub(width[0]).min(last)),
            });
        }
        Ok(x)
    }
}

impl f::Shift {
    pub(crate) fn compose(&self, mut x: Variable) -> Result<Variable> {
        let first = first_of_last(&x, self.shifts.len(), false, "shifts")?;
        for (axis, &shift) in (first..).zip(&self.shifts).filter(|(_, shift)| **shift != 0) {
            let size = x.shape()[axis];
            if x.size() == 0 {
                break;
            }
            x = reindex(x, axis, size, &|position| {
                let (source, size) = (position as i128 - shift as i128, size as i128);
                let mirrored = || source.rem_euclid(2 * size).min(2 * size - 1 - source.rem_euclid(2 * size));
                match self.border_mode {
                    _ if (0..size).contains(&source) => Some(source as usize),
                    BorderMode::Nearest => Some(source.clamp(0, size - 1) as usize),
                    BorderMode::Reflect => Some(mirrored() as usize),
                    BorderMode::Constant => None,
                }
            });
        }
        Ok(x)
    }
}

impl f::Roll {
    pub(crate) fn compose(&self, x: Variable) -> Result<Variable> {
        let len = x.shape()[nbla_core::resolve_axis(self.axis, x.rank())?];
        let moved = self.shift.rem_euclid(len.max(1) as isize) as usize;
        Ok(f::concatenate(
            [f::narrow(&x, self.axis, len - moved, moved), f::narrow(x, self.axis, 0, len - moved)],
            self.axis,
        ))
    }
}
