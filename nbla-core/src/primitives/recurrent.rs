//! The time loop of a recurrent layer.

use nbla_cpu::map::Written;

use super::working_dtype;
use crate::backend::Compiled;
use crate::dtype::with_real;
use crate::error::{raising_out_of_memory, require};
use crate::{Array, Formula, List, Precision, Spec};

/// The arrays of a loop that at each step multiplies by `weight`, and then applies a formula to blocks of each row.
pub struct RecurrentLoop<'a> {
    /// What the first step multiplies, `[batch, k]`.
    pub first: &'a Array,
    /// What it is multiplied by, `[k, n]`.
    pub weight: &'a Array,
    /// What is added to each product, `[n]`.
    pub bias: Option<&'a Array>,
    /// At least one, each `[steps, batch, _]`.
    pub sources: &'a [Array],
    /// What the formula hands from one step to the next, `[batch, hidden]`. Blocks have this length.
    pub carry: &'a Array,
    /// Whether the last step comes first.
    pub reverse: bool,
    /// How the factors of its products may be rounded.
    pub precision: Precision,
}

impl RecurrentLoop<'_> {
    /// Gives what each step feeds to the next product, the last carry, and what else each step keeps.
    ///
    /// `cell` reads the blocks of the product, those of each source, and the carry. It writes the blocks that are fed,
    /// those that are kept, and the carry.
    pub fn run<F: Formula<N, M>, const N: usize, const M: usize>(&self, cell: F) -> [Array; 3] {
        self.run_compiled(&Written(cell), N, M)
    }

    fn run_compiled(&self, cell: &dyn Compiled, inputs: usize, outputs: usize) -> [Array; 3] {
        let dtype =
            working_dtype(self.first, [self.weight, self.carry].into_iter().chain(self.bias).chain(self.sources));
        let (&[batch, hidden], &[k, n], Some(&[steps, _, _])) =
            (self.carry.shape(), self.weight.shape(), self.sources.first().map(Array::shape))
        else {
            crate::raise(crate::error!("expected a carry and a weight of two axes, and sources of three"))
        };
        let whole = |width: usize| width > 0 && width.is_multiple_of(hidden);
        let fits =
            |source: &Array| matches!(*source.shape(), [a, b, width] if [a, b] == [steps, batch] && whole(width));
        require!(
            steps > 0
                && whole(k)
                && whole(n)
                && k < outputs * hidden
                && self.first.shape() == [batch, k]
                && self.sources.iter().all(fits)
                && n + self.sources.iter().map(|source| source.shape()[2]).sum::<usize>() == (inputs - 1) * hidden
                && self.bias.is_none_or(|bias| bias.size() == n),
            "the arrays of a recurrent loop do not fit one another and its formula"
        );
        let [mut fed, mut kept] =
            [k, (outputs - 1) * hidden - k].map(|width| Array::allocate(Spec::new(&[steps, batch, width], dtype)));
        let plain = |array: &Array| array.cast(dtype).contiguous();
        let (first, weight, bias, mut carry) =
            (plain(self.first), plain(self.weight), self.bias.map(plain), plain(self.carry));
        let sources: List<_> = self.sources.iter().map(plain).collect();
        if batch > 0 {
            with_real!(dtype, T => {
                let sources: List<_> = sources.iter().map(Array::elements).collect();
                let (first, weight, bias) = (first.elements(), weight.elements(), bias.as_ref().map(Array::elements));
                let kernel = nbla_cpu::recurrent::RecurrentLoop::<T> {
                    steps, batch, hidden, reverse: self.reverse, cell, first, weight, bias, sources: &sources,
                };
                raising_out_of_memory(|| kernel.run(self.precision.into(), fed.elements_mut(), kept.elements_mut(), carry.as_mut_slice()));
            });
        }
        [fed, carry, kept].map(|result| result.cast(self.first.dtype()))
    }
}
