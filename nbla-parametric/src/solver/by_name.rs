//! Solvers from data, under NNabla's names.

use nbla_core::{Result, ensure, error};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Solver;
use super::rules::*;
use crate::Parameters;

/// A solver's arguments, from which each option is taken once.
pub(super) struct Arguments(Map<String, Value>);

impl Arguments {
    pub fn take<T: DeserializeOwned>(&mut self, name: &str, default: T) -> Result<T> {
        let read = |value| serde_json::from_value(value).map_err(|cause| error!(cause => "the argument `{name}`"));
        self.0.remove(name).map_or(Ok(default), read)
    }

    pub fn learning_rate(&mut self, default: f64) -> Result<f64> {
        ["lr", "alpha", "eta"].into_iter().try_fold(default, |rate, name| self.take(name, rate))
    }
}

type Constructor = fn(&mut Arguments, &Parameters, Option<f64>) -> Result<Solver>;

macro_rules! plain {
    ($rule:ident) => {
        |arguments, parameters, decay| {
            Ok(Solver::new($rule::read(arguments)?, parameters).weight_decay(decay.unwrap_or(0.0)))
        }
    };
}

const SOLVERS: [(&str, Constructor); 18] = [
    ("Sgd", plain!(Sgd)),
    ("SgdW", |arguments, parameters, decay| decoupled(SgdW::read(arguments)?, arguments, parameters, decay)),
    ("Momentum", plain!(Momentum)),
    ("Nesterov", plain!(Nesterov)),
    ("Lars", plain!(Lars)),
    ("Adadelta", plain!(Adadelta)),
    ("Adagrad", plain!(Adagrad)),
    ("RMSprop", plain!(RmsProp)),
    ("RMSpropGraves", plain!(RmsPropGraves)),
    ("Adam", plain!(Adam)),
    ("AdamW", |arguments, parameters, decay| decoupled(AdamW::read(arguments)?, arguments, parameters, decay)),
    ("Adamax", plain!(Adamax)),
    ("AMSGRAD", plain!(AmsGrad)),
    ("AdaBound", plain!(AdaBound)),
    ("AMSBound", plain!(AmsBound)),
    ("AdaBelief", ada_belief),
    ("Lamb", plain!(Lamb)),
    ("Lion", plain!(Lion)),
];

/// NNabla's decoupled decay lacks the factor of the initial learning rate.
fn decoupled(
    rule: impl Rule,
    arguments: &mut Arguments,
    parameters: &Parameters,
    decay: Option<f64>,
) -> Result<Solver> {
    let decay = decay.unwrap_or(arguments.take("wd", 1e-4)?) / rule.learning_rate();
    Ok(Solver::new(rule, parameters).weight_decay(decay))
}

fn ada_belief(arguments: &mut Arguments, parameters: &Parameters, decay: Option<f64>) -> Result<Solver> {
    let (rule, own) = (AdaBelief::read(arguments)?, arguments.take("wd", 0.0)?);
    Ok(Solver::new(rule, parameters).weight_decay(decay.unwrap_or(if rule.weight_decouple { own } else { 0.0 })))
}

impl Solver {
    /// The names that [`by_name`](Self::by_name) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        SOLVERS.iter().map(|&(name, _)| name)
    }

    /// The solver that NNabla calls `name`, with NNabla's `arguments` as a JSON object.
    ///
    /// `weight_decay` is the rate that NNabla's `weight_decay` method would be given before each update. Rates of
    /// decoupled decay are converted.
    pub fn by_name(name: &str, arguments: &Value, weight_decay: Option<f64>, parameters: &Parameters) -> Result<Self> {
        let Some((_, construct)) = SOLVERS.iter().find(|(known, _)| *known == name) else {
            return Err(error!(
                "there is no solver `{name}`; there are {}",
                Self::names().collect::<Vec<_>>().join(", ")
            ));
        };
        let arguments = arguments.as_object().ok_or_else(|| error!("the arguments of {name} must be an object"))?;
        let mut arguments = Arguments(arguments.clone());
        let solver = construct(&mut arguments, parameters, weight_decay)?;
        let unknown: Vec<_> = arguments.0.keys().collect();
        ensure!(unknown.is_empty(), "{name} has no arguments {unknown:?}");
        solver.state().rule.check()?;
        Ok(solver)
    }
}
