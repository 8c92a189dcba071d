//! Data, metrics, files and checkpoints among ranks.

use std::fs;
use std::path::Path;

use nbla::formats::Model;
use nbla::prelude::*;
use nbla::train::data::InMemory;
use nbla::{Result, alone, random};

use super::{assert_error, assert_same_bits_on_every_rank, on_ranks, scalar, sorted};
use crate::sandbox::{Sandbox, assert_fails};

fn numbers(len: usize) -> InMemory<1> {
    InMemory::new([Array::arange(len, DType::F32)]).unwrap()
}

#[test]
fn the_ranks_batches_are_the_parts_of_one_process_s() {
    on_ranks(3, |world| {
        let whole = alone(|| numbers(23).shuffled_batches(12).seed(5));
        for (own, whole) in numbers(23).shuffled_batches(4).seed(5).prefetch(2).zip(whole).take(9) {
            assert_eq!(own?[0].value(), whole?[0].value().narrow(0, 4 * world.rank(), 4));
        }
        Ok(())
    });
}

#[test]
fn an_average_counts_each_example_once_whatever_is_left_over() {
    on_ranks(3, |world| {
        for (len, size) in [(23, 5), (2, 5), (7, 1)] {
            let mut seen = 0;
            let mean = numbers(len).average(size, |[x]| {
                seen += x.size();
                x.mean()
            })?;
            assert_eq!(mean, (len - 1) as f64 / 2.0);
            assert_eq!(world.all_gather_numbers([seen])?.as_flattened().iter().sum::<usize>(), len);
        }
        assert_error(numbers(5 + world.rank()).average(2, |[x]| x), &["from 5 examples", "from 6 examples"]);
        let on_one = world.on_first_rank(|| numbers(5).average(2, |[x]| x))?;
        assert_eq!(on_one, (world.rank() == 0).then_some(2.0));
        Ok(())
    });
}

/// Trains up to a step, from the checkpoint if there is one, and writes all that a run can.
fn train(folder: &Path, steps: u64) -> Result<Parameters> {
    random::seed(1);
    let (p, folder) = (Parameters::new(), RunFolder::open(folder)?);
    let (solver, monitor) = (Solver::new(Adam::new(0.1), &p), Monitor::new(&folder)?);
    let (mut batches, rank) = (numbers(23).shuffled_batches(2), Communicator::current().rank());
    let checkpoint = Checkpoint::new().with("model", &p).with("solver", &solver).with("monitor", &monitor);
    let mut training = Training::new(checkpoint.with("data", &batches.position()), folder.join("checkpoint"));
    training.resume()?;
    _ = training.run(steps, |index| {
        // The ranks draw different numbers of times.
        let x = (0..=rank).fold(batches.next_batch()?[0].reshape([2, 1]), |x, _| x + Variable::randn([2, 1]));
        let h = pf::batch_normalization(pf::affine(x, 3, p.scope("z")), p.scope("z"));
        let loss = pf::affine(h, 2, p.scope("a")).sin().mean();
        solver.minimize(&loss);
        monitor.add("rank", index, rank as f64)?;
        Ok(loss.item())
    })?;
    monitor.picture("blank", 0, &Picture::tile(&Array::zeros([1, 1, 2, 2]), 1))?;
    Report::new("Report").save(folder.join("report.html"))?;
    p.save(folder.join("parameters")).map(|()| p)
}

#[test]
fn a_run_resumes_to_the_same_bits_and_only_rank_0_touches_files() {
    on_ranks(3, |world| {
        // As on separate hosts, each rank sees a disk of its own.
        let disk = tempfile::tempdir()?;
        let [unbroken, broken] = ["unbroken", "broken"].map(|name| disk.path().join(name));
        let own_files = || fs::read_dir(&disk).unwrap().count();
        let expected = train(&unbroken, 9)?;
        train(&broken, 4)?;
        let resumed = train(&broken, 9)?;
        assert_same_bits_on_every_rank(&resumed);
        assert_eq!(sorted(&resumed), sorted(&expected));
        assert_eq!(own_files(), if world.rank() == 0 { 2 } else { 0 });
        let fewer_ranks = || {
            train(&broken, 11)?;
            let means = String::from_iter((0..11).map(|step| format!("{step} {}\n", u8::from(step < 9))));
            assert_eq!(fs::read_to_string(broken.join("rank.series.txt"))?, means);
            Ok(())
        };
        world.on_first_rank(fewer_ranks).map(drop)
    });
}

