// The console's sounds, one after another.

/** A sound that would start later than this would lag behind the game. */
const LATEST_START_SECONDS = 0.6;

/** @type {AudioContext | undefined} */
let audio;
let quietAt = 0;

// A browser lets sound start only at a touch or a key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), { capture: true });
}

/** @type {Browser["sound"]} */
export function sound(samples, sampleRate) {
  if (!audio || quietAt > audio.currentTime + LATEST_START_SECONDS) return;
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const start = Math.max(quietAt, audio.currentTime);
  source.connect(audio.destination);
  source.start(start);
  quietAt = start + buffer.duration;
}
