//! The layers in front of the board, which take over half of the video's memory.
//!
//! | Layer  | Takes the beam at | Paint at | Colour at |
//! |--------|-------------------|----------|-----------|
//! | paper  | 9                 | 14       | 19        |
//! | glyphs | 9                 | 16       | 21        |
//! | sprite | 13                | 18       | 23        |

use gomoku_registers::video::PALETTE;

use super::blend::Blend;
use super::sprite::Sprite;
use super::store::{Portion, PowerOn, Update};
use super::text::Text;
use super::timing::Beam;
use crate::delay::Delay;
use crate::prelude::*;

#[derive(LogicBlock)]
pub struct Overlay {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub beam_at_9: Signal<In, Beam>,
    pub beam_at_13: Signal<In, Beam>,
    pub beam_at_17: Signal<In, Beam>,
    /// At 17.
    pub under: Signal<In, Bits<24>>,
    /// These two at 23.
    pub late_beam: Signal<Out, Beam>,
    pub colour: Signal<Out, Bits<24>>,
    beam_at_23: Delay<Beam, 6>,
    text: Text,
    sprite: Sprite,
    paper_layer: Blend<5>,
    glyph_layer: Blend<5>,
    sprite_layer: Blend<8>,
}

impl Overlay {
    pub fn new(power_on: &PowerOn) -> Self {
        crate::block!(Self {
            text: Text::new(power_on),
            sprite: Sprite::new(power_on),
            paper_layer: Blend::new(Portion::of(PALETTE, power_on)),
            glyph_layer: Blend::new(Portion::of(PALETTE, power_on)),
            sprite_layer: Blend::new(Portion::blank(PALETTE));
            clock, update, beam_at_9, beam_at_13, beam_at_17, under, late_beam, colour, beam_at_23
        })
    }
}

impl Logic for Overlay {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, beam_at_23, text, sprite, paper_layer, glyph_layer, sprite_layer);
        self.beam_at_23.early.next = self.beam_at_17.val();
        self.late_beam.next = self.beam_at_23.late.val();

        self.text.update.next = self.update.val();
        self.text.beam.next = self.beam_at_9.val();
        self.paper_layer.update.next = self.update.val();
        self.paper_layer.paint.next = self.text.paper.val();
        self.paper_layer.under.next = self.under.val();
        self.glyph_layer.update.next = self.update.val();
        self.glyph_layer.paint.next = self.text.glyph.val();
        self.glyph_layer.under.next = self.paper_layer.blended.val();

        self.sprite.update.next = self.update.val();
        self.sprite.beam.next = self.beam_at_13.val();
        self.sprite_layer.update.next = self.update.val();
        self.sprite_layer.paint.next = self.sprite.paint.val();
        self.sprite_layer.under.next = self.glyph_layer.blended.val();
        self.colour.next = self.sprite_layer.blended.val();
    }
}
