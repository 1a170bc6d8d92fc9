//! The games and ratings that a page gives, checked.

use shakmaty::CastlingMode;

use crate::{
    app::Error,
    chess::Game,
    rating::Rating,
    render::{english::LACKS_PROMOTION, web::GameView},
};

pub(super) fn game_of(GameView { fen, chess960, moves }: &GameView) -> Result<Game, Error> {
    let set_up = |fen| Game::set_up(fen, CastlingMode::from_chess960(*chess960)).map(|(game, _)| game);
    with_moves(fen.as_deref().map_or(Ok(Game::new()), set_up)?, moves)
}

pub(super) fn with_moves(mut game: Game, moves: &[String]) -> Result<Game, Error> {
    for text in moves {
        game.play(text)
            .map_err(|cause| if game.lacks_promotion(text) { Error::Refused(LACKS_PROMOTION) } else { cause.into() })?;
    }
    Ok(game)
}

pub(super) fn rating_of(rating: Rating) -> Result<Rating, Error> {
    Rating::RANGE.contains(&rating.points).then_some(rating).ok_or(Error::Refused("a rating is from 100 to 3500"))
}
