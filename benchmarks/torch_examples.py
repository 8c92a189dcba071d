"""Times the training steps of the `char_transformer` and `lstm_addition` examples in eager PyTorch.

On Linux it is fastest with OMP_PROC_BIND=true, MALLOC_MMAP_MAX_=0 and MALLOC_TRIM_THRESHOLD_=2147483647.
"""

import time
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

CONTEXT, FEATURES, VOCABULARY = 64, 128, 65


def report(name: str, loss: Callable[[int], Tensor], solver: torch.optim.Optimizer, steps: int) -> None:
    """Prints the mean time of a step, in the fastest of four rounds of `steps`."""
    rounds = []
    for _ in range(4):
        start = time.perf_counter()
        for step in range(steps):
            solver.zero_grad()
            torch.autograd.backward(loss(step))
            nn.utils.clip_grad_norm_(solver.param_groups[0]["params"], 1.0)
            solver.step()
        rounds.append((time.perf_counter() - start) / steps * 1e3)
    print(f"{name}: {min(rounds):.2f} ms per step")


def transformer() -> None:
    """Two causal blocks with tied embeddings, on 32 windows of text."""
    tokens, positions = nn.Embedding(VOCABULARY, FEATURES), nn.Embedding(CONTEXT, FEATURES)
    blocks = [
        nn.TransformerEncoderLayer(FEATURES, 4, 4 * FEATURES, dropout=0.0, batch_first=True, norm_first=True)
        for _ in range(2)
    ]
    norm, mask = nn.LayerNorm(FEATURES), nn.Transformer.generate_square_subsequent_mask(CONTEXT)
    for table in (tokens, positions):
        nn.init.normal_(table.weight, std=0.05)

    def loss(_: int) -> Tensor:
        windows = torch.randint(VOCABULARY, (32, CONTEXT + 1))
        h = tokens(windows[:, :-1]) + positions.weight
        for block in blocks:
            h = block(h, mask, is_causal=True)
        scores = norm(h) @ tokens.weight.T
        return functional.cross_entropy(scores.flatten(0, 1), windows[:, 1:].flatten())

    parameters = nn.ModuleList([tokens, positions, *blocks, norm]).parameters()
    report("char_transformer", loss, torch.optim.AdamW(parameters, 3e-3, weight_decay=0.1, fused=True), 10)


def lstm() -> None:
    """The adding problem, once at each length from 2 to 40."""
    layer, output = nn.LSTM(2, 128), nn.Linear(128, 1)

    def loss(step: int) -> Tensor:
        numbers = torch.rand(2 + step % 39, 64)
        marks = (torch.rand_like(numbers).argsort(0) < 2).float()
        outputs, _ = layer(torch.stack([numbers, marks], 2))
        return functional.mse_loss(output(outputs[-1]).squeeze(1), (numbers * marks).sum(0))

    report("lstm_addition", loss, torch.optim.Adam(nn.ModuleList([layer, output]).parameters(), 1e-2, fused=True), 39)


if __name__ == "__main__":
    transformer()
    lstm()
