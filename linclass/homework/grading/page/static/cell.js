// One student's mark under one column, as the marker has it: with any change that is not saved yet.

import { save, store } from "./store.js";

const NO_MARK = { points: "", items: [], text: "" };

export const studentWith = (id) => store.state.students.find((student) => student.id === id);

export const questionNamed = (name) => store.state.questions.find((each) => each.name === name);

export class Cell {
  constructor(student, column) {
    Object.assign(this, { student, column, target: `mark ${student} ${column}` });
  }

  get saved() {
    return studentWith(this.student).cells[this.column];
  }

  get unsaved() {
    return store.unsaved.get(this.target);
  }

  get disputed() {
    return !this.unsaved && this.saved.versions.length > 1;
  }

  get mark() {
    if (this.disputed) return NO_MARK;
    return this.unsaved?.change.mark ?? this.saved.versions[0]?.mark ?? NO_MARK;
  }

  // Before they are held to the question's range. Null if a written answer is not marked.
  get points() {
    const { points, items } = this.mark;
    const typed = Number.parseFloat(points.replace(",", ".").replace("−", "-"));
    const { written, items: rubric } = questionNamed(this.column);
    if (!written) return this.saved.points;
    const ticked = rubric.filter((item) => items.includes(item.id));
    if (Number.isNaN(typed) && !ticked.length) return null;
    return ticked.reduce((sum, item) => sum + item.points, typed || 0);
  }

  get standing() {
    if (this.disputed || this.unsaved?.refusal || (this.saved.outdated && !this.unsaved)) {
      return "doubtful";
    }
    if (questionNamed(this.column).written) return this.points === null ? "unmarked" : "marked";
    return this.points === this.saved.earned ? "checked" : "adjusted";
  }

  // A conflict is settled by a choice, never by a stray key.
  edit(part, typing) {
    if (!this.disputed) this.set({ ...this.mark, ...part }, typing);
  }

  set(mark, typing) {
    const { student, column } = this;
    const { seen, tried = [] } = this.unsaved?.change ?? this.saved;
    const change = { kind: "mark", student, column, mark, seen, tried, work: this.saved.work };
    save(this.target, change, typing);
  }
}
