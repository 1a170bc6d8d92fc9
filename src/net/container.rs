//! What model files and checkpoints share: safetensors, with a JSON header of ours that has a checksum.

use std::collections::BTreeMap;

use safetensors::{Dtype, SafeTensors, tensor::TensorView};

/// A name, a type, a shape and the bytes that fill it.
pub(crate) type Tensor = (String, Dtype, Vec<usize>, Vec<u8>);

/// The header is made from the checksum, and stored under `key`.
pub(crate) fn pack<H: serde::Serialize>(tensors: &[Tensor], key: &str, header: impl FnOnce(u32) -> H) -> Vec<u8> {
    let header = header(checksum(tensors.iter().map(|(name, .., bytes)| (&name[..], &bytes[..]))));
    let header = serde_json::to_string(&header).expect("the header is plain data");
    let views = tensors.iter().map(|(name, dtype, shape, bytes)| {
        (name, TensorView::new(*dtype, shape.clone(), bytes).expect("the bytes fill the shape"))
    });
    safetensors::serialize(views, Some([(key.into(), header)].into())).expect("the header is small")
}

pub(crate) fn checksum_of(tensors: &SafeTensors) -> u32 {
    checksum(tensors.iter().map(|(name, view)| (name, view.data())))
}

/// CRC-32 of the names and bytes, in the order of the names.
fn checksum<'t>(tensors: impl Iterator<Item = (&'t str, &'t [u8])>) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for (name, bytes) in tensors.collect::<BTreeMap<_, _>>() {
        crc.update(name.as_bytes());
        crc.update(bytes);
    }
    crc.finalize()
}
