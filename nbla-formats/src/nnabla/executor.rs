//! How NNabla's `nnabla_cli forward` runs a network.

use nbla_core::{DType, Op, Result, Variable, catch, ensure, inference};
use nbla_functions::{Methods, Operation};

use super::text_format::Message;
use crate::{Model, Network};

/// What a file says about running its network. The default is one pass.
#[derive(Clone, Debug, Default)]
pub(crate) struct Executor {
    /// Passes after the first.
    repeats: u32,
    summary: Summary,
    /// How many of the first nodes draw noise, which all passes share.
    generators: usize,
    /// Whether images run to 1 only because that is NNabla's default.
    pub normalizes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Summary {
    #[default]
    Mean,
    Last,
    Deviation,
}

const MAX_EVALUATIONS: i64 = 1 << 20;

impl Executor {
    pub(super) fn read(executor: &Message) -> Result<Self> {
        let evaluations = executor.numbers::<i64>("num_evaluations")?.pop().unwrap_or(1).max(1);
        ensure!(evaluations <= MAX_EVALUATIONS, "`num_evaluations` may be at most {MAX_EVALUATIONS}");
        let summary = match executor.text("repeat_evaluation_type") {
            "last" => Summary::Last,
            "std" => Summary::Deviation,
            _ => Summary::Mean,
        };
        let generators = executor.messages("generator_variable").count();
        Ok(Self { repeats: evaluations as u32 - 1, summary, generators, normalizes: false })
    }

    pub fn is_one_pass(&self) -> bool {
        self.repeats == 0 && self.summary != Summary::Deviation
    }
}

impl Model {
    /// Runs the network as the executor of its file says, as `nnabla_cli forward` does.
    ///
    /// With `num_evaluations` above 1 there are that many passes, with dropout and the other functions as they were
    /// stored. The result is their mean, their standard deviation or the last, by `repeat_evaluation_type`. For any
    /// other model this is [`try_call`](Self::try_call).
    pub fn execute(&self, inputs: impl IntoIterator<Item: Into<Variable>>) -> Result<Vec<Variable>> {
        let executor = &self.network.executor;
        if executor.is_one_pass() {
            return self.try_call(inputs);
        }
        let (inputs, mut noise) = (Vec::from_iter(inputs.into_iter().map(Into::into)), Vec::new());
        let mut pass = |number: u32| {
            let mut nodes = 0..;
            let mut run = |operation: &Operation, inputs| {
                // In NNabla a seed starts a sequence that goes on from pass to pass.
                let operation = operation.with_arguments(|arguments| {
                    if let Some(first) = arguments.get("seed").and_then(|seed| seed.as_u64()) {
                        arguments["seed"] = first.wrapping_add(u64::from(number) << 32).into();
                    }
                })?;
                let Some(node) = nodes.next().filter(|&node| node < executor.generators) else {
                    return operation.apply(inputs);
                };
                if number == 0 {
                    noise.push(Vec::from_iter(operation.apply(inputs)?.iter().map(Variable::value)));
                }
                Ok(noise[node].iter().map(Variable::from).collect())
            };
            let outputs = inference(|| self.network.replay(inputs.clone(), &self.parameters, &mut run))?;
            outputs.iter().map(|output| output.try_value().map(Variable::from)).collect::<Result<Vec<_>>>()
        };
        let first = pass(0)?;
        if executor.summary == Summary::Last {
            return (1..=executor.repeats).try_fold(first, |_, number| pass(number));
        }
        // In f32, the squares would cancel where the passes are close.
        let powers = |y: &Variable| [y.cast(DType::F64), y.cast(DType::F64).square()];
        let mut sums = Vec::from_iter(first.iter().map(powers));
        for number in 1..=executor.repeats {
            for (sum, power) in sums.iter_mut().flatten().zip(pass(number)?.iter().flat_map(powers)) {
                *sum = catch(|| (&*sum + power).value().into())?;
            }
        }
        let summary = |(first, sums): (&Variable, [Variable; 2])| {
            let [mean, square] = sums.map(|sum| sum / f64::from(executor.repeats + 1));
            let wide = if executor.summary == Summary::Mean { mean } else { (square - mean.square()).relu().sqrt() };
            wide.cast(first.dtype())
        };
        catch(|| first.iter().zip(sums).map(summary).collect())
    }
}

impl Network {
    /// Whether the inputs have a [`white`](crate::Port::white) of 1 only because NNabla takes that where a file does not
    /// set `no_image_normalization`.
    pub fn has_default_white(&self) -> bool {
        self.executor.normalizes
    }
}
