// A link to a course that Python stored in the page. The browser's storage keeps the work.

import type { Link } from "../protocol/connection";
import type { CourseView, Intent, StoredCourse } from "../protocol/payloads";
import type { Effort, Results } from "../screens/course";
import { OfflineExercise } from "./exercise";

const NOT_KEPT = "This browser is not keeping your work. Download your results before you leave.";

// Each exercise has a key of its own, so a new version of the page keeps the work on the rest.
const storageKey = (title: string, name: string) => JSON.stringify(["canfield", title, name]);

/** For the next student at a computer that a class shares. */
export function clearWork({ title, results }: StoredCourse): void {
  if (!confirm("Clear all the work on this course that this browser has kept?")) return;
  try {
    const ids = (results as unknown as Results).exercises.map(({ id }) => id);
    for (const name of ["current", ...ids]) localStorage.removeItem(storageKey(title, name));
  } finally {
    location.reload();
  }
}

export function offlineLink(stored: StoredCourse, signal: AbortSignal): Link {
  const { title } = stored;
  const results = stored.results as Results | null;
  const efforts = results?.exercises ?? [
    { id: "", attempts: [], playing: "", answer_shown: false },
  ];
  const changes = new EventTarget();
  const key = (name: string) => storageKey(title, name);
  let problem: string | null = null;

  function read(name: string) {
    try {
      return results && JSON.parse(localStorage.getItem(key(name)) ?? "null");
    } catch {
      return null;
    }
  }

  function write(name: string, value: unknown): void {
    try {
      if (results) localStorage.setItem(key(name), JSON.stringify(value));
    } catch {
      problem = NOT_KEPT;
    }
  }

  /** Add what was kept earlier, or by another tab. Returns the attempt that was on its board. */
  function takeUp(effort: Effort): string {
    const kept = read(effort.id);
    if (!Array.isArray(kept?.attempts)) return "";
    const added = [...effort.attempts];
    for (const line of kept.attempts)
      if (added.includes(line)) added.splice(added.indexOf(line), 1);
    effort.attempts = [...kept.attempts.map(String), ...added];
    effort.answer_shown ||= kept.answer_shown === true;
    return String(kept.playing);
  }

  const exercises = stored.exercises.map((each, at) => {
    const effort = efforts[at];
    effort.playing = takeUp(effort);
    return new OfflineExercise(each, effort, () => {
      takeUp(effort);
      write(effort.id, effort);
      publish();
    });
  });
  const current = read("current");
  let index = Math.max(
    0,
    efforts.findIndex(({ id }) => id === current),
  );
  let course: CourseView;

  function publish(): void {
    const solved = exercises.map((each) => each.isSolved);
    const view = { ...exercises[index].view, problem };
    course = { title, index, solved, view, results: stored.results };
    changes.dispatchEvent(new Event("_course"));
  }

  function receive(sent: { index: number; message?: Intent }): void {
    if (sent.message) exercises[sent.index].receive(sent.message);
    else {
      index = sent.index;
      write("current", efforts[index].id);
      publish();
    }
  }

  const followOtherTab = () => {
    for (const effort of efforts) takeUp(effort);
    publish();
  };
  addEventListener("storage", followOtherTab, { signal });
  publish();
  return {
    signal,
    isLost: () => false,
    get: <T>(name: string) => (name === "_course" && course) as T,
    set() {},
    send(sent) {
      queueMicrotask(() => receive(sent as Parameters<typeof receive>[0]));
      return true;
    },
    watch(names, listener) {
      for (const name of names) changes.addEventListener(name, listener, { signal: this.signal });
    },
  };
}
