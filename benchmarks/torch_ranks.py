"""Times the LeNet step of `bench_ranks` with PyTorch's DistributedDataParallel over gloo, on one thread for each rank.

    mpirun -n 2 python benchmarks/torch_ranks.py

The ranks must be on one host. On Linux it is fastest with MALLOC_MMAP_MAX_=0 and MALLOC_TRIM_THRESHOLD_=2147483647.
"""

import gc
import json
import os
import time
from pathlib import Path

import torch
from torch import distributed, nn

BATCH, STEPS = 128, 400


def step_ms(layout: torch.memory_format) -> float:
    """The mean time of forward, backward, Adam and reading the loss."""
    model = nn.Sequential(
        *(nn.Conv2d(1, 16, 5), nn.MaxPool2d(2), nn.ReLU()),
        *(nn.Conv2d(16, 16, 5), nn.MaxPool2d(2), nn.ReLU()),
        *(nn.Flatten(), nn.Linear(256, 50), nn.ReLU(), nn.Linear(50, 10)),
    ).to(memory_format=layout)
    if distributed.get_world_size() > 1:
        model = nn.parallel.DistributedDataParallel(model, gradient_as_bucket_view=True, static_graph=True)
    solver = torch.optim.Adam(model.parameters(), 1e-3, fused=True)
    batches = [((torch.rand(BATCH, 1, 28, 28) * 5 - 4).relu(), torch.randint(10, (BATCH,))) for _ in range(16)]

    def run(steps: int) -> float:
        start = time.perf_counter()
        for step in range(steps):
            images, labels = batches[step % len(batches)]
            solver.zero_grad()
            loss = nn.functional.cross_entropy(model(images), labels)
            torch.autograd.backward(loss)
            solver.step()
            loss.item()
        return (time.perf_counter() - start) / steps * 1e3

    run(10)
    return run(STEPS)


def main() -> None:
    rank, ranks = (int(os.environ[f"OMPI_COMM_WORLD_{name}"]) for name in ("RANK", "SIZE"))
    # The ranks meet in the job's own folder, which mpirun removes.
    meeting = Path(os.environ["OMPI_FILE_LOCATION"]).parent.parent / "torch-ranks"
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
    torch.set_num_threads(1)
    distributed.init_process_group("gloo", init_method=meeting.as_uri(), rank=rank, world_size=ranks)
    for layout in (torch.contiguous_format, torch.channels_last):
        line = {"workload": "lenet", "layout": str(layout), "ranks": ranks, "step_ms": step_ms(layout)}
        if rank == 0:
            print(json.dumps(line), flush=True)
    # A wrapper that outlives its group can abort the process as it exits.
    gc.collect()
    distributed.barrier()
    distributed.destroy_process_group()


if __name__ == "__main__":
    main()
