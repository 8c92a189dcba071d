//! The GEMM micro-kernel: one tile of the result, held in registers.
//!
//! It computes `c[row.to + j] += a[row.from + step.from] * b[step.to + j]` over a table of rows and a table of steps,
//! for one panel of columns `j`. Since both are tables of offsets, the same code is a matrix product, a convolution
//! that skips its padding, a deconvolution split into phases, and either one's weight gradient. Nothing of `a` is copied.

use crate::buffer::Scratch;
use crate::threads::Shared;
use crate::vector::{self, Lane, RawKernel, Vector};

/// An offset into `a`, and one into `b` (for a step) or `c` (for a row).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pair {
    pub from: u32,
    pub to: u32,
}

impl Pair {
    pub(crate) fn new(from: usize, to: usize) -> Self {
        let narrow = |offset| u32::try_from(offset).expect("one block of a product spans under 2^32 elements");
        Self { from: narrow(from), to: narrow(to) }
    }

    /// Appends `count` pairs that start at `self` and grow by `step`.
    #[inline]
    pub(crate) fn extend(self, table: &mut Vec<Self>, count: usize, step: [usize; 2]) {
        if let Some(last) = count.checked_sub(1) {
            Self::new(self.from as usize + last * step[0], self.to as usize + last * step[1]);
            let (from, to) = (step[0] as u32, step[1] as u32);
            table.extend((0..count as u32).map(|i| Self { from: self.from + i * from, to: self.to + i * to }));
        }
    }
}

/// The size of the largest tile.
#[derive(Clone, Copy)]
pub(crate) struct TileShape {
    pub lanes: usize,
    /// The most columns that one product may have.
    pub panel: usize,
}

impl TileShape {
    pub(crate) fn of<T: Lane>() -> Self {
        let (lanes, registers) = vector::dimensions::<T>();
        Self { lanes, panel: lanes * registers / 8 }
    }

    /// The same with a panel that cuts `columns` into as many pieces, but even ones.
    pub(crate) fn fitted(self, columns: usize) -> Self {
        Self { panel: self.padded(columns.div_ceil(columns.div_ceil(self.panel))), ..self }
    }

    /// Room for packed rows of `columns`. The lanes beyond them are zeros, since stray subnormals would be slow.
    pub(crate) fn scratch<T: Lane>(self, len: usize, columns: usize) -> Scratch<T> {
        if columns.is_multiple_of(self.lanes) { Scratch::new(len) } else { Scratch::zeros(len) }
    }

    /// `columns`, rounded up to whole vectors.
    pub(crate) fn padded(self, columns: usize) -> usize {
        columns.next_multiple_of(self.lanes)
    }
}

/// What the products are added to.
#[derive(Clone, Copy)]
pub(crate) enum Start<'a, T> {
    Zero,
    /// The same `columns` values for each row.
    Bias(&'a [T]),
    /// What `c` holds.
    Target,
}

impl<'a, T> Start<'a, T> {
    /// The bias from `column` on, or zero.
    pub(crate) fn from_bias(bias: Option<&'a [T]>, column: usize) -> Self {
        bias.map_or(Self::Zero, |bias| Self::Bias(&bias[column..]))
    }
}

/// Memory to ask for while the tiles compute, one line at each step, so that it is in the cache for the next product.
#[derive(Clone, Copy)]
pub(crate) struct Prefetch<T> {
    pub start: *const T,
    /// The distance between the lines of one tile, and between the first lines of the tiles.
    pub strides: [usize; 2],
    pub tiles: usize,
}

/// Every element that the tables name must be in its slice, in `b` up to whole vectors, which a debug build checks. Rows
/// of `c` must not overlap, and no other thread may use them.
#[derive(Clone, Copy)]
pub(crate) struct Product<'a, T> {
    pub a: &'a [T],
    pub b: &'a [T],
    pub c: Shared<T>,
    pub rows: &'a [Pair],
    pub steps: &'a [Pair],
    /// At most a panel.
    pub columns: usize,
    pub start: Start<'a, T>,
    /// The elements of `a` and `b` are pairs of bf16. It must come from [`Precision::paired`](super::Precision::paired).
    pub paired: bool,
    pub prefetch: Option<Prefetch<T>>,
}

impl<'a, T: Lane> Product<'a, T> {
    /// A product of unpaired elements, which replaces what `c` holds.
    pub(crate) fn new([a, b]: [&'a [T]; 2], c: Shared<T>, [rows, steps]: [&'a [Pair]; 2], columns: usize) -> Self {
        Self { a, b, c, rows, steps, columns, start: Start::Zero, paired: false, prefetch: None }
    }

    fn is_within_bounds(&self, lanes: usize) -> bool {
        let furthest = |table: &[Pair]| {
            table.iter().fold([0, 0], |[from, to], pair| [from.max(pair.from as usize), to.max(pair.to as usize)])
        };
        let ([row, c], [step, b]) = (furthest(self.rows), furthest(self.steps));
        let reads = self.steps.is_empty()
            || row + step < self.a.len() && b + self.columns.next_multiple_of(lanes) <= self.b.len();
        self.rows.is_empty() || reads && c + self.columns <= self.c.len()
    }
}

