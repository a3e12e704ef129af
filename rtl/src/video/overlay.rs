//! The layers in front of the board, which take over half of the video's memory.
//!
//! | Layer  | Takes the beam at | Fragment at | Colour at |
//! |--------|-------------------|-------------|-----------|
//! | paper  | 9                 | 14          | 19        |
//! | glyphs | 9                 | 16          | 21        |
//! | sprite | 13                | 18          | 23        |

use gomoku_registers::video::PALETTE;

use super::blender::Blender;
use super::sprite::Sprite;
use super::storage::{HostWrite, PowerOn, Region};
use super::text::Text;
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

/// Blends the text and the sprite over `under`. The cycles are those of the whole renderer:
/// `under` enters at 17, and `colour` leaves with `delayed_beam` at 23.
#[derive(LogicBlock, Default)]
pub struct Overlay {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam_at_9: Signal<In, Beam>,
    pub beam_at_13: Signal<In, Beam>,
    pub beam_at_17: Signal<In, Beam>,
    pub under: Signal<In, Rgb>,
    pub delayed_beam: Signal<Out, Beam>,
    pub colour: Signal<Out, Rgb>,
    beam_at_23: Delay<Beam, 6>,
    text: Text,
    sprite: Sprite,
    paper_layer: Blender<INK_BITS>,
    glyph_layer: Blender<INK_BITS>,
    sprite_layer: Blender<PALETTE_BITS>,
}

impl Overlay {
    pub fn new(power_on: &PowerOn) -> Self {
        Self {
            text: Text::new(power_on),
            sprite: Sprite::new(power_on),
            paper_layer: Blender::new(power_on.region(PALETTE)),
            glyph_layer: Blender::new(power_on.region(PALETTE)),
            sprite_layer: Blender::new(Region::zeroed(PALETTE)),
            ..Self::default()
        }
    }
}

impl Logic for Overlay {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beam_at_23, text, sprite, paper_layer, glyph_layer, sprite_layer);
        self.beam_at_23.early.next = self.beam_at_17.val();
        self.delayed_beam.next = self.beam_at_23.late.val();

        connect!(self => text, paper_layer, glyph_layer: host);
        self.text.beam.next = self.beam_at_9.val();
        self.paper_layer.fragment.next = self.text.paper.val();
        self.paper_layer.under.next = self.under.val();
        self.glyph_layer.fragment.next = self.text.glyph.val();
        self.glyph_layer.under.next = self.paper_layer.blended.val();

        connect!(self => sprite, sprite_layer: host);
        self.sprite.beam.next = self.beam_at_13.val();
        self.sprite_layer.fragment.next = self.sprite.fragment.val();
        self.sprite_layer.under.next = self.glyph_layer.blended.val();
        self.colour.next = self.sprite_layer.blended.val();
    }
}
