//! The video timing of the whole core, measured from its pins alone.

use gomoku_bench::{Model, Monitor, Sample};
use gomoku_scene::{Art, Scene, render};
use gomoku_sim::designs;

use crate::scenes::assert_same_picture;

/// One axis of a video mode, in pixels or in lines.
#[derive(Debug, PartialEq)]
struct AxisTiming {
    visible: usize,
    front_porch: usize,
    sync: usize,
    back_porch: usize,
    total: usize,
    sync_active_high: bool,
}

/// Measures levels of sync and of blank_n, and checks that every whole period is the same.
fn measure(levels: &[(bool, bool)]) -> AxisTiming {
    // The pulse is the level that the pin has less often.
    let active = 2 * levels.iter().filter(|level| level.0).count() < levels.len();
    let starts: Vec<_> =
        (1..levels.len()).filter(|&i| levels[i].0 == active && levels[i - 1].0 != active).collect();
    let mut periods = starts
        .windows(2)
        .map(|pair| &levels[pair[0]..pair[1]])
        .filter(|period| period.iter().any(|level| level.1));
    let period = periods.next().expect("no whole period with a picture");
    assert!(periods.all(|other| other == period), "the periods differ");
    let runs: Vec<_> = period.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    let [sync, back_porch, visible, front_porch] = runs[..] else {
        panic!("a period has the parts {runs:?}")
    };
    AxisTiming {
        visible,
        front_porch,
        sync,
        back_porch,
        total: period.len(),
        sync_active_high: active,
    }
}

/// What the DAC takes in on each rising edge of `vga_clk`, and the cycles between two edges.
fn watch(model: &mut Model, pixels: usize) -> (Vec<Sample>, u64) {
    let (monitor, clk, sync_n) =
        (Monitor::new(model), model.pin("vga_clk"), model.pin("vga_sync_n"));
    let (mut samples, mut edges) = (Vec::new(), Vec::new());
    while samples.len() < pixels {
        assert!(model.cycles() < 8 * pixels as u64, "vga_clk does not toggle");
        let (before, was_high) = (monitor.sample(model), model.is_high(clk));
        model.tick();
        if model.is_high(clk) && !was_high {
            assert_eq!(monitor.sample(model), before, "a pin moved as vga_clk rose");
            assert!(!model.is_high(sync_n));
            samples.push(before);
            edges.push(model.cycles());
        }
    }
    let period = edges[1] - edges[0];
    assert!(edges.windows(2).all(|pair| pair[1] - pair[0] == period), "vga_clk is uneven");
    (samples, period)
}

/// One test, because simulating the whole core is what takes the time.
#[test]
fn with_every_input_low_the_core_shows_its_power_on_picture_in_vesa_timing() {
    let mut model = Model::new(&designs::GOMOKU_CORE);
    let (samples, cycles_per_pixel) = watch(&mut model, 2 * 800 * 525);
    assert!(
        samples.iter().all(|sample| sample.visible || sample.colour == 0),
        "colour in blanking"
    );

    let horizontal =
        measure(&samples.iter().map(|sample| (sample.hs, sample.visible)).collect::<Vec<_>>());
    let first_pixel = samples.iter().position(|sample| sample.visible).unwrap();
    let lines = samples[first_pixel..].chunks_exact(horizontal.total);
    let vertical = measure(&lines.map(|line| (line[0].vs, line[0].visible)).collect::<Vec<_>>());
    let pixel_mhz = 50.0 / cycles_per_pixel as f64;
    let line_khz = 1e3 * pixel_mhz / horizontal.total as f64;
    let frame_hz = 1e3 * line_khz / vertical.total as f64;
    insta::assert_snapshot!(
        "vga",
        format!(
            "{pixel_mhz:.3} MHz, {line_khz:.3} kHz, {frame_hz:.2} Hz\npixels: {horizontal:#?}\nlines: {vertical:#?}"
        )
    );

    // VESA's 640x480 at 60 Hz, whose borders count here as porch.
    let vesa = |visible, front_porch, sync, back_porch, total| AxisTiming {
        visible,
        front_porch,
        sync,
        back_porch,
        total,
        sync_active_high: false,
    };
    assert_eq!((horizontal, vertical), (vesa(640, 16, 96, 48, 800), vesa(480, 10, 2, 33, 525)));

    let pixels = samples
        .iter()
        .filter(|sample| sample.visible)
        .map(|sample| sample.colour)
        .take(640 * 480)
        .collect();
    assert_same_picture(
        "power-on",
        &gomoku_scene::Frame { pixels },
        &render(&Scene::power_on(), &Art::default()),
    );
}
