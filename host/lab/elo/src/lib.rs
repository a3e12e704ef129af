//! What a match says about strength: an Elo difference with error bars, and a sequential test.
//!
//! The unit is a pair of games from one opening with the colours swapped. Its two games are not
//! independent, since a lopsided opening gives each side one win, but pairs are.
//!
//! ```
//! let mut pairs = gomoku_elo::Pairs::default();
//! pairs.add([1.0, 0.5]);
//! pairs.add([1.0, 0.5]);
//! assert_eq!(pairs.elo().value.round(), 191.0);
//! ```

/// Standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_964;

/// Imaginary pairs added to each of the five results when judging spread. Without them a few
/// equal results would have no variance and look like certainty.
const PRIOR_PAIRS: f64 = 0.25;

/// The Elo difference at which a player expects `score`; infinite at 0 and 1.
pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The share of the points that a player `elo` ahead expects.
fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

/// An Elo difference and its 95% interval. Any of the three is infinite if the games allow that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Pairs {
    /// Counts a pair from the first player's points in its two games: 0, 0.5 or 1 each.
    pub fn add(&mut self, points: [f64; 2]) {
        let half_points = (2.0 * (points[0] + points[1])).round() as usize;
        self.0[half_points.min(4)] += 1;
    }

    /// Pairs counted.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The first player's share of the points; a half before any game.
    pub fn score(&self) -> f64 {
        if self.count() == 0 { 0.5 } else { self.moments(0.0).0 }
    }

    /// How far the first player is ahead.
    pub fn elo(&self) -> Elo {
        let score = self.score();
        let (mean, variance) = self.moments(PRIOR_PAIRS);
        let margin = Z_95 * (variance / self.count() as f64).sqrt();
        Elo {
            value: elo_of(score),
            low: elo_of((mean - margin).clamp(0.0, score)),
            high: elo_of((mean + margin).clamp(score, 1.0)),
        }
    }

    /// The mean and variance of a pair's share of the points, with `prior` added to each count.
    fn moments(&self, prior: f64) -> (f64, f64) {
        let weights = self.0.map(|count| count as f64 + prior);
        let expected = |of: &dyn Fn(f64) -> f64| {
            let shares = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter();
            shares.zip(weights).map(|(share, weight)| of(share) * weight).sum::<f64>()
                / weights.iter().sum::<f64>()
        };
        let mean = expected(&|share| share);
        (mean, expected(&|share| (share - mean).powi(2)))
    }
}

/// A sequential probability ratio test: is the first player `elo1` ahead, or only `elo0`?
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The null hypothesis.
    pub elo0: f64,
    /// The alternative; greater than `elo0`.
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    pub beta: f64,
}

/// The hypothesis that a finished test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// `elo0`: the change is not good enough.
    Null,
    /// `elo1`: it is.
    Alternative,
}

impl Sprt {
    /// A test that errs 5% of the time either way.
    pub const fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05 }
    }

    /// The log-likelihood ratios at which the test stops, lower then upper.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of the two hypotheses, in the normal approximation.
    pub fn llr(&self, pairs: &Pairs) -> f64 {
        let (null, alternative) = (score_of(self.elo0), score_of(self.elo1));
        let (mean, variance) = pairs.moments(PRIOR_PAIRS);
        let lead = mean - (null + alternative) / 2.0;
        pairs.count() as f64 * (alternative - null) * lead / variance
    }

    /// The accepted hypothesis, or none while more games are needed.
    pub fn decide(&self, pairs: &Pairs) -> Option<Hypothesis> {
        let ((lower, upper), llr) = (self.bounds(), self.llr(pairs));
        if llr <= lower {
            Some(Hypothesis::Null)
        } else {
            (llr >= upper).then_some(Hypothesis::Alternative)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pair between players `elo` apart, from an opening that black wins outright one time in 3.
    fn simulated_pair(elo: f64, rng: &mut fastrand::Rng) -> [f64; 2] {
        let chance = 0.5 + (score_of(elo) - 0.5) * 1.5;
        if rng.u8(..3) == 0 { [1.0, 0.0] } else { [(); 2].map(|()| f64::from(rng.f64() < chance)) }
    }

    #[test]
    fn known_scores_give_known_differences() {
        assert_eq!(elo_of(0.5), 0.0);
        assert!((elo_of(10.0 / 11.0) - 400.0).abs() < 1e-9);
        assert!((score_of(-400.0) - 1.0 / 11.0).abs() < 1e-12);
    }

    #[test]
    fn a_short_whitewash_is_not_certainty() {
        let elo = Pairs([0, 0, 0, 0, 3]).elo();
        assert_eq!((elo.value, elo.high), (f64::INFINITY, f64::INFINITY));
        assert!(elo.low < 50.0, "{elo:?}");
        assert_eq!(Sprt::new(0.0, 10.0).decide(&Pairs([0, 0, 0, 0, 3])), None);
        let nothing = Elo { value: 0.0, low: f64::NEG_INFINITY, high: f64::INFINITY };
        assert_eq!(Pairs::default().elo(), nothing);
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20() {
        let mut rng = fastrand::Rng::with_seed(1);
        let holds = |_: &u32| {
            let mut pairs = Pairs::default();
            (0..100).for_each(|_| pairs.add(simulated_pair(80.0, &mut rng)));
            (pairs.elo().low..pairs.elo().high).contains(&80.0)
        };
        let held = (0..2000).filter(holds).count();
        assert!((1870..1940).contains(&held), "{held} of 2000");
    }

    #[test]
    fn the_sequential_test_errs_one_time_in_20() {
        let (sprt, mut rng) = (Sprt::new(0.0, 30.0), fastrand::Rng::with_seed(2));
        for (elo, truth) in [(0.0, Hypothesis::Null), (30.0, Hypothesis::Alternative)] {
            let errs = |_: &u32| {
                let mut pairs = Pairs::default();
                while sprt.decide(&pairs).is_none() {
                    pairs.add(simulated_pair(elo, &mut rng));
                }
                sprt.decide(&pairs) != Some(truth)
            };
            let errors = (0..1000).filter(errs).count();
            assert!((25..70).contains(&errors), "{errors} of 1000 at {elo} Elo");
        }
    }
}
