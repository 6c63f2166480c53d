//! The choice of vector instructions, which is made at run time.

/// Which instructions the inner loops use. It holds `true` only on a processor with AVX2.
#[derive(Clone, Copy, Debug)]
pub(in crate::impartial) struct Vectors(bool);

impl Vectors {
    /// Those that every processor of the target has.
    pub(in crate::impartial) const PORTABLE: Vectors = Vectors(false);

    /// The widest that this processor has.
    pub(in crate::impartial) fn widest() -> Vectors {
        #[cfg(target_arch = "x86_64")]
        return Vectors(
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt"),
        );
        #[cfg(not(target_arch = "x86_64"))]
        Vectors::PORTABLE
    }

    /// Runs `f`, compiled for these instructions. That reaches only what is inlined into it, so
    /// `f` and the loops that it calls are marked `#[inline(always)]`.
    #[inline]
    pub(super) fn run<T>(self, f: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.0 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn wide<T>(f: impl FnOnce() -> T) -> T {
                f()
            }
            // SAFETY: `widest` has found these features on this processor.
            return unsafe { wide(f) };
        }
        f()
    }
}
