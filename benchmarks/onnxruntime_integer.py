#!/usr/bin/env python3
"""Times a model in nbla and in ONNX Runtime, each in f32 and quantised to 8 bits by its own quantiser.

    cargo build --release -p nbla-cli -p nbla-benchmarks --features nbla-benchmarks/integer
    benchmarks/onnxruntime_integer.py MODEL.nnp CALIBRATION.npy [--batch-sizes 1 128] [--threads N]

The runtimes take turns for three rounds. Each figure is the least of a case's three medians, in milliseconds.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy
import onnxruntime
from onnxruntime import quantization

ROUNDS = 3
SECONDS = 0.2


def median_ms(path: Path, x: Any, threads: int) -> float:
    """The session ends with the call, so its threads do not spin while another runtime is timed."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options)
    feed, times = {session.get_inputs()[0].name: x}, list[float]()
    while len(times) < 6 or sum(times[3:]) < SECONDS:
        start = time.perf_counter()
        session.run(None, feed)
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times[3:])


def quantize_onnx(source: Path, target: Path, calibration: Any) -> None:
    """Batch normalisation is folded first. Unsigned activations and signed weights are its fast form on x86-64."""
    quantization.quant_pre_process(source, target, skip_symbolic_shape=True)
    name = onnxruntime.InferenceSession(target).get_inputs()[0].name
    batches = ({name: calibration[first : first + 8]} for first in range(0, len(calibration), 8))
    quantization.quantize_static(
        target,
        target,
        SimpleNamespace(get_next=lambda: next(batches, None)),
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        weight_type=quantization.QuantType.QInt8,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("calibration", type=Path)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[1, 128])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--binaries", type=Path, default=Path("target/release"))
    options = parser.parse_args()

    def run(program: str, *arguments: str | Path) -> bytes:
        environment = os.environ | {"NBLA_THREADS": str(options.threads)}
        return subprocess.check_output([options.binaries / program, *arguments], env=environment)

    calibration = numpy.load(options.calibration)
    with tempfile.TemporaryDirectory() as folder:
        ours, exact, theirs = (Path(folder) / name for name in ["integer", "f32.onnx", "int8.onnx"])
        run("nbla", "quantize", options.model, "--input", options.calibration, "--output", ours)
        run("nbla", "convert", options.model, exact)
        quantize_onnx(exact, theirs, calibration)
        for batch in options.batch_sizes:
            x = numpy.random.default_rng(0).random((batch, *calibration.shape[1:]), dtype=numpy.float32)
            rounds = [
                json.loads(run("bench_integer", options.model, ours, f"--batch-size={batch}", f"--seconds={SECONDS}"))
                | {"ONNX Runtime f32": median_ms(exact, x, options.threads)}
                | {"ONNX Runtime int8": median_ms(theirs, x, options.threads)}
                for _ in range(ROUNDS)
            ]
            best = {case: min(times[case] for times in rounds) for case in rounds[0]}
            ratio = min(best["f32 eager"], best["f32 static"]) / best["int8"]
            cases = ", ".join(f"{case} {ms:.4g}" for case, ms in best.items())
            print(f"batch {batch}: {cases}; int8 is {ratio:.2f} times as fast as nbla's faster f32")


if __name__ == "__main__":
    main()
