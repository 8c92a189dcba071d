//! Rewrites a graph in the operations that a file format or the quantiser knows.
//!
//! A target keeps a call, or replaces it. Any other is expanded: it gives way to the calls that its own composition made.

use nbla_core::program::{Instruction, Program};
use nbla_core::{
    Callee, Captured, DType, List, Mark, Op, Result, Variable, basic, capture, capture_parts, ensure, error, list,
};
use nbla_functions::registry::{in_catalogue, operation_of};
use nbla_functions::{Methods, Operation};

/// No composition nests this deep. An operation that only expands into itself ends here.
const MAX_DEPTH: usize = 24;

/// An operation with what it reads and gives. Its arguments are [explicit](Operation::explicit).
pub(crate) struct Call {
    pub operation: Operation,
    pub inputs: Vec<Option<Variable>>,
    pub outputs: List<Variable>,
}

/// What becomes of a call.
pub(crate) enum Lowering {
    Keep,
    Expand,
    /// Other outputs, whose calls are lowered in turn.
    Replace(List<Variable>),
}

impl Lowering {
    pub fn keep_if(known: bool) -> Self {
        if known { Self::Keep } else { Self::Expand }
    }
}

impl From<Variable> for Lowering {
    fn from(output: Variable) -> Self {
        Self::Replace(list![output])
    }
}

impl Call {
    pub fn input(&self, index: usize) -> Option<&Variable> {
        self.inputs.get(index)?.as_ref()
    }

    /// The outputs of the same operation on other inputs, or `None` if `change` keeps each input's shape and dtype.
    pub fn with_inputs(&self, change: impl Fn(usize, &Variable) -> Variable) -> Option<List<Variable>> {
        let inputs = Vec::from_iter(self.inputs.iter().enumerate().map(|(place, x)| Some(change(place, x.as_ref()?))));
        let is_same =
            inputs.iter().flatten().zip(self.inputs.iter().flatten()).all(|(new, old)| new.spec() == old.spec());
        (!is_same).then(|| nbla_core::OrRaise::or_raise(self.operation.apply(inputs)))
    }

    /// The call with each input cast to the `wider` dtype and its outputs cast back, if that changes anything.
    pub fn widened(&self, wider: impl Fn(DType) -> DType) -> Option<Lowering> {
        (!matches!(self.operation, Operation::Cast(_))).then_some(())?;
        let wide = self.with_inputs(|_, x| basic::cast(x.clone(), wider(x.dtype())))?;
        Some(Lowering::Replace(
            wide.into_iter().zip(&self.outputs).map(|(wide, y)| basic::cast(wide, y.dtype())).collect(),
        ))
    }

    /// What every target needs, so that another runtime computes what nbla does.
    fn portable(&self) -> Option<Lowering> {
        use Operation::*;
        let x = self.input(0)?;
        let near = || x.maximum_scalar(-0.5).minimum_scalar(0.5);
        let working = |dtype: DType| if dtype.is_float() { dtype.working() } else { dtype };
        // Half floats are computed in `f32`, where a runtime may lack the operator or overflow within it.
        let is_half = working(x.dtype()) != x.dtype();
        Some(match self.operation {
            // These round their scalar to the input's dtype first.
            EqualScalar(_)
            | NotEqualScalar(_)
            | LessScalar(_)
            | LessEqualScalar(_)
            | GreaterScalar(_)
            | GreaterEqualScalar(_)
                if is_half =>
            {
                Lowering::Expand
            }
            _ if let Some(widened) = self.widened(working) => widened,
            Dropout(dropout) if dropout.probability == 0.0 => x.clone().into(),
            // Formats broadcast a condition as they do any other input.
            WhereLeading(_) if x.rank() < self.outputs[0].rank() => Lowering::Expand,
            // Near zero, the first term has all the digits and the second is zero. Beyond, the second adds the rest.
            Log1p(_) => ((&near() / (near() + 2.0)).atanh() * 2.0 + ((x + 1.0).log() - (near() + 1.0).log())).into(),
            Expm1(_) => ((near() * 0.5).sinh() * (near() * 0.5).exp() * 2.0 + (x.exp() - near().exp())).into(),
            _ => return None,
        })
    }
}

/// What a target does with each call. Without one, each operation is kept as it is.
pub(crate) type Rule<'a> = Option<&'a dyn Fn(&Call) -> Lowering>;

/// Makes the calls of a captured program again, as `rule` says, and each through the catalogue.
///
/// An operation that cannot be expanded stays, for the target to refuse in its own words.
pub(super) fn lower(captured: (Program<Captured>, Vec<Variable>), rule: Rule) -> Result<List<Variable>> {
    lower_within(captured, rule, 0)
}

fn lower_within(
    (program, inputs): (Program<Captured>, Vec<Variable>),
    rule: Rule,
    depth: usize,
) -> Result<List<Variable>> {
    ensure!(depth < MAX_DEPTH, Unsupported: "a composition nests more than {MAX_DEPTH} deep");
    program.run(inputs, |call, inputs| call.op.in_its_place(|| lower_call(call, inputs, rule, depth)))
}

fn lower_call(
    call: &Instruction<Captured>,
    inputs: List<Variable>,
    rule: Rule,
    depth: usize,
) -> Result<List<Variable>> {
    let (mark, (origin, specs)) = (Mark::now(), call.op.description());
    let unknown = || error!(Unsupported: "`{}` at {}: a model file can hold only the catalogue's functions, formulas and compositions of them", origin.name, origin.location);
    let outputs = match call.op.callee() {
        Callee::Function(function) => in_catalogue(function, &inputs, specs).ok_or_else(unknown)?,
        Callee::Op(op) => {
            let (rank, inputs) = (inputs.first().map_or(0, Variable::rank), call.in_places(inputs));
            let Some(decide) = rule else { return op.apply(inputs) };
            let operation = operation_of(op).ok_or_else(unknown)?.explicit(rank)?;
            let call = Call { outputs: operation.apply(inputs.clone())?, operation, inputs };
            match call.portable().unwrap_or_else(|| decide(&call)) {
                Lowering::Keep => return Ok(call.outputs),
                Lowering::Expand => {
                    let parts = lower_within(capture_parts(&call.outputs), rule, depth + 1);
                    return if depth == 0 { parts.or(Ok(call.outputs)) } else { parts };
                }
                // These stand at the depth of the call that they replace.
                Lowering::Replace(outputs) => return lower_within(capture(&[], &outputs, mark), rule, depth),
            }
        }
    };
    lower_within(capture(&[], &outputs, mark), rule, depth + 1)
}
