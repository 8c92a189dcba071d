//! The training steps that nbla and its peers are timed on: forward, backward, Adam, and the loss read back.

use clap::ValueEnum;
use nbla::prelude::*;
use nbla::random::Stream;

/// One of the six models at its batch size, or a chain of tiny operations.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Workload {
    /// LeNet on 128 images.
    Lenet,
    /// A ResNet of five bottleneck units on 128 images.
    Resnet,
    /// A variational autoencoder on 100 images.
    Vae,
    /// DCGAN's two phases on 64 images.
    Dcgan,
    /// A Siamese network on 128 pairs.
    Siamese,
    /// Virtual adversarial training on 100 labelled and 250 unlabelled images.
    Vat,
    /// 1,000 operations on a 4x4 array, and their gradient.
    TinyOps,
}

impl Workload {
    /// The name on the command line.
    pub fn name(self) -> String {
        self.to_possible_value().expect("no workload is hidden").get_name().into()
    }

    /// The GFLOP of a step's matrix products and convolutions.
    pub fn gflop(self) -> Option<f64> {
        [0.44, 14.9, 0.74, 20.5, 3.38, 7.96].get(self as usize).copied()
    }

    /// A closure that runs one step on the next of sixteen batches, and returns the loss.
    pub fn prepare(self, auto_forward: bool) -> Box<dyn FnMut() -> f64> {
        let p = Parameters::with_seed(0);
        let adam = |rate, p: &Parameters| Solver::new(Adam::new(rate), p);
        let minimized = |solver: &Solver, loss: Variable| {
            solver.minimize(&loss);
            [loss]
        };
        match self {
            Self::Lenet | Self::Resnet => {
                let (solver, net) = (adam(1e-3, &p), if self == Self::Lenet { lenet } else { resnet });
                let batch = |stream: &mut Stream| [images(stream, 128), labels(stream, 128)];
                cycle(auto_forward, batch, move |[x, t]| minimized(&solver, net(x, &p).softmax_cross_entropy(t).mean()))
            }
            Self::Vae => {
                let solver = adam(3e-4, &p);
                cycle(auto_forward, |stream| [images(stream, 100)], move |[x]| minimized(&solver, vae(x, &p)))
            }
            Self::Dcgan => {
                let (g, d) = (p.scope("gen"), p.scope("dis"));
                let [g_solver, d_solver] = [&g, &d].map(|p| Solver::new(Adam::new(2e-4).beta1(0.5), p));
                cycle(
                    auto_forward,
                    |stream| [images(stream, 64)],
                    move |[x]| {
                        let fake = generator(&g);
                        g_solver.minimize(discriminator_loss(fake.clone(), 1.0, &d));
                        minimized(
                            &d_solver,
                            discriminator_loss(fake.detach(), 0.0, &d) + discriminator_loss(x, 1.0, &d),
                        )
                    },
                )
            }
            Self::Siamese => {
                let solver = adam(1e-3, &p);
                let same = |stream: &mut Stream| Variable::from(stream.uniform(&[128, 1])).less_scalar(0.1).value();
                let batch = move |stream: &mut Stream| [images(stream, 128), images(stream, 128), same(stream)];
                cycle(auto_forward, batch, move |[x, other, same]| minimized(&solver, siamese(x, other, same, &p)))
            }
            Self::Vat => {
                let solver = adam(2e-3, &p);
                let batch = |stream: &mut Stream| [images(stream, 100), labels(stream, 100), images(stream, 250)];
                cycle(auto_forward, batch, move |[x, t, unlabelled]| {
                    solver.minimize(vat_net(x, &p).softmax_cross_entropy(t).mean());
                    minimized(&solver, vat_unlabelled(unlabelled.flatten(), &p))
                })
            }
            Self::TinyOps => {
                let x = Variable::new([[1.0; 4]; 4]).with_grad();
                cycle(
                    auto_forward,
                    |_| [],
                    move |[]| {
                        let total = (0..500).fold(x.clone(), |h, _| h * 1.0001 + &x).sum();
                        total.backward();
                        [total]
                    },
                )
            }
        }
    }
}

fn cycle<const N: usize>(
    auto_forward: bool,
    batch: impl Fn(&mut Stream) -> [Array; N],
    body: impl FnMut([Variable; N]) -> [Variable; 1] + 'static,
) -> Box<dyn FnMut() -> f64> {
    let (mut stream, mut step) = (Stream::new(0), Step::new(body).auto_forward(auto_forward));
    let mut batches = (0..16).map(|_| batch(&mut stream)).collect::<Vec<_>>().into_iter().cycle();
    Box::new(move || step.run(batches.next().expect("a cycle has no end"))[0].item())
}

/// Like MNIST's, four pixels in five are black.
fn images(stream: &mut Stream, count: usize) -> Array {
    (Variable::from(stream.uniform(&[count, 1, 28, 28])) * 5.0 - 4.0).relu().value()
}

fn labels(stream: &mut Stream, count: usize) -> Array {
    (Variable::from(stream.uniform(&[count])) * 10.0).value().cast(DType::I32)
}

fn lenet(x: Variable, p: &Parameters) -> Variable {
    let h = pf::convolution(x, 16, [5, 5], p.scope("conv1")).max_pooling([2, 2]).relu();
    let h = pf::convolution(h, 16, [5, 5], p.scope("conv2")).max_pooling([2, 2]).relu();
    pf::affine(pf::affine(h, 50, p.scope("affine3")).relu(), 10, p.scope("affine4"))
}

