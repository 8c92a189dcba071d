//! Checks against what NNabla recorded, which lies outside the repository: `NBLA_CASES=FOLDER cargo test -- --ignored`.

use std::path::PathBuf;

use nbla_formats::{Arrays, Model};
use nbla_functions::Methods;
use nbla_parametric::solver::{Adam, Solver};

#[test]
#[ignore = "needs NNabla's recorded cases"]
fn lenet_trains_further_with_the_losses_of_nnabla() {
    let models = PathBuf::from(std::env::var_os("NBLA_CASES").expect("NBLA_CASES names the cases")).join("models");
    let Model { network, parameters } = Model::load(models.join("lenet.nnp")).unwrap();
    let recorded = Arrays::load(models.join("lenet.safetensors")).unwrap();
    let [x, labels, losses] = ["x", "labels", "losses"].map(|name| recorded.get(name).unwrap());
    let solver = Solver::new(Adam::new(1e-3), &parameters);
    assert_eq!(losses.size(), 10);
    for expected in losses.to_vec::<f32>().into_iter().map(f64::from) {
        let loss = network.call([x], &parameters)[0].softmax_cross_entropy(labels).mean();
        println!("{} for {expected}", loss.item());
        assert!((loss.item() - expected).abs() <= 1e-4 + 1e-4 * expected);
        solver.minimize(&loss);
    }
}
