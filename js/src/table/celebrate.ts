import { mayAnimate } from "../ui/dom";
import { CARD_HEIGHT, CARD_WIDTH } from "./geometry";
import type { Table } from "./table";

const DANCERS = 52;
const KEYFRAMES = 48;

/** Send the cards round the table in a ring, and home again. Returns a way to stop them. */
export function celebrate(table: Table): () => void {
  if (!mayAnimate()) return () => {};
  const { width, height } = table.layout;
  const radius = { x: width / 2 - 80, y: height / 2 - 76 };
  const homes = Object.values(table.sprites).filter((pile) => pile.length);
  const dancers = homes.flatMap((pile) => pile.slice(-Math.ceil(DANCERS / homes.length)).reverse());
  const dances = dancers.map((sprite, i) => {
    const atHome = { transform: `${sprite.transform(sprite.at)} rotate(0rad) scale(1)` };
    const round = Array.from({ length: KEYFRAMES + 1 }, (_, k) => {
      const angle = (2 * Math.PI * k) / KEYFRAMES;
      const at = {
        x: (width - CARD_WIDTH) / 2 + radius.x * Math.cos(angle),
        y: (height - CARD_HEIGHT) / 2 - radius.y * Math.sin(angle),
      };
      const turn = Math.PI / 2 - angle;
      return {
        transform: `${sprite.transform(at)} rotate(${turn}rad) scale(.8)`,
        offset: 0.08 + (0.84 * k) / KEYFRAMES,
      };
    });
    const landed = { transform: `${sprite.transform(sprite.at)} rotate(-1turn) scale(1)` };
    const keyframes = [atHome, ...round, landed].map((each) => ({ ...each, zIndex: 200 + i }));
    return sprite.element.animate(keyframes, {
      duration: 4600,
      delay: 350 + (i * 3860) / dancers.length,
    });
  });
  const stop = () => {
    table.element.classList.remove("cf-dancing");
    for (const dance of dances) dance.cancel();
  };
  table.element.classList.add("cf-dancing");
  dances[dances.length - 1].onfinish = stop;
  return stop;
}
