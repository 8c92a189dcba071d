//! A small U-Net that removes noise from Fashion-MNIST, with a loss of its own: `unet FOLDER`.

use nbla::prelude::*;

elementwise!(fn charbonnier(x) = (x * x + 1e-3).sqrt(), |y, g| [g * x / y]);

fn block(x: Variable, maps: usize, p: &Parameters) -> Variable {
    ["first", "second"].into_iter().fold(x, |h, name| {
        let h = pf::Convolution::new(maps, [3, 3]).pad([1, 1]).with_bias(false).call(h, p.scope(name));
        pf::batch_normalization(h, p.scope(name)).relu()
    })
}

fn unet(x: Variable, p: &Parameters) -> Variable {
    let grow = |h, maps, name| pf::Deconvolution::new(maps, [2, 2]).stride([2, 2]).call(h, p.scope(name));
    let a = block(x, 16, &p.scope("down1"));
    let b = block(a.max_pooling([2, 2]), 32, &p.scope("down2"));
    let h = block(b.max_pooling([2, 2]), 64, &p.scope("middle"));
    let h = block(f::concatenate([grow(h, 32, "grow2"), b], 1), 32, &p.scope("up2"));
    let h = block(f::concatenate([grow(h, 16, "grow1"), a], 1), 16, &p.scope("up1"));
    pf::convolution(h, 1, [1, 1], p.scope("output"))
}

fn main() -> nbla::Result<()> {
    let fashion = Mnist::from_dir(std::env::args().nth(1).ok_or("usage: unet FOLDER")?)?;
    let p = Parameters::new();
    let (solver, start) = (Solver::new(Adam::new(2e-3), &p), std::time::Instant::now());
    for batch in fashion.train.shuffled_batches(64).take(200) {
        let (x, _) = batch?;
        solver.minimize(charbonnier(unet(&x + 0.3 * x.randn_like(), &p) - x).mean());
    }
    println!("{:.2?} per step", start.elapsed() / 200);
    let error = fashion.test.average(250, |(x, _)| unet(&x + 0.3 * x.randn_like(), &p.eval()).squared_error(x))?;
    println!("squared error {error:.4}, from 0.09");
    Ok(())
}
