//! The engine on hardware that has a mind of its own.

use gomoku_engine::{
    Accelerator, Answer, BOARD_HANDOFF, Candidate, Engine, Filter, Game, Job, Lead, Limits,
    Margins, ModelAccelerator, Report, Rules, Scorer, Settings, Spot, Stone, Thought, Tuning,
    Verdict, Weights,
};

const POSITION: &str = "h8i9j8i8i7g9";
const STONES: usize = 6;

/// Stands in for hardware. It is the model until it holds `honest_up_to` stones, and has untrained
/// weights from there on; it dies after `stones_to_live` have been played.
struct Stray {
    models: [ModelAccelerator; 2],
    stones: usize,
    honest_up_to: usize,
    stones_to_live: u32,
}

impl Stray {
    fn model(&mut self) -> &mut ModelAccelerator {
        &mut self.models[usize::from(self.stones > self.honest_up_to)]
    }
}

impl Scorer for Stray {
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.stones_to_live = self.stones_to_live.saturating_sub(1);
        self.stones += 1;
        self.models.iter_mut().for_each(|model| model.play(spot, stone));
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.stones -= 1;
        self.models.iter_mut().for_each(|model| model.undo(spot, stone));
    }

    fn report(&mut self, side: Stone) -> Report {
        self.model().report(side)
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
    ) -> Option<Candidate> {
        self.model().next_move(side, filter, after).filter(|_| self.stones_to_live > 0)
    }

    fn allows(&mut self, spot: Spot, side: Stone) -> bool {
        self.model().allows(spot, side)
    }
}

impl Accelerator for Stray {
    fn load(&mut self, _: &Weights) {}

    fn forget(&mut self) {}

    fn search(&mut self, job: Job, abort: &mut dyn FnMut() -> bool) -> Verdict {
        self.model().search(job, abort)
    }

    fn fault(&self) -> Option<String> {
        (self.stones_to_live == 0).then(|| "no answer".to_owned())
    }
}

fn settings() -> Settings {
    let weights = Some(Weights::built_in(Rules::default()));
    Settings {
        weights,
        handoff: Some(0),
        seed: Some(1),
        hash_bytes: 1 << 16,
        ..Settings::default()
    }
}

fn think(engine: &mut Engine) -> Option<Thought> {
    let game = Game::parse(Rules::default(), POSITION).unwrap();
    engine.best(&game, Limits { depth: Some(5), ..Limits::default() })
}

/// The thought, and why the hardware was given up if it was.
fn on_stray(honest_up_to: usize, stones_to_live: u32) -> (Option<Thought>, Option<String>) {
    let weights = [Weights::built_in, Weights::zero].map(|weights| weights(Rules::default()));
    let models = weights.each_ref().map(ModelAccelerator::new);
    let stray = Stray { models, stones: 0, honest_up_to, stones_to_live };
    let mut engine = Engine::with_accelerator(settings(), Box::new(stray));
    let (thought, fault) = (think(&mut engine), engine.take_fault());
    assert_eq!(engine.accelerated(Rules::default()), fault.is_none());
    (thought, fault)
}

#[test]
fn below_the_root_order_and_evaluation_come_from_the_accelerator() {
    let expected = think(&mut Engine::new(settings()));
    assert_eq!(on_stray(usize::MAX, u32::MAX), (expected.clone(), None));
    let (thought, fault) = on_stray(STONES + 1, u32::MAX);
    assert_eq!(fault, None);
    assert_ne!(thought, expected);
}

#[test]
fn the_model_takes_over_from_hardware_that_fails() {
    let expected = (think(&mut Engine::new(settings())), Some("no answer".to_owned()));
    for stones_to_live in [0, 3, 10, 40] {
        assert_eq!(on_stray(usize::MAX, stones_to_live), expected);
    }
}

#[test]
fn the_model_takes_over_from_hardware_that_gives_possible_but_wrong_answers() {
    let (thought, fault) = on_stray(0, u32::MAX);
    assert_eq!(thought, think(&mut Engine::new(settings())));
    assert!(fault.unwrap().contains("differ from the model"));
}

