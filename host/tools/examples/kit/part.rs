//! The blocks that can be written on their own.

use clap::ValueEnum;
use gomoku_kit::game::FiveDetector;
use gomoku_kit::{Game, MoveScorer};
use gomoku_rtl::accelerator::{Accelerator, Head, Scorer, Selector, TranspositionTable, Vcf};
use gomoku_rtl::audio::Audio;
use gomoku_rtl::bus::{AvalonSlave, AxiSlave, ClockCrossing};
use gomoku_rtl::system::System;
use gomoku_rtl::video::{Compositor, PixelRate, VgaTiming, Video};
use gomoku_rtl::{Core, PllCore, verilog, with_large_stack};

#[derive(Clone, Copy, Default, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Part {
    /// The whole console
    #[default]
    Core,
    /// The counters and the sync pulses of 640x480
    VgaTiming,
    /// The video page, which draws the game
    Video,
    /// The scorer and the search unit, behind their register page
    Accelerator,
    /// The small design: a game at the board's keys
    Game,
    /// Its opponent, which ranks moves by their windows of five points
    MoveScorer,
    /// Its state machine that finds five in a row
    FiveDetector,
    /// The renderer's alpha blending, a pipeline of three stages
    Compositor,
    /// From AXI3 to a register page
    AxiSlave,
    /// From Avalon-MM to a register page
    AvalonSlave,
    /// A handshake that takes a page's port to another clock
    ClockCrossing,
    /// The page of the keys, lights and displays
    System,
    /// The sound's synthesiser, and the codec's set-up over I2C
    Audio,
    /// The accelerator's pipeline from a move to the NNUE accumulator
    NnueScorer,
    /// Its hidden and output layers
    NnueHead,
    /// Its move selection
    Selector,
    /// Its transposition table
    TranspositionTable,
    /// Its search for a win by continuous fours
    Vcf,
}

impl Part {
    /// Its file's description in an export's manifest.
    pub fn description(self, pll: bool) -> String {
        match self {
            Self::Core if pll => "the core with two clocks".into(),
            Self::Core => "the core".into(),
            _ => format!("the {} block", self.name()),
        }
    }

    fn name(self) -> String {
        self.to_possible_value().expect("no part is hidden").get_name().into()
    }

    /// The file's name and its Verilog.
    pub fn file(self, pll: bool) -> (String, String) {
        let name = &format!("gomoku_{}", self.name());
        let text = with_large_stack(|| match self {
            Self::Core if pll => verilog(name, PllCore::default()),
            Self::Core => verilog(name, Core::default()),
            Self::VgaTiming => verilog(name, VgaTiming::default()),
            Self::Video => verilog(name, Video::new(PixelRate::HalfClock)),
            Self::Accelerator => verilog(name, Accelerator::default()),
            Self::Game => verilog(name, Game::default()),
            Self::MoveScorer => verilog(name, MoveScorer::default()),
            Self::FiveDetector => verilog(name, FiveDetector::default()),
            Self::Compositor => verilog(name, Compositor::default()),
            Self::AxiSlave => verilog(name, AxiSlave::default()),
            Self::AvalonSlave => verilog(name, AvalonSlave::default()),
            Self::ClockCrossing => verilog(name, ClockCrossing::default()),
            Self::System => verilog(name, System::default()),
            Self::Audio => verilog(name, Audio::default()),
            Self::NnueScorer => verilog(name, Scorer::new()),
            Self::NnueHead => verilog(name, Head::default()),
            Self::Selector => verilog(name, Selector::new()),
            Self::TranspositionTable => verilog(name, TranspositionTable::new()),
            Self::Vcf => verilog(name, Vcf::new()),
        });
        (format!("{name}.v"), text)
    }
}
