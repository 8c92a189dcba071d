use std::io::Cursor;

use nbla_core::Array;
use nbla_train::{Chart, Picture, Report};
use rand::prelude::*;

fn decode(picture: &Picture) -> Vec<u8> {
    let mut reader = png::Decoder::new(Cursor::new(picture.png())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!([frame.height as usize, frame.width as usize], picture.size());
    pixels
}

#[test]
fn tiles_are_laid_out_in_rows_with_lines_between() {
    let picture = Picture::tile(&Array::from_slice([3, 1, 1, 2], &[0.0f32, 1.0, -3.0, 7.0, 0.2, f32::NAN]), 2);
    assert_eq!(picture.size(), [3, 5]);
    assert_eq!(decode(&picture), [[0, 255, 64, 0, 255], [64; 5], [51, 0, 64, 64, 64]].concat());
}

#[test]
fn three_channels_are_red_green_and_blue() {
    let picture = Picture::tile(&Array::from_slice([1, 3, 1, 2], &[1.0f64, 0.0, 0.0, 0.2, 0.0, 1.0]), 8);
    assert_eq!(decode(&picture), [255, 0, 0, 0, 51, 255]);
}

#[test]
fn users_text_stays_text() {
    let text = r#""><script>alert('&')</script>"#;
    let picture = Picture::tile(&Array::from_slice([1, 1, 1, 1], &[0.0f32]), 1);
    let mut report = Report::new(text);
    report.result(text, text).fact(text, text).chart(text, &Chart::lines(text).series(text, [(0.0, 1.0)]));
    report.picture(text, &picture).gallery(text, [(text.to_owned(), picture.clone())]);
    let html = report.to_string();
    assert!(!html.contains("<script") && !html.contains(r#"alt="""#));
    assert_eq!(html.matches("&lt;script&gt;alert('&amp;')").count(), 14);
}

#[test]
fn any_numbers_are_drawn_inside_the_chart() {
    let values = [0.0, 1.0, 1.0 + 1e-15, -3.0, 0.02, 700.0, 5e-324, 1e-30, f64::MAX, f64::MIN, f64::NAN, f64::INFINITY];
    let mut random = StdRng::seed_from_u64(0);
    for count in (0..4).cycle().take(2000) {
        let mut value = || *values.choose(&mut random).unwrap();
        let points: Vec<_> = (0..count).map(|_| (value(), value())).collect();
        let svg = Chart::lines("x").logarithmic().series("y", points.clone()).to_string();
        let paths = svg.split(" d=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        for number in paths.flat_map(|path| path.split(['M', 'L', 'H', 'V', 'h', ' '])).filter(|text| !text.is_empty())
        {
            assert!((0.0..=480.0).contains(&number.parse::<f64>().unwrap()), "{number} for {points:?}");
        }
    }
}

#[test]
fn ticks_are_round_numbers() {
    let svg = Chart::lines("").logarithmic().series("", [(9.0, 2.3), (1999.0, 0.09)]).to_string();
    let labels: Vec<_> = svg.split("</text>").filter_map(|piece| piece.rsplit('>').next()).collect();
    assert_eq!(labels.join(" ").trim(), "0 500 1000 1500 2000 0.1 0.2 0.5 1 2");
}