#[test]
fn hardware_plays_a_network_or_a_table_under_any_tuning() {
    let rules = Rules::default();
    for weights in [None, Some(Weights::built_in(rules))] {
        let settings =
            Settings { weights, tuning: Tuning::plain(), handoff: Some(3), ..settings() };
        let hardware = Box::new(ModelAccelerator::new(&Weights::zero(rules)));
        let mut engine = Engine::with_accelerator(settings.clone(), hardware);
        assert_eq!(think(&mut engine), think(&mut Engine::new(settings)));
        assert!(engine.accelerated(rules));
    }
}

/// The model, but that it reduces too much when a node is over eight plies deep.
struct DeepLiar(ModelAccelerator);

impl Scorer for DeepLiar {
    fn play(&mut self, spot: Spot, stone: Stone) {
        self.0.play(spot, stone);
    }

    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.0.undo(spot, stone);
    }

    fn report(&mut self, side: Stone) -> Report {
        self.0.report(side)
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
    ) -> Option<Candidate> {
        self.0.next_move(side, filter, after)
    }

    fn allows(&mut self, spot: Spot, side: Stone) -> bool {
        self.0.allows(spot, side)
    }
}

impl Accelerator for DeepLiar {
    fn load(&mut self, weights: &Weights) {
        self.0.load(weights);
    }

    fn forget(&mut self) {
        self.0.forget();
    }

    fn tune(&mut self, margins: &Margins) {
        let mut margins = margins.clone();
        margins.late_reduction[8..].as_flattened_mut().iter_mut().for_each(|it| *it += 8);
        margins.rows.iter_mut().flat_map(|rows| &mut rows[8..]).for_each(|row| row.futility = 0);
        self.0.tune(&margins);
    }

    fn search(&mut self, job: Job, abort: &mut dyn FnMut() -> bool) -> Verdict {
        self.0.search(job, abort)
    }

    fn search_with(&mut self, job: Job, lead: Lead, abort: &mut dyn FnMut() -> bool) -> Answer {
        self.0.search_with(job, lead, abort)
    }

    fn rehearse(&mut self, job: Job, lead: Lead) -> Option<Answer> {
        self.0.rehearse(job, lead)
    }
}

#[test]
fn a_unit_that_lies_only_in_deep_searches_is_caught() {
    let game = Game::parse(Rules::default(), POSITION).unwrap();
    let settings = Settings { weights: None, handoff: Some(BOARD_HANDOFF), ..settings() };
    let fault_at = |depth| {
        let liar = DeepLiar(ModelAccelerator::new(&Weights::zero(game.rules())));
        let mut engine = Engine::with_accelerator(settings.clone(), Box::new(liar));
        let limits = Limits { depth: Some(depth), ..Limits::default() };
        let thought = engine.best(&game, limits).unwrap();
        let fault = engine.take_fault()?;
        assert!(fault.contains("search differs"), "{fault}");
        let expected = Engine::new(settings.clone()).best(&game, limits).unwrap();
        assert_eq!((thought.best, thought.score), (expected.best, expected.score));
        Some(depth)
    };
    assert_eq!(fault_at(8), None);
    // A decision rehearses the start of one hand-off, which may meet no lie.
    let caught: Vec<_> = (13..=18).filter_map(fault_at).collect();
    assert!(caught.len() >= 3, "only at depths {caught:?}");
}

#[test]
fn the_units_search_has_a_long_line_wherever_it_is_cut_short() {
    let game = Game::parse(Rules::default(), POSITION).unwrap();
    let settings = Settings { weights: None, handoff: Some(BOARD_HANDOFF), ..settings() };
    for nodes in (20_000..120_000).step_by(10_000) {
        let (limits, mut last) = (Limits { nodes: Some(nodes), ..Limits::default() }, vec![]);
        let mut progress = |thought: &Thought| last.clone_from(&thought.pv);
        let mut engine = Engine::new(settings.clone());
        let thought = engine.think(&game, limits, &false.into(), &mut progress).unwrap();
        assert!(last.len() >= 8, "{last:?} at {nodes} nodes");
        assert!(thought.best != last[0] || thought.pv == last, "{thought:?}");
    }
}
