//! The subcommands, one to a file.

mod accuracy;
mod app;
mod datagen;
mod encode;
mod hint;
mod model;
mod play;
mod predict;
mod prepare;
mod rate;
mod report;
mod review;
mod tools;

use anyhow::Result;
use tools::{bench, completions, perft};

#[cfg(feature = "train")]
use super::training::{profile, relearn, train, train_eval, train_forecast};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    App(app::Args),
    Hint(hint::Args),
    Predict(predict::Args),
    Play(play::Args),
    #[cfg(feature = "train")]
    Profile(profile::Args),
    Review(review::Args),
    Report(report::Args),
    Prepare(prepare::Args),
    Rate(rate::Args),
    Encode(encode::Args),
    #[cfg(feature = "train")]
    Train(train::Args),
    #[cfg(feature = "train")]
    Relearn(relearn::Args),
    Accuracy(accuracy::Args),
    Model(model::Args),
    Datagen(datagen::Args),
    #[cfg(feature = "train")]
    TrainEval(train_eval::Args),
    #[cfg(feature = "train")]
    TrainForecast(train_forecast::Args),
    Perft(perft::Args),
    Bench(bench::Args),
    Completions(completions::Args),
}

impl Command {
    /// `program` describes the whole command line.
    pub(super) fn run(&self, program: fn() -> clap::Command) -> Result<()> {
        match self {
            Self::App(args) => app::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Predict(args) => predict::run(args),
            Self::Play(args) => play::run(args),
            #[cfg(feature = "train")]
            Self::Profile(args) => profile::run(args),
            Self::Review(args) => review::run(args),
            Self::Report(args) => report::run(args),
            Self::Prepare(args) => prepare::run(args),
            Self::Rate(args) => rate::run(args),
            Self::Encode(args) => encode::run(args),
            #[cfg(feature = "train")]
            Self::Train(args) => train::run(args),
            #[cfg(feature = "train")]
            Self::Relearn(args) => relearn::run(args),
            Self::Accuracy(args) => accuracy::run(args),
            Self::Model(args) => model::run(args),
            Self::Datagen(args) => datagen::run(args),
            #[cfg(feature = "train")]
            Self::TrainEval(args) => train_eval::run(args),
            #[cfg(feature = "train")]
            Self::TrainForecast(args) => train_forecast::run(args),
            Self::Perft(args) => perft::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Completions(args) => completions::run(args, program()),
        }
    }
}
