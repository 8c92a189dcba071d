//! Functions whose values or gradients differ from those of PyTorch's namesakes.

use std::f64::consts::PI;

use nbla::prelude::*;

use super::recording::{differs, same};

rows! {
    "`gelu`" => same("gelu", |[x]| x.gelu_exact()), differs("gelu", |[x]| x.gelu());
    "`celu`" =>
        same("celu", |[x]| (x / 2.0).celu().chunk(2, 1).remove(0) * 2.0),
        differs("celu", |[x]| f::Celu::new().alpha(2.0).call(x));
    "`leaky_relu`'s default slope" =>
        same("leaky_relu", |[x]| x.leaky_relu(0.01)), differs("leaky_relu", |[x]| f::LeakyRelu::new().call(x));
    "`hard_sigmoid`" =>
        same("hardsigmoid", |[x]| (x / 6.0 / 0.2).hard_sigmoid()), differs("hardsigmoid", |[x]| x.hard_sigmoid());
    "`sinc`" => same("sinc", |[x]| (x * PI).sinc()), differs("sinc", |[x]| x.sinc());
    "`mod2` of floats" =>
        same("fmod", |[a, b]| a.mod2(b)),
        same("remainder", |[a, b]| (a.mod2(&b) + &b).mod2(b)),
        differs("remainder", |[a, b]| a.mod2(b));
    "`round`" => same("halves", |[x]| (x / 2.0).round() * 2.0), differs("halves", |[x]| x.round());
    "`sign`, `round`, `floor`, `ceil`" =>
        straight_through("sign", Variable::sign),
        straight_through("round", Variable::round),
        straight_through("floor", Variable::floor),
        straight_through("ceil", Variable::ceil),
        same("sign of zero", |[x]| f::Sign::new().alpha(0.0).call(x)),
        differs("sign of zero", |[x]| x.sign());
    "`abs` at zero" => same("abs", |[x]| x.abs() * x.not_equal_scalar(0.0)), differs("abs", |[x]| x.abs());
    "`hard_tanh` at -1 and 1" =>
        same("hardtanh", |[x]| x.abs().equal_scalar(1.0).if_else(x.detach(), x.hard_tanh())),
        differs("hardtanh", |[x]| x.hard_tanh());
    "The gradient of `max` or `min` at a tie" =>
        same("max along", |[x]| x.max_axes([0])),
        same("max", |[x]| (x.max() + x.flip([0]).max()) / 2.0),
        differs("max", |[x]| x.max()),
        same("min", |[x]| (x.min() + x.flip([0]).min()) / 2.0),
        differs("min", |[x]| x.min());
    "The gradient of `maximum` or `minimum` at a tie" =>
        same("maximum", |[a, b]| (a.maximum(&b) + b.maximum(&a)) / 2.0),
        differs("maximum", |[a, b]| a.maximum(b)),
        same("minimum", |[a, b]| (a.minimum(&b) + b.minimum(&a)) / 2.0),
        differs("minimum", |[a, b]| a.minimum(b));
    "`batch_logdet`" => same("slogdet", |[x]| x.batch_logdet()), differs("logdet", |[x]| x.batch_logdet());
    "`stft`'s default window" =>
        same("stft", |[x]| complex(f::Stft::new(4, 2, 4).window_type(f::WindowType::Rectangular).call(x))),
        differs("stft", |[x]| complex(x.stft(4, 2, 4)));
    "Linear `interpolate`" =>
        same("linear", |[x]| linear(8).half_pixel(true).call(x)),
        same("linear to one", |[x]| linear(1).half_pixel(true).call(x)),
        differs("linear", |[x]| linear(8).call(x));
    "Nearest `interpolate` by pixel centres" =>
        same("nearest", |[x]| nearest().call(x)),
        same("nearest-exact", |[x]| nearest().half_pixel_for_nn(true).call(x)),
        differs("nearest-exact", |[x]| nearest().half_pixel(true).call(x));
    "Pooling with `ignore_border(false)`" =>
        same("ceil_mode", |[x]| with_border(x).narrow(2, 0, 2)), differs("ceil_mode", |[x]| with_border(x));
    "`roi_align`" =>
        same("roi_align", |[x, boxes]| x.roi_align(boxes + Variable::new([0.0, 0.5, 0.5, 0.5, 0.5]), [2, 2])),
        differs("roi_align", |[x, boxes]| x.roi_align(boxes, [2, 2]));
    "`random_erase`" =>
        same("erase", |[x]| f::RandomErase::new().prob(1.0).replacements([0.0, 0.0]).call(x).max()),
        differs("erase", |[x]| f::RandomErase::new().prob(1.0).call(x).max());
}

fn straight_through(name: &'static str, function: fn(&Variable) -> Variable) {
    same(name, |[x]| function(&x).detach());
    differs(name, |[x]| function(&x));
}

fn complex(parts: (Variable, Variable)) -> Variable {
    f::stack([parts.0, parts.1], -1)
}

fn linear(size: usize) -> f::Interpolate {
    f::Interpolate::new([size], f::Interpolation::Linear)
}

fn nearest() -> f::Interpolate {
    f::Interpolate::new([8], f::Interpolation::Nearest)
}

fn with_border(x: Variable) -> Variable {
    f::MaxPooling::new([3]).stride([2]).ignore_border(false).call(x)
}
