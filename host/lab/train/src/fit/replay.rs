//! Replays a self-play game, and labels its positions for training.

use anyhow::{Result, ensure};
use gomoku_engine::{Game, Pattern, Position, Score, Scorer, Shape, StaticEval, parse_points};

use crate::games::Episode;
use crate::policy::Policy;

/// The shape of a point far from every stone and edge. It counts for nothing, so weights serve
/// any size.
pub(crate) fn background() -> usize {
    Shape::of([Pattern::OpenOne; 4]).index()
}

/// A position of a game, with what there is to learn from it.
pub struct LabelledPosition<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// Its threats.
    pub eval: StaticEval,
    /// The expected result for the side to move, 0 to 1.
    pub target: f32,
    /// The teacher's moves, or the search's one. It is empty if every move lost.
    pub policy: &'a Policy,
}

/// Visits the positions of `episode` that threats alone do not decide, last first, each set up on
/// `position`.
///
/// `lambda` is how much of a position's target comes from the next position's rather than from its
/// own search. At 1 every target would be the game's result. The teacher's scores are targets as
/// they are.
///
/// # Errors
/// If the game is not legal, or its labels do not fit it.
pub fn replay(
    episode: &Episode,
    lambda: f32,
    position: &mut Position,
    mut visit: impl FnMut(&LabelledPosition, &mut Position),
) -> Result<()> {
    let rules = position.rules();
    let mut game = Game::parse(rules, &episode.moves)?;
    let choices: Vec<Policy> =
        parse_points(&episode.choices)?.into_iter().map(Into::into).collect();
    let is_searched = episode.policies.is_empty();
    let policies = if is_searched { &choices } else { &episode.policies };
    ensure!(game.is_plain(), "a stored game has a diagram or a pass");
    let sound = policies.len() == episode.scores.len() && policies.len() <= game.moves().len();
    ensure!(sound, "a stored game's moves and scores do not match");
    let mut named = policies.iter().flat_map(Policy::shares);
    ensure!(named.all(|it| rules.contains(it.0)), "a stored choice is off the board");
    ensure!(
        episode.scores.iter().all(|it| it.unsigned_abs() <= Score::WIN.0.unsigned_abs()),
        "a stored score is out of range"
    );

    // TD(λ) targets, from the result backwards.
    let mut target = game.outcome().map_or(0.5, |outcome| outcome.points(game.to_move()) as f32);
    for (policy, &score) in policies.iter().zip(&episode.scores).rev() {
        let played = game.undo();
        position.set(&game);
        let eval = position.evaluate(game.to_move());
        // What follows a random move says nothing of this position, and a forced move is hardly
        // searched.
        let follows_search = is_searched && policy.shares().any(|it| Some(it.0) == played);
        let lambda = match (follows_search, eval.faces_four()) {
            (false, _) => 0.0,
            (true, false) => lambda,
            (true, true) => 1.0,
        };
        target = (1.0 - lambda) * Score(score).expectation() + lambda * (1.0 - target);
        let fork = (eval.own.four_three || eval.own.double_three) && !eval.foe.four;
        let settled = fork && Score(score) == Score::win_at(5);
        let is_forced = eval.own.five || eval.faces_four() || eval.own.open_four;
        if !(settled || is_forced || policy.is_empty()) {
            let policy = if Score(score).is_loss() { &Policy::default() } else { policy };
            visit(&LabelledPosition { game: &game, eval, target, policy }, position);
        }
    }
    Ok(())
}
