//! The time loop of a recurrent layer: at each step a matrix product, and then a formula.

use smallvec::SmallVec;

use crate::buffer::Scratch;
use crate::map::Block;
use crate::strided;
use crate::threads::{self, Shared};
use crate::{Matrices, Precision, Real, matrix_product};

/// The fewest rows that are worth a thread. A product of this many gives each row the bits that a taller one does.
const BAND: usize = 16;

/// A loop over `steps` steps of `batch` rows. Every row is some number of blocks of `hidden` elements.
///
/// The cell reads the blocks of the product, those of each source, and the carry. It writes the blocks that the next
/// step multiplies, then any others that are kept, and the new carry.
pub struct RecurrentLoop<'a, T> {
    /// The number of steps.
    pub steps: usize,
    /// The number of rows in a step.
    pub batch: usize,
    /// The length of a block.
    pub hidden: usize,
    /// Whether the last step comes first.
    pub reverse: bool,
    /// The formula.
    pub cell: &'a dyn Block<T>,
    /// What the first step multiplies, `[batch, k]`.
    pub first: &'a [T],
    /// What it is multiplied by, `[k, n]`.
    pub weight: &'a [T],
    /// What is added to each product, `[n]`.
    pub bias: Option<&'a [T]>,
    /// Each is `[steps, batch, _]`.
    pub sources: &'a [&'a [T]],
}

impl<T: Real> RecurrentLoop<'_, T> {
    /// Fills `fed` and `kept`, which are `[steps, batch, _]`, and moves `carry`, `[batch, hidden]`, to its last value.
    pub fn run(&self, precision: Precision, fed: &mut [T], kept: &mut [T], carry: &mut [T]) {
        let Self { steps, batch, hidden, .. } = *self;
        assert!(steps > 0 && batch > 0 && hidden > 0 && carry.len() == strided::count(&[batch, hidden]));
        let blocks = |len: usize, rows: usize| {
            assert!(len.is_multiple_of(strided::count(&[rows, hidden])));
            len / (rows * hidden)
        };
        let k = blocks(fed.len(), strided::count(&[steps, batch])) * hidden;
        let n = blocks(self.weight.len(), k) * hidden;
        // Where each array of steps starts, and the blocks in its rows.
        let sources = self.sources.iter().map(|source| (Shared::read_only(source), source.len()));
        let targets = [fed, kept].map(|target| (Shared::new(target), target.len()));
        let arrays: Vec<_> =
            sources.chain(targets).map(|(start, len)| (start, blocks(len, strided::count(&[steps, batch])))).collect();
        let count = |arrays: &[(_, usize)]| arrays.iter().map(|array| array.1).sum::<usize>();
        let (read, written) = arrays.split_at(self.sources.len());
        let (read, written) = (n / hidden + count(read), count(written));
        assert!(self.cell.arity() == (read + 1, written + 1) && self.first.len() == strided::count(&[batch, k]));
        let inputs: Vec<_> = (0..read).chain([read + written]).collect();
        let outputs: Vec<_> = (read..=read + written).collect();

        // Rows never meet, so with enough of them each thread runs all the steps of its own, and nobody waits.
        let bands = if batch >= BAND * threads::threads() { threads::threads() } else { 1 };
        let (fed, carry) = (targets[0].0, Shared::new(carry));
        threads::for_each(bands, |band| {
            let rows = batch * band / bands..batch * (band + 1) / bands;
            let mut product = Scratch::new(rows.len() * n);
            let mut before = &self.first[rows.start * k..rows.end * k];
            for step in (0..steps).map(|step| if self.reverse { steps - 1 - step } else { step }) {
                let matrix = |data, pitch| Matrices { data, starts: &[0], strides: [pitch, 1] };
                matrix_product(
                    precision,
                    [rows.len(), k, n],
                    matrix(before, k),
                    matrix(self.weight, n),
                    self.bias,
                    &mut product,
                );
                for (row, product) in rows.clone().zip(product.chunks_exact_mut(n)) {
                    let mut addresses: SmallVec<[_; 24]> =
                        product.chunks_exact_mut(hidden).map(<[T]>::as_mut_ptr).collect();
                    for (start, blocks) in &arrays {
                        addresses.extend(
                            (0..*blocks).map(|block| start.at(((step * batch + row) * blocks + block) * hidden)),
                        );
                    }
                    addresses.push(carry.at(row * hidden));
                    // SAFETY: the lengths were checked, the blocks are disjoint, and those written are in this band's
                    // rows of the mutable slices.
                    unsafe { self.cell.run(&addresses, &inputs, &outputs, hidden) };
                }
                // SAFETY: this band has just written these rows, and nothing writes them again.
                before = unsafe { fed.part((step * batch + rows.start) * k, rows.len() * k) };
            }
        });
    }
}
