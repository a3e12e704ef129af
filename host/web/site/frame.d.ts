// What the console and the page say to each other, as JSON. The Rust types of the same names have the details.

type Stone = "Black" | "White";
type Button = "Up" | "Down" | "Left" | "Right" | "A" | "B" | "X" | "Y" | "Start";
type Tone = "Plain" | "Quiet" | "Accent" | "Good" | "Bad";
type Point = { column: number; row: number };
type Mark = "Forbidden" | "Hint" | "Suggestion" | "Threat" | "Book" | { Ghost: Stone } | { Proposal: Stone };
type Row = { label: string; value: string; adjustable: boolean; detail: string; choices: string[] };
type Card = { stone: Stone; title: string; hurried: boolean; detail: string; clock: string; wins: number; active: boolean };
type Graph = { values: number[]; span: number; cursor: number | null; flags: [number, string][] };
type Keypad = { text: string; chosen: number; longest: number };

/** What each kind of widget holds. */
interface Widgets {
  Logo: undefined;
  Gap: undefined;
  Stretch: undefined;
  Heading: string;
  Text: [string, Tone];
  Centred: [string, Tone];
  Excerpt: [string, number];
  Trophy: [Stone | null, string];
  Defeat: string;
  Card: Card;
  SeriesScore: [string, number][];
  Menu: [Row[], number];
  Keypad: Keypad;
  EvaluationBar: number;
  Progress: number;
  Graph: Graph;
  Legend: [Mark, string];
  Readout: [string, string][];
}
type Widget = keyof Widgets | Partial<Widgets>;

interface Board {
  size: number;
  position: string;
  stones: { point: Point; stone: Stone; number: number | null; isLast: boolean }[];
  toMove: Stone;
  cursor: Point | null;
  aimed: Point | null;
  marks: [Point, Mark][];
  scores: [Point, number][];
  labels: [Point, string][];
  winningLine: Point[];
  remark: string | null;
}

interface Frame {
  screen: string;
  address: string;
  depth: number;
  layout: "LargeBoard" | "SmallBoard";
  theme: string;
  hasPad: boolean;
  isModal: boolean;
  previewsRows: boolean;
  canSeek: boolean;
  rules: string;
  board: Board;
  panel: Widget[];
  rowIds: string[];
  moves: { line: [Stone, string][]; shown: number } | null;
  toolbar: { button: Button | null; label: string }[];
  listing: { query: string; first: number; total: number } | null;
  chances: Graph | null;
}

type Seek = "Start" | "End" | "Back" | "Forward" | { To: number };
type Intent =
  | { Point: Point }
  | { Cursor: Point }
  | { Row: [string, Button] }
  | { Select: string }
  | { Value: [string, number] }
  | { Hint: Button }
  | { Text: string }
  | { Seek: Seek }
  | { Search: string }
  | "Back";

/** Tells the console what a person has asked for, and with which click if any. */
type Send = (intent: Intent, click?: MouseEvent) => void;
