"""Records what PyTorch gives for each row of docs/equivalents.md, for tests/tests/suite/equivalents to replay.

    python tests/pytorch/record.py

It needs torch, torchvision and safetensors, and rewrites tests/data/pytorch.safetensors.
"""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import Tensor, nn, optim, randn, tensor
from torch.nn import functional as F
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.checkpoint import checkpoint
from torchvision import ops, transforms

RECORDED: dict[str, Tensor] = {}


def keep(name: str, value: Tensor) -> None:
    assert name not in RECORDED, name
    RECORDED[name] = value.detach().contiguous().clone()


def joined(*parts: Tensor) -> Tensor:
    return torch.cat([part.flatten() for part in parts])


def case(name: str, function: Callable[..., Tensor], *inputs: Tensor) -> None:
    """Keeps the inputs and the result. If that has a gradient, it also keeps those of the float inputs, end to end."""
    leaves = [x.detach().clone().requires_grad_(x.is_floating_point()) for x in inputs]
    for number, x in enumerate(leaves):
        keep(f"{name}/{number}", x)
    y = function(*leaves)
    keep(f"{name}/y", y)
    if y.requires_grad:
        seed = torch.arange(y.numel(), dtype=y.dtype).cos().reshape(y.shape)
        floats = [x for x in leaves if x.requires_grad]
        keep(f"{name}/gradients", joined(*torch.autograd.grad(y, floats, seed, materialize_grads=True)))


def shuffled(name: str, module: nn.Module) -> nn.Module:
    """Gives the module random parameters, since zeros and ones hide a wrong order, and keeps them."""
    for key, parameter in module.named_parameters():
        keep(f"{name}/{key}", nn.init.uniform_(parameter, -1, 1))
    return module


def raises(call: Callable[[], object]) -> Tensor:
    try:
        call()
    except (IndexError, RuntimeError):
        return tensor(True)
    return tensor(False)


