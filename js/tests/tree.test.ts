import assert from "node:assert/strict";
import { test } from "node:test";
import type { MoveTree } from "../src/protocol/payloads";
import { Cursor } from "../src/screens/viewer/cursor";
import { layOutTree } from "../src/screens/viewer/picture";
import { Tree, type TreeOptions } from "../src/screens/viewer/tree";

const BARE = { branches: {}, comments: {}, glyphs: {}, marked: [], gone: [], complete: true };

/** A tree from lines in the order tried. Each letter is a move, and "." is a draw. */
function grow(lines: string[], options: TreeOptions = {}, notes: Partial<MoveTree> = {}) {
  const names = [""];
  const branches: Record<number, number> = {};
  for (const line of lines) {
    for (let length = 1; length <= line.length; length++) {
      if (names.includes(line.slice(0, length))) continue;
      branches[names.length] = names.indexOf(line.slice(0, length - 1));
      names.push(line.slice(0, length));
    }
  }
  const labels = names.map((name) => name.slice(-1).replace(".", ""));
  const tree = new Tree({ ...BARE, labels, branches, ...notes }, options);
  const rows = (open = "") =>
    tree.rows(names.indexOf(open)).map(({ node, indent }) => ">".repeat(indent) + names[node]);
  return { tree, names, rows };
}

test("draws fold into the play that they lead to", () => {
  const { tree, rows } = grow(["..a.b.."]);
  assert.deepEqual(rows(), ["", "..a", "..a.b", "..a.b.."]);
  assert.deepEqual([tree.draws(3), tree.draws(5), tree.draws(7)], [2, 1, 2]);
  assert.equal(tree.playOf(1), 3);
});

test("a draw with a comment or a mark keeps its own row", () => {
  const notes = { comments: { 1: "Hm." }, glyphs: { 2: "?" }, marked: [3] };
  assert.deepEqual(grow([".....a"], {}, notes).rows(), ["", ".", "..", "...", ".....a"]);
});

test("plays that share draws are alternatives, and the newest carries the line on", () => {
  const { tree, rows } = grow(["...ab", "c", ".de"]);
  assert.deepEqual(rows(), ["", ">...a", ">...ab", ">c", ".d", ".de"]);
  assert.equal(tree.lineCount, 3);
});

test("the main line is not indented, and may stop short of a line's end", () => {
  const { tree, names, rows } = grow(["abc", "ade"], { main: 2 });
  assert.deepEqual(rows(), ["", "a", ">ad", ">ade", "ab", "abc"]);
  const ends = ["a", "ad", "abc"].map((name) => names[tree.endOf(names.indexOf(name))]);
  assert.deepEqual(ends, ["ab", "ade", "abc"]);
});

test("a trap shows at its fork, and its line once it is entered", () => {
  const { rows } = grow(["abc", "axy"], { main: 3, hasTraps: true }, { glyphs: { 4: "??" } });
  assert.deepEqual(rows(), ["", "a", "ab", "abc"]);
  assert.deepEqual(rows("a"), ["", "a", ">ax", "ab", "abc"]);
  assert.deepEqual(rows("axy"), ["", "a", ">ax", ">axy", "ab", "abc"]);
});

test("a tour follows the order tried and backs up between lines", () => {
  const { tree, names } = grow(["..ab", "..ac", "d", ".e"]);
  const visits = tree.tour().map(({ node, back }) => (back ? "<" : "") + names[node]);
  assert.deepEqual(visits, ["", "..a", "..ab", "<..a", "..ac", "<", "d", "<", ".e"]);
});

test("a very deep tree needs no recursion", () => {
  const labels = Array<string>(100_000).fill("a");
  const tree = new Tree({ ...BARE, labels });
  assert.equal(tree.rows(0).length, 100_000);
  assert.equal(tree.endOf(0), 99_999);
});

test("a cursor steps by plays, also from between two draws", () => {
  const cursor = new Cursor(grow(["..a.b"], { main: 5 }).tree, "plays");
  const after = (step: () => void) => {
    step();
    return cursor.index;
  };
  const [forward, back] = [() => cursor.forward(), () => cursor.back()];
  assert.deepEqual([forward, forward, forward, back].map(after), [3, 5, 5, 3]);
  assert.deepEqual([() => cursor.seek(1), forward].map(after), [1, 3]);
  assert.deepEqual([() => cursor.seek(4), back, back, back].map(after), [4, 3, 0, 0]);
});

test("a cursor keeps its side line while the tree grows, and backs out onto the main line", () => {
  const cursor = new Cursor(grow(["abc", "axy"], { main: 3 }).tree, "plays");
  cursor.goTo(1, 4);
  cursor.setTree(grow(["abc", "axy", "z"], { main: 3 }).tree);
  cursor.forward();
  assert.deepEqual([cursor.node, cursor.isAside], [4, true]);
  cursor.back();
  assert.deepEqual([cursor.node, cursor.isAside, cursor.next], [1, false, 2]);
});

test("in the picture, each end has a column and a position stands over its plays", () => {
  const { tree, names } = grow(["ab", "a.c", "d"]);
  const places = [...layOutTree(tree)].map(([node, place]) => `${names[node]} ${place}`);
  assert.deepEqual(places, [" 1.25,0", "a 0.5,1", "ab 0,2", "a.c 1,2", "d 2,1"]);
});
