// Card pictures as SVG markup. canfield_widget/drawing/art.py explains the format of art.json,
// and draws the same cards for the static diagrams.
import { colours, face, paints, parts } from "../../../canfield_widget/drawing/art.json";

/** Diamonds stay warm and clubs cool, because piles are built in alternating colours. */
export { fourColours } from "../../../canfield_widget/drawing/art.json";

/** Here CSS colours the back, so what is drawn on it must suit any colour. */
const PAINTS = {
  ...paints,
  "paper-back": `${paints.paper} fill-rule='evenodd'`,
  "lattice-back": `${paints.lattice} style='stroke:#fff5'`,
  "seal-back": `${paints.seal} style='fill:#0e1a38e6'`,
};

function forSuit<T>(table: Record<string, T>, name: string, suit: string): T | undefined {
  return table[`${name}-${suit}`] ?? table[name];
}

function layer(text: string, suit: string): string {
  const [, paint = "", part, rest = ""] = /^(\w*) ?(?:@(\w+) ?)?(.*)/.exec(text) ?? [];
  const style = forSuit(PAINTS, paint, suit) ?? "";
  if (!part) return `<path ${style} d='${rest}'/>`;
  const inner = (forSuit<string[]>(parts, part, suit) ?? [])
    .map((each) => layer(each, suit))
    .join("");
  const transform = rest && `transform='${rest.replace("turn", "rotate(180 0 140)")}'`;
  return style || transform ? `<g ${style} ${transform}>${inner}</g>` : inner;
}

function picture(box: string, layers: string[], suit = "", transform = "scale(1)"): string {
  const colour = forSuit(colours, suit, "");
  const style = colour ? ` style='color:var(--canfield-suit-${suit},${colour})'` : "";
  const body = layers.map((each) => layer(each, suit)).join("");
  return `<svg viewBox='${box}' aria-hidden='true'${style}><g transform='${transform}'>${body}</g></svg>`;
}

const wholeCard = (layers: string[], suit?: string) =>
  picture("0 0 100 140", layers, suit, "matrix(.5 0 0 .5 50 0)");

/** The face of a card such as "TH". */
export function cardFace([rank, suit]: string): string {
  const layers = face.map((each) => each.replace("*", rank ?? ""));
  return wholeCard(layers, suit);
}

/** The back, with a hole in place of its ground. */
export function cardBack(): string {
  const [, ground, ...ornaments] = parts.back;
  return wholeCard([parts.card[0] + ground.replace("navy ", ""), ...ornaments], "back");
}

/** A square suit symbol, in the suit's colour. */
export const suitIcon = (suit: string): string => picture("-24 -24 48 48", ["@pip"], suit);

/** A square rank index ("A", "2" ... "T", "J", "Q", "K"), in the colour of the text around it. */
export const rankIcon = (rank: string): string => picture("-24 -24 48 48", [`@rank${rank}`]);
