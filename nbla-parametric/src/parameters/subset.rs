//! Which names a view covers.

use std::fmt::{Display, Write};
use std::sync::Arc;

/// A scope, narrowed by filters.
#[derive(Clone, Default)]
pub(super) struct Subset {
    /// Empty, or ending in a slash.
    path: String,
    filters: Vec<Filter>,
}

#[derive(Clone)]
struct Filter {
    /// The length of the path when the filter was made. It sees names without that much.
    scope_len: usize,
    keep: Arc<dyn Fn(&str) -> bool + Send + Sync>,
}

impl Subset {
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn scope(&self, name: &dyn Display) -> Self {
        let (mut path, start) = (String::with_capacity(self.path.len() + 24), self.path.len());
        path.push_str(&self.path);
        write!(path, "{name}").expect("a string takes any text");
        path.truncate(start + path[start..].trim_end_matches('/').len());
        path.drain(start..path.len() - path[start..].trim_start_matches('/').len());
        if path.len() > start {
            path.push('/');
        }
        Self { path, filters: self.filters.clone() }
    }

    pub fn filter(&self, keep: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        let mut subset = self.clone();
        subset.filters.push(Filter { scope_len: self.path.len(), keep: Arc::new(keep) });
        subset
    }

    /// Whether both are copies of one subset.
    pub fn is(&self, other: &Self) -> bool {
        let address = |filter: &Filter| Arc::as_ptr(&filter.keep).cast::<()>();
        self.path == other.path && self.filters.iter().map(address).eq(other.filters.iter().map(address))
    }

    pub fn filter_count(&self) -> usize {
        self.filters.len()
    }

    pub fn full_name(&self, name: &str) -> String {
        [self.path(), name].concat()
    }

    /// `full_name` must be in this scope.
    pub fn relative_name<'a>(&self, full_name: &'a str) -> &'a str {
        &full_name[self.path.len()..]
    }

    pub fn contains(&self, full_name: &str) -> bool {
        full_name.starts_with(&self.path) && self.passes(self.filters.len(), full_name)
    }

    /// Whether the first `count` filters keep `full_name`, which must be in this scope.
    pub fn passes(&self, count: usize, full_name: &str) -> bool {
        self.filters[..count].iter().all(|filter| (filter.keep)(&full_name[filter.scope_len..]))
    }
}
