use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::sandbox::{Sandbox, assert_fails, program};

const LENET: &str = "lenet --data small --batch-size 8 --steps 2000";

#[test]
fn a_run_that_a_signal_ends_resumes_to_the_same_bits() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LENET} --out unbroken"));
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let mut trainer = sandbox.command(&format!("{LENET} --out {signal}")).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(trainer.stdout.take().unwrap()).lines().map(Result::unwrap);
        lines.find(|line| line.starts_with("step  300/")).unwrap();
        Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", trainer.id())).status().unwrap();
        assert_eq!(lines.any(|line| line.contains("--resume")), status.is_some());
        assert_eq!(trainer.wait().unwrap().code(), status);

        assert!(sandbox.run(&format!("lenet --resume --out {signal}")).contains("Resuming after step"));
        assert!(sandbox.same_parameters(signal, "unbroken"));
        for curve in ["loss.series.txt", "test-error.series.txt"] {
            assert_eq!(sandbox.text(&format!("{signal}/{curve}")), sandbox.text(&format!("unbroken/{curve}")));
        }
    }
}

#[test]
fn a_disk_without_room_is_an_error_that_leaves_the_checkpoint_whole() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LENET} --out run --stop-at 5"));
    let before = sandbox.bytes("run/checkpoint.safetensors");
    // Under a limit on the size of files, a write fails part of the way through, as it does on a full disk.
    let script = r#"trap "" XFSZ; ulimit -f 100; exec "$0" --resume --out "$1""#;
    let output = Command::new("sh").args(["-c", script]).arg(program("lenet")).arg(sandbox.path("run")).output();
    assert_fails(&output.unwrap(), &["checkpoint.safetensors: cannot write", "of step 5"]);
    assert!(sandbox.bytes("run/checkpoint.safetensors") == before);
}

/// Starts `command`, sends each signal after its pause once it is training, and gives its exit status.
fn signalled(mut command: Command, signals: &[(u64, &str)]) -> Option<i32> {
    let mut trainer = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(trainer.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("step")).unwrap();
    let script = signals.iter().map(|(pause, signal)| format!("sleep 0.{pause:03}; kill -{signal} {};", trainer.id()));
    Command::new("sh").arg("-c").arg(String::from_iter(script)).stderr(Stdio::null()).status().unwrap();
    lines.count();
    trainer.wait().unwrap().code()
}

#[test]
fn a_hangup_or_a_repeated_signal_leaves_a_checkpoint() {
    let sandbox = Sandbox::new();
    // Steps this long are still under way when the second signal comes.
    let line = "resnet --data small --batch-size 120 --steps 20 --checkpoint-every 1000";
    for (out, signals) in [("hangup", &[(0, "HUP")][..]), ("twice", &[(0, "TERM"), (1, "TERM")])] {
        signalled(sandbox.command(&format!("{line} --out {out}")), signals);
        assert!(sandbox.run(&format!("resnet --resume --out {out} --stop-at 1")).contains("Resuming after step"));
    }

    let mut ignoring = Command::new("nohup");
    ignoring.arg(program("lenet")).args(["--steps", "100", "--batch-size", "8", "--out"]).arg(sandbox.path("nohup"));
    assert_eq!(signalled(ignoring, &[(0, "HUP")]), Some(0));
}

#[test]
fn copies_under_a_plain_srun_are_refused() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("lenet --data small --batch-size 8 --steps 1");
    // A batch script has the size of the job too, and is one process.
    assert!(command.envs([("SLURM_NTASKS", "4"), ("SLURM_PROCID", "0")]).output().unwrap().status.success());
    assert_fails(&command.env("SLURM_STEP_NUM_TASKS", "4").output().unwrap(), &["4"]);
}

#[test]
fn a_run_of_the_first_release_resumes() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("run")).unwrap();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/0.1.0/lenet")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), sandbox.path("run").join(entry.file_name())).unwrap();
    }
    assert!(sandbox.run("lenet --resume --out run").contains("Resuming after step 10"));
    let curve = sandbox.text("run/loss.series.txt");
    // That release went on to a last loss of 2.205.
    let last: f64 = curve.lines().last().unwrap().strip_prefix("19 ").unwrap().parse().unwrap();
    assert!(curve.lines().count() == 20 && (last - 2.205).abs() < 2e-3, "{curve}");
}
