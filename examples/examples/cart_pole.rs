//! REINFORCE on a pole that is balanced on a cart. Each step is a batch of one, and values decide when an episode ends.

use nbla::prelude::*;

fn advance([x, speed, angle, spin]: [f64; 4], force: f64) -> [f64; 4] {
    let push = (force + 0.05 * spin * spin * angle.sin()) / 1.1;
    let turn = (9.8 * angle.sin() - angle.cos() * push) / (2.0 / 3.0 - angle.cos().powi(2) / 22.0);
    [x + 0.02 * speed, speed + 0.02 * (push - turn * angle.cos() / 22.0), angle + 0.02 * spin, spin + 0.02 * turn]
}

fn main() {
    let p = Parameters::new();
    let policy = |x| pf::affine(pf::affine(x, 128, p.scope("hidden")).relu(), 2, p.scope("output"));
    let (solver, start) = (Solver::new(Adam::new(5e-3), &p), std::time::Instant::now());
    let mut lengths = Vec::new();
    for _ in 0..400 {
        let (mut state, mut chosen) = ([(); 4].map(|()| 0.1 * f::rand([]).item() - 0.05), Vec::new());
        while chosen.len() < 500 && state[0].abs() < 2.4 && state[2].abs() < 0.21 {
            let log_p = policy([state]).log_softmax(1).slice(0);
            let action = log_p.exp().multinomial(1).item() as usize;
            chosen.push(log_p.slice(action));
            state = advance(state, if action == 1 { 10.0 } else { -10.0 });
        }
        lengths.push(chosen.len() as u32);
        let returns = f::arange(0.0, chosen.len() as f64).r_pow_scalar(0.99).cumsum(0).flip([0]);
        let advantage = (&returns - returns.mean()) / returns.std();
        solver.minimize((-f::stack(chosen, 0) * advantage).sum());
    }
    println!("{:.2?} per step", start.elapsed() / lengths.iter().sum());
    println!("the last 50 episodes lasted {} steps on average", lengths[350..].iter().sum::<u32>() / 50);
}
