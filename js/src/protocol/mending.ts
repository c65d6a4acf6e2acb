// Mends two faults of anywidget in Jupyter, by way of the ipywidgets model and view behind ours.
import type { Model } from "./connection";

interface JupyterView {
  el: HTMLElement;
  setLayout(layout: unknown, old: unknown): void;
  update_classes(old: unknown, classes: unknown): void;
  listenTo(model: JupyterModel, event: string, listener: () => void): void;
}

interface JupyterModel {
  comm?: { on_msg(handler: (message: unknown) => unknown): void };
  views: Record<string, Promise<JupyterView>>;
  get(name: string): unknown;
  previous(name: string): unknown;
  _handle_comm_msg(message: unknown): Promise<void>;
}

type Managed = Model & { widget_manager?: { get_model(id: unknown): Promise<JupyterModel> } };

export async function mendAnywidget(model: Managed, host: HTMLElement): Promise<void> {
  // Other hosts have no such model, and neither fault.
  const inner = await model.widget_manager?.get_model(model.get("_id")).catch(() => undefined);
  if (!inner?.comm) return;
  for (const view of Object.values(inner.views)) {
    view.then((each) => each.el === host && followLayout(inner, each));
  }
  if (await restoreHearing(inner)) model.send({ type: "resend" });
}

/** anywidget takes away the listeners by which a view hears of a new layout or new classes. */
function followLayout(model: JupyterModel, view: JupyterView): void {
  view.listenTo(model, "change:layout", () =>
    view.setLayout(model.get("layout"), model.previous("layout")),
  );
  view.listenTo(model, "change:_dom_classes", () =>
    view.update_classes(model.previous("_dom_classes"), model.get("_dom_classes")),
  );
}

/**
 * anywidget drops every message to a widget whose script took over two seconds to load. If that
 * has happened, pass them straight to ipywidgets. Returns whether it had.
 */
async function restoreHearing(model: JupyterModel): Promise<boolean> {
  try {
    await model._handle_comm_msg({ content: { data: { method: "probe" } } });
    return false;
  } catch {
    const ipywidgets: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(model));
    model._handle_comm_msg = ipywidgets._handle_comm_msg.bind(model);
    model.comm?.on_msg(model._handle_comm_msg);
    return true;
  }
}
