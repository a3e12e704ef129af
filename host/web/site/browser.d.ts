/** What the console asks of the browser. None of these may call the console before it returns. */
interface Browser {
  /** Queues a task for the engine. */
  start(id: number, message: string): void;
  /** Stops that task, or never starts it. */
  cancel(id: number): void;
  /** Stores a value, or with none removes it, and later answers. */
  put(id: number, name: string, bytes: Uint8Array | undefined): void;
  sound(samples: Int16Array, hertz: number): void;
  /** Shakes a pad, or all of them. The motors run from 0 to 1. */
  rumble(pad: number | undefined, strong: number, weak: number, milliseconds: number): void;
  /** Tells a screen reader. */
  announce(text: string): void;
  /** Shows a message for a while, and tells a screen reader. */
  notify(text: string): void;
  /** The frame may have changed, and the console needs its next tick after this many milliseconds. */
  schedule(wake?: number): void;
  /** The local date, as 2024-04-25. */
  today(): string;
}
