//! Calls that do what PyTorch's do.

use nbla::prelude::*;
use nbla::{Precision, with_precision};

use super::recording::{joined, same};
use super::solvers::{sgd, trained};
use super::weights::{given, heads, linear};
use crate::defaults::weight;

rows! {
    "`Variable::new([1.0, 2.0])`" => same("tensor", |[]| Variable::new([1.0, 2.0]));
    "`x.with_grad()`" => same("retain_grad", retained);
    "`x.value()`, `x.item()`, `x.to_vec()`" =>
        same("read", |[x]| Variable::new([vec![x.sum().item() as f32], x.to_vec()].concat())),
        same("detach", |[x]| Variable::new(x.value()) * x);
    "`x.set(a)`" => same("copy", |[x, a]| { x.set(a.value()); x.square() });
    "`x.grad()`" => same("retain_grad", retained);
    "`x.slice((.., 0, 1..))`" => same("slice", |[x]| x.slice((.., 0, 1..)));
    "`x.relu()`, `f::relu(x)`" => same("relu", |[x]| x.relu()), same("relu", |[x]| f::relu(x));
    "`x.sum_axes([1])`" => same("sum", |[x]| x.sum_axes([1]));
    "`x.sum_keep_dims([1])`" => same("keepdim", |[x]| x.sum_keep_dims([1]));
    "`x.permute([1, 0])`" => same("permute", |[x]| x.permute([1, 0]));
    "`x.transpose(0, 1)`" => same("transpose", |[x]| x.transpose(0, 1));
    "`x.take(indices, 1)`" => same("index_select", |[x, indices]| x.take(indices, 1));
    "`x.gather(indices, 1)`" => same("gather", |[x, indices]| x.gather(indices, 1));
    "`x.take_along_axis(indices, 1)`" => same("take_along_dim", |[x, indices]| x.take_along_axis(indices, 1));
    "`x.bool_gather(mask)`" => same("masked", |[x, mask]| x.bool_gather(mask));
    "`x.bool_fill(mask, 2.0)`" => same("masked_fill", |[x, mask]| x.bool_fill(mask, 2.0));
    "`x.unstack(0)`" => same("unbind", |[x]| x.unstack(0).remove(1));
    "`x.chunk(2, -1)`" => same("chunk", |[x]| x.chunk(2, -1).remove(1));
    "`x.pad([[top, bottom], [left, right]])`" => same("pad", |[x]| x.pad([[2, 0], [0, 1]]));
    "`c.if_else(a, b)`" => same("where", |[c, a, b]| c.if_else(a, b));
    "`x.norm_normalization([1])`" => same("normalize", |[x]| x.norm_normalization([1]));
    "`y.cross_entropy(t)`" =>
        same("cross_entropy", |[y, t]| y.cross_entropy(t)), same("soft targets", |[y, t]| y.cross_entropy(t));
    "`f::CrossEntropy::new().class_weights(w).label_smoothing(0.1).ignore_label(0)`" => same("loss options", |[y, t]| {
        f::CrossEntropy::new().class_weights([1.0, 2.0, 0.5]).label_smoothing(0.1).ignore_label(0).call(y, t)
    });
    "`y.softmax_cross_entropy(t)`" => same("each example", |[y, t]| y.softmax_cross_entropy(t));
    "`y.sigmoid_cross_entropy(t).mean()`" => same("with_logits", |[y, t]| y.sigmoid_cross_entropy(t).mean());
    "`y.error_rate(t)`" => same("error rate", |[y, t]| y.error_rate(t));
    "`f::causal_attention(q, k, v, None)`" => same("causal", |[q, k, v]| f::causal_attention(q, k, v, None));
    "`Mask::keep(m)`" => same("bool mask", |[q, k, v, m]| f::scaled_dot_product_attention(q, k, v, Mask::keep(m)));
    "`Mask::hide(m)`" => same("layer masks", |[x, m, padding]| {
        pf::multi_head_attention(&x, &x, &x, Mask::hide(m), Mask::hide(padding), 2, heads()).0
    });
    "`Mask::additive(m)`" =>
        same("float mask", |[q, k, v, m]| f::scaled_dot_product_attention(q, k, v, Mask::additive(m)));
    "`Parameters::new()`" => same("module", |[]| sizes(&model()));
    "`p.scope(\"a\")`" => same("submodule", |[]| sizes(&model().scope("a")));
    "`pf::affine(x, 10, p)`" => same("affine", |[x, w, b]| pf::affine(x, 10, linear(w, b)));
    "`pf::linear(x, 10, p)`" => same("Linear", |[x, w, b]| pf::linear(x, 10, linear(w, b)));
    "`pf::convolution(x, 4, [3, 3], p)`" =>
        same("Conv2d", |[x, w, b]| pf::convolution(x, 4, [3, 3], given([("conv/W", w), ("conv/b", b)])));
    "`p.eval()`" => same("eval", evaluated);
    "`p.frozen()`" => same("frozen", |[x, w, b]| pf::affine(x, 2, linear(w, b).frozen()));
    "`Solver::new(Adam::new(1e-3), &p)`" => same("Adam", trained(|p| Solver::new(Adam::new(1e-3), p)));
    "`solver.minimize(&loss)`" => same("SGD", trained(sgd));
    "`solver.group(Group::new(p.scope(\"a\")).learning_rate(0.01))`" =>
        same("groups", trained(|p| sgd(p).group(Group::new(p.scope("a")).learning_rate(0.01).weight_decay(0.5))));
    "`solver.clip_by_global_norm(1.0)`" => same("clipping", trained(|p| sgd(p).clip_by_global_norm(1.0)));
    "`solver.gradient_norm()`" => same("norm", gradient_norm);
    "`Schedule::constant().linear_warmup(4)`" =>
        same("warmup", trained(|p| sgd(p).schedule(Schedule::constant().linear_warmup(4))));
    "`grad(&y, [&x])`" => same("grad", |[x]| grad(x.sin().sum(), [&x])[0].clone());
    "`x.detach()`" => same("detach", |[x]| x.detach() * x);
    "`no_grad(..)`" => same("no_grad", |[x]| no_grad(|| x.exp()) * x);
    "`Step::new(..).auto_forward(false)`" => same("compile", replayed);
    "`recompute(..)`" => same("checkpoint", |[x]| recompute(|| x.sin().exp()));
    "`with_precision(Precision::Bf16, ..)`" =>
        same("autocast", |[a, b]| with_precision(Precision::Bf16, || a.matmul(b)));
    "`p.save(path)`, `p.load(path)`" => same("state_dict", saved_and_loaded);
}

