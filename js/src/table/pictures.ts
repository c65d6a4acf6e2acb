// Cards are drawn as images. As inline markup, their thousands of shapes slow every frame.
import { cardBack, cardFace, fourColours } from "./art";

export const SVG = "http://www.w3.org/2000/svg";

/** The CSS variables that give each suit a colour of its own. */
export const FOUR_COLOURS = Object.entries(fourColours)
  .map(([suit, colour]) => `--canfield-suit-${suit}:${colour}`)
  .join(";");

function image(markup: string, style = ""): string {
  const file = `<svg xmlns='${SVG}' viewBox='0 0 100 140' style='${style}'>${markup}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(file)}")`;
}

export const BACK_IMAGE = image(cardBack());

export const faceImage = (card: string, fourColour: boolean) =>
  image(cardFace(card), fourColour ? FOUR_COLOURS : "");
