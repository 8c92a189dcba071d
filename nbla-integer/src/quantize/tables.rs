//! Runs of elementwise functions of one value, which become tables.

use std::collections::HashMap;

use nbla_core::{Array, DType, Result, Variable, ensure, error};

use super::analysis::{Analysis, run};
use super::channels::Channels;
use super::grid::{Grid, Interval};
use crate::graph::limit;

impl Analysis<'_> {
    /// The part of each of its root's `ranges` beyond which `value` no longer changes within its `needs`.
    pub fn deciding(
        &self,
        value: usize,
        ranges: &Channels<Interval>,
        needs: &Channels<Interval>,
    ) -> Result<Channels<Interval>> {
        const POINTS: usize = 2048;
        let channels = ranges.zip(&needs.merged(&ranges.shape, Interval::union), |range, need| (range, need));
        let part = |(range, need): (Interval, Interval)| {
            let points = Vec::from_iter((0..=POINTS).map(|at| range.low + range.width() * at as f64 / POINTS as f64));
            let results = Vec::from_iter(self.tabulate(value, &points)?.into_iter().map(|y| need.clamp(y)));
            let differs = |y: f64, end: usize| (y - results[end]).abs() > need.width() / f64::from(limit(8)) / 8.0;
            let first = results.iter().position(|&y| differs(y, 0));
            let Some((first, last)) = first.zip(results.iter().rposition(|&y| differs(y, POINTS))) else {
                return Ok(Interval { low: range.clamp(0.0), high: range.clamp(0.0) });
            };
            // Two more entries of any table that covers the part, so that a jump falls inside it.
            let (low, high) = (points[first.min(last + 1) - 1], points[(last + 1).max(first)]);
            let margin = Interval { low, high }.with_zero().width().min(range.width()) / 64.0;
            Ok(Interval { low: range.clamp(low - margin), high: range.clamp(high + margin) })
        };
        Ok(Channels { items: channels.items.into_iter().map(part).collect::<Result<_>>()?, shape: channels.shape })
    }

    /// What `value` is at each integer of its root, which has this `grid` and precision. None of that is NaN.
    ///
    /// A gap such as that of `sin(x) / x` takes the value a quarter of a step away. Where the function is still not
    /// defined, and the root was never `seen`, the nearest entry stands in.
    pub fn table(&self, value: usize, grid: Grid, precision: u32, seen: Interval) -> Result<Vec<f64>> {
        let integers = -limit(precision)..=limit(precision);
        let points = |shift: f64| Vec::from_iter(integers.clone().map(|point| grid.real(f64::from(point) + shift)));
        let mut entries = self.tabulate(value, &points(0.0))?;
        for shift in [0.25, -0.25] {
            let pairs = entries.iter_mut().zip(self.tabulate(value, &points(shift))?);
            pairs.filter(|(entry, _)| entry.is_nan()).for_each(|(entry, near)| *entry = near);
        }
        let defined = Vec::from_iter((0..entries.len()).filter(|&at| !entries[at].is_nan()));
        let entry = |(at, point): (usize, f64)| {
            ensure!(
                !(entries[at].is_nan() && seen.contains(point)),
                "it gives NaN at {point}, in the calibrated range"
            );
            let neighbours = defined.iter().skip(defined.partition_point(|&own| own < at).saturating_sub(1)).take(2);
            let nearest = neighbours.min_by_key(|own| own.abs_diff(at));
            nearest.map(|&own| entries[own]).ok_or_else(|| error!("it gives NaN at every step"))
        };
        points(0.0).into_iter().enumerate().map(entry).collect()
    }

    /// What `value` is at these values of its root.
    fn tabulate(&self, value: usize, points: &[f64]) -> Result<Vec<f64>> {
        let root = self.roots[value];
        let grid = Variable::from(Array::from_slice([1, points.len()], points));
        let mut known: HashMap<_, _> = root.into_iter().map(|root| (root, grid.clone())).collect();
        for node in
            self.nodes.iter().filter(|node| node.outputs.start <= value && self.roots[node.outputs.start] == root)
        {
            let constant = |input: usize| self.samples[input].cast(DType::F64).reshape([1]).into();
            let result = run(node, |input| known.get(&input).cloned().unwrap_or_else(|| constant(input)))?;
            known.insert(node.outputs.start, result);
        }
        Ok(known[&value].to_vec())
    }
}
