import "../styles/table.css";
import "../styles/annotations.css";
import "../styles/controls.css";
import "../styles/shell.css";
import "../styles/dialogs.css";
import "../styles/picker.css";
import "../styles/moves.css";
import "../styles/board.css";
import "../styles/replay.css";
import "../styles/exercise.css";
import { connect, type Link, type Model, pollWhilePending } from "../protocol/connection";
import { mendAnywidget } from "../protocol/mending";
import { mountCourse } from "../screens/course";
import { mountExercise } from "../screens/exercise";
import { mountGame } from "../screens/game/game";
import { mountReplay } from "../screens/replay";
import { makeRoot } from "../ui/root";

/** Each widget's `_kind`, with its name for a screen reader and the code that draws it. */
const KINDS: Record<string, [string, (root: HTMLElement, link: Link) => unknown]> = {
  game: ["Canfield solitaire", mountGame],
  replay: ["Canfield replay", mountReplay],
  exercise: ["Canfield exercise", mountExercise],
  course: ["Canfield course", mountCourse],
};

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const removal = new AbortController();
  const link = connect(model, el, removal.signal);
  const [label, mount] = KINDS[link.get<string>("_kind")];
  mount(makeRoot(el, label, removal.signal), link);
  pollWhilePending(link);
  mendAnywidget(model, el).catch(console.warn);
  return () => removal.abort();
}

export default { render };
