// The right-hand side: the mark for a written answer, for code, or for a student's whole homework.

import { Cell, questionNamed, studentWith } from "./cell.js";
import { button, h, key, shown } from "./dom.js";
import { drawn, field, keptComments, notices, panel } from "./fields.js";
import { rubric } from "./rubric.js";
import { store } from "./store.js";

const outOf = (points, most) =>
  h(
    "p",
    { className: "score" },
    h("b", {}, points === null ? "–" : shown(points)),
    ` of ${shown(most)}`,
  );

function score(cell, ...buttons) {
  const { most } = questionNamed(cell.column);
  const number = drawn(
    "",
    () => cell.points,
    (points) => {
      const counts = points === null ? null : Math.min(Math.max(points, 0), most);
      const beyond = points !== null && shown(counts) !== shown(points);
      return [
        outOf(counts, most),
        beyond && h("p", { className: "warning" }, `It adds up to ${shown(points)}.`),
      ];
    },
  );
  return {
    element: h("div", { className: "heading" }, number.element, buttons),
    update: number.update,
  };
}

// The keys that written and coded questions share.
function typingKeys({ name, shiftedDigit }, points, comment, kept) {
  if (name === "p") points.focus();
  else if (name === "c") comment.focus();
  else if (shiftedDigit) kept.use(shiftedDigit - 1);
  else return false;
  return true;
}

export function writtenPanel(cell) {
  const question = () => questionNamed(cell.column);
  const hasItems = question().items.length > 0;
  const items = rubric(cell);
  const points = field(cell, "points", hasItems ? "Points besides the items" : "Points", {
    shortcut: "P",
  });
  const comment = field(cell, "text", "Comment to the student", {
    shortcut: "C",
    lines: 3,
    placeholder: "Esc leaves this box, and Ctrl+Enter goes on",
  });
  const kept = keptComments(cell);
  const none = () => cell.edit({ points: "0", items: [] });
  function full() {
    const earning = question().items.filter((item) => item.points > 0);
    const sum = earning.reduce((sum, item) => sum + item.points, 0);
    const addsUp = earning.length > 0 && shown(sum) === shown(question().most);
    if (addsUp) cell.edit({ points: "", items: earning.map((item) => item.id) });
    else cell.edit({ points: String(question().most), items: [] });
  }
  const parts = [
    score(cell, button(["No points ", key("0")], none), button(["Full marks ", key("F")], full)),
    notices(cell, "The answer has changed since this mark was given."),
    items,
    points,
    comment,
    kept,
  ];
  return panel(parts, (press) => {
    if (press.name === "f") full();
    else if (!hasItems && /^\d$/.test(press.name)) {
      points.focus();
      return false; // so that the digit is typed
    } else if (press.name === "0") none();
    else return typingKeys(press, points, comment, kept) || items.press(press.name);
    return true;
  });
}

export function codedPanel(cell, checks) {
  const placeholder = shown(cell.saved.earned);
  const points = field(cell, "points", "Adjust the points to", {
    shortcut: "P",
    placeholder,
  });
  const reason = field(cell, "text", "Reason, which the student will read", {
    shortcut: "C",
    lines: 3,
  });
  const kept = keptComments(cell);
  const lapsed = "The work or its result has changed, so this adjustment does not count.";
  const parts = [
    score(cell),
    notices(cell, lapsed),
    drawn("checks", checks, (all) => all.map(check)),
    points,
    reason,
    kept,
  ];
  return panel(parts, (press) => typingKeys(press, points, reason, kept));
}

function check({ title, hidden, points, hint }) {
  return h(
    "div",
    { className: hint ? "check failed" : "check" },
    h("b", {}, hint ? `✗ 0 of ${shown(points)}` : `✓ ${shown(points)}`),
    h("div", {}, title, hidden && h("small", {}, " hidden"), hint && h("pre", {}, hint)),
  );
}

export function studentPanel(id) {
  const student = () => studentWith(id);
  const [override, late, comment, owner] = [
    "override",
    "counts as late",
    "comment",
    "belongs to",
  ].map((column) => new Cell(id, column));
  const total = drawn(
    "",
    () => [student().total, student().status],
    ([total, status]) => [outOf(total, store.state.most), h("p", { className: "quiet" }, status)],
  );
  const questions = drawn(
    "by-question",
    () => store.state.questions.map(({ name, most }) => [name, student().cells[name].points, most]),
    (rows) =>
      student().graded &&
      rows.map(([name, points, most]) =>
        h(
          "a",
          { href: `#${name}/${id}` },
          `${name} `,
          h("b", {}, points === null ? "–" : shown(points)),
          `/${shown(most)}`,
        ),
      ),
  );
  const points = field(override, "points", "Override the total", { shortcut: "P" });
  const text = field(comment, "text", "Comment on the whole homework", { shortcut: "C", lines: 3 });
  const parts = [
    total,
    questions,
    notices(
      override,
      "This override was for an earlier submission or maximum, and does not count.",
    ),
    points,
    notices(late),
    lateness(late, student),
    notices(comment),
    text,
  ];
  if (store.state.names) {
    const placeholder = "Only if the gradebook would not find the student";
    parts.push(notices(owner), field(owner, "text", "Belongs to", { placeholder }));
  }
  return panel(parts, (press) => typingKeys(press, points, text, { use() {} }));
}

function lateness(cell, student) {
  const box = h("input", {
    type: "checkbox",
    onchange: () => cell.edit({ text: box.checked ? "yes" : "no" }),
  });
  return {
    element: h(
      "label",
      { className: "late" },
      box,
      " Counts as late ",
      h("small", {}, "Untick it to waive the late penalty."),
      h("small", {}, "Late work from Moodle is not ticked until export reads the worksheet."),
    ),
    update() {
      box.checked = cell.unsaved ? cell.mark.text === "yes" : student().late;
      box.disabled = cell.disputed;
    },
  };
}
