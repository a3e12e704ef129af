//! An AXI3 master, in place of the HPS's lightweight bridge.

use gomoku_registers::{ACCESS_CYCLES, BusError};

use crate::{Master, Model, Pin};

/// How the address moves from beat to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum BurstKind {
    Fixed,
    Incrementing,
    Wrapping,
}

/// What an address channel carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// Twelve bits, which the response must repeat.
    pub id: u16,
    /// The first byte.
    pub address: u32,
    /// 1 to 16.
    pub beats: u8,
    /// A beat is `1 << size` bytes.
    pub size: u8,
    /// How the address moves.
    pub kind: BurstKind,
}

impl Burst {
    /// Puts the burst on the address channel `aw` or `ar`.
    pub fn offer(self, model: &mut Model, channel: &str) {
        self.drive(model, address_pins(model, channel));
    }

    fn drive(self, model: &mut Model, pins: [Pin; 6]) {
        let beats = u32::from(self.beats);
        let values =
            [self.id.into(), self.address, beats - 1, self.size.into(), self.kind as u32, 1];
        pins.into_iter().zip(values).for_each(|(pin, value)| model.set(pin, value));
    }
}

fn address_pins(model: &Model, channel: &str) -> [Pin; 6] {
    ["id", "addr", "len", "size", "burst", "valid"]
        .map(|name| model.pin(&format!("axi_{channel}{name}")))
}

/// Makes one-word accesses of a model's `axi_` ports, with the board's timing.
pub struct AxiMaster {
    model: Model,
    read_address: [Pin; 6],
    write_address: [Pin; 6],
    /// Valid and ready of AR, R, AW, W and B.
    handshakes: [[Pin; 2]; 5],
    write_data: Pin,
    read_data: Pin,
}

impl AxiMaster {
    /// In cycles, far more than the slave may take.
    const TIMEOUT: u32 = 1000;

    /// Takes over the model's AXI inputs.
    pub fn new(mut model: Model) -> Self {
        for always_high in ["axi_wstrb", "axi_wlast", "axi_rready", "axi_bready"] {
            model.drive(always_high, u64::MAX);
        }
        Self {
            read_address: address_pins(&model, "ar"),
            write_address: address_pins(&model, "aw"),
            handshakes: ["ar", "r", "aw", "w", "b"].map(|channel| {
                ["valid", "ready"].map(|name| model.pin(&format!("axi_{channel}{name}")))
            }),
            write_data: model.pin("axi_wdata"),
            read_data: model.pin("axi_rdata"),
            model,
        }
    }

    /// Runs through the edge at which the slave's `signal` is high, and gives `rdata` at that edge.
    fn await_high(&mut self, signal: Pin) -> Result<u32, BusError> {
        let answer = (0..Self::TIMEOUT).find_map(|_| {
            let data = self.model.is_high(signal).then(|| self.model.get(self.read_data) as u32);
            self.model.tick();
            data
        });
        answer.ok_or(BusError::Timeout("a bus access"))
    }

    fn send(&mut self, [valid, ready]: [Pin; 2]) -> Result<(), BusError> {
        self.model.set(valid, true);
        self.await_high(ready)?;
        self.model.set(valid, false);
        Ok(())
    }
}

impl Master for AxiMaster {
    fn access(&mut self, address: u32, value: Option<u32>) -> Result<u32, BusError> {
        if address >= 1 << 21 {
            return Err(BusError::Address(address));
        }
        let start = self.model.cycles();
        let burst =
            Burst { id: start as u16, address, beats: 1, size: 2, kind: BurstKind::Incrementing };
        let [ar, [r_valid, _], aw, w, [b_valid, _]] = self.handshakes;
        let data = if let Some(value) = value {
            burst.drive(&mut self.model, self.write_address);
            self.model.set(self.write_data, value);
            self.send(aw)?;
            self.send(w)?;
            self.await_high(b_valid)?
        } else {
            burst.drive(&mut self.model, self.read_address);
            self.send(ar)?;
            self.await_high(r_valid)?
        };
        self.model.run((start + ACCESS_CYCLES).saturating_sub(self.model.cycles()));
        Ok(data)
    }

    fn model(&mut self) -> &mut Model {
        &mut self.model
    }
}
