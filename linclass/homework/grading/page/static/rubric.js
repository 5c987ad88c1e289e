// A written question's items: ticking them for one student, and changing them for everybody.

import { Cell, questionNamed } from "./cell.js";
import { author, button, counted, draw, h, key, rendered, shown, signed } from "./dom.js";
import { notice } from "./fields.js";
import { save, store } from "./store.js";

const ITEM_KEYS = [..."123456789abdeghijkl"]; // the other letters have uses of their own
const NO_ITEM = { text: "", points: 1 };

// It stays open from one student to the next, so that moving on loses nothing typed in it.
const editors = new Map();
addEventListener("beforeunload", (event) => {
  if ([...editors.values()].some((each) => each.dataset.typedIn)) event.preventDefault();
});

export function rubric(cell) {
  const { column } = cell;
  const items = () => questionNamed(column).items;
  const list = h("div", { className: "items" });
  const disputes = h("div");
  const editing = h("div");

  function toggle(id) {
    const { items: before, points } = cell.mark;
    const after = before.includes(id) ? before.filter((each) => each !== id) : [...before, id];
    cell.edit({ items: after, points: points === "0" ? "" : points });
  }

  function edit(item) {
    if (!editors.get(column)?.dataset.typedIn) editors.set(column, editor(column, item));
    store.onchange();
    editors.get(column).querySelector("textarea").focus();
  }

  const row = (item, place) =>
    h(
      "div",
      { className: "row" },
      h(
        "label",
        { className: "item" },
        h("input", { type: "checkbox", value: item.id, onchange: () => toggle(item.id) }),
        key(ITEM_KEYS[place]?.toUpperCase()),
        h("b", {}, signed(item.points)),
        rendered("span", item.html),
      ),
      button("Edit", () => edit(items()[place]), {
        className: "link",
        ariaLabel: `Edit item ${place + 1}`,
      }),
    );

  const add = button("Add an item", () => edit({ ...NO_ITEM, id: crypto.randomUUID() }), {
    className: "link",
  });
  return {
    element: h("div", {}, disputes, list, editing, add),
    update() {
      draw(
        list,
        items().map(({ id, html, points }) => [id, html, points]),
        () => items().map(row),
      );
      for (const box of list.querySelectorAll("input")) {
        box.checked = cell.mark.items.includes(box.value);
        box.disabled = cell.disputed;
      }
      const disputed = items().filter((item) => item.versions.length > 1);
      draw(disputes, disputed, () => disputed.map((item) => dispute(column, item)));
      const open = editors.get(column) ?? null;
      if (editing.firstChild !== open) editing.replaceChildren(open ?? "");
      add.hidden = Boolean(open);
    },
    press(name) {
      const item = items()[ITEM_KEYS.indexOf(name)];
      if (item) toggle(item.id);
      return Boolean(item);
    },
  };
}

function saveItem(column, { id, text, points }, remove = false) {
  save(`item ${column} ${id}`, { kind: "item", column, id, text, points: String(points), remove });
}

function dispute(column, item) {
  const side = (version) =>
    h(
      "div",
      { className: "side" },
      h("p", {}, h("b", {}, `${signed(version.points)} `), rendered("span", version.html)),
      h("p", {}, author(version)),
      button("Keep this", () => saveItem(column, version)),
    );
  return notice(
    "Markers disagree about an item. Keep one, for everybody.",
    item.versions.map(side),
  );
}

function editor(column, item) {
  const { most } = questionNamed(column);
  const points = h("input", {
    type: "number",
    step: "any",
    min: -most,
    max: most,
    required: true,
    value: item.points,
  });
  const text = h("textarea", { rows: 2, required: true, value: item.text });
  const ticked = ({ id }) => new Cell(id, column).mark.items.includes(item.id);
  const uses = store.state.students.filter(ticked).length;
  const answers = counted(uses, "answer");
  function close() {
    editors.delete(column);
    store.onchange();
  }
  function oninput(event) {
    event.currentTarget.dataset.typedIn = "yes";
  }
  function onsubmit(event) {
    event.preventDefault();
    saveItem(column, { id: item.id, text: text.value, points: points.value });
    close();
  }
  function remove() {
    if (uses && !confirm(`Take this item and its ${shown(item.points)} from ${answers}?`)) return;
    saveItem(column, item, true);
    close();
  }
  return h(
    "form",
    { className: "editor", onsubmit, oninput },
    h("label", { className: "field" }, h("span", {}, "What earns it"), text),
    h("label", { className: "field points" }, h("span", {}, "The item’s points"), points),
    uses > 0 && h("p", {}, `It is ticked on ${answers}. A change applies to all of them.`),
    h(
      "div",
      { className: "buttons" },
      h("button", { className: "primary" }, "Save the item"),
      button("Cancel", close),
      item.text && button("Remove", remove),
    ),
  );
}
