//! Replays a self-play game, and labels its positions for training.

use anyhow::{Result, ensure};
use gomoku_engine::{
    Game, Pattern, Point, Position, Score, Scorer, Shape, StaticEval, parse_points,
};

use crate::games::Episode;

/// The difference in policy score that multiplies the odds of a move being best by e.
pub(crate) const POLICY_PER_LOGIT: f32 = 5.0;

/// The shape of a point far from every stone and edge. It counts for nothing, so weights serve
/// any size.
pub(crate) fn background() -> usize {
    Shape::of([Pattern::OpenOne; 4]).index()
}

/// A position of a game, with what there is to learn from it.
pub(crate) struct LabelledPosition<'a> {
    pub game: &'a Game,
    pub eval: StaticEval,
    /// The expected result for the side to move, 0 to 1.
    pub target: f32,
    /// The search's move, unless every move lost.
    pub choice: Option<Point>,
}

/// Visits the positions of `episode` that threats alone do not decide, last first, each set up on
/// `position`.
///
/// `lambda` is how much of a position's target comes from the next position's rather than from its
/// own search. At 1 every target would be the game's result.
pub(crate) fn replay(
    episode: &Episode,

    lambda: f32,
    position: &mut Position,
    mut visit: impl FnMut(&LabelledPosition, &mut Position),
) -> Result<()> {
    let rules = position.rules();
    let (mut game, choices) =
        (Game::parse(rules, &episode.moves)?, parse_points(&episode.choices)?);
    ensure!(game.is_plain(), "a stored game has a diagram or a pass");
    let sound = choices.len() == episode.scores.len() && choices.len() <= game.moves().len();
    ensure!(sound, "a stored game's moves and scores do not match");
    ensure!(choices.iter().all(|&it| rules.contains(it)), "a stored choice is off the board");
    ensure!(
        episode.scores.iter().all(|it| it.unsigned_abs() <= Score::WIN.0.unsigned_abs()),
        "a stored score is out of range"
    );

    // TD(λ) targets, from the result backwards.
    let mut target = game.outcome().map_or(0.5, |outcome| outcome.points(game.to_move()) as f32);
    let mut searches = choices.iter().zip(&episode.scores).rev();
    while let Some(played) = game.undo() {
        let Some((&choice, &score)) = searches.next() else { continue };
        position.set(&game);
        let eval = position.evaluate(game.to_move());
        // What follows a random move says nothing of this position, and a forced move is hardly
        // searched.
        let lambda = match (played == choice, eval.faces_four()) {
            (false, _) => 0.0,
            (true, false) => lambda,
            (true, true) => 1.0,
        };
        target = (1.0 - lambda) * Score(score).expectation() + lambda * (1.0 - target);
        let fork = (eval.own.four_three || eval.own.double_three) && !eval.foe.four;
        let settled = fork && Score(score) == Score::win_at(5);
        if !(settled || eval.own.five || eval.faces_four() || eval.own.open_four) {
            let choice = (!Score(score).is_loss()).then_some(choice);
            visit(&LabelledPosition { game: &game, eval, target, choice }, position);
        }
    }
    Ok(())
}
