//! A run's whole state in a safetensors file, so that it can go on exactly where it stopped.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use super::{
    Assessment, Milestone, TrainError,
    weights::{Layer, Weights},
};
use crate::{
    net::{CHECKPOINT_HEADER_KEY, ModelError, ModelFile, Provenance, checksum_of, migrate, pack},
    store::{own_name, write_atomically},
};

const FORMAT_VERSION: u32 = 5;
/// Before this version, a table was stored in strips of so many columns.
const FIRST_WHOLE: u32 = 5;
const OLD_STRIP: usize = 32;
/// From this version on there is a checksum, and games are chosen by today's rules for names, duplicates and BOTs.
const FIRST_CHECKED: u32 = 4;
/// The facts of a run on games that follow from which of them were chosen.
const CHOSEN: [&str; 4] = ["games", "positions", "data fingerprint", "batch"];
const BEST_NET: &str = "best";
pub(super) const LAYERS: &str = "layers";
pub(super) const STARTED_FROM: &str = "started from";

/// All of a run's state but its weights.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Progress {
    /// The number of batches done.
    pub(super) steps: u64,
    pub(super) milestones: Vec<Milestone>,
    /// The summed loss and the number of batches since the last milestone.
    pub(super) recent_loss: (f64, u64),
    pub(super) best_assessment: Option<Assessment>,
    #[serde(skip)]
    pub(super) best: Option<ModelFile>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The data and settings, which a resumed run must share.
    run: Provenance,
    progress: Progress,
    #[serde(default)]
    checksum: Option<u32>,
}

pub(crate) fn checkpoint_beside(net: &Path) -> PathBuf {
    net.with_added_extension("checkpoint")
}

/// The `state` is the weights, and the optimiser's two moments.
pub(super) fn save(path: &Path, run: &Provenance, progress: &Progress, state: &[Weights; 3]) -> Result<(), TrainError> {
    let mut tensors = Vec::new();
    for (index, Layer { name, columns, values }) in state[0].0.iter().enumerate() {
        let bytes = state.iter().flat_map(|part| &part.0[index].values).flat_map(|value| value.to_le_bytes());
        tensors.push((name.clone(), Dtype::F32, vec![state.len(), values.len() / columns, *columns], bytes.collect()));
    }
    let best = progress.best.as_ref().map(ModelFile::to_bytes);
    tensors.extend(best.map(|bytes| (BEST_NET.to_owned(), Dtype::U8, vec![bytes.len()], bytes)));
    let (run, progress) = (run.clone(), progress.clone());
    let header = |checksum| Header { format: FORMAT_VERSION, run, progress, checksum: Some(checksum) };
    let bytes = pack(&tensors, CHECKPOINT_HEADER_KEY, header);
    write_atomically(path, &bytes).map_err(|cause| TrainError::Write(path.into(), cause))
}

/// The data and settings of the run that a checkpoint belongs to, if it can be read.
pub(crate) fn saved_run(path: &Path) -> Option<Provenance> {
    let bytes = fs::read(path).ok()?;
    let mut run = header_of(&bytes)?.run;
    // Before version 3, only the best net so far tells how wide the layers are.
    if !run.contains_key(LAYERS)
        && let Ok(Some(best)) = best_net(&SafeTensors::deserialize(&bytes).ok()?)
    {
        let layers = best.matrices.iter().map(|(name, matrix)| (name.as_str(), matrix.columns));
        run.insert(LAYERS.into(), list_layers(layers));
    }
    Some(run)
}

pub(super) fn list_layers<'n>(layers: impl Iterator<Item = (&'n str, usize)>) -> String {
    let layers = layers.filter(|&(_, columns)| columns > 0).map(|(name, columns)| format!("{name} {columns}"));
    layers.collect::<Vec<_>>().join(", ")
}

/// How wide a `matrix` of this run is.
pub(crate) fn columns_in<'r>(run: &'r Provenance, matrix: &str) -> Option<&'r str> {
    run.get(LAYERS)?.split(", ").find_map(|layer| layer.strip_prefix(matrix)?.strip_prefix(' '))
}

fn best_net(tensors: &SafeTensors) -> Result<Option<ModelFile>, ModelError> {
    tensors.tensor(BEST_NET).ok().map(|view| ModelFile::parse(BEST_NET, view.data())).transpose()
}

fn header_of(bytes: &[u8]) -> Option<Header> {
    let (_, metadata) = SafeTensors::read_metadata(bytes).ok()?;
    serde_json::from_str(metadata.metadata().as_ref()?.get(CHECKPOINT_HEADER_KEY)?).ok()
}

