//! Draws a graph.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::{Link, Node, Source};
use crate::variable::Kind;
use crate::{Spec, Variable, lock};

/// The graph behind `outputs` in Graphviz's DOT language, with a label for each leaf in `names`.
///
/// A static graph is drawn whole. An eager one has only the paths that gradients take, until `backward` releases them.
///
/// ```
/// use nbla_core::{Variable, debug};
///
/// let w = Variable::ones([3]).with_grad();
/// let dot = debug::to_dot([&(&w * 2.0)], [("w", &w)]);
/// assert!(dot.contains("mul_scalar") && dot.contains(r#"label="w\nf32[3]""#));
/// ```
pub fn to_dot<'a>(
    outputs: impl IntoIterator<Item = &'a Variable>,
    names: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Variable>)>,
) -> String {
    let named: Vec<(_, Variable)> =
        names.into_iter().map(|(name, leaf)| (escape(name.as_ref()), leaf.into())).collect();
    let names: FxHashMap<_, _> =
        named.iter().filter_map(|(name, leaf)| Some((Arc::as_ptr(leaf.as_leaf()?), name))).collect();
    let mut drawing = Drawing::default();
    for output in outputs {
        drawing.visit(&match &output.0 {
            Kind::Leaf(leaf) => Link::Leaf(leaf.clone()),
            Kind::Deferred(handle) => Link::Node(handle.node.clone(), handle.output),
            Kind::Computed(_, Some(link)) => link.clone(),
            Kind::Computed(_, None) => continue,
        });
    }
    let mut lines = vec![
        "digraph {".to_owned(),
        "node [fontname=sans, style=filled]; edge [fontname=sans, fontsize=10]".to_owned(),
    ];
    for number in 0.. {
        match drawing.places.get(number).cloned() {
            None => break,
            Some(Link::Leaf(leaf)) => {
                let name = names.get(&Arc::as_ptr(&leaf)).map_or(String::new(), |name| format!("{name}\\n"));
                let colour = if leaf.need_grad { "lightblue" } else { "gray92" };
                lines.push(format!("n{number} [label=\"{name}{}\", fillcolor={colour}]", leaf.spec));
            }
            Some(Link::Node(node, _)) => {
                let (name, part) = (node.origin.name, node.function.name());
                let label = if name == part { escape(name) } else { format!("{}\\n({})", escape(name), escape(part)) };
                let results: Vec<_> = node.output_specs().iter().take(1).map(Spec::to_string).collect();
                lines.push(format!(
                    "n{number} [label=\"{label}\\n{}\", shape=box, fillcolor=cornsilk]",
                    results.join("")
                ));
                lines.extend(parents(&node).iter().map(|parent| format!("n{} -> n{number}", drawing.visit(parent))));
            }
        }
    }
    lines.join("\n  ") + "\n}\n"
}

#[derive(Default)]
struct Drawing {
    places: Vec<Link>,
    numbers: FxHashMap<usize, usize>,
}

impl Drawing {
    /// The number of a leaf or a node, which is queued to be drawn if it is new.
    fn visit(&mut self, link: &Link) -> usize {
        *self.numbers.entry(link.key().0).or_insert_with(|| {
            self.places.push(link.clone());
            self.places.len() - 1
        })
    }
}

fn parents(node: &Node) -> Vec<Link> {
    let Some(recipe) = &node.recipe else { return lock(&node.state).links.iter().flatten().cloned().collect() };
    let link = |source: &Source| match source {
        Source::Leaf(leaf) => Some(Link::Leaf(leaf.clone())),
        Source::Output(node, output) => Some(Link::Node(node.clone(), *output)),
        Source::Constant(..) => None,
    };
    recipe.sources.iter().filter_map(link).collect()
}

/// Graphviz reads backslash escapes and character entities in a quoted label.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}
