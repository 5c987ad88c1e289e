// Which question and student are shown, and moving between them. The address's fragment is
// `#QUESTION/ID`, with no question for the students who need a look.

import { Cell, questionNamed, studentWith } from "./cell.js";
import { button, byId, draw, h, rendered, shown } from "./dom.js";
import { panel } from "./fields.js";
import { listenForKeys } from "./keys.js";
import { codedPanel, studentPanel, writtenPanel } from "./panels.js";
import { request, start, store, synchronize } from "./store.js";
import { showSaving } from "./trouble.js";
import { looksAt, needsALook, workShown } from "./work.js";

const view = {
  column: "",
  id: "",
  whole: false,
  panel: null,
  panelFor: "",
  work: null,
  workFor: "",
};
const looks = h("div", { className: "looks" });
const handedIn = h("div");
const othersLooks = h("div", { className: "looks results" });

const isWaiting = (id, column) => ["unmarked", "doubtful"].includes(new Cell(id, column).standing);
const graded = () => store.state.students.filter((student) => student.graded);
const waiting = (column) => graded().filter(({ id }) => isWaiting(id, column));
const students = () => (view.column ? graded() : store.state.students);

function go(column, id) {
  history.replaceState(null, "", `#${column}/${id ?? ""}`);
  follow();
}

function follow() {
  const { questions } = store.state;
  const [column, id] = decodeURIComponent(location.hash.slice(1)).split("/");
  const written = questions.filter((question) => question.written);
  const first = written.find(({ name }) => waiting(name).length) ?? written[0];
  view.column = location.hash ? (questionNamed(column)?.name ?? "") : (first?.name ?? "");
  const wanting = view.column ? waiting(view.column) : students().filter(needsALook);
  view.id = (students().find((student) => student.id === id) ?? wanting[0] ?? students()[0])?.id;
  view.whole = false;
  history.replaceState(null, "", `#${view.column}/${view.id ?? ""}`);
  show();
  byId("class").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  byId("work").scrollTop = 0;
  byId("work").focus();
}

// The students after this one, round to this one itself.
function onward(step) {
  const ids = students().map((student) => student.id);
  if (step < 0) ids.reverse();
  const place = ids.indexOf(view.id) + 1;
  return [...ids.slice(place), ...ids.slice(0, place)];
}

function move(step) {
  go(view.column, onward(step)[0]);
}

function nextUnmarked() {
  if (!view.column) return go("", onward(1).find((id) => needsALook(studentWith(id))) ?? view.id);
  const id = onward(1).find((id) => isWaiting(id, view.column));
  if (id) return go(view.column, id);
  const unfinished = store.state.questions.find(({ name }) => waiting(name).length);
  go(unfinished?.name ?? "");
}

function moveQuestion(step) {
  const columns = [...store.state.questions.map(({ name }) => name), ""];
  go(columns.at((columns.indexOf(view.column) + step) % columns.length), view.id);
}

function toggleWhole() {
  view.whole = !view.whole;
  show();
}

function show() {
  const gone = view.column && !questionNamed(view.column);
  if (gone || (view.id ? !students().some(({ id }) => id === view.id) : students().length))
    return follow();
  showTabs();
  showClass();
  showReference();
  showLooks();
  showWork();
  showPanel();
  showSaving();
}

function showTabs() {
  const { questions, students, looks } = store.state;
  const tabs = questions.map(({ name, written }) => {
    const left = waiting(name).length;
    const count = written ? `${graded().length - left}/${graded().length}` : left ? "!" : "";
    return { column: name, label: name, count, kind: !written ? "coded" : left ? "" : "done" };
  });
  const count = String(students.filter(needsALook).length + looks.length);
  tabs.push({ column: "", label: "Needs a look", count, kind: "" });
  draw(byId("tabs"), [tabs, view.column], () =>
    tabs.map(({ column, label, count, kind }) =>
      h(
        "a",
        {
          href: `#${column}/`,
          className: kind,
          ariaCurrent: column === view.column ? "page" : null,
        },
        label,
        count && h("small", {}, ` ${count}`),
      ),
    ),
  );
}

function showClass() {
  const { column } = view;
  const all = students().map((student) => {
    const { id, label } = student;
    if (!column) return { id, label, standing: needsALook(student) ? "doubtful" : "checked" };
    const cell = new Cell(id, column);
    return {
      id,
      label,
      standing: cell.standing,
      points: cell.points === null ? "" : shown(cell.points),
    };
  });
  draw(byId("class"), [all, view.id], () =>
    all.map(({ id, label, standing, points }) => {
      const title = `${label}: ${standing}`;
      const ariaCurrent = id === view.id ? "true" : null;
      const text = standing === "doubtful" ? "!" : points;
      return button(text, () => go(view.column, id), {
        className: standing,
        title,
        ariaLabel: title,
        ariaCurrent,
        tabIndex: -1,
      });
    }),
  );
  byId("who").textContent = studentWith(view.id)?.label ?? "Nobody has been graded";
  const left = column ? waiting(column).length : 0;
  byId("progress").textContent = questionNamed(column)?.written
    ? left
      ? `${left} to mark`
      : `${column} is all marked`
    : "";
  byId("next-unmarked").firstChild.data = column ? "Next unmarked " : "Next to look at ";
}

