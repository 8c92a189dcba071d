//! Times the calls of `costs.c` from Rust, by name and directly.

use std::hint::black_box;
use std::time::Instant;

use nbla_core::{Array, Variable};
use nbla_functions::{Methods, f, registry};
use serde_json::{Map, json};

const ROUNDS: usize = 50;
const REPEATS: u32 = 2000;

/// Prints the time of one `work`, in the fastest round.
fn report<T>(label: &str, work: impl Fn() -> T) {
    let round = |_| {
        let start = Instant::now();
        (0..REPEATS).for_each(|_| drop(black_box(work())));
        start.elapsed() / REPEATS
    };
    println!("{label:24} {:6} ns", (0..ROUNDS).map(round).min().unwrap_or_default().as_nanos());
}

fn main() {
    let x = Variable::new(Array::ones([16]).contiguous());
    let by_name = |name, arguments: &_| registry::call(name, &[Some(x.clone())], arguments, Some(1)).unwrap();
    let arguments = serde_json::from_value(json!({"axes": [0], "keep_dims": true})).unwrap();
    report("relu by name", || by_name("relu", &Map::new()));
    report("sum by name", || by_name("sum", &arguments));
    report("relu directly", || x.relu());
    report("sum directly", || x.apply(f::Sum::new().axes([0]).keep_dims(true)));
}
