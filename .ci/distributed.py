#!/usr/bin/env python3
"""Checks of the trainers under Open MPI's `mpirun`.

    .ci/distributed.py [--binaries FOLDER] CHECK...

The trainers must be built already, with the feature `mpi`. `hosts` and `network` need root and iproute2, and `network`
needs `bench_ranks` too.
"""

import argparse
import json
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from trainers import ROOT, TRAINERS, expect, metrics

# Idle ranks give up their core, and there may be more ranks than cores.
POLITE = ["--oversubscribe", "--bind-to", "none", "--mca", "mpi_yield_when_idle", "1"]
SHARED_MEMORY = ["--mca", "pml", "ob1", "--mca", "btl", "vader,self"]
LENET = ["--steps", 3000, "--batch-size", 8, "--hold-out", 100]


@dataclass(frozen=True)
class Launcher:
    """Starts jobs in a scratch folder."""

    binaries: Path
    folder: Path
    # What comes before `mpirun`, and its own options.
    prefix: Sequence[str] = ()
    options: Sequence[str] = (*POLITE, *SHARED_MEMORY)

    def start(self, ranks: int, program: str, *options: object) -> subprocess.Popen[str]:
        root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
        mpirun = [*self.prefix, "mpirun", *root, *self.options, "--timeout", 300, "-n", ranks]
        command = [str(word) for word in [*mpirun, self.binaries / program, *options]]
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        return subprocess.Popen(
            command, cwd=self.folder, stdin=nothing, stdout=pipe, stderr=subprocess.STDOUT, text=True
        )

    def run(self, ranks: int, program: str, *options: object) -> str:
        """Runs a job to its end, and returns what it printed."""
        job = self.start(ranks, program, *options)
        output, _ = job.communicate()
        if job.returncode != 0:
            expect(False, f"{job.args!r} ended with status {job.returncode}\n{output}")
        return output

    def results(self, run: str) -> list[bytes]:
        files = [self.folder / run / "parameters.safetensors", *sorted((self.folder / run).glob("*.series.txt"))]
        return [file.read_bytes() for file in files]

    def summary(self, run: str) -> dict[str, int]:
        return dict(json.loads((self.folder / run / "summary.json").read_text()))


def wait_for(job: subprocess.Popen[str], text: str) -> None:
    assert job.stdout is not None
    if not any(text in line for line in job.stdout):
        expect(False, f"{job.args!r} prints {text!r}")


