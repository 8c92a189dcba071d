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
