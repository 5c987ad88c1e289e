// For test_projection.py: what is wrong with a projected figure, and a walk through its controls.
(() => {
  const SLACK = 2;
  const within = (inner, outer, slack) =>
    Math.max(
      outer.left - inner.left,
      inner.right - outer.right,
      outer.top - inner.top,
      inner.bottom - outer.bottom,
    ) <= slack;
  const named = (node) =>
    `${node.getAttribute("class") ?? node.tagName} “${node.textContent.slice(0, 40)}”`;
  const overflows = (node) =>
    node.scrollHeight > node.clientHeight + SLACK || node.scrollWidth > node.clientWidth + SLACK;

  /** `mayScroll` selects the boxes whose content may be larger than they are. */
  function* faultsOf(root, mayScroll) {
    const whole = root.getBoundingClientRect();
    if (whole.width !== 1200 || whole.height !== 600)
      yield `size: ${whole.width} × ${whole.height}`;
    for (const column of root.children) {
      const room = column.getBoundingClientRect();
      if (!within(room, whole, SLACK)) yield `sticks out: ${named(column)}`;
      for (const part of column.children) {
        const box = part.getBoundingClientRect();
        if (!within(box, room, SLACK)) yield `sticks out: ${named(part)}`;
        if (part.tagName !== "svg" && !part.matches(mayScroll) && overflows(part))
          yield `overflows: ${named(part)}`;
      }
    }
    for (const chip of root.querySelectorAll(".lc-tokens > span")) {
      const { top, bottom } = chip.getBoundingClientRect();
      const edge = chip.parentElement.getBoundingClientRect().bottom;
      if (top < edge - SLACK && bottom > edge + SLACK) yield `cut: ${named(chip)}`;
    }
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const holders = new Set(root.querySelectorAll("textarea, [type=number]"));
    while (texts.nextNode()) {
      if (texts.currentNode.data.trim()) holders.add(texts.currentNode.parentElement);
    }
    for (const holder of holders) {
      const plot = holder.ownerSVGElement;
      const scale = plot ? plot.getScreenCTM().a : 1;
      const size = Number.parseFloat(getComputedStyle(holder).fontSize) * scale;
      if (size < 18 && holder.checkVisibility()) yield `small text: ${named(holder)}`;
      if (plot && !within(holder.getBoundingClientRect(), whole, 4))
        yield `sticks out: ${named(holder)}`;
    }
  }

  /** Works one control, chosen by `random`. Sliders go to their ends half of the time. */
  function nudge(root, random) {
    const pick = (options) => options[Math.floor(random() * options.length)];
    const controls = [...root.querySelectorAll("input, button, [role=application]")].filter(
      (control) => control.type !== "number" && !["Play", "Reset"].includes(control.textContent),
    );
    if (!controls.length) return; // a text was refused
    // By kind first, or twelve points would leave few turns for one slider.
    const kind = pick([...new Set(controls.map((control) => control.type))]);
    const control = pick(controls.filter((each) => each.type === kind));
    if (kind === "range") {
      const share = pick([0, 1, random(), random()]);
      control.value = Number(control.min) + share * (control.max - control.min);
      control.dispatchEvent(new Event("input"));
    } else if (kind) control.click();
    else {
      const key = `Arrow${pick(["Left", "Right", "Up", "Down"])}`;
      control.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
  }

  return async (root, { steps, mayScroll }) => {
    let seed = 1;
    const random = () => {
      seed = (seed * 48271) % 2147483647;
      return seed / 2147483647;
    };
    const faults = new Set(faultsOf(root, mayScroll));
    const states = new Set();
    for (let step = 0; step < steps; step++) {
      nudge(root, random);
      await Promise.resolve(); // the figure draws in a microtask
      states.add(root.textContent);
      for (const fault of faultsOf(root, mayScroll)) faults.add(fault);
    }
    return { faults: [...faults], states: states.size };
  };
})();
