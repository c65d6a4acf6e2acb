// A course: one exercise at a time, under a bar with the progress, Next and the results.

import type { Link } from "../protocol/connection";
import { LOST } from "../protocol/intents";
import type { CourseView } from "../protocol/payloads";
import { action, Dialogs } from "../ui/dialog";
import {
  attributes,
  button,
  div,
  download,
  element,
  focusRoot,
  setShown,
  setText,
  span,
} from "../ui/dom";
import type { Board } from "./board";
import { mountExercise } from "./exercise";

/** The file to hand in, as lessons/results.py has it. */
export interface Results {
  exercises: Effort[];
}
export interface Effort {
  id: string;
  attempts: string[];
  playing: string;
  answer_shown: boolean;
}

/** A link to one exercise of the course at the end of `link`, for as long as it is on show. */
export function exerciseLink(link: Link, signal: AbortSignal): Link {
  let course = link.get<CourseView>("_course");
  const { index } = course;
  const isCurrent = () => link.get<CourseView | null>("_course")?.index === index;
  return {
    ...link,
    signal,
    get<T>(name: string) {
      if (isCurrent()) course = link.get<CourseView>("_course");
      if (name === "_view") return course.view as T;
      if (name === "solved") return course.solved[index] as T;
      return (link.get(name) || course.view.settings[name]) as T;
    },
    send: (message) => link.send({ type: "course", index, message }),
    watch(names, listener) {
      link.watch.call(this, [...names, "_course"], () => isCurrent() && listener());
    },
  };
}

/** Show the course until the link's signal is aborted. `extras` go in its bar. */
export function mountCourse(root: HTMLElement, link: Link, ...extras: HTMLElement[]): void {
  const course = () => link.get<CourseView>("_course");
  let shown: { index: number; board: Board; dialogs: Dialogs; end: () => void } | undefined;
  let student = "";

  function goTo(index: number): void {
    if (!link.send({ type: "course", index })) shown?.board.say(LOST, "refusal");
  }

  /** The exercise after this one, or from the last, the first other that is not solved. */
  function following(): number {
    const { index, solved } = course();
    return index + 1 < solved.length ? index + 1 : solved.slice(0, -1).indexOf(false);
  }

  function askForName(): void {
    const name = attributes(element("input"), { required: "", maxlength: 200, pattern: ".*\\S.*" });
    name.value = student;
    const save = () => {
      if (!name.reportValidity()) return;
      student = name.value.trim();
      const { title, results } = course();
      const text = `${JSON.stringify({ ...results, student }, null, 2)}\n`;
      download(`${title} - ${student}.json`, text, "application/json");
      shown?.dialogs.close();
    };
    name.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      save();
    };
    const about = div(
      "cf-aside",
      "The file has your name and your moves. Send it to your teacher.",
    );
    const field = div("cf-lead", element("label", "cf-field", "Your name", name));
    shown?.dialogs.open("Your results", [field, about], [action("Download", save, true)]);
    name.focus();
  }

  const count = span("cf-label");
  const dots = course().solved.map((_, at) => button("cf-dot", () => goTo(at), `${at + 1}`));
  const strip = div("cf-dots", ...dots);
  const next = action("Next", () => goTo(following()));
  const handIn = action("Download my results", askForName);
  const tools = div("cf-course-tools", ...extras, course().results ? handIn : "", next);
  const bar = div("cf-course-bar", div("cf-course-title", course().title, count), strip, tools);
  root.append(bar);
  root.classList.add("cf-course");

  function show(): void {
    if (!course()) return;
    const { index, solved, view } = course();
    if (index !== shown?.index) {
      shown?.end();
      const ending = new AbortController();
      const board = mountExercise(root, exerciseLink(link, ending.signal));
      const dialogs = new Dialogs(board.element);
      const end = () => {
        dialogs.close();
        ending.abort();
        if (board.element.matches(":focus-within")) focusRoot(root);
        board.element.remove();
      };
      shown = { index, board, dialogs, end };
      strip.scrollLeft = dots[index].offsetLeft - strip.offsetWidth / 2;
    }
    const done = solved.filter(Boolean).length;
    setText(count, `${done} of ${solved.length} solved`);
    for (const [at, dot] of dots.entries()) {
      const label = `Exercise ${at + 1}${solved[at] ? ", solved" : ""}`;
      attributes(dot, { "aria-label": label, "aria-current": at === index ? "step" : null });
      setText(dot, solved[at] ? "✓" : `${at + 1}`);
      dot.classList.toggle("cf-done", solved[at]);
    }
    setShown(next, following() >= 0);
    next.classList.toggle("cf-primary", view.task?.outcome === "solved" && done < solved.length);
    handIn.classList.toggle("cf-primary", done === solved.length);
  }

  link.watch(["_course"], show);
  link.signal.addEventListener("abort", () => {
    shown?.end();
    setShown(bar, false);
    bar.remove();
    root.classList.remove("cf-course", "cf-exercise");
    attributes(root, { "data-outcome": null });
  });
  show();
}
