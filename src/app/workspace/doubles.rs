//! The doubles under `doubles/`, which are profiles as `touchmove profile` writes them.

use serde::Serialize;

use super::storage::{Files, file_name};
use crate::{
    app::{Double, Error, PlayerGames},
    chess::Key,
    games::PlayerGame,
    hint::{HintModel, Persona, Profile},
    net::{ModelError, ModelFile},
    rating::Rating,
};

const EXTENSION: &str = ".safetensors";

/// Fits a profile to a player's games. Only a build with the trainer has one.
pub(crate) type Tuner = fn(&[PlayerGame], Persona) -> Result<ModelFile, Error>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ListedDouble {
    /// Its file, within `doubles/`.
    id: String,
    name: String,
    rating: Option<Rating>,
    games: Option<String>,
    is_tuned: bool,
}

#[derive(Default, Serialize)]
pub(super) struct Doubles {
    doubles: Vec<ListedDouble>,
    faults: Vec<String>,
}

impl ListedDouble {
    fn new(id: &str, file: &ModelFile) -> Result<Self, ModelError> {
        let model = HintModel::from_file(file)?;
        let profile = model.profile().ok_or_else(|| file.error("it is a net, but nobody's double"))?;
        let (games, is_tuned) =
            (file.training.get(Profile::GAMES).cloned(), !file.training.contains_key(Profile::TUNED));
        Ok(Self { id: id.into(), name: profile.name.clone(), rating: profile.rating, games, is_tuned })
    }
}

pub(super) fn list(files: &Files) -> Result<Doubles, Error> {
    let mut all = Doubles::default();
    for id in ids(files)? {
        match open(files, &id).and_then(|file| Ok(ListedDouble::new(&id, &file)?)) {
            Ok(double) => all.doubles.push(double),
            Err(fault) => all.faults.push(fault.to_string()),
        }
    }
    Ok(all)
}

pub(super) fn ids(files: &Files) -> Result<Vec<String>, Error> {
    Ok(files
        .list("doubles", EXTENSION)?
        .iter()
        .filter_map(|file| file.name.strip_prefix("doubles/"))
        .map(String::from)
        .collect())
}

/// Only an id that is listed names a file, so that a request can reach no other.
fn path(files: &Files, id: &str) -> Result<String, Error> {
    let is_listed = ids(files)?.iter().any(|known| known == id);
    is_listed.then(|| format!("doubles/{id}")).ok_or(Error::Refused("that double is no longer there"))
}

pub(super) fn open(files: &Files, id: &str) -> Result<ModelFile, Error> {
    Ok(ModelFile::parse(id, &files.read(&path(files, id)?)?.unwrap_or_default())?)
}

pub(super) fn remove(files: &Files, id: &str) -> Result<(), Error> {
    files.remove(&path(files, id)?)
}

/// It takes the place of the last one that was made here of that player.
pub(super) fn make(files: &Files, player: PlayerGames, tuner: Option<Tuner>) -> Result<ListedDouble, Error> {
    if player.games.iter().all(|game| game.own_plies().next().is_none()) {
        return Err(Error::Refused("that player made no move in these games"));
    }
    let double = Double::new(player, None, None);
    let mut file = tuner.map_or_else(|| Ok(double.untuned()?), |tune| tune(&double.player.games, double.persona()))?;
    double.sign(&mut file);
    let id = format!("{}-double{EXTENSION}", file_name(&double.player.name));
    files.write(&format!("doubles/{id}"), &file.to_bytes())?;
    Ok(ListedDouble::new(&id, &file)?)
}

/// A profile that was made elsewhere. It takes the place of no other.
pub(super) fn add(files: &Files, name: &str, bytes: &[u8]) -> Result<ListedDouble, Error> {
    let id = id_for(name, bytes);
    let double = ListedDouble::new(&id, &ModelFile::parse(name, bytes)?)?;
    files.write(&format!("doubles/{id}"), bytes)?;
    Ok(double)
}

/// One that no other double has.
pub(super) fn id_for(name: &str, bytes: &[u8]) -> String {
    let stem = file_name(name.trim_end_matches(EXTENSION));
    format!("{stem}-{:08x}{EXTENSION}", Key::hash(0, bytes.iter().copied().map(u64::from)) as u32)
}
