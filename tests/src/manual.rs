//! Makes each Rust block of the README and the manual a documentation test.

macro_rules! pages {
    ($($name:ident $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../", $path))]
            struct $name;
        )*

        /// The pages whose Rust blocks are compiled, from the repository's root.
        pub const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    Readme "README.md",
    AddingAFunction "docs/adding-a-function.md",
    Distributed "docs/distributed.md",
    Files "docs/files.md",
    Graphs "docs/graphs.md",
    Integer "docs/integer.md",
    Layers "docs/layers.md",
    ParametersAndSolvers "docs/parameters-and-solvers.md",
    Training "docs/training.md",
}
