//! Damages texts at random. Mutants that still parse are mutated again, which leads away from the
//! samples and past the first check.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// What parsers trip over, parted by `|`.
const PIECES: &str = "(|)|[|]|{|}|\"|;|:|\\|,|\n|\r| |-|+|#|x|0|1|19|20|255|256|65535|65536|\
    2147483648|4294967295|-9223372036854775808|9223372036854775807|1e400|é|\u{feff}|\0|null|true|\
    AB[aa:zz]|AW[bb]|SZ[3]|SZ[20]|WIN[0]|WIN[4]|B[]|W[tt]|RE[B+]|RU[9]|z99|a0|t20";
const MOST_KEPT: usize = 200;
const LONGEST_KEPT: usize = 16 << 10;

/// How many times the usual number of inputs to try: `GOMOKU_FUZZ`, or 1.
pub fn effort() -> usize {
    std::env::var("GOMOKU_FUZZ").map_or(1, |times| times.parse().expect("GOMOKU_FUZZ is a number"))
}

pub fn mutate(text: &str, other: &str, random: &mut Rng) -> String {
    let (mut chars, other): (Vec<_>, Vec<_>) = (text.chars().collect(), other.chars().collect());
    let pieces: Vec<_> = PIECES.split('|').collect();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=chars.len());
        let digits = chars[start..].iter().take_while(|c| c.is_ascii_digit()).count();
        let length = if digits > 0 && random.bool() { digits } else { random.usize(..4) };
        let piece: Vec<char> = match random.u8(..8) {
            0 => vec![],
            1 => vec![random.char(' '..='~')],
            2 => random.u8(..21).to_string().chars().collect(),
            3 | 4 => {
                let from = random.usize(..=other.len());
                other[from..].iter().take(random.usize(..40)).copied().collect()
            }
            _ => pieces[random.usize(..pieces.len())].chars().collect(),
        };
        chars.splice(start..(start + length).min(chars.len()), piece);
    }
    chars.into_iter().collect()
}

/// Gives `check` mutants of `samples`. It says whether it accepted one, and panics if it finds a
/// fault. It must accept some and refuse some, or the run has shown little.
pub fn fuzz(samples: &[String], count: usize, mut check: impl FnMut(&str) -> bool) {
    assert!(samples.iter().all(|sample| check(sample)), "a sample is refused");
    let (mut random, mut kept, mut accepted) = (Rng::with_seed(effort() as u64), vec![], 0);
    let count = count * effort();
    for _ in 0..count {
        let pool = if kept.is_empty() || random.bool() { samples } else { &kept };
        let [text, other] = [(); 2].map(|()| &pool[random.usize(..pool.len())]);
        let mutant = mutate(text, other, &mut random);
        let good = catch_unwind(AssertUnwindSafe(|| check(&mutant)));
        if good.unwrap_or_else(|_| panic!("the input was {mutant:?}")) {
            accepted += 1;
            if kept.len() == MOST_KEPT {
                kept.swap_remove(random.usize(..MOST_KEPT));
            }
            kept.extend(Some(mutant).filter(|mutant| mutant.len() <= LONGEST_KEPT));
        }
    }
    println!("{count} inputs, {accepted} accepted");
    assert!(0 < accepted && accepted < count, "{accepted} of {count} accepted");
}
