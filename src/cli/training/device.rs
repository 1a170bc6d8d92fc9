//! `--device`.

use anyhow::Result;

use crate::{cli::output::note, train::Device};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Cpu,
    Gpu,
}

#[derive(clap::Args)]
pub(super) struct DeviceArg {
    /// Where to train. A GPU needs a build with `--features gpu` [default: a GPU if there is one, or else the CPU]
    #[arg(long, ignore_case = true)]
    device: Option<Kind>,
}

impl DeviceArg {
    pub(super) fn open(&self) -> Result<Device> {
        let device = match self.device {
            Some(Kind::Cpu) => Device::cpu(),
            Some(Kind::Gpu) => Device::gpu()?,
            None => Device::best(),
        };
        note(format_args!("device: {}", device.name));
        Ok(device)
    }
}
