// The left-hand side: what the student handed in, or what about it needs a look.

import { button, h, key, rendered } from "./dom.js";
import { address, store } from "./store.js";

const link = (path, text) => h("a", { href: address(path), target: "_blank" }, text);

export function workShown(student, work, whole, toggleWhole) {
  const path = (file) => `file/${student.id}/${file.id}`;
  const photos = work.files.filter((file) => file.picture);
  const others = work.files.filter((file) => !file.picture);
  const photo = (file) =>
    link(path(file), h("img", { src: address(path(file)), alt: `Handed in: ${file.label}` }));
  return [
    rendered("div", work.html),
    photos.length > 0 &&
      h(
        "div",
        { className: "results" },
        h("h3", {}, "Handed in beside the notebook"),
        photos.map(photo),
      ),
    h(
      "p",
      { className: "files" },
      work.files.some((file) => file.notebook) &&
        button(
          [whole ? "Hide the whole notebook " : "Show the whole notebook ", key("W")],
          toggleWhole,
          { className: "link" },
        ),
      others.map((file) =>
        link(path(file), file.notebook ? "Download the notebook" : `Open ${file.label}`),
      ),
    ),
  ];
}

export const needsALook = (student) =>
  student.looks.length + student.similar.length > 0 || student.late || student.waived;

export function looksAt(student) {
  const sideBySide = store.state.names
    ? "See them side by side"
    : "See them side by side, with names";
  const looks = [
    ...student.looks.map((look) => h("li", {}, look)),
    ...student.similar.map(({ text, page }) =>
      h("li", {}, `${text} `, link(`similar/${student.id}/${page}`, sideBySide)),
    ),
    student.late && h("li", {}, "late"),
    student.waived && h("li", {}, "late, and waived"),
  ];
  return needsALook(student)
    ? h("ul", {}, looks)
    : h("p", { className: "remark" }, "Nothing unusual.");
}
