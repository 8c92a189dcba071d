//! Batches of matrix products.

use super::tile::Prefetch;
use super::{Pair, Precision, Product, Start, TileShape};
use crate::buffer::Scratch;
use crate::strided::count;
use crate::threads::{self, Shared};
use crate::transpose::CopyMatrix;
use crate::vector::{Lane, RawKernel};

/// The signature of `matrixmultiply`'s products.
type General<T> =
    unsafe fn(usize, usize, usize, T, *const T, isize, isize, *const T, isize, isize, T, *mut T, isize, isize);

/// `f32` or `f64`.
pub trait Real: Lane {
    #[doc(hidden)]
    const GENERAL_PRODUCT: General<Self>;
}

impl Real for f32 {
    const GENERAL_PRODUCT: General<Self> = matrixmultiply::sgemm;
}

impl Real for f64 {
    const GENERAL_PRODUCT: General<Self> = matrixmultiply::dgemm;
}

/// Matrices of one shape within a slice.
#[derive(Clone, Copy)]
pub struct Matrices<'a, T> {
    /// The elements.
    pub data: &'a [T],
    /// Where each matrix starts.
    pub starts: &'a [usize],
    /// The distance between rows, and between columns.
    pub strides: [usize; 2],
}

impl<T> Matrices<'_, T> {
    /// The distance from a matrix's first element to its last, after checking that each is within the slice.
    fn checked_span(&self, rows: usize, columns: usize) -> usize {
        let span = count(&[rows - 1, self.strides[0]]).saturating_add(count(&[columns - 1, self.strides[1]]));
        assert!(self.starts.iter().all(|&start| start.saturating_add(span) < self.data.len()));
        span
    }

    fn from(&self, matrix: usize, row: usize, column: usize) -> &[T] {
        &self.data[self.starts[matrix] + row * self.strides[0] + column * self.strides[1]..]
    }

    fn at(&self, matrix: usize, row: usize, column: usize) -> *const T {
        self.from(matrix, row, column).as_ptr()
    }
}

/// Multiply-adds that make a task worth handing to another thread.
const TASK_WORK: usize = 1 << 19;
/// The deepest packed panel. It stays in the second-level cache.
const DEPTH: usize = 1536;
/// The same where each step reads another cache line of `a`, which the next tile of rows should find again.
const STRIDED_DEPTH: usize = 256;

/// Writes `a · b + bias` for each pair of matrices, `[m, k]` by `[k, n]`, in row-major order. The bias has `n` values.
pub fn matrix_product<T: Real>(
    precision: Precision,
    [m, k, n]: [usize; 3],
    a: Matrices<T>,
    b: Matrices<T>,
    bias: Option<&[T]>,
    target: &mut [T],
) {
    assert!(a.starts.len() == b.starts.len() && target.len() == count(&[a.starts.len(), m, n]));
    assert!(bias.is_none_or(|bias| bias.len() == n));
    if target.is_empty() {
        return;
    } else if k == 0 {
        return fill_rows(target, n, bias);
    }
    let spans = [a.checked_span(m, k), b.checked_span(k, n), m * n];
    if TileShape::of::<T>().lanes == 1 || spans.iter().any(|&span| span > u32::MAX as usize) {
        general([m, k, n], a, b, bias, target);
    } else if precision.paired::<T>() && m.min(k).min(n) >= 16 && a.strides.contains(&1) && b.strides.contains(&1) {
        let (data, starts, strides) = pair_left([m, k], a);
        tiled(true, [m, k, n], Matrices { data: &data, starts: &starts, strides }, b, bias, target);
    } else {
        tiled(false, [m, k, n], a, b, bias, target);
    }
}

fn fill_rows<T: Lane>(target: &mut [T], n: usize, bias: Option<&[T]>) {
    match bias {
        Some(bias) => target.chunks_exact_mut(n).for_each(|row| row.copy_from_slice(bias)),
        None => target.fill(T::zeroed()),
    }
}

/// Shares blocks of rows out to `matrixmultiply`.
fn general<T: Real>([m, k, n]: [usize; 3], a: Matrices<T>, b: Matrices<T>, bias: Option<&[T]>, target: &mut [T]) {
    let height = (TASK_WORK / (k * n)).max(64);
    threads::for_each_chunk(target, height * n, |task, mut target| {
        let (mut first, one) = (task * height, T::from_f64(1.0));
        fill_rows(target, n, bias);
        while !target.is_empty() {
            let (matrix, row) = (first / m, first % m);
            let rows = (m - row).min(target.len() / n);
            let c = target.split_off_mut(..rows * n).expect("the rows are within the task").as_mut_ptr();
            let ([a0, a1], [b0, b1]) = (a.strides.map(|s| s as isize), b.strides.map(|s| s as isize));
            // SAFETY: the spans of both operands were checked, and `c` has `rows` rows.
            unsafe {
                T::GENERAL_PRODUCT(
                    rows,
                    k,
                    n,
                    one,
                    a.at(matrix, row, 0),
                    a0,
                    a1,
                    b.at(matrix, 0, 0),
                    b0,
                    b1,
                    one,
                    c,
                    n as isize,
                    1,
                );
            }
            first += rows;
        }
    });
}

