//! Each memory template against an array, with an undefined word exactly where its contract says.

use fastrand::Rng;
use gomoku_bench::Model;
use gomoku_sim::designs;

const CONTENTS: [u64; 8] = [0x111, 0x222, 0x333, 0x444, 0x555, 0x666, 0, 0];

#[derive(Clone, Copy, Default)]
struct Port {
    address: usize,
    writes: bool,
    data: u64,
}

impl Port {
    fn hits(self, other: Self) -> bool {
        self.writes && self.address == other.address
    }
}

/// Powers on, and gives `check` a random pair of ports each cycle, before the clock's edge.
fn for_random_cycles(mut check: impl FnMut(&mut Model, [Port; 2])) {
    for seed in 0..20 {
        let mut model = Model::new(&designs::MEMORIES).recording("memories", seed);
        let mut rng = Rng::with_seed(seed);
        for _ in 0..200 {
            let ports = [0, 1].map(|index| {
                let port = Port {
                    address: rng.usize(..8),
                    writes: rng.u8(..3) == 0,
                    data: rng.u64(..0x1000),
                };
                model.drive(&format!("address_{index}"), port.address as u64);
                model.drive(&format!("write_enable_{index}"), port.writes);
                model.drive(&format!("write_data_{index}"), port.data);
                port
            });
            model.settle();
            check(&mut model, ports);
        }
    }
}

#[track_caller]
fn expect(model: &Model, output: &str, word: u64, undefined: bool) {
    let expected = if undefined { word ^ 0xfff } else { word };
    assert_eq!(model.read(output), expected, "{output} in cycle {}", model.cycles());
}

#[test]
fn memories_with_one_read_port_keep_their_contracts() {
    let (mut words, mut last_write) = (CONTENTS, Port::default());
    for_random_cycles(|model, [write, read]| {
        if model.cycles() == 0 {
            (words, last_write) = (CONTENTS, Port::default());
        }
        let old = words[read.address];
        expect(model, "from_logic_rom", CONTENTS[read.address], false);
        expect(model, "from_mlab", old, write.hits(read) || last_write.hits(read));
        model.tick();
        if write.writes {
            words[write.address] = write.data;
        }
        last_write = write;
        // What is clocked must not follow its address until the next edge.
        model.drive("address_1", read.address as u64 + 1);
        model.settle();
        expect(model, "from_block_rom", CONTENTS[read.address], false);
        expect(model, "from_block_ram", old, false);
        expect(model, "from_clocked_mlab", words[read.address], write.hits(read));
    });
}

#[test]
fn the_dual_ram_serves_two_ports_and_a_collision_is_undefined() {
    let mut words = [0; 8];
    // A word that both ports wrote, and what each meant it to be.
    let mut collided = [None; 8];
    for_random_cycles(|model, ports| {
        if model.cycles() == 0 {
            (words, collided) = ([0; 8], [None::<[u64; 2]>; 8]);
        }
        model.tick();
        for (index, port) in ports.into_iter().enumerate() {
            let (output, other) = (format!("from_dual_ram_{index}"), ports[1 - index]);
            match collided[port.address] {
                _ if port.writes => expect(model, &output, port.data, true),
                None => expect(model, &output, words[port.address], other.hits(port)),
                Some(meant) if !other.hits(port) => {
                    assert!(meant.contains(&(model.read(&output) ^ 0xfff)));
                }
                Some(_) => {}
            }
        }
        let both = ports[0].hits(ports[1]) && ports[1].writes;
        for port in ports.into_iter().filter(|port| port.writes) {
            words[port.address] = port.data;
            collided[port.address] = both.then(|| ports.map(|port| port.data));
        }
    });
}

/// The kit's tests lint the core and its parts.
#[test]
fn the_templates_pass_verilators_lint() {
    let mut verilator = std::process::Command::new("verilator");
    let lint =
        verilator.args(["--lint-only", "-Wall", designs::MEMORIES.verilog]).output().unwrap();
    let warnings = String::from_utf8_lossy(&lint.stderr);
    assert!(lint.status.success() && warnings.is_empty(), "{warnings}");
}
