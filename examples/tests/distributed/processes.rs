//! Ranks as copies of this program under `mpirun`, each running only the present test.

use std::env;
use std::process::Command;

use nbla::prelude::*;
use nbla::{Event, Result, distributed, error, launched_ranks, random, with_hook};

/// Runs `body` on each of `size` ranks, which start with one random state. A test may ask for each size once.
pub fn on_ranks(size: usize, body: impl Fn(&Communicator) -> Result<()> + Sync) {
    match launched_ranks() {
        1 => {
            let (succeeded, output) = launch(size);
            assert!(succeeded && output.matches("1 passed").count() == size, "{output}");
            output.lines().filter(|line| line.contains(" ranks, ")).for_each(|line| eprintln!("{line}"));
        }
        launched if launched == size => {
            random::seed(0);
            distributed::run(|| body(&Communicator::current())).unwrap();
        }
        _ => {}
    }
}

/// Whether the job succeeded, and all that it printed.
fn launch(size: usize) -> (bool, String) {
    let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
    let mut command = Command::new("mpirun");
    command.args(["-n", &size.to_string(), "--oversubscribe", "--bind-to", "none", "--timeout", "120"]);
    command.args(["--mca", "mpi_yield_when_idle", "1", "--mca", "pml", "ob1", "--mca", "btl", "vader,self"]);
    if Command::new("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n") {
        command.arg("--allow-run-as-root");
    }
    let output = command.arg(env::current_exe().unwrap()).args(["--exact", &test, "--nocapture"]).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

/// Rank 1 calls `fail` between two steps of a job that has no end. That must end it, with `message`.
fn check_failure(message: &str, fail: fn(&Parameters, &Solver) -> Result<()>) {
    if launched_ranks() == 1 {
        let (succeeded, output) = launch(2);
        return assert!(!succeeded && output.contains(message) && !output.contains("time limit"), "{output}");
    }
    on_ranks(2, |world| {
        let p = Parameters::new();
        let solver = Solver::new(Sgd::new(0.01), &p);
        while world.rank() == 0 || solver.updates() < 3 {
            solver.try_minimize(loss(&p))?;
        }
        fail(&p, &solver)
    });
}

/// Its gradients fill two buckets before the pass reaches the sine.
fn loss(p: &Parameters) -> Variable {
    let h = pf::affine(Variable::ones([2, 3]), 512, p.scope("first")).sin();
    ["a", "b"].iter().fold(h, |h, name| pf::affine(h, 512, p.scope(name))).mean()
}

#[test]
fn a_rank_that_panics_ends_the_job() {
    check_failure("out of ideas", |_, _| panic!("out of ideas"));
}

#[test]
fn a_rank_that_returns_early_ends_the_job() {
    check_failure("rank 1 is at `the end of the program`", |_, _| Ok(()));
}

#[test]
fn a_rank_that_exits_ends_the_job() {
    check_failure("process rank 1", |_, _| std::process::exit(0));
}

#[test]
fn an_error_with_buckets_under_way_ends_the_job_even_if_it_is_ignored() {
    check_failure("an earlier update failed part of the way", |p, solver| {
        let refuse = |event: &Event| if event.origin.name == "sin" { Err(error!("refused")) } else { Ok(()) };
        let first = loss(p);
        assert!(with_hook(refuse, || solver.try_minimize(&first)).is_err());
        solver.try_minimize(loss(p))
    });
}
