//! The engine on faulty hardware, and with an evaluator that no hardware has.

use gomoku_engine::{
    BOARD_HANDOFF, Engine, Evaluator, Features, FirstMove, Game, Goal, Job, JobResult, Limits,
    MoveFilter, Node, PruningTables, Rule, Rules, Score, ScoredMove, Scorer, SearchResult,
    SearchUnit, Settings, Spot, StaticEval, Stone, Tuning, UnitModel, Weights,
};

const POSITION: &str = "h8i9j8i8i7g9";
const STONES: usize = 6;

/// The model, with one fault.
struct Faulty(UnitModel, Fault);

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    /// It evaluates wrongly when it holds more than this many stones.
    WrongAbove(usize),
    /// It stops answering after this many more stones.
    DiesIn(u32),
    /// It prunes and reduces too much in nodes that are over eight plies deep.
    DeepPruning,
}

impl Scorer for Faulty {
    fn play(&mut self, spot: Spot, stone: Stone) {
        if let Fault::DiesIn(stones) = &mut self.1 {
            *stones = stones.saturating_sub(1);
        }
        self.0.play(spot, stone);
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.0.undo(spot, stone);
    }

    fn evaluate(&mut self, side: Stone) -> StaticEval {
        let (mut eval, stones) = (self.0.evaluate(side), self.0.position().stones().len());
        eval.evaluation.0 +=
            99 * i32::from(matches!(self.1, Fault::WrongAbove(most) if stones > most));
        eval
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        self.0.next_move(side, filter, after).filter(|_| self.fault().is_none())
    }
}

impl SearchUnit for Faulty {
    fn load(&mut self, weights: &Weights) {
        self.0.load(weights);
    }

    fn set_pruning(&mut self, tables: &PruningTables) {
        let mut tables = tables.clone();
        if self.1 == Fault::DeepPruning {
            tables.late_reduction[8..].as_flattened_mut().iter_mut().for_each(|it| *it += 8);
            tables.rows.iter_mut().flat_map(|rows| &mut rows[8..]).for_each(|row| row.futility = 0);
        }
        self.0.set_pruning(&tables);
    }

    fn clear(&mut self) {}

    fn new_generation(&mut self) {}

    fn search(&mut self, job: Job, first: FirstMove, abort: &mut dyn FnMut() -> bool) -> JobResult {
        self.0.search(job, first, abort)
    }

    fn self_check(&mut self, job: Job, first: FirstMove) -> Option<JobResult> {
        self.0.self_check(job, first)
    }

    fn hash_move(&mut self) -> Option<Spot> {
        self.0.hash_move()
    }

    fn fault(&self) -> Option<String> {
        (self.1 == Fault::DiesIn(0)).then(|| "no answer".to_owned())
    }
}

fn model() -> UnitModel {
    UnitModel::new(&Weights::zero(Rules::default()))
}

fn settings() -> Settings {
    let (weights, handoff) = (Some(Weights::shipped_table(Rules::default())), Some(0));
    Settings { weights, handoff, seed: Some(1), hash_bytes: 1 << 16, ..Settings::default() }
}

fn think(engine: &mut Engine) -> Option<SearchResult> {
    engine.best(&Game::parse(Rules::default(), POSITION).unwrap(), Limits::depth(5))
}

/// The result, and why the hardware was dropped if it was.
fn with_fault(fault: Fault) -> (Option<SearchResult>, Option<String>) {
    let mut engine = Engine::with_accelerator(settings(), Box::new(Faulty(model(), fault)));
    let (result, fault) = (think(&mut engine), engine.take_fault());
    assert_eq!(engine.accelerated(Rules::default()), fault.is_none());
    (result, fault)
}

#[test]
fn another_evaluator_serves_software_while_the_unit_keeps_its_own() {
    struct FavoursBlack;
    impl Evaluator for FavoursBlack {
        type Accumulator = ();

        fn value(&mut self, (): &(), _: Features, side: Stone, _: usize) -> i32 {
            if side == Stone::Black { 1234 } else { -1234 }
        }
    }
    let mut software = Engine::new(settings()).with_evaluator(|_| Some(FavoursBlack));
    let game = Game::parse(Rules::default(), "h8a1o15a15o1c8").unwrap();
    assert_eq!(software.best(&game, Limits::depth(2)).unwrap().score.0, 1234);

    let settings = Settings { handoff: Some(BOARD_HANDOFF), ..settings() };
    let board = Engine::with_accelerator(settings.clone(), Box::new(model()));
    let mut board = board.with_evaluator(|_| Some(FavoursBlack));
    assert_eq!((think(&mut board), board.take_fault()), (think(&mut Engine::new(settings)), None));
}

#[test]
fn below_the_root_evaluations_come_from_the_accelerator() {
    let expected = think(&mut Engine::new(settings()));
    assert_eq!(with_fault(Fault::WrongAbove(usize::MAX)), (expected.clone(), None));
    let (result, fault) = with_fault(Fault::WrongAbove(STONES + 1));
    assert_eq!(fault, None);
    assert_ne!(result, expected);
}

#[test]
fn software_takes_over_from_hardware_that_fails() {
    let expected = (think(&mut Engine::new(settings())), Some("no answer".to_owned()));
    for stones_to_live in [0, 3, 10, 40] {
        assert_eq!(with_fault(Fault::DiesIn(stones_to_live)), expected);
    }
}

