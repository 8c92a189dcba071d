//! The text of the header and of the raw D module, which have one outline.

use super::{CODES, COMMAND, Doc, Function, LIMITS, Type, sections};
use crate::handle::HANDLES;

const RULES: Doc = &[
    " The C interface of nbla.",
    "",
    " - Every function but nbla_last_error returns a status. Results go to the last parameters, which a failure",
    "   leaves as they were.",
    " - The caller owns each handle and each `char *` that it gets, and frees it once. They may be freed in any order.",
    " - Arguments are only borrowed for the call, except by the functions that free or that import a tensor.",
    " - A pointer must be null or valid, for its count if it has one. Strings are UTF-8.",
    " - Any thread may use a handle, and several may at once.",
];

/// What differs between the languages.
struct Language {
    /// Starts each line of a comment.
    marker: &'static str,
    integer: fn(&str) -> String,
    opaque: fn(&str) -> String,
    callback: &'static str,
    declaration: fn(Type, &str) -> String,
    no_parameters: &'static str,
    /// Follows the braces of an enum.
    terminator: &'static str,
}

const C: Language = Language {
    marker: "//",
    integer: |name| format!("typedef int32_t {name};"),
    opaque: |name| format!("typedef struct {name} {name};"),
    callback: "typedef nbla_status (*nbla_callback)(void *context);",
    declaration: Type::in_c,
    no_parameters: "void",
    terminator: ";",
};

const D: Language = Language {
    marker: "///",
    integer: |name| format!("alias {name} = int;"),
    opaque: |name| format!("struct {name};"),
    callback: "alias nbla_callback = nbla_status function(void* context);",
    declaration: |kind, name| format!("{} {name}", kind.in_d()),
    no_parameters: "",
    terminator: "",
};

pub(super) fn header() -> String {
    let includes = ["stdbool", "stddef", "stdint"].map(|name| format!("#include <{name}.h>\n")).concat();
    let for_cpp = |line| format!("#ifdef __cplusplus\n{line}\n#endif");
    let (open, close) = (for_cpp("extern \"C\" {"), for_cpp("}"));
    let (rules, body) = (C.comment(RULES, ""), C.body());
    format!(
        "{}\n{rules}\n#ifndef NBLA_H\n#define NBLA_H\n\n{includes}\n{open}\n\n{body}\n\n{close}\n\n#endif\n",
        notice()
    )
}

pub(super) fn d_module() -> String {
    format!("{}\n{}module nbla.c;\n\nextern (C) nothrow:\n\n{}\n", notice(), D.comment(RULES, ""), D.body())
}

fn notice() -> String {
    format!("// Generated from nbla-capi/src by `{COMMAND}`.\n")
}

impl Language {
    fn body(&self) -> String {
        let mut items = vec![self.constants(LIMITS)];
        items.extend(CODES.iter().map(|codes| {
            format!("{}{}\n{}", self.comment(codes.doc, ""), (self.integer)(codes.name), self.constants(codes.values))
        }));
        items.extend(HANDLES.iter().map(|(name, doc)| self.comment(doc, "") + &(self.opaque)(name)));
        let tensors = "struct DLManagedTensor;\nstruct DLManagedTensorVersioned;";
        items.push(self.comment(&[" The tensors that dlpack.h defines."], "") + tensors);
        items.push(
            self.comment(&[" A function of the caller's. It must return, not throw or jump."], "") + self.callback,
        );
        for (title, functions) in sections() {
            items.push(format!("// ---- {title} ----"));
            items.extend(functions.iter().map(|function| self.function(function)));
        }
        items.join("\n\n")
    }

    fn comment(&self, doc: Doc, indent: &str) -> String {
        doc.iter().map(|line| format!("{indent}{}{line}\n", self.marker)).collect()
    }

    fn constants(&self, values: &[(&str, i32, Doc)]) -> String {
        let line =
            |&(name, value, doc): &(_, _, Doc)| format!("{}    NBLA_{name} = {value},\n", self.comment(doc, "    "));
        format!("enum {{\n{}}}{}", values.iter().map(line).collect::<String>(), self.terminator)
    }

    fn function(&self, function: &Function) -> String {
        let head = (self.declaration)(function.result, function.name);
        let parameters: Vec<_> =
            function.parameters.iter().map(|&(name, kind)| (self.declaration)(kind, name)).collect();
        let list = match parameters.join(", ") {
            list if list.is_empty() => self.no_parameters.into(),
            list if head.len() + list.len() + "();".len() > 120 => format!("\n    {}", parameters.join(",\n    ")),
            list => list,
        };
        format!("{}{head}({list});", self.comment(function.doc, ""))
    }
}
