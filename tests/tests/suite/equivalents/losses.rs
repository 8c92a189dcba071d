//! Losses that differ from PyTorch's.

use nbla::assert_close;
use nbla::prelude::*;

use super::recording::{differs, refused, same};

rows! {
    "Losses other than `cross_entropy`" =>
        same("mse_loss", |[y, t]| y.squared_error(t).mean()), differs("mse_loss", |[y, t]| y.squared_error(t));
    "The class axis" =>
        same("class axis", |[y, t]| y.cross_entropy(t)),
        same("class axis", |[y, t]| y.transpose(1, 2).cross_entropy(t)),
        same("square classes", |[y, t]| f::CrossEntropy::new().axis(1).call(y, t)),
        refused("square classes", "choose with `axis`", |[y, t]| y.cross_entropy(t)),
        same("square classes", |[y, t]| y.transpose(1, 2).softmax_cross_entropy(t).mean()),
        differs("square classes", |[y, t]| y.softmax_cross_entropy(t).mean());
    "A label of -100" =>
        same("each ignored", |[y, t]| f::SoftmaxCrossEntropy::new().ignore_label(-100).call(y, t)),
        refused("each ignored", "the label -100", |[y, t]| y.softmax_cross_entropy(t));
    "A batch whose labels are all ignored" =>
        same("all ignored", |[y, t]| y.cross_entropy(&t) / t.not_equal_scalar(-100.0).sum().cast(DType::F32)),
        differs("all ignored", |[y, t]| y.cross_entropy(t));
    "Tied scores in `error_rate` and `top_n_error`" =>
        same("tied scores", |[y, t]| y.argmax(1).not_equal(t.cast(DType::I32)).cast(DType::F32).mean()),
        differs("tied scores", |[y, t]| y.error_rate(t)),
        differs("tied scores", |[y, t]| y.top_n_error(t, 1).mean());
    "`binary_cross_entropy` of a sure mistake" =>
        same("probabilities", |[y, t]| y.binary_cross_entropy(t).mean()),
        differs("sure mistake", |[y, t]| y.binary_cross_entropy(t).mean()),
        assert_close(f::binary_cross_entropy(0.0, 1.0), -f32::MIN_POSITIVE.ln());
    "`huber_loss`" =>
        same("huber_loss", |[y, t]| y.huber_loss(t, 1.0).mean() / 2.0),
        differs("huber_loss", |[y, t]| y.huber_loss(t, 1.0).mean());
    "`p.kl_multinomial(q)`" =>
        same("kl_div", |[p, q]| p.kl_multinomial(q).sum()),
        refused("kl_div", "probabilities", |[p, q]| q.log().kl_multinomial(p));
}
