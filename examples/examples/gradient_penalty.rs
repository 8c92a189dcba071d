//! WGAN-GP (Gulrajani et al., 2017) on the points of a circle. The critic's loss holds a gradient.

use nbla::prelude::*;
use nbla::random;

const BATCH: usize = 256;

fn circle(count: usize) -> Variable {
    let angle = Variable::rand([count]) * std::f64::consts::TAU;
    f::stack([angle.cos(), angle.sin()], 1)
}

fn network(x: &Variable, outputs: usize, p: &Parameters) -> Variable {
    let h = (0..3).fold(x.clone(), |h, layer| pf::affine(h, 64, p.scope(format!("hidden{layer}"))).relu());
    pf::affine(h, outputs, p.scope("output"))
}

fn generate(count: usize, p: &Parameters) -> Variable {
    network(&Variable::randn([count, 8]), 2, p)
}

/// How far the critic's slope is from one, between real and generated points.
fn penalty(real: &Variable, fake: &Variable, critic: impl Fn(&Variable) -> Variable) -> Variable {
    let between = (real + Variable::rand([real.shape()[0], 1]) * (fake - real)).with_grad();
    let [slope] = grad(critic(&between), [&between]);
    (slope.norm_axes([1]) - 1.0).square().mean()
}

fn main() {
    random::seed(0);
    let (generator, critic, steps) = (Parameters::new(), Parameters::new(), 2000);
    let solver = |p, updates| Solver::new(Adam::new(1e-3).beta1(0.5).beta2(0.9), p).schedule(Schedule::cosine(updates));
    let (generator_solver, critic_solver) = (solver(&generator, steps), solver(&critic, 5 * steps));
    let score = |x: &Variable| network(x, 1, &critic);
    for step in 1..=steps {
        for _ in 0..5 {
            let (real, fake) = (circle(BATCH), no_grad(|| generate(BATCH, &generator)));
            critic_solver.minimize(&(score(&fake).mean() - score(&real).mean() + 0.1 * penalty(&real, &fake, score)));
        }
        let fake = generate(BATCH, &generator);
        generator_solver.minimize(&-score(&fake).mean());
        if step % 200 == 0 {
            eprintln!("step {step}: {:.3} from the circle on average", (fake.norm_axes([1]) - 1.0).abs().mean().item());
        }
    }

    let mut picture = [[' '; 50]; 25];
    for point in generate(500, &generator).clamp(-1.2, 1.2).to_vec::<f32>().chunks(2) {
        picture[(12.5 - point[1] * 10.0) as usize][(25.0 + point[0] * 20.0) as usize] = '*';
    }
    picture.iter().for_each(|row| println!("{}", String::from_iter(row)));
}

#[test]
fn the_penalty_of_a_linear_critic_and_its_gradient_are_exact() {
    // The slope is w, so the penalty is (|w| - 1)², whose gradient is 2 (|w| - 1) w / |w|.
    let w = Variable::new([[3.0], [4.0]]).with_grad();
    let found = penalty(&circle(8), &circle(8), |x| x.matmul(&w));
    found.backward();
    nbla::assert_close(found, 16.0);
    nbla::assert_close(w.grad().unwrap(), [[4.8], [6.4]]);
}
