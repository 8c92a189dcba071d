//! Something for each channel of a value, as an array that broadcasts to it.

/// A channel is the elements that share an item: a column of a table, a map of an image, or the whole value.
#[derive(Clone, Debug, PartialEq)]
pub struct Channels<T> {
    /// It has the rank of the value, and the size 1 on each axis along which the item does not change.
    pub shape: Vec<usize>,
    pub items: Vec<T>,
}

/// For each element of the shape `whole`, the place of its item in the shape `own`.
pub fn places(own: &[usize], whole: &[usize]) -> Vec<usize> {
    own.iter().zip(whole).fold(vec![0], |places, (&own, &size)| {
        let stride = usize::from(own > 1);
        let mut longer = Vec::with_capacity(places.len() * size);
        places.into_iter().for_each(|place| longer.extend((0..size).map(|at| place * own + at * stride)));
        longer
    })
}

/// `shape`, with the size 1 on the axes that are not kept.
pub fn reduced(shape: &[usize], keeps: impl Fn(usize) -> bool) -> Vec<usize> {
    shape.iter().enumerate().map(|(axis, &size)| if keeps(axis) { size } else { 1 }).collect()
}

impl<T: Copy> Channels<T> {
    pub fn one(item: T, rank: usize) -> Self {
        Self { shape: vec![1; rank], items: vec![item] }
    }

    pub fn map<U>(&self, map: impl FnMut(T) -> U) -> Channels<U> {
        Channels { shape: self.shape.clone(), items: self.items.iter().copied().map(map).collect() }
    }

    /// The item of each element of `shape`.
    pub fn spread(&self, shape: &[usize]) -> Vec<T> {
        places(&self.shape, shape).into_iter().map(|place| self.items[place]).collect()
    }

    pub fn zip<U: Copy, V>(&self, other: &Channels<U>, mut join: impl FnMut(T, U) -> V) -> Channels<V> {
        let shape = Vec::from_iter(self.shape.iter().zip(&other.shape).map(|(&a, &b)| a.max(b)));
        let items = self.spread(&shape).into_iter().zip(other.spread(&shape)).map(|(a, b)| join(a, b)).collect();
        Channels { shape, items }
    }

    /// Joins the items along each axis on which `like` has another size.
    pub fn merged(&self, like: &[usize], join: impl Fn(T, T) -> T) -> Self {
        let shape = reduced(&self.shape, |axis| self.shape[axis] == like[axis]);
        let mut items = vec![None; shape.iter().product()];
        for (place, &item) in places(&shape, &self.shape).into_iter().zip(&self.items) {
            items[place] = Some(items[place].map_or(item, |known| join(known, item)));
        }
        Self { shape, items: items.into_iter().flatten().collect() }
    }

    /// The same, without the axes along which nothing changes.
    pub fn compact(self) -> Self
    where
        T: PartialEq,
    {
        (0..self.shape.len()).rev().fold(self, |all, axis| {
            let fewer = all.merged(&reduced(&all.shape, |own| own != axis), |first, _| first);
            if fewer.spread(&all.shape) == all.items { fewer } else { all }
        })
    }
}
