import { picture } from "./dom";

const PATHS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
  finish: "M5 21V4c5-3 9 3 14 0v10c-5 3-9-3-14 0",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 14",
  deal: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2m5 6v6m-3-3h6",
  options: "M4 6h16M4 12h16M4 18h16M9 4v4m7 2v4m-8 2v4",
  turn: "M20 4v5h-5m4.5 0a8 8 0 1 0 .5 5",
  cross: "m6 6 12 12M18 6 6 18",
  enlarge: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  shrink: "M9 4v5H4m16 0h-5V4m0 16v-5h5M4 15h5v5",
  panel: "M4 5h16v14H4zm10 0v14",
  home: "M5 4h14M12 20V8m-5 5 5-5 5 5",
  solution: "M11 12a4 4 0 1 0 0 .1m0-.1h10v4m-4-4v3",
  question: "M8 8.5a4 4 0 1 1 5.5 3.7c-1 .5-1.5 1.3-1.5 2.8m0 4v.1",
  pen: "m4 20 1-5L16 4l4 4L9 19zm10-14 4 4",
  more: "m7 10 5 5 5-5",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "m15 5-8 7 8 7",
  forward: "m9 5 8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  keyBack: "m9 6-6 6 6 6m7-12v8m0 4v.01",
  keyForward: "m15 6 6 6-6 6M8 6v8m0 4v.01",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14m8-14v14",
};

export type Icon = keyof typeof PATHS;

export const icon = (name: Icon) =>
  picture(`cf-icon cf-icon-${name}`, `<svg viewBox="0 0 24 24"><path d="${PATHS[name]}"/></svg>`);
