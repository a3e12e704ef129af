/** What Emscripten makes of ../video/pins.cpp. */
export default function powerOn(options: { wasmBinary: ArrayBuffer }): Promise<{
  HEAPU8: Uint8Array;
  _write_word(word: number, value: number): void;
  _next_frame(): number;
  _cycle_count(): number;
}>;