/// Overwrites the `state`, which gives the shapes to expect. It also tells how the choice of games has changed since.
pub(super) fn load(
    path: &Path,
    run: &Provenance,
    state: &mut [Weights; 3],
) -> Result<(Progress, Vec<String>), TrainError> {
    let refuse = |cause: &str| TrainError::File(path.into(), format!("cannot resume: {cause}"));
    let damaged = || refuse("it is damaged, or is not a checkpoint");
    let bytes = fs::read(path).map_err(|cause| refuse(&cause.to_string()))?;
    let Header { format, run: mut saved_run, mut progress, checksum: stored } =
        header_of(&bytes).ok_or_else(damaged)?;
    if !(1..=FORMAT_VERSION).contains(&format) {
        return Err(refuse(&format!(
            "its format version is {format}, and this Touchmove reads versions 1 to {FORMAT_VERSION}"
        )));
    }
    // A stored checkpoint may give the whole path.
    saved_run.entry(STARTED_FROM.into()).and_modify(|path| *path = own_name(&path));
    let is_on_games = run.contains_key("games") || run.contains_key("self-play games");
    let (changes, differences): (Vec<_>, _) = differences(&saved_run, run)
        .into_iter()
        .partition(|text| format < FIRST_CHECKED && is_on_games && CHOSEN.iter().any(|fact| text.starts_with(fact)));
    if !differences.is_empty() {
        return Err(refuse(&format!("it belongs to a different run: {}", differences.join("; "))));
    }

    let tensors = SafeTensors::deserialize(&bytes).map_err(|_| damaged())?;
    if format >= FIRST_CHECKED && stored != Some(checksum_of(&tensors)) {
        return Err(damaged());
    }
    for index in 0..state[0].0.len() {
        let layer = &state[0].0[index];
        let parts = if format < FIRST_WHOLE {
            joined_strips(&tensors, layer, format, progress.steps > 0)
        } else {
            floats(&tensors, &layer.name)
        };
        let length = layer.values.len();
        let is_whole = |parts: &Vec<f32>| parts.len() == 3 * length && parts.iter().all(|value| value.is_finite());
        for (weights, part) in state.iter_mut().zip(parts.filter(is_whole).ok_or_else(damaged)?.chunks(length)) {
            weights.0[index].values = part.into();
        }
    }
    progress.best = best_net(&tensors).map_err(|_| damaged())?;
    Ok((progress, changes))
}

fn floats(tensors: &SafeTensors, name: &str) -> Option<Vec<f32>> {
    Some(tensors.tensor(name).ok()?.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
}

/// A `layer` of an older `format`, as today's holds it. Before the first step it had no moments.
fn joined_strips(tensors: &SafeTensors, layer: &Layer, format: u32, has_moments: bool) -> Option<Vec<f32>> {
    let strips: Vec<_> = (0..).map_while(|index| floats(tensors, &format!("{}.{index}", layer.name))).collect();
    let columns = if strips.len() > 1 { OLD_STRIP } else { layer.columns };
    let rows = strips.first()?.len() / columns;
    let mut joined = Vec::new();
    for row in 0..rows {
        for strip in &strips {
            joined.extend_from_slice(strip.get(row * columns..(row + 1) * columns)?);
        }
    }
    if !has_moments {
        joined.resize(3 * joined.len(), 0.0);
    }
    let migrated = |part: &[f32]| {
        let mut part = part.into();
        migrate(format, &layer.name, layer.columns, &mut part);
        part.into_owned()
    };
    Some(joined.chunks((joined.len() / 3).max(1)).flat_map(migrated).collect())
}

/// A fact that only the current run has may be one that older checkpoints did not record.
fn differences(saved: &Provenance, current: &Provenance) -> Vec<String> {
    let given_or_not = ["player", "pool", "minimum Elo", "balanced", "rounded", "weight decay", STARTED_FROM];
    let facts: BTreeSet<&str> = saved.keys().map(String::as_str).chain(given_or_not).collect();
    let show = |value: Option<&String>| value.map_or("not given".into(), |value| format!("{value:?}"));
    let differing = facts.into_iter().filter(|&fact| saved.get(fact) != current.get(fact));
    differing
        .map(|fact| format!("{fact} was {}, and is now {}", show(saved.get(fact)), show(current.get(fact))))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::{Device, HintLearner, Learner, trainer::Trainer};

    fn fixture(name: &str) -> Vec<u8> {
        let path = format!("{}/tests/fixtures/{name}.zst", env!("CARGO_MANIFEST_DIR"));
        zstd::decode_all(fs::File::open(path).unwrap()).unwrap()
    }

    /// The sums, of the weights' and both moments' magnitudes, were taken from the files' bytes.
    #[test]
    fn checkpoints_of_every_version_give_back_what_they_hold() {
        let learner = HintLearner::like(&ModelFile::parse("net", &fixture("board-v1.safetensors")).unwrap()).unwrap();
        for (version, steps, sums) in [
            (1, 10, [2783.494, 2.165_849, 0.007_833_87]),
            (2, 9, [2799.865, 4.268_509, 0.027_184_91]),
            (3, 8, [41_721.16, 188.3124, 0.484_507_4]),
            (4, 4, [41_708.31, 131.1353, 0.264_868_9]),
            (5, 3, [41_707.04, 107.2185, 0.200_712_5]),
        ] {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, fixture(&format!("board-v{version}.checkpoint"))).unwrap();
            let run = header_of(&fs::read(&file).unwrap()).unwrap().run;
            let mut state = Trainer::new(&learner, &Device::cpu(), 1, None).unwrap().state().unwrap();
            let (progress, _) = load(file.path(), &run, &mut state).unwrap();
            assert_eq!(progress.steps, steps);
            for (part, expected) in state.iter().zip(sums) {
                let sum: f64 = part.0.iter().flat_map(|layer| &layer.values).map(|value| f64::from(value.abs())).sum();
                assert!((sum / expected - 1.0).abs() < 1e-6, "version {version}: {sum}");
            }
            // The best net was exported at the last step, so each weight must be in its row.
            let best = progress.best.unwrap().matrices;
            let weights = state[0].quantised("board", |field| learner.spec(field));
            assert!(weights.matrices.iter().all(|(name, matrix)| best[name] == *matrix));
        }
    }
}
