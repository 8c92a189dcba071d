//! Tools for finding out what a program computes, and where its time goes.

mod graphviz;
mod profile;

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;

pub use graphviz::to_dot;
pub use profile::{Profile, Row, profile};

use crate::primitives::{Reduction, map, reduce};
use crate::{Array, Event, Moment, Shape, ensure, formula, lock, with_shared_hook};

/// Runs `body` so that the first function in this context to give NaN or infinity fails, with its name and line.
///
/// Derivatives and static graphs are checked too. A function that only passes on an infinity that it was given, such as
/// a sum with a mask of `-inf`, is let through. Each check is a pass over the values, so this is for debugging.
pub fn check_finite<T>(body: impl FnOnce() -> T) -> T {
    let given_infinity = Mutex::new(HashMap::new());
    let hook = move |event: &Event| {
        let worst = event.arrays.iter().map(worst_value).max().unwrap_or(Worst::Finite);
        match event.moment {
            Moment::Before => {
                ensure!(worst != Worst::NotANumber, NotFinite: "an input holds NaN, which no function in this scope produced");
                lock(&given_infinity).insert(thread::current().id(), worst == Worst::Infinite);
            }
            Moment::After => {
                ensure!(worst != Worst::NotANumber, NotFinite: "this is the first function to produce NaN");
                ensure!(
                    worst == Worst::Finite || lock(&given_infinity)[&thread::current().id()],
                    NotFinite: "this is the first function to produce infinity"
                );
            }
        }
        Ok(())
    };
    with_shared_hook(hook, body)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worst {
    Finite,
    Infinite,
    NotANumber,
}

fn worst_value(array: &Array) -> Worst {
    if !array.dtype().is_float() || array.size() == 0 {
        return Worst::Finite;
    }
    let [magnitudes] = map(formula!(|[x]| [x.abs()]), [array.clone()]);
    match reduce(Reduction::Maximum, &magnitudes, &(0..array.rank()).collect::<Shape>()).item() {
        greatest if greatest.is_nan() => Worst::NotANumber,
        f64::INFINITY => Worst::Infinite,
        _ => Worst::Finite,
    }
}
