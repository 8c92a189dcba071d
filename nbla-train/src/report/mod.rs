//! A page that shows a run's results, with its charts and pictures.

mod axis;
mod chart;
mod picture;

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::{encode_double_quoted_attribute, encode_text};
use nbla_core::{Result, write_atomically};

use crate::distributed::collective;

pub use chart::Chart;
pub use picture::Picture;

/// One HTML page that needs no other file, no script and no network. It displays as its HTML.
///
/// ```
/// use nbla_train::{Chart, Report};
///
/// let mut report = Report::new("LeNet");
/// report.result("test error", "0.7%").fact("seed", 0);
/// report.chart("Loss", &Chart::lines("step").series("training", [(0.0, 2.3), (100.0, 0.2)]));
/// assert!(report.to_string().contains("<svg"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    title: String,
    results: String,
    facts: String,
    sections: String,
}

impl Report {
    /// An empty page.
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }

    /// Adds a figure in large type at the top.
    pub fn result(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.results += &definition(name, value);
        self
    }

    /// Adds a detail under the results, such as a setting.
    pub fn fact(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.facts += &definition(name, value);
        self
    }

    /// Adds a chart.
    pub fn chart(&mut self, title: &str, chart: &Chart) -> &mut Self {
        self.section("chart", title, chart)
    }

    /// Adds a picture.
    pub fn picture(&mut self, title: &str, picture: &Picture) -> &mut Self {
        self.section("picture", title, image(picture, title, 480))
    }

    /// Adds a row of pictures, each with its caption.
    pub fn gallery(&mut self, title: &str, pictures: impl IntoIterator<Item = (String, Picture)>) -> &mut Self {
        let figure = |(caption, picture): (String, Picture)| {
            format!(
                "<figure>{}<figcaption>{}</figcaption></figure>",
                image(&picture, &caption, 64),
                encode_text(&caption)
            )
        };
        let figures: String = pictures.into_iter().map(figure).collect();
        self.section("gallery", title, format!("<div>{figures}</div>"))
    }

    /// Writes the page. Among several ranks, only rank 0 does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        if !collective::is_first() {
            return Ok(());
        }
        write_atomically(path, |file| write!(file, "{self}"))
    }

    fn section(&mut self, class: &str, title: &str, html: impl Display) -> &mut Self {
        self.sections += &format!("<section class=\"{class}\"><h2>{}</h2>{html}</section>\n", encode_text(title));
        self
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { results, facts, sections, .. } = self;
        let title = encode_text(&self.title);
        writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
        writeln!(f, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">")?;
        writeln!(f, "<title>{title}</title>\n<style>\n{}</style>", include_str!("style.css"))?;
        writeln!(f, "<h1>{title}</h1>\n<dl class=\"results\">{results}</dl>\n<dl>{facts}</dl>")?;
        writeln!(f, "<main>\n{sections}</main>\n</html>")
    }
}

fn definition(name: &str, value: impl Display) -> String {
    format!("<div><dt>{}</dt><dd>{}</dd></div>", encode_text(name), encode_text(&value.to_string()))
}

/// The picture as an element, enlarged by the largest whole factor that keeps it within `room` pixels.
fn image(picture: &Picture, description: &str, room: usize) -> String {
    let [height, width] = picture.size();
    format!(
        r#"<img width="{}" alt="{}" src="data:image/png;base64,{}">"#,
        width * (room / width.max(height)).max(1),
        encode_double_quoted_attribute(description),
        BASE64_STANDARD.encode(picture.png()),
    )
}