fn conv_bn(x: Variable, maps: usize, [kernel, pad, stride]: [usize; 3], p: Parameters) -> Variable {
    let convolution = pf::Convolution::new(maps, [kernel; 2]).pad([pad; 2]).stride([stride; 2]).with_bias(false);
    pf::batch_normalization(convolution.call(x, &p), &p)
}

fn resnet(x: Variable, p: &Parameters) -> Variable {
    let unit = |x: Variable, name| {
        let p = p.scope(name);
        let h = f::elu(conv_bn(x.clone(), 32, [1, 0, 1], p.scope("conv1")));
        let h = f::elu(conv_bn(h, 32, [3, 1, 1], p.scope("conv2")));
        f::elu(f::elu(conv_bn(h, 64, [1, 0, 1], p.scope("conv3"))) + x)
    };
    let h = f::elu(conv_bn(x, 64, [3, 3, 1], p.scope("conv1")));
    let h = unit(h, "conv2").max_pooling([2, 2]);
    let h = unit(h, "conv3").max_pooling([2, 2]);
    let h = unit(unit(h, "conv4"), "conv5").max_pooling([2, 2]);
    pf::affine(unit(h, "conv6").average_pooling([4, 4]), 10, p.scope("classifier"))
}

fn row_sum(x: Variable) -> Variable {
    x.apply(f::Sum::new().axes([1]).keep_dims(true))
}

fn vae(x: Variable, p: &Parameters) -> Variable {
    let x = x.flatten();
    let hidden = |h, name| f::elu(pf::affine(h, 500, p.scope(name)));
    let h = hidden(hidden(x.clone(), "fc1"), "fc2");
    let (mu, log_variance) = (pf::affine(&h, 50, p.scope("fc_mu")), pf::affine(h, 50, p.scope("fc_logvar")));
    let sigma = f::exp(&log_variance * 0.5);
    let z = &mu + &sigma * Variable::randn([100, 50]);
    let logits = pf::affine(hidden(hidden(z, "fc3"), "fc4"), 784, p.scope("fc5"));
    let reconstruction = row_sum(logits.sigmoid_cross_entropy(x.greater_equal_scalar(0.5)));
    (reconstruction + row_sum(&mu * &mu + &sigma * &sigma - log_variance - 1.0) * 0.5).mean()
}

fn generator(p: &Parameters) -> Variable {
    let mut h = Variable::randn([64, 100, 1, 1]);
    for (i, (maps, pad, stride)) in [(256, 0, 1), (128, 1, 2), (64, 1, 2), (64, 3, 2)].into_iter().enumerate() {
        let p = p.scope(format!("deconv{}", i + 1));
        let deconvolution = pf::Deconvolution::new(maps, [4, 4]).pad([pad; 2]).stride([stride; 2]).with_bias(false);
        h = f::elu(pf::batch_normalization(deconvolution.call(h, &p), &p));
    }
    pf::Convolution::new(1, [3, 3]).pad([1, 1]).call(h, p.scope("conv5")).sigmoid()
}

fn discriminator_loss(x: Variable, target: f64, p: &Parameters) -> Variable {
    let h = f::elu(conv_bn(x, 32, [3, 3, 2], p.scope("conv1")));
    let h = f::elu(conv_bn(h, 64, [3, 1, 2], p.scope("conv2")));
    let h = f::elu(conv_bn(h, 128, [3, 1, 2], p.scope("conv3")));
    let logits = pf::affine(conv_bn(h, 256, [3, 1, 1], p.scope("conv4")), 1, p.scope("fc1"));
    logits.sigmoid_cross_entropy(logits.full_like(target)).mean()
}

fn siamese(x: Variable, other: Variable, same: Variable, p: &Parameters) -> Variable {
    let embed = |x| {
        let h = f::elu(pf::convolution(x, 20, [5, 5], p.scope("conv1"))).average_pooling([2, 2]);
        let h = f::elu(pf::convolution(h, 50, [5, 5], p.scope("conv2"))).average_pooling([2, 2]);
        let h = pf::affine(pf::affine(h, 500, p.scope("fc3")).elu(), 10, p.scope("fc4")).elu();
        pf::affine(h, 2, p.scope("fc_embed"))
    };
    let difference = embed(x) - embed(other);
    let squared = row_sum(&difference * &difference);
    let short = (1.0 - (&squared + 1e-4).sqrt()).relu();
    (&same * squared + (1.0 - &same) * &short * &short).mean()
}

fn vat_net(x: Variable, p: &Parameters) -> Variable {
    let hidden = |h, p: Parameters| f::relu(pf::batch_normalization(pf::affine(h, 1200, &p), &p));
    pf::affine(hidden(hidden(x, p.scope("fc1")), p.scope("fc2")), 10, p.scope("fc3"))
}

fn vat_unlabelled(x: Variable, p: &Parameters) -> Variable {
    let clean = vat_net(x.clone(), p).log_softmax(1).detach();
    let divergence =
        |r: &Variable, radius: f64| row_sum(clean.exp() * (&clean - vat_net(&x + r * radius, p).log_softmax(1))).mean();
    let unit = |r: Variable| &r / (row_sum(&r * &r) + 1e-30).sqrt();
    let r = unit(Variable::randn([250, 784])).with_grad();
    let [direction] = grad(divergence(&r, 10.0), [&r]).map(|direction| direction.detach());
    divergence(&unit(direction), 1.5)
}
