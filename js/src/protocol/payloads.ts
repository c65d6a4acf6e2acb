// Written by `python -m tests.test_payloads`. The Python types have the comments.

// canfield_widget.view.board

export type Tone = "plain" | "hint" | "refusal";

export type Outcome = "trying" | "solved" | "failed" | "shown";

export interface Pending {
  poll: string | null;
  wait: number | null;
}

export interface Answer {
  id: string;
  refusal?: string;
  stale?: boolean;
  rules?: Array<[string, string]>;
}

export interface Page {
  name: string;
  html: string;
}

export interface Sentence {
  id: number;
  text: string;
  tone: "plain" | "hint" | "refusal";
  arrow: ArrowView | null;
}

export interface Task {
  prompt: string;
  within: number | null;
  offersFinish: boolean;
  hasHint: boolean;
  isCutOff?: boolean;
  outcome: "trying" | "solved" | "failed" | "shown";
  feedback: string;
  spread: Array<string>;
  draw: number;
}

export interface PositionView {
  shape: Shape;
  frame: Frame;
  legal: Array<[string, number, string]>;
  taps: Array<[string, number, string]>;
  status: "playing" | "won" | "stuck";
  moveCount: number;
  canUndo: boolean;
  canRedo: boolean;
  canFinish: boolean;
  hasSafeCards: boolean;
  said: string;
  brief: string;
  trail: Array<Frame>;
}

export interface View {
  shape: Shape;
  frame: Frame;
  legal: Array<[string, number, string]>;
  taps: Array<[string, number, string]>;
  status: "playing" | "won" | "stuck";
  moveCount: number;
  canUndo: boolean;
  canRedo: boolean;
  canFinish: boolean;
  hasSafeCards: boolean;
  said: string;
  brief: string;
  trail: Array<Frame>;
  game: number;
  revision: number;
  seconds: number;
  ticking: boolean;
  answer: Answer | null;
  note: Sentence | null;
  settings: Record<string, unknown>;
  comment: string;
  marks: MarksView;
  controls: Array<string> | null;
  disabled: boolean;
  problem?: string | null;
  light?: "winnable" | "unwinnable" | "unknown" | null;
  odds?: Gauge | null;
  node?: number;
  canRestore?: boolean;
  reviewing?: [number, number] | null;
  retrying?: boolean;
  picker?: Picker;
  win?: Win;
  watching?: boolean;
  task?: Task;
}

// canfield_widget.view.coaching

export interface PlayFigure {
  pile: string;
  index: number;
  text: string;
}

export interface Gauge {
  text: string;
  interval: [number, number];
  summary: string;
  figures: Array<PlayFigure>;
  others: string;
}

export interface BoardReview {
  review: ReviewView;
  isLost: boolean;
}

// canfield_widget.view.intents

export type Intent = PlainIntent | MoveIntent | TapIntent | RulesIntent | DealIntent | KeptIntent | RealTableIntent | NameIntent | RenameIntent | PanelIntent | NodeIntent | CommentIntent | SettingIntent | FollowIntent | RevealIntent | SideMoveIntent;

export interface Stamp {
  game: number;
  revision: number;
  seconds: number;
  running: boolean;
}

export interface PlainIntent {
  type: "undo" | "redo" | "restart" | "finish" | "safe" | "review" | "endReview" | "whyLost" | "practise" | "endPractice" | "delete" | "restore" | "download" | "resetRecord" | "hint" | "rewind" | "solution" | "dismiss" | "stop" | "again" | "show" | "viewerAccept" | "viewerStop";
}

export interface MoveIntent {
  type: "move";
  move: string;
}

export interface TapIntent {
  type: "tap";
  pile: string;
  count: number;
}

export interface RulesIntent {
  type: "describe" | "daily";
  rules: Record<string, unknown>;
}

export interface DealIntent {
  type: "new";
  rules?: Record<string, unknown>;
  deal?: string;
  difficulty?: unknown;
}

export interface KeptIntent {
  type: "reopen" | "rewatch";
  kept: string;
}

export interface RealTableIntent {
  type: "realTable";
  rules: Record<string, unknown>;
  table: Record<string, string>;
}

export interface NameIntent {
  type: "name";
  cards: string;
}

export interface RenameIntent {
  type: "rename";
  wrong: string;
  right: string;
  pile?: string;
}

export interface PanelIntent {
  type: "panel";
  open: boolean;
}

export interface NodeIntent {
  type: "goto" | "retry";
  node: number;
}

export interface CommentIntent {
  type: "comment";
  node: number;
  text: string;
}

export interface SettingIntent {
  type: "set";
  name: string;
  value: unknown;
}

export interface FollowIntent {
  type: "follow" | "play";
  node: number;
}

export interface SideMoveIntent {
  type: "viewerMove";
  node: number;
  move?: string;
  pile?: string;
  count?: number;
}