def process_of(rank: int, folder: Path) -> int:
    """The id of a rank of the job that is running in `folder`."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cwd").resolve() != folder.resolve():
                continue
            if f"OMPI_COMM_WORLD_RANK={rank}".encode() in (process / "environ").read_bytes().split(b"\0"):
                return int(process.name)
        except OSError:
            continue
    raise LookupError(f"rank {rank} is not running")


def trainers(launcher: Launcher) -> None:
    """Each trainer runs on two ranks, and a static run that is stopped and resumed ends with the same bits."""
    for trainer in TRAINERS:
        program, options = f"train_{trainer}", ["--steps", 6, "--batch-size", 8, "--hold-out", 150]
        options += {"dcgan": ["--judge", "lenet/parameters.safetensors"], "vat": ["--baseline"]}.get(trainer, [])
        output = launcher.run(2, program, *options, "--out", trainer)
        launcher.run(2, program, *options, "--static", "--out", f"{trainer}-whole")
        launcher.run(2, program, *options, "--static", "--out", f"{trainer}-parts", "--stop-at", 3)
        launcher.run(2, program, "--resume", "--out", f"{trainer}-parts")
        once = output.count("Wrote model.nnp") == 1 and launcher.summary(trainer)["ranks"] == 2
        same = launcher.results(f"{trainer}-whole") == launcher.results(f"{trainer}-parts")
        expect(once and same, f"{trainer} on two ranks: {metrics(launcher.folder / trainer)}")


def failures(launcher: Launcher) -> None:
    """A job that loses a rank or is interrupted ends soon, and resumes to the bits of an unbroken one."""
    launcher.run(2, "train_lenet", *LENET, "--out", "unbroken")
    for number, (rank, sent) in enumerate([(0, signal.SIGKILL), (1, signal.SIGKILL), (1, signal.SIGINT)]):
        run = f"broken-{number}"
        job = launcher.start(2, "train_lenet", *LENET, "--out", run)
        wait_for(job, "step  450/")
        os.kill(process_of(rank, launcher.folder), sent)
        start = time.monotonic()
        output, _ = job.communicate(timeout=30)
        seconds, saved = time.monotonic() - start, "To continue" in output
        launcher.run(2, "train_lenet", "--resume", "--out", run)
        step, same = launcher.summary(run)["resumed_at"], launcher.results(run) == launcher.results("unbroken")
        claim = (
            f"{sent.name} to rank {rank}: status {job.returncode} after {seconds:.1f} s, then resumed at step {step}"
        )
        expect(job.returncode != 0 and saved == (sent == signal.SIGINT) and same and 300 <= step < 3000, claim)

    # mpirun passes a signal on only after a second, so this run must have no end in sight.
    job = launcher.start(2, "train_lenet", *LENET, "--steps", 10**8, "--checkpoint-every", 100, "--out", "endless")
    while job.poll() is None and not (launcher.folder / "endless/checkpoint.safetensors").exists():
        time.sleep(0.01)
    job.send_signal(signal.SIGINT)
    [step] = map(int, re.findall(r"Stopped after step (\d+)", job.communicate(timeout=30)[0]))
    output = launcher.run(2, "train_lenet", "--resume", "--out", "endless", "--stop-at", step + 1)
    expect(f"Resuming after step {step}\n" in output, f"Ctrl-C to mpirun leaves a checkpoint of step {step}")

    launcher.run(2, "train_lenet", *LENET, "--out", "resized", "--stop-at", 50)
    output = launcher.run(3, "train_lenet", "--resume", "--out", "resized", "--steps", 100)
    expect("it now has 24" in output and launcher.summary("resized")["ranks"] == 3, "a run resumes on more ranks")

    job = launcher.start(2, "train_lenet", *LENET, "--out", "unbroken")
    output, _ = job.communicate(timeout=30)
    expect(job.returncode != 0 and "add --resume" in output, "an error on rank 0 ends the job with its message")


@contextmanager
def two_hosts(launcher: Launcher) -> Iterator[Launcher]:
    """Two network namespaces with a cable between them, and a launcher that puts one rank in each."""

    def ip(*words: str) -> None:
        subprocess.run(["ip", *words], check=True)

    subnet, hosts = "10.0.0.0/24", ["10.0.0.1", "10.0.0.2"]
    name = f"nbla-{os.getpid()}"
    spaces = [f"{name}-{host}" for host in hosts]
    with ExitStack() as cleanup:
        for space in spaces:
            ip("netns", "add", space)
            cleanup.callback(ip, "netns", "delete", space)
        ip("link", "add", "cable", "netns", spaces[0], "type", "veth", "peer", "cable", "netns", spaces[1])
        for space, host in zip(spaces, hosts, strict=True):
            ip("-n", space, "address", "add", f"{host}/24", "dev", "cable")
            ip("-n", space, "link", "set", "cable", "up")
            ip("-n", space, "link", "set", "lo", "up")
        # This stands in for ssh. The second host gets a name and a scratch folder of its own.
        agent, scratch = launcher.folder / "agent", launcher.folder / "second"
        scratch.mkdir()
        enter = f'ip netns exec "{name}-$host" unshare --uts env TMPDIR={scratch}'
        agent.write_text(f'#!/bin/sh\nhost=$1; shift\nexec {enter} sh -c "hostname second; $*"\n')
        agent.chmod(0o755)
        settings = {
            "plm_rsh_agent": str(agent),
            "pml": "ob1",
            "btl": "tcp,self",
            "btl_tcp_if_include": subnet,
            "oob_tcp_if_include": subnet,
        }
        options = [word for setting in settings.items() for word in ("--mca", *setting)]
        options += [*POLITE, "--host", ",".join(hosts), "-x", "NBLA_THREADS=1"]
        yield replace(launcher, prefix=["ip", "netns", "exec", spaces[0]], options=options)


def hosts(launcher: Launcher) -> None:
    """Two hosts, which are network namespaces, train over TCP to the bits of two ranks on one, and survive a kill."""
    launcher.run(2, "train_lenet", *LENET, "--out", "near")
    with two_hosts(launcher) as remote:
        job = remote.start(2, "train_lenet", *LENET, "--out", "far")
        wait_for(job, "step  450/")
        processes = [process_of(rank, launcher.folder) for rank in range(2)]
        apart = len({os.readlink(f"/proc/{process}/ns/net") for process in processes}) == 2
        os.kill(processes[1], signal.SIGKILL)
        start = time.monotonic()
        job.communicate(timeout=30)
        seconds = time.monotonic() - start
        expect(apart and job.returncode != 0, f"the job ends {seconds:.1f} s after the second host's rank is killed")
        remote.run(2, "train_lenet", "--resume", "--out", "far")
    step = launcher.summary("far")["resumed_at"]
    expect(launcher.results("far") == launcher.results("near") and step >= 300, f"it resumes at step {step}, over TCP")


def network(launcher: Launcher) -> None:
    """Prints the times of steps and exchanges between two such hosts."""
    with two_hosts(launcher) as remote:
        print(remote.run(2, "bench_ranks", "--seconds", 1, "--network", "lenet", "resnet", "vae", "dcgan"), end="")


CHECKS: dict[str, Callable[[Launcher], None]] = {
    check.__name__: check for check in [trainers, failures, hosts, network]
}


def main() -> None:
    parser = argparse.ArgumentParser(
        usage=__doc__,
        epilog="\n".join(f"{name:10} {check.__doc__}" for name, check in CHECKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("checks", nargs="+", choices=CHECKS, metavar="CHECK")
    parser.add_argument("--binaries", type=Path, default=ROOT / "target/release", help="where the trainers are")
    options = parser.parse_args()
    for name in options.checks:
        with tempfile.TemporaryDirectory() as folder:
            CHECKS[name](Launcher(options.binaries.resolve(), Path(folder)))


if __name__ == "__main__":
    main()