def variables() -> None:
    def retained(x: Tensor) -> Tensor:
        h = x * x
        h.retain_grad()
        h.sin().sum().backward()
        return joined(h.grad, x.grad)

    def overwritten(x: Tensor, a: Tensor) -> Tensor:
        x.data.copy_(a)
        return x * x

    def without_grad(x: Tensor) -> Tensor:
        with torch.no_grad():
            h = x.exp()
        return h * x

    def in_bf16(a: Tensor, b: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            return (a @ b).detach().float()

    x = randn(3)
    case("tensor", lambda: tensor([1.0, 2.0]))
    case("retain_grad", retained, x)
    case("read", lambda x: tensor([x.detach().sum().item(), *x.tolist()]), x)
    case("copy", overwritten, x, randn(3))
    case("grad", lambda x: torch.autograd.grad(x.sin().sum(), x, create_graph=True)[0], x)
    case("detach", lambda x: x.detach() * x, x)
    case("no_grad", without_grad, x)
    case("compile", lambda x: torch.compile(lambda x: x.sin() * x, backend="aot_eager")(x).detach(), x)
    case("checkpoint", lambda x: checkpoint(lambda x: x.sin().exp(), x, use_reentrant=False), x)
    # Small whole numbers are the same in bf16, which not every processor rounds to.
    case("autocast", in_bf16, *torch.randint(-4, 5, (2, 3, 3)).float())


def shapes() -> None:
    x, marks = randn(2, 4), tensor([[True, False, False, True], [False, True, False, False]])
    case("slice", lambda x: x[:, 0, 1:], randn(2, 2, 3))
    case("sum", lambda x: x.sum(1), x)
    case("keepdim", lambda x: x.sum(1, keepdim=True), x)
    case("permute", lambda x: x.permute(1, 0), x)
    case("transpose", lambda x: x.transpose(0, 1), randn(2, 3, 2))
    case("index_select", lambda x, indices: x.index_select(1, indices), x, tensor([3, 0, 3]))
    case("gather", lambda x, indices: x.gather(1, indices), x, tensor([[3, 0]]))
    case("take_along_dim", lambda x, indices: x.take_along_dim(indices, 1), x, tensor([[3, 0]]))
    case("negative index", lambda x: raises(lambda: x.gather(1, tensor([[-1, 0]]))), x)
    case("masked", lambda x, mask: x[mask], x, marks)
    case("masked_fill", lambda x, mask: x.masked_fill(mask, 2.0), x, marks)
    case("unbind", lambda x: x.unbind(0)[1], x)
    case("chunk", lambda x: x.chunk(2, -1)[1], x)
    case("uneven chunk", lambda x: x.chunk(2, -1)[1], randn(5))
    case("pad", lambda x: F.pad(x, (0, 1, 2, 0)), x)
    case("where", torch.where, marks, x, randn(2, 4))
    case("column and vector", torch.sub, randn(2, 1), randn(2))
    case("promotion", torch.mul, randn(2), tensor([2, 3]))
    case("comparison", torch.gt, x, randn(2, 4))
    case("integer sum", torch.sum, tensor([200, 100], dtype=torch.uint8))
    case("integer division", torch.div, tensor([7, -7]), tensor([2, 2]))
    case("argmax", lambda x: x.argmax(1), x)
    case("nonzero", torch.nonzero, marks)
    case("squeeze", lambda x: x.squeeze(0), x)
    case("flatten", torch.flatten, x)
    # Its channels are equal, and stay so if they are changed together.
    image = randn(1, 1, 4).repeat(16, 1, 1)
    case("flip", lambda x: (transforms.RandomHorizontalFlip()(x).std(0) == 0).all(), image)
    case("crop", lambda x: (transforms.RandomCrop((1, 2))(x).std(0) == 0).all(), image)
    case("meshgrid", lambda a, b: torch.stack(torch.meshgrid(a, b)), randn(2), randn(2))


def functions() -> None:
    x, ties = tensor([[-3.5, -1.25, -0.5, 0.75, 2.5]]), tensor([1.0, 3.0, 3.0, 1.0])
    case("relu", F.relu, x)
    case("normalize", F.normalize, randn(2, 3))
    case("gelu", F.gelu, x)
    case("celu", lambda x: F.celu(x, 2.0), x)
    case("leaky_relu", F.leaky_relu, x)
    case("hardsigmoid", F.hardsigmoid, x)
    case("sinc", torch.sinc, x)
    case("fmod", lambda a, b: a.fmod(b).detach(), x, tensor(2.0))
    case("remainder", lambda a, b: (a % b).detach(), x, tensor(2.0))
    case("halves", lambda x: x.round().detach(), tensor([-1.5, 0.5, 1.5, 2.5]))
    for name in ["sign", "round", "floor", "ceil"]:
        case(name, getattr(torch, name), tensor([-1.25, 0.75]))
    case("sign of zero", lambda x: x.sign().detach(), tensor(0.0))
    case("abs", torch.abs, tensor([-1.0, 0.0, 2.0]))
    case("hardtanh", F.hardtanh, tensor([-1.0, 0.5, 1.0, 2.0]))
    case("max", torch.max, ties)
    case("min", torch.min, ties)
    case("max along", lambda x: x.max(0).values, ties)
    case("maximum", torch.maximum, ties, ties.sort().values)
    case("minimum", torch.minimum, ties, ties.sort().values)
    mirror = tensor([[[1.0, 2.0], [3.0, 4.0]]])
    case("slogdet", lambda x: torch.slogdet(x)[1], mirror)
    case("logdet", lambda x: x.logdet().detach(), mirror)
    case("stft", lambda x: torch.view_as_real(x.stft(4, 2, return_complex=True)), randn(1, 6))
    row, image = randn(1, 1, 5), randn(1, 1, 4, 4)
    case("linear", lambda x: F.interpolate(x, 8, mode="linear"), row)
    case("linear to one", lambda x: F.interpolate(x, 1, mode="linear"), row)
    case("nearest", lambda x: F.interpolate(x, 8, mode="nearest"), row)
    case("nearest-exact", lambda x: F.interpolate(x, 8, mode="nearest-exact"), row)
    case("ceil_mode", lambda x: F.max_pool1d(x, 3, 2, ceil_mode=True), row)
    box = tensor([[0.0, 0.5, 1.0, 2.5, 3.0]])
    case("roi_align", lambda x, box: ops.roi_align(x, box.detach(), 2), image, box)
    case("erase", lambda x: transforms.RandomErasing(p=1)(x).detach().max(), torch.zeros(1, 1, 6, 6))


def losses() -> None:
    y, labels, chances = randn(4, 3), tensor([2, -100, 0, 1]), torch.rand(2, 3).softmax(1)
    options = {"weight": tensor([1.0, 2.0, 0.5]), "label_smoothing": 0.1, "ignore_index": 0}
    case("cross_entropy", F.cross_entropy, y, labels)
    case("soft targets", F.cross_entropy, randn(2, 3), chances)
    case("loss options", partial(F.cross_entropy, **options), y, labels.clamp(min=0))
    case("each example", partial(F.cross_entropy, reduction="none"), y, labels.clamp(min=0))
    case("each ignored", partial(F.cross_entropy, reduction="none"), y, labels)
    case("all ignored", lambda y, t: F.cross_entropy(y, t).detach(), y, torch.full((4,), -100))
    case("with_logits", F.binary_cross_entropy_with_logits, randn(2, 3), chances)
    case("class axis", F.cross_entropy, randn(2, 3, 2), tensor([[2, 0], [1, 1]]))
    case("square classes", F.cross_entropy, randn(1, 3, 3), tensor([[2, 0, 0]]))

    def error_rate(y: Tensor, t: Tensor) -> Tensor:
        return (y.argmax(1) != t)[t != -100].float().mean()

    case("error rate", error_rate, tensor([[2.0, 1.0, 0.0]] * 4), labels)
    case("tied scores", error_rate, torch.zeros(1, 2), tensor([0]))
    case("mse_loss", F.mse_loss, randn(3), randn(3))
    case("probabilities", F.binary_cross_entropy, chances, chances.flip(0))
    case("sure mistake", lambda y, t: F.binary_cross_entropy(y, t).detach(), tensor([0.0]), tensor([1.0]))
    case("huber_loss", F.huber_loss, tensor([0.5, -3.0]), tensor([0.25, 0.0]))
    case("kl_div", lambda p, q: F.kl_div(q.log(), p, reduction="sum"), chances, chances.flip(0))


def connections() -> None:
    def layer(module: nn.Module) -> Callable[..., Tensor]:
        return lambda x, weight, bias: torch.func.functional_call(module, {"weight": weight, "bias": bias}, x)

    def frozen(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        module = nn.Linear(2, 2)
        module.load_state_dict({"weight": weight, "bias": bias})
        return module.requires_grad_(False)(x)

    def saved_and_loaded(x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        file, module = io.BytesIO(), nn.Linear(2, 2)
        torch.save({"weight": weight, "bias": bias}, file)
        module.load_state_dict(torch.load(io.BytesIO(file.getvalue())))
        return module(x).detach()

    def weight_norm(x: Tensor, weight: Tensor, lengths: Tensor) -> Tensor:
        module = nn.utils.parametrizations.weight_norm(nn.Linear(2, 2, bias=False))
        given = {"parametrizations.weight.original0": lengths[:, None], "parametrizations.weight.original1": weight}
        return torch.func.functional_call(module, given, x)

    square = [randn(3, 2), randn(2, 2), randn(2)]
    case("square", layer(nn.Linear(2, 2)), *square)
    case("frozen", frozen, *square)
    case("state_dict", saved_and_loaded, *square)
    case("weight_norm", weight_norm, *square)
    case(
        "affine", lambda x, *rest: layer(nn.Linear(2, 10))(x.flatten(1), *rest), randn(2, 2, 1), randn(10, 2), randn(10)
    )
    case("Linear", layer(nn.Linear(2, 10)), randn(1, 2, 2), randn(10, 2), randn(10))
    case("Conv2d", layer(nn.Conv2d(1, 4, 3)), randn(1, 1, 3, 4), randn(4, 1, 3, 3), randn(4))
    model = nn.ModuleDict({"a": nn.Linear(3, 2), "b": nn.Linear(2, 1)})
    case("module", lambda: tensor([parameter.numel() for parameter in model.parameters()]))
    case("submodule", lambda: tensor([parameter.numel() for parameter in model["a"].parameters()]))
    wide = nn.Linear(100, 1000)
    case("initial", lambda: torch.stack([x.detach().abs().max() for x in wide.parameters()]).round(decimals=2))
    case("embeddings", lambda: nn.Embedding(1000, 1000).weight.detach().abs().mean().round(decimals=2))


def normalizations() -> None:
    def statistics(x: Tensor, momentum: float = 0.1, learns: bool = True) -> Tensor:
        module = nn.BatchNorm1d(2, momentum=momentum).requires_grad_(learns)
        module(x)
        return joined(module.running_mean, module.running_var)

    def evaluated(x: Tensor) -> Tensor:
        model = nn.Sequential(nn.BatchNorm1d(2), nn.Dropout())
        model(x)
        return model.eval()(x)

    x, images, sequences, scale, shift = randn(3, 2), randn(2, 2, 1, 3), randn(1, 2, 3), randn(3), randn(3)
    case("eval", evaluated, x)
    case("momentum", partial(statistics, momentum=0.2), x)
    case("statistics without grad", torch.no_grad()(statistics), x)
    case("frozen statistics", partial(statistics, learns=False), x)
    case("BatchNorm", lambda x, w, b: F.batch_norm(x, None, None, w, b, True), images, scale[:2], shift[:2])
    case("GroupNorm", lambda x, *rest: F.group_norm(x, 1, *rest), images, scale[:2], shift[:2])
    case("InstanceNorm", lambda x, *rest: F.instance_norm(x, None, None, *rest), images, scale[:2], shift[:2])
    case("LayerNorm", lambda x, *rest: F.layer_norm(x, [3], *rest), sequences, scale, shift)
    case("RMSNorm", lambda x, weight: F.rms_norm(x, [3], weight, 1e-5), sequences, scale)
    case("rms eps", lambda x: nn.RMSNorm(3)(x / 1000), sequences)
    case("instance parameters", lambda: tensor(len(list(nn.InstanceNorm2d(2).parameters()))))


def recurrences() -> None:
    cell, lstm, gru = (shuffled(kind.__name__, kind(3, 2)) for kind in [nn.LSTMCell, nn.LSTM, nn.GRU])
    case("LSTMCell", lambda x, h, c: joined(*cell(x, (h, c))), randn(1, 3), randn(1, 2), randn(1, 2))
    case("LSTM", lambda x: lstm(x)[0], randn(3, 1, 3))
    case("GRU", lambda x: gru(x)[0], randn(3, 1, 3))


class DropoutCounter(TorchDispatchMode):
    count = 0

    def __torch_dispatch__(self, function: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        self.count += "bernoulli" in str(function) or "dropout" in str(function)
        return function(*args, **(kwargs or {}))


def attention() -> None:
    attend, past = F.scaled_dot_product_attention, torch.ones(3, 3).tril()
    query, key, value = randn(3, 3, 2)
    case("causal", partial(attend, is_causal=True), query, key, value)
    case("fewer queries", partial(attend, is_causal=True), query[:2], key, value)
    case("bool mask", attend, query, key, value, past.bool())
    case("float mask", attend, query, key, value, past)

    heads, x = shuffled("heads", nn.MultiheadAttention(4, 2)), randn(3, 2, 4)
    padding = tensor([[False, False, True], [False, False, False]])
    case("layer masks", lambda x, mask, padding: heads(x, x, x, padding, attn_mask=mask)[0], x, past == 0, padding)
    case("head masks", lambda x, mask: heads(x, x, x, attn_mask=mask)[0], x[:2], randn(4, 2, 2))
    case("head weights", lambda x: heads(x, x, x)[1], x)

    block, long = nn.TransformerEncoderLayer(4, 2, 4, dropout=0.5), randn(100, 1, 4)
    weights = block.self_attn(long, long, long, average_attn_weights=False)[1]
    case("dropped weights", lambda: (weights == 0).float().mean().round(decimals=1))
    with DropoutCounter() as counter:
        block(x)
    case("dropouts", lambda: tensor(counter.count))

    model, source, target = (
        shuffled("model", nn.Transformer(4, 2, 1, 1, 4, dropout=0.0)),
        randn(3, 1, 4),
        randn(2, 1, 4),
    )
    case("Transformer", model, source, target)
    for name, form in [("tanh block", "tanh"), ("exact block", "none")]:
        model.encoder.layers[0].activation = partial(F.gelu, approximate=form)
        case(name, model.encoder.layers[0], source)


def trained(
    start: Tensor,
    solver: Callable[[list[Tensor]], optim.Optimizer],
    steps: int = 5,
    scale: float = 1.0,
    limit: float | None = None,
    schedule: Callable[[optim.Optimizer], Any] | None = None,
) -> Tensor:
    """The two rows of `start` after some steps down `scale * sum(w⁴)`, each as a parameter."""
    rows = [row.detach().clone().requires_grad_() for row in start]
    optimizer = solver(rows)
    scheduler = schedule(optimizer) if schedule else None
    for _ in range(steps):
        optimizer.zero_grad()
        (torch.stack(rows).pow(4).sum() * scale).backward()
        if limit:
            nn.utils.clip_grad_norm_(rows, limit)
        optimizer.step()
        if scheduler:
            scheduler.step()
    return torch.stack(rows).detach()


def solvers() -> None:
    def train(name: str, solver: Callable[[list[Tensor]], optim.Optimizer], **options: Any) -> None:
        case(name, partial(trained, solver=solver, **options), tensor([[1.0, -0.5], [0.75, -1.25]]))

    def norm(x: Tensor) -> Tensor:
        x.pow(4).sum().backward()
        return nn.utils.clip_grad_norm_([x], 1.0)

    def stepped(w: Tensor, losses: int, steps: int) -> Tensor:
        for _ in range(losses):
            w.square().sum().backward()
        for _ in range(steps):
            optim.SGD([w], 0.1).step()
        return w.detach()

    sgd, schedules = partial(optim.SGD, lr=0.05), optim.lr_scheduler
    train("SGD", sgd)
    train("Adam", partial(optim.Adam, lr=1e-3))
    train("groups", lambda rows: sgd([{"params": rows[:1], "lr": 0.01, "weight_decay": 0.5}, {"params": rows[1:]}]))
    train("clipping", sgd, limit=1.0)
    case("norm", norm, randn(2, 2))
    train("warmup", sgd, schedule=partial(schedules.LinearLR, start_factor=1 / 4, total_iters=3))
    case("two losses", partial(stepped, losses=2, steps=1), randn(2))
    case("two steps", partial(stepped, losses=1, steps=2), randn(2))
    for name, nesterov in [("Momentum", False), ("Nesterov", True)]:
        momentum = partial(sgd, momentum=0.9, nesterov=nesterov)
        train(name, momentum)
        train(f"falling {name}", momentum, schedule=partial(schedules.ExponentialLR, gamma=0.5))
    train("Adam's eps", partial(optim.Adam, lr=0.1, eps=1.0), steps=1)
    train("AdamW", partial(optim.AdamW, lr=0.1))
    train("amsgrad", partial(optim.Adam, lr=0.1, amsgrad=True))
    train("RMSprop", optim.RMSprop)
    train("Adadelta", optim.Adadelta)
    train("Adagrad", optim.Adagrad, scale=1e-8)
    train("cosine", sgd, schedule=partial(schedules.CosineAnnealingLR, T_max=2))


def main() -> None:
    for group in [variables, shapes, functions, losses, connections, normalizations, recurrences, attention, solvers]:
        torch.manual_seed(0)
        group()
    save_file(RECORDED, Path(__file__).parent.parent / "data/pytorch.safetensors", {"torch": str(torch.__version__)})


if __name__ == "__main__":
    main()
