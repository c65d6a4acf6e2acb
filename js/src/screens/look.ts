import type { Link } from "../protocol/connection";
import type { Table } from "../table/table";

/** Keep a table's colours and handedness in step with the widget's traits. */
export function followLook(table: Table, link: Link): void {
  const follow = () =>
    table.set({ fourColour: link.get("four_colour"), leftHanded: link.get("left_handed") });
  link.watch(["four_colour", "left_handed"], follow);
  follow();
}
