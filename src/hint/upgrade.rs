//! Bringing a stored hint net up to the current format.

use super::{Architecture, DIRECT_FEATURES, MAX_WIDTH, MOVE_FEATURES, WIDTH_STEP};
use crate::net::{ModelError, ModelFile};

/// Version 1 of `board` knows no side effects, so their rows are added as zeros.
pub(crate) fn upgraded(mut file: ModelFile) -> Result<ModelFile, ModelError> {
    if file.format == 1 && Architecture::of(&file)? == Architecture::Board {
        let width = file.width("moves", WIDTH_STEP, MAX_WIDTH)?;
        file.matrix("moves", [DIRECT_FEATURES, width], i16::MAX)?;
        file.matrices.entry("moves".into()).and_modify(|moves| moves.values.resize(MOVE_FEATURES * width, 0));
        file.format = 2;
    }
    Ok(file)
}
