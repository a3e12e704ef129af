//! The blocks that can be written on their own.

use clap::ValueEnum;
use gomoku_kit::Game;
use gomoku_rtl::accelerator::Accelerator;
use gomoku_rtl::video::{PixelRate, VgaTiming, Video};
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
    /// The small design: a game for two at the board's keys
    Game,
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
        });
        (format!("{name}.v"), text)
    }
}
