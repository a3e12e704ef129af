//! A seeded mutation fuzzer. Mutants that are accepted join the corpus and are mutated again, which
//! takes the inputs further from the seeds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

/// Tokens that parsers often mishandle, separated by `|`.
const DICTIONARY: &str = "(|)|[|]|{|}|\"|;|:|\\|,|\n|\r| |-|+|#|x|0|1|19|20|255|256|65535|65536|\
    2147483648|4294967295|-9223372036854775808|9223372036854775807|1e400|é|\u{feff}|\0|null|true|\
    AB[aa:zz]|AW[bb]|SZ[3]|SZ[20]|WIN[0]|WIN[4]|B[]|W[tt]|RE[B+]|RU[9]|z99|a0|t20";
const MAX_CORPUS: usize = 200;
const MAX_INPUT_BYTES: usize = 16 << 10;

/// How many times the usual number of inputs to try: `GOMOKU_FUZZ`, or 1.
pub fn effort() -> usize {
    std::env::var("GOMOKU_FUZZ").map_or(1, |times| times.parse().expect("GOMOKU_FUZZ is a number"))
}

/// Makes one to three small edits to `input`, some of which copy from `other`.
pub fn mutate(input: &[u8], other: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let tokens: Vec<_> = DICTIONARY.split('|').collect();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let digits = bytes[start..].iter().take_while(|c| c.is_ascii_digit()).count();
        let length = if digits > 0 && random.bool() { digits } else { random.usize(..4) };
        let piece: Vec<u8> = match random.u8(..9) {
            0 => vec![],
            1 => vec![random.u8(b' '..=b'~')],
            2 => random.u8(..21).to_string().into(),
            3 | 4 => {
                let from = random.usize(..=other.len());
                other[from..].iter().take(random.usize(..40)).copied().collect()
            }
            5 => vec![random.u8(..)],
            _ => tokens[random.usize(..tokens.len())].into(),
        };
        bytes.splice(start..(start + length).min(bytes.len()), piece);
    }
    bytes
}

/// Runs `target` on `count` mutants of `seeds`. It must accept some and refuse some, or the run has
/// tested little.
pub fn fuzz(seeds: &[Vec<u8>], count: usize, mut target: impl FnMut(&[u8]) -> bool) {
    let (mut random, mut corpus, mut accepted) = (Rng::with_seed(effort() as u64), vec![], 0);
    let count = count * effort();
    for _ in 0..count {
        let pool = if corpus.is_empty() || random.bool() { seeds } else { &corpus };
        let [input, other] = [(); 2].map(|()| &pool[random.usize(..pool.len())]);
        let mutant = mutate(input, other, &mut random);
        let good = catch_unwind(AssertUnwindSafe(|| target(&mutant)));
        if good.unwrap_or_else(|_| panic!("the input was {}", mutant.escape_ascii())) {
            accepted += 1;
            if corpus.len() == MAX_CORPUS {
                corpus.swap_remove(random.usize(..MAX_CORPUS));
            }
            corpus.extend(Some(mutant).filter(|mutant| mutant.len() <= MAX_INPUT_BYTES));
        }
    }
    println!("{count} inputs, {accepted} accepted");
    assert!(0 < accepted && accepted < count, "{accepted} of {count} accepted");
}
