//! A physics-informed network: it solves `u_t = 0.1 u_xx` from `u = sin(pi x)`, with both ends held at zero.

use std::f64::consts::PI;

use nbla::prelude::*;

fn temperature(x: &Variable, t: &Variable, p: &Parameters) -> Variable {
    let h = (0..4).fold(f::concatenate([x, t], 1), |h, layer| pf::affine(h, 64, p.scope(layer)).tanh());
    pf::affine(h, 1, p.scope("output"))
}

fn main() {
    let (diffusion, points, steps, p) = (0.1, 1024, 2000, Parameters::new());
    let solver = Solver::new(Adam::new(3e-3), &p).schedule(Schedule::cosine(steps));
    let start = std::time::Instant::now();
    for _ in 0..steps {
        let (x, t) = (f::rand([points, 1]).with_grad(), f::rand([points, 1]).with_grad());
        let [u_x, u_t] = grad(temperature(&x, &t, &p), [&x, &t]);
        let [u_xx] = grad(u_x, [&x]);
        let s = f::rand([128, 1]);
        let initial = temperature(&s, &s.zeros_like(), &p) - (PI * &s).sin();
        let ends = temperature(&s.rand_like().round(), &s, &p);
        solver.minimize(&((u_t - diffusion * u_xx).square().mean() + initial.square().mean() + ends.square().mean()));
    }
    println!("{:.2?} per step", start.elapsed() / steps as u32);
    let (x, t) = (f::rand([10_000, 1]), f::rand([10_000, 1]));
    let exact = (PI * &x).sin() * (-diffusion * PI * PI * &t).exp();
    println!("largest error {:.4}", (temperature(&x, &t, &p) - exact).abs().max());
}
