//! ResNet-18 (He et al., 2016), and its weights from a checkpoint of timm or torchvision.

use std::path::Path;

use nbla::formats::Arrays;
use nbla::prelude::*;

/// A convolution and its batch normalisation.
fn layer(x: &Variable, maps: usize, kernel: usize, stride: usize, p: Parameters) -> Variable {
    let convolution = pf::Convolution::new(maps, [kernel; 2]).pad([kernel / 2; 2]).stride([stride; 2]);
    pf::batch_normalization(convolution.with_bias(false).call(x, &p), p)
}

fn block(x: Variable, maps: usize, stride: usize, p: Parameters) -> Variable {
    let h = layer(&x, maps, 3, stride, p.scope("1")).relu();
    let shortcut = if stride == 1 { x } else { layer(&x, maps, 1, stride, p.scope("downsample")) };
    (layer(&h, maps, 3, 1, p.scope("2")) + shortcut).relu()
}

/// The logits of `classes` classes for normalised colour images. The last layer has the scope `fc`.
pub fn logits(x: &Variable, classes: usize, p: &Parameters) -> Variable {
    let pooling = f::MaxPooling::new([3, 3]).stride([2, 2]).pad([1, 1]);
    let mut h = layer(x, 64, 7, 2, p.scope("1")).relu().apply(pooling);
    for (stage, maps, stride) in [(1, 64, 1), (2, 128, 2), (3, 256, 2), (4, 512, 2)] {
        let p = p.scope(format!("layer{stage}"));
        h = block(block(h, maps, stride, p.scope("0")), maps, 1, p.scope("1"));
    }
    pf::affine(h.global_average_pooling(), classes, p.scope("fc"))
}

/// Reads a checkpoint under the names, and in the shapes, that [`logits`] uses.
pub fn weights(path: impl AsRef<Path>) -> nbla::Result<Arrays> {
    Ok(Arrays::load(path)?.rename(our_name).map(|name, array| {
        match array.shape() {
            [_, _] => array.permute([1, 0]).contiguous(),
            &[channels] if name.contains("/bn/") => array.reshape([1, channels, 1, 1]),
            _ => array,
        }
        .cast(DType::F32)
    }))
}

/// `layer1.0.bn2.weight` is `layer1/0/2/bn/gamma`.
fn our_name(name: &str) -> Option<String> {
    let (module, own) = name.rsplit_once('.')?;
    let normalises = module.contains("bn") || module.ends_with("downsample.1");
    let own = match (module, own) {
        ("fc", "weight") => "affine/W",
        ("fc", "bias") => "affine/b",
        (_, "weight") if normalises => "bn/gamma",
        (_, "weight") => "conv/W",
        (_, "bias") => "bn/beta",
        (_, "running_mean") => "bn/mean",
        (_, "running_var") => "bn/var",
        _ => return None,
    };
    let module = if module.contains("downsample") { module.rsplit_once('.')?.0 } else { module };
    Some(format!("{}/{own}", module.replace("conv", "").replace("bn", "").replace('.', "/")))
}
