//! Einstein summation, as a chain of matrix products from left to right.

use nbla_core::{Result, Shape, Variable, basic, ensure, error};

use crate::parts::{Width, joined, product};
use crate::{Methods, f};

/// A letter's code, or for an axis under `...` a smaller number that falls towards the last axis.
type Label = u8;

/// A variable with a label for each axis.
struct Term {
    value: Variable,
    labels: Vec<Label>,
}

/// The labels of one side of an equation. `spanned` gives the number of axes under `...` from the number of letters.
fn parse(text: &str, spanned: impl FnOnce(usize) -> usize) -> Result<Vec<Label>> {
    let (before, after) = text.split_once("...").unwrap_or((text, ""));
    let letters = before.bytes().chain(after.bytes());
    ensure!(letters.clone().all(|byte| byte.is_ascii_alphabetic()), "`{text}` must be letters and at most one `...`");
    let spanned = if text.contains("...") { spanned(letters.count()) } else { 0 };
    Ok(before.bytes().chain((0..spanned as Label).rev()).chain(after.bytes()).collect())
}

impl Term {
    fn axis(&self, label: Label) -> Option<usize> {
        self.labels.iter().position(|&own| own == label)
    }

    /// The same term with these labels, which are all of its own, in this order.
    fn arranged(self, labels: Vec<Label>) -> Self {
        let axes: Shape = labels.iter().filter_map(|&label| self.axis(label)).collect();
        Self { value: basic::permute(self.value, &axes), labels }
    }

    /// Takes the diagonal wherever a label is repeated.
    fn without_repeats(mut self) -> Result<Self> {
        while let Some(second) = (0..self.labels.len()).find(|&axis| self.axis(self.labels[axis]) != Some(axis)) {
            let (label, rank) = (self.labels[second], self.labels.len());
            let pair = [self.axis(label).unwrap_or(second), second];
            let [a, b] = pair.map(|axis| self.value.shape()[axis]);
            ensure!(a == b, "`{}` names axes of sizes {a} and {b} in one input", char::from(label));
            let axes: Shape = (0..rank).filter(|axis| !pair.contains(axis)).chain(pair).collect();
            self.labels = axes[..rank - 1].iter().map(|&axis| self.labels[axis]).collect();
            self.value = basic::permute(self.value, &axes).matrix_diag_part();
        }
        Ok(self)
    }

    /// Sums over each axis whose label is not `needed`.
    fn summed(mut self, needed: impl Fn(&Label) -> bool) -> Self {
        let axes: Shape = (0..self.labels.len()).filter(|&axis| !needed(&self.labels[axis])).collect();
        self.labels.retain(needed);
        Self { value: if axes.is_empty() { self.value } else { basic::sum(self.value, &axes, false) }, ..self }
    }

    /// The product, summed over the shared labels that are not in `kept`. Shared axes of size one stretch.
    fn contract(self, other: Self, kept: &[Label]) -> Result<Self> {
        let left = self.summed(|label| kept.contains(label) || other.labels.contains(label));
        let right = other.summed(|label| kept.contains(label) || left.labels.contains(label));
        let (shared, rows): (Vec<_>, Vec<_>) = left.labels.iter().partition(|label| right.labels.contains(label));
        let (batch, inner): (Vec<Label>, Vec<Label>) = shared.iter().partition(|label| kept.contains(label));
        let columns: Vec<_> = right.labels.iter().copied().filter(|label| !shared.contains(label)).collect();
        let size = |&label: &Label| {
            let [a, b] = [&left, &right].map(|term| term.axis(label).map_or(1, |axis| term.value.shape()[axis]));
            let name = if label.is_ascii_alphabetic() { char::from(label).to_string() } else { "...".into() };
            ensure!(a == b || a == 1 || b == 1, "`{name}` names axes of sizes {a} and {b}");
            Ok(if a == 1 { b } else { a })
        };
        let sizes = |labels: &[Label]| labels.iter().map(size).collect::<Result<Shape>>();
        let (b, m, k, n) = (sizes(&batch)?, sizes(&rows)?, sizes(&inner)?, sizes(&columns)?);
        let matrices = |term: Self, labels: [&[Label]; 3], sizes: [&[usize]; 3]| {
            basic::reshape(basic::broadcast(term.arranged(labels.concat()).value, &joined(&sizes)), &sizes.map(product))
        };
        let left = matrices(left, [&batch, &rows, &inner], [&b, &m, &k]);
        let right = matrices(right, [&batch, &inner, &columns], [&b, &k, &n]);
        let value = if product(&k) == 1 { left * right } else { f::batch_matmul(left, right) };
        Ok(Self { value: basic::reshape(value, &joined(&[&b, &m, &n])), labels: [batch, rows, columns].concat() })
    }
}

impl f::Einsum {
    pub(crate) fn compose(&self, x: Vec<Variable>) -> Result<Variable> {
        let equation = self.equation.replace(' ', "");
        let (inputs, output) =
            equation.split_once("->").map_or((&*equation, None), |(left, right)| (left, Some(right)));
        ensure!(inputs.split(',').count() == x.len(), "`{equation}` does not describe {} inputs", x.len());
        let width = Width::of(&x[0]);
        let term = |(text, value): (&str, Variable)| {
            let labels = parse(text, |letters| value.rank().saturating_sub(letters))?;
            ensure!(labels.len() == value.rank(), "`{text}` does not describe the shape {:?}", value.shape());
            Ok(Term { value: width.widen(value), labels })
        };
        let terms = inputs.split(',').zip(x).map(term).collect::<Result<Vec<_>>>()?;
        let all: Vec<Label> = terms.iter().flat_map(|term| term.labels.clone()).collect();
        let count = |label: Label| all.iter().filter(|&&other| other == label).count();
        let spanned = (0..b'A').filter(|&label| count(label) > 0).count();
        let single: String = (b'A'..=b'z').filter(|&label| count(label) == 1).map(char::from).collect();
        let output = parse(output.unwrap_or(&format!("...{single}")), |_| spanned)?;
        let usable = (0..output.len()).all(|axis| count(output[axis]) > 0 && !output[..axis].contains(&output[axis]));
        ensure!(usable, "each letter of the output must be in an input, and be given once");

        let mut waiting = terms.into_iter().rev().map(Term::without_repeats).collect::<Result<Vec<_>>>()?;
        let mut result = waiting.pop().ok_or_else(|| error!("expected at least one input"))?;
        while let Some(next) = waiting.pop() {
            let kept: Vec<_> = waiting.iter().flat_map(|term| &term.labels).chain(&output).copied().collect();
            result = result.contract(next, &kept)?;
        }
        Ok(width.narrow(result.summed(|label| output.contains(label)).arranged(output).value))
    }
}
