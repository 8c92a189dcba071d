//! Sizes that are known only when a program runs, such as that of the batch.

/// The value of each free size, by its name.
pub type FreeSizes = std::collections::BTreeMap<&'static str, usize>;

/// A size in an argument: a number times some free sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The number. By itself, -1 is a size that the operation works out.
    pub factor: isize,
    /// The names of the free sizes.
    pub free: Vec<&'static str>,
}

impl Extent {
    /// Its value. A free size that is not given counts as one.
    pub fn at(&self, sizes: &FreeSizes) -> isize {
        let size = |name| sizes.get(name).map_or(1, |&size| size as isize);
        self.free.iter().map(size).fold(self.factor, isize::saturating_mul)
    }

    /// The extent that has each of the values at its free sizes, if there is one.
    ///
    /// A size counts as a factor if the value changes in a sample where only that size differs from the first.
    pub fn fitting(samples: &[(&FreeSizes, isize)]) -> Option<Self> {
        let &(base, first) = samples.first()?;
        let differs_only_in =
            |sizes: &FreeSizes, name| sizes.iter().all(|(own, size)| (base[own] != *size) == (*own == name));
        let is_factor =
            |name: &&'static str| samples.iter().any(|&(sizes, value)| value != first && differs_only_in(sizes, *name));
        let mut extent = Self { factor: 1, free: base.keys().copied().filter(is_factor).collect() };
        extent.factor = first / extent.at(base).max(1);
        samples.iter().all(|&(sizes, value)| extent.at(sizes) == value).then_some(extent)
    }
}
