//! Matrix products.

use nbla_core::{
    Array, Call, Function, List, Result, Saves, Set, Shape, Spec, Variable, apply, basic, broadcast_shapes, ensure,
    error, list, primitives, resolve_axis,
};

use crate::f::{self, Affine, BatchMatmul};

impl Affine {
    pub(crate) fn compose(&self, x: Variable, weight: Variable, bias: Option<Variable>) -> Result<Variable> {
        let (batch, features) = x.shape().split_at(resolve_axis(self.base_axis, x.rank())?);
        let (rows, inputs) = (batch.iter().product(), features.iter().product());
        let outputs = match weight.shape() {
            [first, outputs @ ..] if *first == inputs && !outputs.is_empty() => outputs,
            _ => return Err(error!("expected weights [{inputs}, outputs..] for the features {features:?}")),
        };
        ensure!(bias.as_ref().is_none_or(|bias| bias.shape() == outputs), "expected a bias of shape {outputs:?}");
        let (columns, shape) = (outputs.iter().product(), batch.iter().chain(outputs).copied().collect::<Shape>());
        let factors = [basic::reshape(x, &[rows, inputs]), basic::reshape(weight, &[inputs, columns])];
        let inputs = factors.into_iter().chain(bias.map(|bias| basic::reshape(bias, &[columns])));
        Ok(basic::reshape(apply(Product([false; 2]), inputs), &shape))
    }
}

impl BatchMatmul {
    pub(crate) fn compose(&self, a: Variable, b: Variable) -> Result<Variable> {
        ensure!(a.rank() >= 2 && b.rank() >= 2, "expected two or more axes in each input");
        if a.rank() > 2 && b.rank() == 2 && !self.transpose_a {
            // One tall product is faster than many short ones, and its gradient needs no sum over the batch.
            let (batch, inner) = a.shape().split_at(a.rank() - 1);
            let (mut shape, flat) = (Shape::from_slice(batch), [batch.iter().product(), inner[0]]);
            let y = product(basic::reshape(a, &flat), b, [false, self.transpose_b]);
            shape.push(y.shape()[1]);
            return Ok(basic::reshape(y, &shape));
        }
        Ok(product(a, b, [self.transpose_a, self.transpose_b]))
    }
}

impl f::Matmul {
    pub(crate) fn compose(&self, a: Variable, b: Variable) -> Result<Variable> {
        ensure!(a.rank() > 0 && b.rank() > 0, "expected vectors or matrices; use `*` for a scalar");
        Ok(match (a.rank(), b.rank()) {
            (_, 1) => f::squeeze(self.compose(a, f::unsqueeze(b, 1))?, -1),
            (1, _) => f::squeeze(f::batch_matmul(f::unsqueeze(a, 0), b), -2),
            _ => f::batch_matmul(a, b),
        })
    }
}

fn product(a: Variable, b: Variable, transposed: [bool; 2]) -> Variable {
    apply(Product(transposed), [a, b])
}

/// `a · b + bias`, with each factor transposed or not.
struct Product([bool; 2]);

impl Function for Product {
    fn name(&self) -> &'static str {
        "matrix_product"
    }

    fn outputs(&self, inputs: &[&Spec]) -> Result<List<Spec>> {
        inputs[0].expect_float()?;
        inputs.iter().try_for_each(|input| inputs[0].expect_same_dtype(input))?;
        let [(left, m, k), (right, depth, n)] = [0, 1].map(|i| {
            let (batch, matrix) = inputs[i].shape.split_at(inputs[i].rank() - 2);
            (batch, matrix[usize::from(self.0[i])], matrix[usize::from(!self.0[i])])
        });
        ensure!(k == depth, "cannot multiply {m} x {k} by {depth} x {n}: the inner sizes differ");
        let mut shape = broadcast_shapes(left, right)?;
        shape.extend([m, n]);
        Ok(list![inputs[0].with_shape(&shape)])
    }

    fn forward(&self, inputs: List<Array>) -> Result<List<Array>> {
        let [a, b] = [0, 1].map(|i| {
            let (factor, rank) = (&inputs[i], inputs[i].rank());
            if self.0[i] {
                factor.permute((0..rank - 2).chain([rank - 1, rank - 2]).collect::<Shape>())
            } else {
                factor.clone()
            }
        });
        Ok(list![primitives::matrix_product_in(nbla_core::precision(), &a, &b, inputs.get(2))])
    }

    fn backward(&self, gradients: List<Variable>, call: &Call) -> Result<List<Option<Variable>>> {
        let (g, [ta, tb]) = (|| gradients[0].clone(), self.0);
        let da =
            || if ta { product(call.input(1), g(), [tb, true]) } else { product(g(), call.input(1), [false, !tb]) };
        let db =
            || if tb { product(g(), call.input(0), [true, ta]) } else { product(call.input(0), g(), [!ta, false]) };
        Ok(list![call.needs(0).then(da), call.needs(1).then(db), call.needs(2).then(g)])
    }

    fn saves(&self, needed: Set) -> Saves {
        Saves::other_factor(needed)
    }
}