#[test]
fn software_takes_over_from_hardware_that_gives_possible_but_wrong_answers() {
    let (result, fault) = with_fault(Fault::WrongAbove(0));
    assert_eq!(result, think(&mut Engine::new(settings())));
    assert!(fault.unwrap().contains("differ from the model"));
}

#[test]
fn hardware_plays_a_network_or_a_table_under_any_tuning() {
    let rules = Rules::default();
    for weights in [None, Some(Weights::shipped_table(rules))] {
        let settings =
            Settings { weights, tuning: Tuning::plain(), handoff: Some(3), ..settings() };

        let mut engine = Engine::with_accelerator(settings.clone(), Box::new(model()));
        assert_eq!(think(&mut engine), think(&mut Engine::new(settings)));
        assert!(engine.accelerated(rules));
    }
}

#[test]
fn a_unit_that_lies_only_in_deep_searches_is_caught() {
    let game = Game::parse(Rules::default(), POSITION).unwrap();
    let settings = Settings { weights: None, handoff: Some(BOARD_HANDOFF), ..settings() };
    let fault_at = |depth| {
        let liar = Faulty(model(), Fault::DeepPruning);
        let mut engine = Engine::with_accelerator(settings.clone(), Box::new(liar));
        let limits = Limits::depth(depth);
        let result = engine.best(&game, limits).unwrap();
        let fault = engine.take_fault()?;
        assert!(fault.contains("search differs"), "{fault}");
        let expected = Engine::new(settings.clone()).best(&game, limits).unwrap();
        assert_eq!((result.best, result.score), (expected.best, expected.score));
        Some(depth)
    };
    assert_eq!(fault_at(8), None);
    // A self-check repeats only the start of one job, which may not meet the fault.
    let caught: Vec<_> = (13..=18).filter_map(fault_at).collect();
    assert!(caught.len() >= 3, "only at depths {caught:?}");
}

#[test]
fn the_units_search_has_a_long_line_wherever_it_is_cut_short() {
    let game = Game::parse(Rules::default(), POSITION).unwrap();
    let settings = Settings { weights: None, handoff: Some(BOARD_HANDOFF), ..settings() };
    for nodes in (20_000..120_000).step_by(10_000) {
        let (limits, mut last) = (Limits::nodes(nodes), vec![]);
        let mut progress = |result: &SearchResult| last.clone_from(&result.pv);
        let mut engine = Engine::new(settings.clone());
        let result = engine.think(&game, Goal::Move, limits, &false.into(), &mut progress).unwrap();
        assert!(last.len() >= 8, "{last:?} at {nodes} nodes");
        assert!(result.best != last[0] || result.pv == last, "{result:?}");
    }
}

/// White's four on g7 must be blocked on h8. That makes two open threes by their patterns, but the
/// row's could be opened only on k8, which makes six. So h8 is legal.
const FALSE_FOUL: &str = "i8j8h9h10c3k5k6k7k9k10/d4e5f6f8/w";

fn renju(position: &str) -> Game {
    Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), position).unwrap()
}

fn on_the_board(game: &Game, threads: usize) -> SearchResult {
    let settings = Settings { threads, seed: Some(0), ..Settings::default() };
    let mut engine = Engine::with_accelerator(settings, Box::new(model()));
    let result = engine.think(game, Goal::Proof, Limits::nodes(20_000), &false.into(), &mut |_| ());
    assert_eq!((engine.accelerated(game.rules()), engine.take_fault()), (true, None));
    result.unwrap()
}

#[test]
fn the_host_does_not_repeat_the_units_false_win_in_renju() {
    let game = renju(FALSE_FOUL);
    let mut unit = UnitModel::new(&Weights::shipped_network(game.rules()));
    unit.play_game(&game);
    let job = Job { node: Node::root(Stone::White, 1), budget: 0 };
    let claim = unit.search(job, FirstMove::Any, &mut || false).found.unwrap();
    assert!(claim.score.is_win(), "{claim:?}");
    for threads in [1, 2] {
        let result = on_the_board(&game, threads);
        assert!(!result.score.is_win(), "{result:?}");
    }
}

#[test]
fn the_host_plays_a_block_that_the_unit_takes_for_a_foul() {
    let mut game = renju(FALSE_FOUL);
    game.play("g7".parse().unwrap()).unwrap();
    let result = on_the_board(&game, 1);
    assert!(result.best.to_string() == "h8" && !result.score.is_loss(), "{result:?}");
}

#[test]
fn the_host_verifies_the_units_true_win_in_renju() {
    let game = renju("i8j8h9h10c3/d4e5f6/w");
    let result = on_the_board(&game, 1);
    assert_eq!((result.best.to_string(), result.score), ("g7".into(), Score::win_at(3)));
}

#[test]
fn renju_weights_for_each_colour_play_in_software() {
    let game = renju("h8i9j8");
    let table = |colour: usize| [Weights::zero, Weights::shipped_table][colour](game.rules());
    let weights =
        Some(Weights::new(game.rules(), |colour| table(colour).table(Stone::White).clone()));
    let settings = Settings { weights, handoff: None, ..settings() };
    let mut board = Engine::with_accelerator(settings.clone(), Box::new(model()));
    assert_eq!(
        board.best(&game, Limits::depth(4)),
        Engine::new(settings).best(&game, Limits::depth(4))
    );
    assert!(!board.accelerated(game.rules()) && board.accelerated(Rules::default()));
}
