//! The range and the ticks of one axis of a chart.

/// Maps values to fractions of an axis's length.
pub(super) struct Axis {
    low: f64,
    high: f64,
    logarithmic: bool,
}

impl Axis {
    /// The axis that shows all of `values`, which are finite. It is linear unless all of them are positive.
    pub fn spanning(values: impl Iterator<Item = f64>, logarithmic: bool) -> Self {
        let (low, high) = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unzip();
        let (low, high) = (low.unwrap_or(0.0), high.unwrap_or(1.0));
        // Over a narrow range a logarithmic axis has too few round values, and looks linear anyway.
        if logarithmic && low > 0.0 && high > 5.0 * low {
            return Self { low: low.log10(), high: high.log10(), logarithmic };
        }
        let magnitude = low.abs().max(high.abs());
        let margin = match magnitude {
            ..1e-300 => 1.0,
            _ if high - low < 1e-9 * magnitude => 0.1 * magnitude,
            _ => 0.0,
        };
        Self { low: (low - margin).max(f64::MIN), high: (high + margin).min(f64::MAX), logarithmic: false }
    }

    /// Where `value` lies, from 0 to 1, with a little room at each end.
    pub fn fraction(&self, value: f64) -> f64 {
        let value = if self.logarithmic { value.log10() } else { value };
        // Halving first keeps the differences finite.
        0.02 + 0.96 * ((value / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0))
    }

    /// A handful of round values on the axis.
    pub fn ticks(&self) -> Vec<f64> {
        let candidates: Vec<f64> = if self.logarithmic {
            let decades = self.high - self.low;
            let factors: &[f64] = if decades < 3.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            (self.low.floor() as i32..=self.high.ceil() as i32)
                .step_by(1 + decades as usize / 8)
                .flat_map(|power| factors.iter().map(move |factor| factor * 10f64.powi(power)))
                .collect()
        } else {
            let rough = self.high / 6.0 - self.low / 6.0;
            let unit = 10f64.powf(rough.log10().floor());
            let spacing = unit * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * unit >= rough).unwrap_or(10.0);
            (0..9).map(|index| ((self.low / spacing).floor() + f64::from(index)) * spacing).collect()
        };
        candidates.into_iter().filter(|&tick| (0.0..=1.0).contains(&self.fraction(tick))).collect()
    }
}
