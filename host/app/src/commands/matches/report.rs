//! A match's result, as text and as JSON.

use gomoku_arena::{Conduct, Match, Standing};
use gomoku_elo::{Hypothesis, Sprt};
use serde_json::{Value, json};

/// One line for the progress bar.
pub fn progress_line(plan: &Match, standing: &Standing) -> String {
    let Standing { wins, draws, losses, pairs, .. } = standing;
    let llr = plan.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr(pairs))).unwrap_or_default();
    format!("+{wins} ={draws} -{losses}  {}{llr}", elo(standing))
}

pub fn text(plan: &Match, standing: &Standing) -> String {
    let Standing { wins, draws, losses, black_wins, pairs, .. } = standing;
    let [first, second] = plan.entrants.each_ref().map(|entrant| &entrant.name);
    let mut lines = vec![
        format!("{first} against {second} ({}; seed {})", plan.rules, plan.seed),
        format!("{} games: +{wins} ={draws} -{losses}; black won {black_wins}", standing.games()),
    ];
    if let repeated @ 1.. = standing.repeated_pairs {
        let all = repeated + pairs.count();
        lines.push(format!(
            "{repeated} of {all} pairs repeat a game and are left out below; use more openings"
        ));
    }
    let (percent, elo) = (100.0 * pairs.score(), elo(standing));
    lines.push(format!("{percent:.1}%, {elo}; pairs by points from 0 to 2: {:?}", pairs.0));
    lines.extend(plan.sprt.map(|sprt| {
        let (Sprt { elo0, elo1, .. }, (lower, upper)) = (sprt, sprt.bounds());
        let (llr, verdict) = (sprt.llr(pairs), verdict(sprt, standing));
        format!(
            "SPRT {elo0} against {elo1} Elo: {verdict}, LLR {llr:.2} ({lower:.2} to {upper:.2})"
        )
    }));
    lines.push(conduct_text(first, &standing.conduct[0]));
    lines.push(conduct_text(second, &standing.conduct[1]));
    lines.join("\n")
}

/// An infinite Elo becomes `null`.
pub fn json(plan: &Match, standing: &Standing) -> Value {
    let elo = standing.pairs.elo();
    let sides = plan.entrants.iter().zip(&standing.conduct).map(|(entrant, conduct)| {
        json!({
            "name": entrant.name,
            "moves": conduct.moves,
            "mean_ms": conduct.mean_ms(),
            "longest_ms": conduct.longest.as_secs_f64() * 1e3,
            "nodes": conduct.nodes,
            "time_losses": conduct.time_losses,
            "crashes": conduct.crashes,
            "illegal_moves": conduct.illegal_moves,
        })
    });
    json!({
        "games": standing.games(),
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "black_wins": standing.black_wins,
        "score": standing.pairs.score(),
        "pairs": standing.pairs.0,
        "repeated_pairs": standing.repeated_pairs,
        "elo": elo.value,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "sprt": plan.sprt.map(|sprt| json!({
            "llr": sprt.llr(&standing.pairs),
            "bounds": sprt.bounds(),
            "verdict": verdict(sprt, standing),
        })),
        "seed": plan.seed,
        "sides": sides.collect::<Vec<_>>(),
    })
}

fn elo(standing: &Standing) -> String {
    let elo = standing.pairs.elo();
    format!("Elo {:+.0} (95%: {:+.0} to {:+.0})", elo.value, elo.low, elo.high)
}

fn verdict(sprt: Sprt, standing: &Standing) -> &'static str {
    match sprt.decide(&standing.pairs) {
        Some(Hypothesis::Alternative) => "passed",
        Some(Hypothesis::Null) => "failed",
        None => "undecided",
    }
}

fn conduct_text(name: &str, conduct: &Conduct) -> String {
    let Conduct { time_losses, crashes, illegal_moves, moves, .. } = conduct;
    let nodes = conduct.nodes.map(|nodes| format!(" and {} nodes", nodes / moves.max(&1)));
    format!(
        "{name}: {:.1} ms{} a move, longest {} ms; \
         time losses {time_losses}, crashes {crashes}, illegal moves {illegal_moves}",
        conduct.mean_ms(),
        nodes.unwrap_or_default(),
        conduct.longest.as_millis(),
    )
}