export interface RevealIntent {
  type: "viewerReveal";
  reveal: boolean;
}

// canfield_widget.view.menu

export type RuleFields = Record<string, unknown>;

export type Rows = Array<[string, string]>;

export interface KeptGame {
  id: string;
  name: string;
  date: string;
  text: string;
  isWon: boolean;
  moves: number;
}

export interface Daily {
  title: string;
  rules: Record<string, unknown>;
  streak: number;
  isWon: boolean;
}

export interface Menu {
  title: string;
  deal: string | null;
  rules: Record<string, unknown>;
  table: Array<[string, string]>;
  presets: Array<[string, Record<string, unknown>]>;
  dailies: Array<Daily>;
  recent: Array<KeptGame>;
  record: Array<[string, string]> | null;
  results: Array<KeptGame>;
}

export interface Win {
  title: string;
  text: string;
  isOwn: boolean;
  share?: string;
}

// canfield_widget.view.picker

export interface Picker {
  question: string | null;
  possible: Array<string>;
  unknown: number;
  named: Record<string, Array<string>>;
}

// canfield_widget.view.replay

export type ReplayStep = [[string, number, string], number, ArrowView | null, Record<string, [number, string]>, number | null, number | null];

export interface Reply {
  id: string;
  node?: number;
  refusal?: string;
}

export interface Live {
  legal: Array<Array<[string, number, string]>>;
  reply: Reply | null;
  remark: [number, string] | null;
  offer: "search" | "review" | null;
  working: "explain" | "search" | "review" | null;
  unjudged: Array<number>;
  problem: string | null;
}

export interface ReplayView {
  serial: number;
  title: string;
  verdict: "winnable" | "unwinnable" | "unknown" | null;
  summary: string;
  opening: string;
  ending: string;
  shape: Shape;
  draw: number;
  start: Frame;
  tree: MoveTree;
  end: number;
  followed: number;
  isSearch: boolean;
  steps: Array<[[string, number, string], number, ArrowView | null, Record<string, [number, string]>, number | null, number | null]>;
  stepOf: Array<number>;
  texts: Array<string>;
  revealed: boolean;
  hidden: Array<Record<string, string>> | null;
  landmarks: Record<string, string>;
  marks: Record<string, MarksView>;
  verdicts: Record<string, "winnable" | "unwinnable" | "unknown">;
  blocked: number | null;
  review: ReviewView | null;
  live?: Live;
}

// canfield_widget.view.review

export interface ReviewMark {
  node: number;
  before: number;
  sign: string;
  text: string;
  arrows: Array<ArrowView>;
}

export interface ReviewView {
  nodes: Array<number>;
  chances: Array<[string, number, number]>;
  summary: string;
  marks: Array<ReviewMark>;
}

// canfield_widget.view.table

export type Transfer = [string, number, string];

export interface Shape {
  piles: number;
  decks: number;
  base: string;
  reserve: number;
  openReserve: boolean;
  wasteFan: number;
}

export interface Frame {
  piles: Record<string, [number, string]>;
  passesLeft: number | null;
  score: number | null;
}

export interface ArrowView {
  transfer: [string, number, string];
  tone?: "winning" | "losing" | "forbidden";
  meaning?: string;
  label?: string;
}

export interface Highlight {
  pile: string;
  index?: number;
}

export interface MarksView {
  arrows: Array<ArrowView>;
  marked: Array<Highlight>;
}

// canfield_widget.view.task

export interface CourseView {
  title: string;
  index: number;
  solved: Array<boolean>;
  view: View;
  results: Record<string, unknown> | null;
}

export interface StoredTable {
  frame: Frame;
  status: "playing" | "won" | "stuck";
  draw: number;
  legal?: Array<[string, number, string]>;
  taps?: Array<[string, number, string]>;
  finish?: string;
  said?: Record<string, number>;
  refusals?: Record<string, Array<number>>;
}

export interface StoredStop {
  table: number;
  outcome: "trying" | "solved" | "failed" | "shown";
  feedback: number;
  next?: Record<string, number>;
}

export interface ShownMove {
  move: string;
  text: string;
  arrow: ArrowView;
  seconds: number;
}

export interface StoredExercise {
  view: View;
  tables: Array<StoredTable>;
  stops: Array<StoredStop>;
  texts: Array<string>;
  hint: string;
  over: string;
  answer: Array<ShownMove>;
  closing: string;
}

export interface StoredCourse {
  title: string;
  exercises: Array<StoredExercise>;
  results: Record<string, unknown> | null;
}

// canfield_widget.view.tree

export interface MoveTree {
  labels: Array<string>;
  branches: Record<string, number>;
  comments: Record<string, string>;
  glyphs: Record<string, string>;
  marked: Array<number>;
  gone: Array<number>;
  complete: boolean;
}
