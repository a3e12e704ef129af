//! Samples to the default device of Windows or macOS, both of which mix in floating point.

use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::SAMPLE_HZ;

/// What the device's buffer may still hold when the last sample has been taken.
const TAIL: Duration = Duration::from_millis(60);

/// Returns once they have been heard. The device is opened for each sound, as it may have changed.
pub fn play(samples: Vec<i16>) {
    let length = Duration::from_secs(samples.len() as u64) / SAMPLE_HZ;
    if let Some(_stream) = start(samples) {
        std::thread::sleep(length + TAIL);
    }
}

fn start(samples: Vec<i16>) -> Option<cpal::Stream> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let step = f64::from(SAMPLE_HZ) / f64::from(config.sample_rate.0);
    let (channels, mut place) = (config.channels.into(), 0.0_f64);
    let fill = move |buffer: &mut [f32], _: &_| {
        for frame in buffer.chunks_mut(channels) {
            let level = |index| samples.get(index).map_or(0.0, |&it| f64::from(it) / 32768.0);
            let [before, after] = [0, 1].map(|next| level(place as usize + next));
            frame.fill((before + (after - before) * place.fract()) as f32);
            place += step;
        }
    };
    let stream = device.build_output_stream(&config, fill, drop, None).ok()?;
    stream.play().ok().map(|()| stream)
}
