//! How exactly products multiply.

/// How exactly `f32` matrix products and convolutions multiply. Sums, parameters and all other functions stay `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// Exactly.
    #[default]
    F32,
    /// Precision may be rounded to bf16. They are where the device has bf16 instructions and the layer is large enough.
    Bf16,
}

/// Reads `f32` or `bf16`, for command lines.
impl std::str::FromStr for Precision {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "f32" => Ok(Self::F32),
            "bf16" => Ok(Self::Bf16),
            _ => Err(crate::error!("expected the precision f32 or bf16, not `{name}`")),
        }
    }
}

impl From<Precision> for nbla_cpu::Precision {
    fn from(precision: Precision) -> Self {
        if precision == Precision::Bf16 { Self::Bf16 } else { Self::F32 }
    }
}
