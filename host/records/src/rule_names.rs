//! What other programs call the rules.

use gomoku_engine::Rule;

/// Renju goes by the names of its opening rules too. Earlier words outrank later ones.
const WORDS: [(&str, Rule); 16] = [
    ("free", Rule::Freestyle),
    ("renju", Rule::Renju),
    ("rif", Rule::Renju),
    ("soosyrv", Rule::Renju),
    ("soosorv", Rule::Renju),
    ("soosõrv", Rule::Renju),
    ("taraguchi", Rule::Renju),
    ("tarannikov", Rule::Renju),
    ("yamaguchi", Rule::Renju),
    ("sakata", Rule::Renju),
    ("连珠", Rule::Renju),
    ("連珠", Rule::Renju),
    ("有禁", Rule::Renju),
    ("无禁", Rule::Freestyle),
    ("caro", Rule::Caro),
    ("standard", Rule::Standard),
];

/// The rule in a name such as `Freestyle15_2`, `caro-exact` or `Soosyrv-8`; in a Gomocup number, as
/// c-gomoku-cli writes it; or in KataGomo's `basicruleRENJUvcnrule...`.
pub fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_lowercase();
    let numbers = ["0", "1", "4", "8", "9"].into_iter().zip(Rule::ALL);
    let words = || name.trim_start_matches("basicrule").split(|c: char| !c.is_alphabetic());
    let has = |stem: &str| words().any(|word| word.starts_with(stem));
    let named = WORDS.into_iter().find(|(stem, _)| has(stem));
    match named.or(numbers.into_iter().find(|(number, _)| *number == name))?.1 {
        _ if words().any(|word| matches!(word, "no" | "non" | "not")) => None,
        Rule::Caro if has("exact") => Some(Rule::CaroExact),
        rule => Some(rule),
    }
}