#[test]
fn a_loss_that_is_not_finite_on_one_rank_stops_them_all() {
    on_ranks(2, |world| {
        let (disk, p) = (tempfile::tempdir()?, Parameters::new());
        _ = scalar(&p, "w", 1.0);
        let mut training = Training::new(Checkpoint::new().with("model", &p), disk.path().join("checkpoint"));
        let loss = |index| Ok(if (index, world.rank()) == (3, 1) { f64::NAN } else { 1.0 });
        assert_error(training.run(10, loss), &["NaN at step 3"]);
        Ok(())
    });
}

#[test]
fn a_model_file_that_names_synchronised_normalization_loads_and_is_written_again() -> Result<()> {
    let names = ["beta", "gamma", "mean", "var"];
    let parameter =
        |(name, value)| format!(r#"parameter {{ variable_name: "{name}" shape {{ dim: [1, 1] }} data: {value} }}"#);
    let variable = |name| format!(r#"variable {{ name: "{name}" type: "Parameter" shape {{ dim: [1, 1] }} }}"#);
    let (parameters, variables) =
        (String::from_iter(names.into_iter().zip([1, 6, 3, 4]).map(parameter)), names.map(variable).concat());
    let text = format!(
        r#"network {{ name: "net" batch_size: 1 {variables}
            variable {{ name: "x" type: "Buffer" shape {{ dim: [-1, 1] }} }}
            variable {{ name: "y" type: "Buffer" shape {{ dim: [-1, 1] }} }}
            function {{ name: "bn" type: "SyncBatchNormalization" input: "x" input: {names:?} output: "y"
                sync_batch_normalization_param {{ comm {{ }} group: "world" axes: 1 decay_rate: 0.9 }} }} }}
        {parameters}"#
    );
    let folder = tempfile::tempdir()?;
    let [given, written, onnx] = ["given.nntxt", "written.nnp", "written.onnx"].map(|name| folder.path().join(name));
    fs::write(&given, text)?;
    [&written, &onnx].into_iter().try_for_each(|path| Model::load(&given)?.save(path))?;
    for path in [given, written] {
        assert_eq!(Model::load(path)?.call([Array::from([[5.0]])])[0].item(), 7.0);
    }
    Ok(())
}

#[test]
fn a_trainer_that_cannot_join_the_other_ranks_says_so() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("lenet --data small --batch-size 8 --steps 1 --out run");
    command.env("OMPI_COMM_WORLD_SIZE", "2");
    if !cfg!(feature = "mpi") {
        assert_fails(&command.output().unwrap(), &["2 copies", "feature `mpi`"]);
        assert!(!sandbox.path("run").exists());
    }
    assert!(command.env("NBLA_INDEPENDENT", "1").output().unwrap().status.success());
    assert_eq!(sandbox.summary("run")["ranks"], 1);
}

#[test]
fn a_program_that_never_joins_the_other_ranks_cannot_update() {
    if nbla::launched_ranks() == 1 {
        let test = std::thread::current().name().unwrap().to_owned();
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--exact", &test]).env("OMPI_COMM_WORLD_SIZE", "4").output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    let p = Parameters::new();
    let (w, solver) = (scalar(&p, "w", 1.0), Solver::new(Sgd::new(1.0), &p));
    assert_error(solver.try_minimize(&w), &["one of 4 processes", "distributed::run"]);
    assert_error(solver.try_update(), &["one of 4 processes"]);
    alone(|| solver.minimize(&w));
    assert_eq!(w.item(), 0.0);
}
