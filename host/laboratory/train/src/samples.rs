//! Positions from self-play, reduced to what the weights see of them and what they should say.

use anyhow::{Result, ensure};
use gomoku_engine::{
    Filter, Game, ModelScorer, Outcome, Pattern, Point, Report, Rules, Score, Scorer, Shape, Spot,
    Stone, Threat, Threats, parse_points,
};

use crate::games::Episode;

/// A table learns from few games, so it leans on their searches: see [`replay`].
const TABLE_LAMBDA: f32 = 0.7;
/// Move-score points that multiply the odds of a move being best by e.
pub(crate) const ORDER_PER_LOGIT: f32 = 5.0;

/// The shape of a point far from every stone and edge. It counts for nothing, so weights serve
/// any size.
pub(crate) fn background() -> usize {
    Shape::of([Pattern::OpenOne; 4]).index()
}

/// Empty points that look alike to the weights.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    /// The shape of the side to move.
    pub own: u16,
    /// The shape of the other side.
    pub foe: u16,
    pub points: u16,
    /// Whether the search counts them as moves here.
    pub playable: bool,
}

/// One position.
pub(crate) struct Sample {
    pub side: Stone,
    pub groups: Box<[Group]>,
    pub bias: usize,
    /// The expected result for the side to move, 0 to 1.
    pub target: f32,
    /// The group of the search's move, unless every move lost.
    pub choice: Option<usize>,
}

/// A position of a game, with what there is to learn from it.
pub(crate) struct Moment<'a> {
    pub game: &'a Game,
    pub report: Report,
    /// The expected result for the side to move, 0 to 1.
    pub target: f32,
    /// The search's move, unless every move lost.
    pub choice: Option<Point>,
}

/// The samples of `episode`. `scorer` must be empty and is left so.
pub(crate) fn samples(
    episode: &Episode,
    rules: Rules,
    scorer: &mut ModelScorer,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    replay(
        episode,
        rules,
        TABLE_LAMBDA,
        scorer,
        |&Moment { game, report, target, choice }, scorer| {
            let filter = if report.foe.open_four { Filter::Defences } else { Filter::All };
            let (groups, choice) = groups(scorer, game, filter, choice);
            let bias = Threats::bias_index(report.own, report.foe);
            samples.push(Sample { side: game.to_move(), groups, bias, target, choice });
        },
    )?;
    Ok(samples)
}

/// Visits the positions of `episode` that the search would evaluate rather than settle by threats,
/// last first, each on `scorer`. That must be empty and is left so.
///
/// `lambda` is how much of a position's target comes from the next position's rather than from its
/// own search. At 1 every target would be the game's result.
pub(crate) fn replay(
    episode: &Episode,
    rules: Rules,
    lambda: f32,
    scorer: &mut ModelScorer,
    mut visit: impl FnMut(&Moment, &mut ModelScorer),
) -> Result<()> {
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
    for (index, &point) in game.moves().iter().enumerate() {
        scorer.play(Spot::of(point, rules), Stone::after(index));
    }

    // Temporal-difference targets, from the result backwards.
    let mut target = match game.outcome() {
        Some(Outcome::Win(winner)) => f32::from(winner == game.to_move()),
        _ => 0.5,
    };
    let mut thoughts = choices.iter().zip(&episode.scores).rev();
    while let Some(played) = game.undo() {
        scorer.undo(Spot::of(played, rules), game.to_move());
        let Some((&choice, &score)) = thoughts.next() else { continue };
        let report = scorer.report(game.to_move());
        // What follows a random move says nothing of this position, and a forced move is hardly searched.
        let lambda = match (played == choice, report.foe.five) {
            (false, _) => 0.0,
            (true, false) => lambda,
            (true, true) => 1.0,
        };
        target = (1.0 - lambda) * Score(score).expectation() + lambda * (1.0 - target);
        let fork = (report.own.four_three || report.own.double_three) && !report.foe.four;
        let settled = fork && Score(score) == Score::win_at(5);
        if !(settled || report.own.five || report.foe.five || report.own.open_four) {
            let choice = (!Score(score).is_loss()).then_some(choice);
            visit(&Moment { game: &game, report, target, choice }, scorer);
        }
    }
    Ok(())
}

/// The position's groups, and which of them holds `choice` if that is playable.
fn groups(
    scorer: &ModelScorer,
    game: &Game,
    filter: Filter,
    choice: Option<Point>,
) -> (Box<[Group]>, Option<usize>) {
    let (side, (own_least, foe_least)) = (game.to_move(), filter.least_force());
    let look = |point: Point| {
        let spot = Spot::of(point, game.rules());
        let (own, foe) = (scorer.patterns(spot, side)?, scorer.patterns(spot, !side)?);
        let passes = |patterns, least: Option<_>| {
            least.is_some_and(|least| Threat::of(patterns).force >= least)
        };
        let playable = passes(own, own_least) || passes(foe, foe_least);
        Some((Shape::of(own).index() as u16, Shape::of(foe).index() as u16, playable))
    };
    let mut looks: Vec<_> = game.rules().points().filter_map(look).collect();
    looks.sort_unstable();
    let groups: Box<[Group]> = looks
        .chunk_by(PartialEq::eq)
        .map(|alike| {
            let (own, foe, playable) = alike[0];
            Group { own, foe, playable, points: alike.len() as u16 }
        })
        .collect();
    let chosen = choice.and_then(look);
    let index = groups.iter().position(|group| Some((group.own, group.foe, true)) == chosen);
    (groups, index)
}