function showReference() {
  const question = questionNamed(view.column);
  const old = "<p>Run <code>grade</code> again to bring the question and its rubric here.</p>";
  for (const [id, html] of [
    ["prompt", question && (question.prompt || old)],
    ["model", question?.model],
  ]) {
    byId(id).hidden = !html;
    draw(byId(id).lastElementChild, html ?? "", () => html && rendered("div", html));
  }
}

function showLooks() {
  const student = !view.column && studentWith(view.id);
  const others = view.column
    ? []
    : store.state.students.filter((each) => each !== student && needsALook(each));
  const ofClass = view.column ? [] : store.state.looks;
  draw(looks, student ?? null, () => student && looksAt(student));
  draw(othersLooks, [ofClass, others], () => [
    ofClass.length + others.length > 0 && h("h2", {}, "The rest of the list"),
    ofClass.length > 0 &&
      h(
        "div",
        {},
        h("h3", {}, "The whole class"),
        h(
          "ul",
          {},
          ofClass.map((look) => h("li", {}, look)),
        ),
      ),
    ...others.map((each) =>
      h("div", {}, h("h3", {}, h("a", { href: `#/${each.id}` }, each.label)), looksAt(each)),
    ),
  ]);
}

async function showWork() {
  const { column, id, whole } = view;
  const student = studentWith(id);
  const wanted = JSON.stringify([
    column,
    id,
    whole,
    student?.cells[column || "override"].work,
    store.state.names,
  ]);
  if (wanted === view.workFor) return;
  // At once, so that nobody is marked beside somebody else's answer.
  Object.assign(view, { workFor: wanted, work: null });
  handedIn.replaceChildren();
  if (!student) return;
  try {
    const work = await request(`work/${id}`, { question: column, whole: whole || "" });
    if (wanted !== view.workFor) return;
    view.work = work;
    handedIn.replaceChildren(...workShown(student, work, whole, toggleWhole).filter(Boolean));
    view.panel.update();
  } catch (error) {
    if (wanted !== view.workFor) return;
    view.workFor = ""; // to be tried again
    handedIn.replaceChildren(
      h("p", { className: "remark" }, `This work cannot be shown. ${error.message}`),
    );
    if (!store.trouble) setTimeout(synchronize, 1000);
  }
}

function showPanel() {
  const { column, id } = view;
  const question = questionNamed(column);
  const cell = new Cell(id, column);
  const wanted = JSON.stringify([
    column,
    id,
    store.state.names,
    question?.items.length > 0,
    question && id && cell.saved.work,
  ]);
  if (wanted !== view.panelFor) {
    if (!id) view.panel = panel([]);
    else if (!question) view.panel = studentPanel(id);
    else if (question.written) view.panel = writtenPanel(cell);
    else view.panel = codedPanel(cell, () => view.work?.checks ?? []);
    view.panelFor = wanted;
    byId("marking").replaceChildren(...view.panel.elements);
  }
  view.panel.update();
}

function connectControls() {
  const unfold = (id) => byId(id).toggleAttribute("open");
  byId("previous").onclick = () => move(-1);
  byId("next").onclick = () => move(1);
  byId("next-unmarked").onclick = nextUnmarked;
  byId("show-keys").onclick = () => byId("keys").showModal();
  byId("hide-keys").onclick = () => byId("keys").close();
  byId("names").onchange = (event) => {
    store.names = event.target.checked;
    synchronize();
  };
  addEventListener("hashchange", follow);
  listenForKeys(
    {
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      n: nextUnmarked,
      enter: nextUnmarked,
      "[": () => moveQuestion(-1),
      "]": () => moveQuestion(1),
      q: () => unfold("prompt"),
      m: () => unfold("model"),
      w: toggleWhole,
      "?": () => byId("keys").showModal(),
    },
    (press) => view.panel.keys(press),
  );
}

try {
  await start();
  document.title = `Marking ${store.state.assignment}`;
  byId("assignment").textContent = store.state.assignment;
  byId("work").append(looks, handedIn, othersLooks);
  store.onchange = show;
  connectControls();
  follow();
} catch (error) {
  byId("trouble").textContent = `${error.message} Then reload this page.`;
}
