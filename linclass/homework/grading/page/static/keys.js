// The keyboard. Keys are commands, except while the marker is typing.

import { byId } from "./dom.js";

export function listenForKeys(commands, panelKeys) {
  addEventListener("keydown", (event) => {
    const { target } = event;
    const name = event.key.toLowerCase();
    if (event.isComposing || byId("keys").open) return;
    if (target.matches("textarea, input:not([type=checkbox])")) {
      const control = event.ctrlKey || event.metaKey;
      const finished = name === "enter" && (control || target.matches("input")) && !target.form;
      if (name === "escape") byId("work").focus();
      if (finished) {
        event.preventDefault();
        commands.enter();
      }
      return;
    }
    // Some layouts need AltGr, or Option, for a bracket.
    if ((event.ctrlKey || event.metaKey || event.altKey) && !"[]".includes(name)) return;
    if (event.metaKey || (name === "enter" && target.matches("a, button, summary"))) return;
    if (event.repeat && !name.startsWith("arrow")) return;
    // On a French keyboard, Shift is how a digit is typed.
    const shifted = event.shiftKey && !/\d/.test(name) && /^Digit([1-9])$/.exec(event.code);
    if (shifted || !Object.hasOwn(commands, name)) {
      if (!panelKeys({ name, shiftedDigit: shifted ? Number(shifted[1]) : 0 })) return;
    } else commands[name]();
    event.preventDefault();
  });
}