fn retained([x]: [Variable; 1]) -> Variable {
    let x = Variable::new(x.value()).with_grad();
    let h = x.square().with_grad();
    h.sin().sum().backward();
    joined([h, x].map(|x| x.grad().unwrap()))
}

fn model() -> Parameters {
    let p = Parameters::new();
    _ = pf::affine(pf::affine([[0.0; 3]], 2, p.scope("a")), 1, p.scope("b"));
    p
}

fn sizes(p: &Parameters) -> Variable {
    Variable::new(Vec::from_iter(p.iter().map(|(_, parameter)| parameter.size() as i64)))
}

fn evaluated([x]: [Variable; 1]) -> Variable {
    let (p, model) = (Parameters::new(), |p: &Parameters| pf::dropout(pf::batch_normalization(&x, p), 0.5, p));
    _ = model(&p);
    model(&p.eval())
}

fn gradient_norm([start]: [Variable; 1]) -> Variable {
    let p = Parameters::new();
    let solver = sgd(&p).clip_by_global_norm(1.0);
    solver.minimize(weight(&p, "w", start.value()).powf(4.0).sum());
    Variable::new(solver.gradient_norm().unwrap())
}

fn replayed([x]: [Variable; 1]) -> Variable {
    let mut step = Step::new(|[x]| [x.sin() * x]).auto_forward(false);
    _ = step.run([Array::zeros(x.shape())]);
    step.run([x.value()])[0].clone().into()
}

fn saved_and_loaded([x, w, b]: [Variable; 3]) -> Variable {
    let (folder, p, fresh) = (tempfile::tempdir().unwrap(), Parameters::new(), Parameters::new());
    let path = folder.path().join("parameters.safetensors");
    _ = (weight(&p, "affine/W", w.transpose(0, 1).value()), weight(&p, "affine/b", b.value()));
    p.save(&path).and_then(|()| fresh.load(&path)).unwrap();
    pf::affine(x, 2, fresh)
}
