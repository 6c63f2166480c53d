//! Exact numbers: the dyadic rationals that are short games, nimbers, and a field of surreals.

mod dyadic;
mod nimber;
mod polynomial;
pub(crate) mod rational;
mod surreal;

pub use dyadic::Dyadic;
pub use nimber::Nimber;
pub(crate) use nimber::mex;
pub(crate) use polynomial::Polynomial;
pub use surreal::Surreal;

/// Implements an operator for owned operands, given it for two references.
macro_rules! forward_operator {
    ($type:ty: $($trait:ident $method:ident),+) => {$(
        impl std::ops::$trait for $type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                std::ops::$trait::$method(&self, &other)
            }
        }
        impl std::ops::$trait<&$type> for $type {
            type Output = $type;
            fn $method(self, other: &$type) -> $type {
                std::ops::$trait::$method(&self, other)
            }
        }
        impl std::ops::$trait<$type> for &$type {
            type Output = $type;
            fn $method(self, other: $type) -> $type {
                std::ops::$trait::$method(self, &other)
            }
        }
    )+};
}
pub(crate) use forward_operator;
