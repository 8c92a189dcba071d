//! The geometry of the random changes to images.

use nbla::prelude::*;
use nbla::{assert_close, random};

const IMAGES: usize = 200;

/// Images whose two channels hold each pixel's row and column.
fn grids(height: usize, width: usize) -> Variable {
    let axes = f::Meshgrid::new().ij_indexing(true).call([height, width].map(|size| f::arange(0.0, size as f64)));
    f::stack(axes, 0).broadcast([IMAGES, 2, height, width])
}

fn augmented(height: usize, width: usize, augmentation: f::ImageAugmentation) -> Variable {
    random::with_seed(0, || grids(height, width).apply(augmentation))
}

/// What one step along `axis` of the output, at its centre, adds to the row and the column in the input.
fn step(y: &Variable, axis: usize) -> [Variable; 2] {
    let (row, column) = (y.shape()[2] / 2, y.shape()[3] / 2);
    let change = y.slice((.., .., row + 1 - axis, column + axis)) - y.slice((.., .., row, column));
    [change.slice((.., 0)), change.slice((.., 1))]
}

#[track_caller]
fn assert_spans(values: Variable, low: f64, high: f64) {
    let (least, most, slack) = (values.min().item(), values.max().item(), (high - low) * 0.05);
    let spans = (low - 1e-3..low + slack).contains(&least) && (high - slack..high + 1e-3).contains(&most);
    assert!(spans, "the values span {least} to {most}, not {low} to {high}");
}

#[test]
fn the_defaults_change_nothing() {
    assert_close(augmented(3, 5, f::ImageAugmentation::new()), grids(3, 5));
}

#[test]
fn many_channels_are_sampled_as_each_would_be_alone() {
    let (x, grid) = (f::randn([2, 20, 4, 5]), f::randn([2, 3, 3, 2]));
    assert_close(x.warp_by_grid(&grid).narrow(1, 7, 1), x.narrow(1, 7, 1).warp_by_grid(&grid));
}

#[test]
fn each_setting_spans_its_range() {
    let crop = || f::ImageAugmentation::new().shape([5, 5]);
    assert_spans(augmented(9, 12, crop()).slice((.., 1, 0, 0)), 0.0, 7.0);
    assert_spans(augmented(5, 5, crop().pad([1, 0])).slice((.., 0, 2, 0)), 1.0, 3.0);
    let [_, across] = step(&augmented(20, 20, crop().min_scale(0.5).max_scale(2.0)), 1);
    assert_spans(across.ln(), 0.5f64.ln(), 2f64.ln());
    let [down, across] = step(&augmented(9, 9, crop().angle(0.4)), 1);
    assert_close(down.square() + across.square(), Variable::ones([IMAGES]));
    assert_spans(down.atan2(across), -0.4, 0.4);
    let stretched = augmented(20, 20, crop().aspect_ratio(2.0));
    assert_spans((&step(&stretched, 0)[0] / &step(&stretched, 1)[1]).ln(), 0.5f64.ln(), 2f64.ln());
    let flipped = augmented(5, 5, crop().flip_lr(true));
    assert_spans(step(&flipped, 1)[1].clone(), -1.0, 1.0);
    assert_close(&step(&flipped, 0)[0], Variable::ones([IMAGES]));
    let recoloured = augmented(5, 5, crop().contrast(2.0).contrast_center(2.0));
    assert_close(recoloured.slice((.., .., 2, 2)), Variable::full([IMAGES, 2], 2.0));
    assert_spans(step(&recoloured, 0)[0].ln(), 0.5f64.ln(), 2f64.ln());
}

#[test]
fn crops_and_shifts_move_all_of_a_sample_together() {
    let cropped = random::with_seed(0, || grids(5, 6).random_crop([2, 3]));
    assert_close(&cropped - cropped.slice((.., .., ..1, ..1)), grids(2, 3));
    let shift = f::RandomShift::new().shifts([2]).border_mode(f::BorderMode::Reflect);
    let shifted = random::with_seed(0, || f::arange(0.0, 3.0).broadcast([IMAGES, 3]).apply(shift));
    let kinds = shifted.apply(f::Unique::new().flatten(false).axis(0)).remove(0);
    assert_close(kinds, [[0, 0, 1], [0, 1, 2], [1, 0, 0], [1, 2, 2], [2, 2, 1]]);
}

#[test]
fn an_erased_rectangle_has_the_area_and_the_shape_asked_for() {
    let erase = f::RandomErase::new().prob(1.0).area_ratios([0.25; 2]).aspect_ratios([4.0; 2]).replacements([1.0; 2]);
    let marks = Variable::zeros([IMAGES, 2, 16, 16]).apply(erase);
    assert_close(marks.sum_axes([2]).max_axes([2]), Variable::full([IMAGES, 2], 16.0));
    assert_close(marks.sum_axes([3]).max_axes([2]), Variable::full([IMAGES, 2], 4.0));
    assert_close(marks.slice((.., 0)), marks.slice((.., 1)));
}
