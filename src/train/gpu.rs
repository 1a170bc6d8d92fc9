//! Finding a GPU through wgpu, and hearing of its failures.

use std::sync::{Arc, OnceLock};

use burn::tensor::Device;
use burn_cubecl::cubecl::wgpu::wgpu;

/// The first error. The work after it goes on to no purpose, so every result is checked against this.
static FAILURE: OnceLock<String> = OnceLock::new();

pub(super) struct Gpu {
    pub(super) device: Device,
    pub(super) name: String,
    pub(super) is_software: bool,
    /// The most that one tensor may take.
    pub(super) tensor_bytes: u64,
}

/// The best that wgpu offers, or why there is none.
pub(super) fn find() -> Result<&'static Gpu, String> {
    /// wgpu can be started only once.
    static FOUND: OnceLock<Result<Gpu, String>> = OnceLock::new();
    FOUND.get_or_init(open).as_ref().map_err(Clone::clone)
}

fn open() -> Result<Gpu, String> {
    let (device, setup) = Device::wgpu_options()
        .init_with_setup()
        .map_err(|cause| format!("none was found that has a driver for Vulkan, Metal or DirectX 12 ({cause})"))?;
    // Burn's own handler panics.
    setup.device.on_uncaptured_error(Arc::new(|error| {
        FAILURE.get_or_init(|| match error {
            wgpu::Error::OutOfMemory { .. } => "its memory is full".into(),
            other => other.to_string(),
        });
    }));
    let adapter = setup.adapter.get_info();
    Ok(Gpu {
        device,
        name: format!("{} ({:?})", adapter.name, adapter.backend),
        is_software: adapter.device_type == wgpu::DeviceType::Cpu,
        tensor_bytes: setup.device.limits().max_storage_buffer_binding_size,
    })
}

pub(super) fn failure() -> Option<&'static String> {
    FAILURE.get()
}
