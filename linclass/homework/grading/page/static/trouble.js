// Whether all is saved and, if not, why, and what is waiting.

import { studentWith } from "./cell.js";
import { button, byId, counted, draw, h } from "./dom.js";
import { discard, store } from "./store.js";

export function showSaving() {
  const { trouble, unsaved, kept } = store;
  const stuck = [...unsaved].filter(([, entry]) => trouble || entry.refusal);
  const status = byId("saving");
  if (stuck.length) status.textContent = "Not saved";
  else if (unsaved.size) status.textContent = "Saving…";
  else status.textContent = trouble ? "Cannot save" : "Saved";
  status.className = stuck.length || trouble ? "failed" : unsaved.size ? "" : "done";
  const where = kept
    ? "This browser keeps what you enter"
    : "Keep this tab open: it has what you enter";
  draw(byId("trouble"), [trouble, stuck], () => [
    trouble && h("p", {}, h("b", {}, trouble), ` ${where}, and will save it as soon as it can.`),
    trouble && stuck.length > 0 && h("p", {}, `Waiting: ${counted(stuck.length, "change")}.`),
    ...stuck.map(([target, entry]) => row(target, entry)),
  ]);
}

function row(target, { change, refusal }) {
  const who = change.student
    ? (studentWith(change.student)?.label ?? "A former student")
    : "The rubric";
  const view = store.state.questions.some(({ name }) => name === change.column)
    ? change.column
    : "";
  const { points, items = [], text } = change.mark ?? change;
  const typed = [
    items.length > 0 && counted(items.length, "item"),
    points && `points ${points}`,
    text && `“${text}”`,
  ];
  return h(
    "p",
    {},
    h("a", { href: `#${view}/${change.student ?? ""}` }, `${who}, ${change.column}`),
    refusal && h("b", {}, ` Not saved. ${refusal}`),
    ` ${typed.filter(Boolean).join(", ")} `,
    refusal && button("Discard", () => discard(target)),
  );
}
