/** What the console asks of the browser. None of these may call the console before it returns. */
interface Surroundings {
  /** Drops any assignment in hand, and starts this one if there is one. */
  think(assignment?: string): void;
  sound(samples: Int16Array, hertz: number): void;
  /** Shakes a pad, or all of them. The motors run from 0 to 1. */
  rumble(pad: number | undefined, strong: number, weak: number, milliseconds: number): void;
  /** Tells a screen reader. */
  announce(text: string): void;
  /** The picture may have changed, and the console is next to tick after so many milliseconds. */
  stir(wake?: number): void;
  /** The local date, as 2024-04-25. */
  today(): string;
}
