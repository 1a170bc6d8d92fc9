//! Choosing the instruction set at run time.

/// The instruction sets that this machine has beyond the baseline: x86-64-v3 (AVX2, BMI, POPCNT) and v4 (AVX-512), or Arm's NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    pub(super) v3: Option<pulp::x86::V3>,
    #[cfg(target_arch = "x86_64")]
    pub(super) v4: Option<pulp::x86::V4>,
    #[cfg(target_arch = "aarch64")]
    pub(super) neon: Option<pulp::aarch64::Neon>,
}

impl Cpu {
    pub(crate) const BASELINE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        v3: None,
        #[cfg(target_arch = "x86_64")]
        v4: None,
        #[cfg(target_arch = "aarch64")]
        neon: None,
    };

    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            v3: pulp::x86::V3::try_new(),
            #[cfg(target_arch = "x86_64")]
            v4: pulp::x86::V4::try_new(),
            #[cfg(target_arch = "aarch64")]
            neon: pulp::aarch64::Neon::try_new(),
        }
    }

    #[inline(always)]
    pub(super) fn without_avx512(self) -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            v4: None,
            ..self
        }
    }

    /// Like [`Self::run`], but with AVX-512 too, which pays only for long rows. `work` is given a CPU of which
    /// the compiler knows whether it has that.
    #[inline(always)]
    pub(crate) fn run_widest<R>(self, work: impl FnOnce(Self) -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(v4) = self.v4 {
            return v4.vectorize(
                #[inline(always)]
                || work(Self { v3: Some(*v4), v4: Some(v4) }),
            );
        }
        self.run(
            #[inline(always)]
            || work(self.without_avx512()),
        )
    }

    /// Runs `work` compiled for this CPU, up to v3. That reaches as far as inlining does, so the closure and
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