impl<T: Lane> RawKernel<T> for Product<'_, T> {
    #[inline(always)]
    unsafe fn run<V: Vector<Lane = T>>(self, zero: V) {
        debug_assert!(self.is_within_bounds(V::LANES));
        // SAFETY: the terms are the caller's.
        unsafe {
            if const { V::LANES == 16 } && self.paired {
                self.by_width::<V, true>(zero)
            } else {
                self.by_width::<V, false>(zero)
            }
        }
    }
}

#[expect(unsafe_op_in_unsafe_fn, reason = "each method only hands the terms of the product on to the next")]
impl<T: Lane> Product<'_, T> {
    #[inline(always)]
    unsafe fn by_width<V: Vector<Lane = T>, const PAIRED: bool>(self, zero: V) {
        // The tallest tiles leave registers for one row of `b` and one element of `a`, and each row needs an address.
        match self.columns.div_ceil(V::LANES) {
            1 => self.tiles::<V, 8, 1, PAIRED>(zero),
            2 if const { V::REGISTERS == 16 } => self.tiles::<V, 6, 2, PAIRED>(zero),
            2 if const { V::REGISTERS == 32 } => self.tiles::<V, 8, 2, PAIRED>(zero),
            3 if const { V::REGISTERS == 32 } => self.tiles::<V, 8, 3, PAIRED>(zero),
            4 if const { V::REGISTERS == 32 } => self.tiles::<V, 6, 4, PAIRED>(zero),
            _ => unreachable!("a product has from one column to a panel"),
        }
    }

    #[inline(always)]
    unsafe fn tiles<V: Vector<Lane = T>, const TALLEST: usize, const WIDTH: usize, const PAIRED: bool>(self, zero: V) {
        let mut rows = self.rows;
        // Narrow tiles have no loads to spare.
        if const { WIDTH * 8 == V::REGISTERS }
            && let Some(Prefetch { start, strides, tiles }) = self.prefetch
        {
            for tile in 0..tiles.min(rows.len() / TALLEST) {
                let ahead = Some((start.wrapping_add(tile * strides[1]), strides[0]));
                rows = &rows[self.tile::<V, TALLEST, WIDTH, PAIRED>(zero, rows, ahead)..];
            }
        }
        while !rows.is_empty() {
            let done = match rows.len() {
                1 => self.tile::<V, 1, WIDTH, PAIRED>(zero, rows, None),
                2..=4 => self.tile::<V, 4, WIDTH, PAIRED>(zero, rows, None),
                7 | 8 if TALLEST == 6 => self.tile::<V, 4, WIDTH, PAIRED>(zero, rows, None),
                _ => self.tile::<V, TALLEST, WIDTH, PAIRED>(zero, rows, None),
            };
            rows = &rows[done..];
        }
    }

    /// Computes the first `HEIGHT` rows, or all if there are fewer, and returns how many that was.
    #[inline(always)]
    unsafe fn tile<V: Vector<Lane = T>, const HEIGHT: usize, const WIDTH: usize, const PAIRED: bool>(
        self,
        zero: V,
        rows: &[Pair],
        mut prefetch: Option<(*const T, usize)>,
    ) -> usize {
        let height = rows.len().min(HEIGHT);
        let last = self.columns - (WIDTH - 1) * V::LANES;
        let lanes = |vector: usize| if vector + 1 < WIDTH { V::LANES } else { last };
        let mut a = [self.a.as_ptr(); HEIGHT];
        let mut sums = [[zero; WIDTH]; HEIGHT];
        // SAFETY: the caller promises all that the tables name. A missing row repeats the last one.
        unsafe {
            for i in 0..HEIGHT {
                let row = rows[i.min(height - 1)];
                a[i] = self.a.as_ptr().wrapping_add(row.from as usize);
                for j in 0..WIDTH {
                    vector::prefetch(self.c.at(row.to as usize).wrapping_add(j * V::LANES));
                }
            }
            for step in self.steps {
                if let Some((line, stride)) = &mut prefetch {
                    vector::prefetch(*line);
                    *line = line.wrapping_add(*stride);
                }
                let mut b = [zero; WIDTH];
                for (j, b) in b.iter_mut().enumerate() {
                    *b = zero.load(self.b.as_ptr().add(step.to as usize + j * V::LANES), V::LANES);
                }
                for i in 0..HEIGHT {
                    let a = zero.splat(*a[i].add(step.from as usize));
                    for j in 0..WIDTH {
                        sums[i][j] = if PAIRED { a.dot_pairs(b[j], sums[i][j]) } else { a.mul_add(b[j], sums[i][j]) };
                    }
                }
            }
            // All loads come first, since one that overlapped the masked store of the row before would wait for it.
            if !matches!(self.start, Start::Zero) {
                for i in 0..HEIGHT {
                    let start = match self.start {
                        Start::Bias(bias) => bias.as_ptr(),
                        _ => self.c.at(rows[i.min(height - 1)].to as usize),
                    };
                    for (j, sum) in sums[i].iter_mut().enumerate() {
                        *sum = *sum + zero.load(start.add(j * V::LANES), lanes(j));
                    }
                }
            }
            for i in 0..HEIGHT {
                if i < height {
                    for (j, sum) in sums[i].iter().enumerate() {
                        sum.store(self.c.at(rows[i].to as usize + j * V::LANES), lanes(j));
                    }
                }
            }
        }
        height
    }
}
