//! The DesignWare SD controller with its DMA, and in it an SDHC card that can only be read.

use crate::{Memory, word};

const CONTROL: u32 = 0x00;
const BYTES: u32 = 0x20;
const ARGUMENT: u32 = 0x28;
const COMMAND: u32 = 0x2C;
const RESPONSE: u32 = 0x30;
const INTERRUPTS: u32 = 0x44;
const DESCRIPTORS: u32 = 0x88;
const DMA_STATUS: u32 = 0x8C;

const HAS_DATA: u32 = 1 << 9;
const CLOCK_ONLY: u32 = 1 << 21;
const START: u32 = 1 << 31;
const COMMAND_DONE: u32 = 1 << 2;
const DATA_DONE: u32 = 1 << 3;

pub struct Controller {
    card: Vec<u8>,
    registers: [u32; 64],
}

impl Controller {
    pub fn new(card: Vec<u8>) -> Self {
        Self { card, registers: [0; 64] }
    }

    pub fn read(&self, offset: u32) -> u32 {
        let value = self.registers[offset as usize / 4];
        // Resets, commands and transfers all end at once.
        match offset {
            CONTROL => value & !7,
            COMMAND => value & !START,
            DMA_STATUS => 3,
            _ => value,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, memory: Memory) {
        let register = &mut self.registers[offset as usize / 4];
        *register = if offset == INTERRUPTS { *register & !value } else { value };
        if offset == COMMAND && value & (START | CLOCK_ONLY) == START {
            self.obey(value, memory);
        }
    }

    fn obey(&mut self, command: u32, memory: Memory) {
        let (index, argument) = (command & 0x3F, self.read(ARGUMENT));
        let size = (self.card.len() >> 19) as u32 - 1;
        let response = match index {
            8 => [argument, 0, 0, 0],
            // Ready, high capacity, 2.7 to 3.6 V.
            41 => [0xC0FF_8000, 0, 0, 0],
            // The CSD, lowest word first.
            9 => [0x0A40_0000, size << 16 | 0x7F80, 0x5B59_0000 | size >> 16, 0x400E_0032],
            // Ready for data.
            _ => [0x900, 0, 0, 0],
        };
        self.registers[RESPONSE as usize / 4..][..4].copy_from_slice(&response);
        self.registers[INTERRUPTS as usize / 4] |= COMMAND_DONE;
        if command & HAS_DATA != 0 {
            let source = match index {
                17 | 18 => &self.card[512 * argument as usize..],
                // The SCR: a bus of one or four bits.
                51 => &[0, 5, 0, 0, 0, 0, 0, 0],
                6 | 13 => &[0; 64][..],
                _ => panic!("the card was sent command {index}"),
            };
            let (mut data, mut next) =
                (&source[..self.read(BYTES) as usize], self.read(DESCRIPTORS));
            while !data.is_empty() {
                let descriptor = memory.read(next, 16);
                let (piece, rest) = data.split_at(data.len().min(word(&descriptor, 4) as usize));
                memory.write(word(&descriptor, 8), piece);
                (data, next) = (rest, word(&descriptor, 12));
            }
            self.registers[INTERRUPTS as usize / 4] |= DATA_DONE;
        }
    }
}
