//! Curves and scatter plots, drawn as SVG.

use std::fmt::{self, Display, Formatter};

use html_escape::encode_text;

use super::axis::Axis;
use crate::number::general;

const WIDTH: f64 = 480.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = WIDTH - 20.0;
const TOP: f64 = 8.0;
const COLOURS: [&str; 10] =
    ["#2f6fdb", "#e8710a", "#1e9e57", "#d6333f", "#8e5bd0", "#96603f", "#e263b4", "#7c8590", "#a8a800", "#10aec2"];

/// Named sets of points on two shared axes. It displays as an SVG image.
#[derive(Clone, Debug)]
pub struct Chart {
    joined: bool,
    logarithmic: bool,
    x_label: String,
    series: Vec<(String, Vec<(f64, f64)>)>,
}

impl Chart {
    /// A chart of curves over `x_label`.
    pub fn lines(x_label: &str) -> Self {
        Self { joined: true, logarithmic: false, x_label: x_label.to_owned(), series: Vec::new() }
    }

    /// A chart of dots.
    pub fn scatter() -> Self {
        Self { joined: false, ..Self::lines("") }
    }

    /// Makes the vertical axis logarithmic, if the values are positive and span a range wide enough for that to help.
    pub fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }

    /// Adds `(x, y)` points in a colour of their own. Those that are not finite are left out.
    pub fn series(mut self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let finite = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite());
        self.series.push((name.to_owned(), finite.collect()));
        self
    }

    /// Draws the legend in rows from `top`, and returns it with the height at which it ends.
    fn legend(&self, top: f64) -> (String, f64) {
        let (mut svg, mut x, mut y) = (String::new(), LEFT, top);
        for ((name, _), colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            let width = 28.0 + 7.0 * name.chars().count() as f64;
            if x > LEFT && x + width > WIDTH {
                (x, y) = (LEFT, y + 18.0);
            }
            svg += &format!(r#"<circle cx="{}" cy="{}" r="5" fill="{colour}"/>"#, x + 5.0, y - 4.0);
            svg += &format!(r#"<text x="{}" y="{y}">{}</text>"#, x + 14.0, encode_text(name));
            x += width;
        }
        (svg, y + 8.0)
    }
}

impl Display for Chart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let all = || self.series.iter().flat_map(|(_, points)| points);
        let horizontal = Axis::spanning(all().map(|point| point.0), false);
        let vertical = Axis::spanning(all().map(|point| point.1), self.logarithmic);
        let bottom = if self.joined { 250.0 } else { TOP + RIGHT - LEFT };
        let x = |value| LEFT + horizontal.fraction(value) * (RIGHT - LEFT);
        let y = |value| bottom - vertical.fraction(value) * (bottom - TOP);
        let (legend, height) = self.legend(bottom + if self.x_label.is_empty() { 40.0 } else { 54.0 });

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" "#)?;
        write!(f, r#"font-family="system-ui, sans-serif" font-size="12" fill="currentColor">"#)?;
        let grid = r#"stroke="currentColor" stroke-opacity="0.12""#;
        for tick in horizontal.ticks() {
            write!(f, r#"<path d="M{:.1} {TOP}V{bottom}" {grid}/>"#, x(tick))?;
            write!(
                f,
                r#"<text x="{:.1}" y="{}" text-anchor="middle">{}</text>"#,
                x(tick),
                bottom + 16.0,
                general(tick)
            )?;
        }
        for tick in vertical.ticks() {
            write!(f, r#"<path d="M{LEFT} {:.1}H{RIGHT}" {grid}/>"#, y(tick))?;
            write!(
                f,
                r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#,
                LEFT - 6.0,
                y(tick) + 4.0,
                general(tick)
            )?;
        }
        let (middle, label) = ((LEFT + RIGHT) / 2.0, encode_text(&self.x_label));
        write!(f, r#"<text x="{middle}" y="{}" text-anchor="middle">{label}</text>"#, bottom + 33.0)?;

        for ((_, points), colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            // A dot is a line of no length with round ends.
            let dots = !self.joined || points.len() == 1;
            write!(f, r#"<path fill="none" stroke="{colour}" stroke-linecap="round" stroke-linejoin="round" "#)?;
            write!(f, r#"stroke-width="{}" stroke-opacity="0.85" d=""#, if dots { 3.0 } else { 1.6 })?;
            for (index, point) in points.iter().enumerate() {
                let command = if dots || index == 0 { 'M' } else { 'L' };
                write!(f, "{command}{:.1} {:.1}{}", x(point.0), y(point.1), if dots { "h0" } else { "" })?;
            }
            write!(f, r#""/>"#)?;
        }
        write!(f, "{legend}</svg>")
    }
}
