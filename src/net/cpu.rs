//! Choosing the instruction set at run time.

/// The best instruction set that this machine has: x86-64-v3 (AVX2, BMI, POPCNT), or the baseline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    pub(super) v3: Option<pulp::x86::V3>,
}

impl Cpu {
    #[cfg(test)]
    pub(crate) const BASELINE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        v3: None,
    };

    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            v3: pulp::x86::V3::try_new(),
        }
    }

    /// Runs `work` compiled for this CPU. That reaches as far as inlining does, so the closure and
    /// whatever hot code it calls are marked `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn baseline<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return v3.vectorize(work);
        }
        baseline(work)
    }

    /// Starts loading `value` into the cache.
    #[inline(always)]
    pub(crate) fn prefetch<T>(self, value: &T) {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            v3.sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
        }
        let _ = (self, value);
    }

    /// The same into the second level only, for what is wanted less soon.
    #[inline(always)]
    pub(crate) fn prefetch_far<T>(self, value: &T) {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            v3.sse._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(std::ptr::from_ref(value).cast());
        }
        let _ = (self, value);
    }
}