/// The left factors as bf16 pairs along `k`, in the order of memory that they had: elements, starts and strides.
fn pair_left<T: Lane>([m, k]: [usize; 2], a: Matrices<T>) -> (Scratch<T>, Vec<usize>, [usize; 2]) {
    const LINES: usize = 32;
    let (half, by_rows) = (k.div_ceil(2), a.strides[1] == 1);
    let (lines, pitch) = if by_rows { (m, half) } else { (half, m) };
    let (mut pairs, blocks) = (Scratch::new(a.starts.len() * m * half), lines.div_ceil(LINES));
    let start = Shared::new(&mut pairs);
    threads::for_each(a.starts.len() * blocks, |task| {
        let (matrix, line) = (task / blocks, task % blocks * LINES);
        let (target, [down, across]) =
            (start.at((matrix * lines + line) * pitch), a.strides.map(|stride| stride as isize));
        // SAFETY: the span of `a` was checked, and each task writes its own lines.
        unsafe {
            if by_rows {
                let (source, rows) = (a.at(matrix, line, 0), LINES.min(m - line));
                CopyMatrix { source, strides: [down, 1], target, pitch, rows, columns: k }.pair_columns();
            } else {
                let (source, rows) = (a.at(matrix, 0, 2 * line), (2 * LINES).min(k - 2 * line));
                CopyMatrix { source, strides: [across, 1], target, pitch, rows, columns: m }.pair_rows();
            }
        }
    });
    (pairs, (0..a.starts.len()).map(|matrix| matrix * m * half).collect(), if by_rows { [half, 1] } else { [1, m] })
}

/// The lines of the panel after the one at `source`, which the same thread is likely to pack next.
fn next_panel<T>(
    source: *const T,
    [down, across]: [usize; 2],
    panel: usize,
    steps: usize,
    per_step: usize,
) -> Prefetch<T> {
    let (start, line) = (source.wrapping_add(panel * across), 64 / size_of::<T>());
    match across {
        1 if per_step == 1 => Prefetch { start, strides: [down, line], tiles: panel / line + 1 },
        1 => Prefetch { start, strides: [down, line], tiles: 0 },
        _ => Prefetch { start, strides: [line, steps * line], tiles: (panel * across / (steps * line)).min(8) },
    }
}

struct Worker<T> {
    panel: Scratch<T>,
    /// The matrix, column and depth at which the panel was packed.
    packed: Option<[usize; 3]>,
    steps: Vec<Pair>,
}

/// If `paired`, `a` holds pairs already, and `b` is paired as it is packed.
fn tiled<T: Lane>(
    paired: bool,
    [m, k, n]: [usize; 3],
    a: Matrices<T>,
    b: Matrices<T>,
    bias: Option<&[T]>,
    target: &mut [T],
) {
    let (tile, per_step) = (TileShape::of::<T>().fitted(n), 1 + usize::from(paired));
    let (panels, width) = (n.div_ceil(tile.panel), tile.padded(n.min(tile.panel)));
    let steps = k.div_ceil(per_step);
    let depth = steps.div_ceil(steps.div_ceil(if a.strides[1] == 1 { DEPTH } else { STRIDED_DEPTH }));
    // Each band of rows packs every panel, so bands are tall. Threads then write whole rows, as the next kernel reads them.
    let (bands, matrices) = (m.div_ceil(960).max(1 << (m / 192).clamp(1, 8).ilog2()), a.starts.len());
    // A thread that takes over a block of a band packs its panel again, so a band is split only if panels are few.
    let wanted = (m * matrices * panels / 12).max(TASK_WORK / (k * width)).max(24);
    let per_band = m.div_ceil(bands).div_ceil(wanted);
    let height = m.div_ceil(bands * per_band).next_multiple_of(if width == TileShape::of::<T>().panel { 6 } else { 8 });
    let pieces = matrices * bands * panels * per_band;
    let per_task = (TASK_WORK / (height.min(m).max(8) * k * width)).max(1);

    let mut rows = Vec::new();
    Pair::default().extend(&mut rows, height.min(m), [a.strides[0], n]);
    let target = Shared::new(target);
    let worker = || Worker { panel: tile.scratch(depth * width, n), packed: None, steps: Vec::new() };
    threads::for_each_with(pieces.div_ceil(per_task), worker, |worker, task| {
        for piece in task * per_task..pieces.min((task + 1) * per_task) {
            let (band, column) = (piece / (per_band * panels), piece / per_band % panels * tile.panel);
            let (matrix, row) = (band / bands, (band % bands * per_band + piece % per_band) * height);
            if row >= m {
                continue;
            }
            let columns = tile.panel.min(n - column);
            // One tile of rows reads `b` once, so packing would only add a pass.
            let in_place = m <= 8 && b.strides[1] == 1 && columns.is_multiple_of(tile.lanes);
            worker.steps.clear();
            Pair::default().extend(
                &mut worker.steps,
                depth,
                [a.strides[1], if in_place { b.strides[0] } else { width }],
            );
            for first in (0..steps).step_by(depth) {
                let (key, source) = ([b.starts[matrix], column, first], b.at(matrix, first * per_step, column));
                // SAFETY: the spans of both operands were checked, the panel holds `depth` rows of `width`, and each
                // piece writes its own block of the target.
                unsafe {
                    if !in_place && worker.packed.replace(key) != Some(key) {
                        let (strides, target) = (b.strides.map(|stride| stride as isize), worker.panel.as_mut_ptr());
                        let rows = (depth * per_step).min(k - first * per_step);
                        CopyMatrix { source, strides, target, pitch: width, rows, columns }.pack(paired);
                    }
                    Product {
                        a: a.from(matrix, row, first),
                        b: if in_place { b.from(matrix, first * per_step, column) } else { &worker.panel },
                        c: target.from((matrix * m + row) * n + column),
                        rows: &rows[..height.min(m - row)],
                        steps: &worker.steps[..depth.min(steps - first)],
                        columns,
                        start: if first == 0 { Start::from_bias(bias, column) } else { Start::Target },
                        paired,
                        prefetch: (piece % per_band == 0 && !in_place)
                            .then(|| next_panel(source, b.strides, tile.panel, depth, per_step)),
                    }
                    .dispatch();
                }
            }
        }
    });
}
