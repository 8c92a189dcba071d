//! Turns the catalogue into formatted Rust.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use minijinja::{Environment, UndefinedBehavior, Value, context, path_loader};

use crate::catalogue::Catalogue;

/// The folders that hold generated files and nothing else.
pub const FOLDERS: [&str; 2] = ["nbla-functions/src/generated", "nbla-parametric/src/generated"];

/// The text of every generated file of the workspace at `root`.
pub fn render(root: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let home = root.join("build-templates");
    let catalogue = Catalogue::read(&home.join("specification"))?;
    let mut environment = Environment::new();
    environment.set_loader(path_loader(home.join("templates")));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_filter("comment", comment);
    environment.add_filter("quoted", |text: &str| format!("{text:?}"));

    let mut files = BTreeMap::new();
    let mut add = |path: PathBuf, template: &str, context: Value| {
        let body = environment.get_template(&format!("{template}.rs.jinja"))?.render(context)?;
        let text = format!("// Generated from build-templates/specification by `{}`.\n\n{body}\n", crate::COMMAND);
        let text = format_rust(&text, root).with_context(|| format!("in {}", path.display()))?;
        files.insert(path, text);
        anyhow::Ok(())
    };
    let [functions, layers] = FOLDERS.map(|folder| root.join(folder));
    for category in &catalogue.functions {
        add(functions.join(format!("{}.rs", category.name)), "functions", context!(category))?;
    }
    for category in &catalogue.layers {
        add(layers.join(format!("{}.rs", category.name)), "layers", context!(category))?;
    }
    let categories = Value::from_serialize(&catalogue.functions);
    add(functions.join("mod.rs"), "index", context!(categories, module => "f"))?;
    add(functions.join("methods.rs"), "methods", context!(categories))?;
    add(functions.join("entries.rs"), "entries", context!(categories))?;
    let all = Vec::from_iter(catalogue.functions.iter().flat_map(|category| &category.entries));
    add(functions.join("operation.rs"), "operation", context!(functions => all))?;
    add(layers.join("mod.rs"), "index", context!(categories => catalogue.layers, module => "pf"))?;
    Ok(files)
}

fn comment(text: &str, marker: Option<&str>) -> String {
    let lines = text.trim().lines().map(|line| format!("{} {line}", marker.unwrap_or("///")).trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

fn format_rust(text: &str, root: &Path) -> Result<String> {
    let mut rustfmt = Command::new("rustfmt")
        .args(["--edition", "2024"])
        .current_dir(root)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("rustfmt is needed: `rustup component add rustfmt`")?;
    // rustfmt reads all of its input before it writes, so the pipes cannot both fill.
    rustfmt.stdin.take().context("rustfmt has no input")?.write_all(text.as_bytes())?;
    let output = rustfmt.wait_with_output()?;
    ensure!(output.status.success(), "rustfmt rejected the generated code");
    Ok(String::from_utf8(output.stdout)?)
}
