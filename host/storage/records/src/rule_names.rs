//! What other programs call the rules.

use gomoku_engine::Rule;

use crate::draft::Draft;
use crate::error::quoted;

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

impl Draft {
    /// Takes the rule that a file calls `name`. One that is not understood is read as `usual`.
    pub fn name_rule(&mut self, name: &str, usual: Rule) {
        let lower = name.trim().to_lowercase();
        self.stated.rule = rule_named(name);
        if self.stated.rule.is_none() && !lower.is_empty() {
            // People play swap2 with exactly five.
            let likely = if lower.contains("swap") { Rule::Standard } else { usual };
            self.likely = Some((likely, format!("the rule {:?} is not known", quoted(name))));
        }
        let has_vcn = lower.contains("vcnrule") && !lower.contains("vcnrulenovc");
        if has_vcn || lower.contains("firstpasswin1") {
            self.notes.push("KataGomo's rules on passing are not applied".to_owned());
        }
    }
}
