// A figure describes its elements afresh after every change. `patch` updates the page to match,
// and keeps the elements themselves, so that the focus and a drag survive.

/** An element. A string among its children is always text, and never markup. */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: children.flat(Infinity) };
}

export function patch(parent, children) {
  // New nodes join the page whole and together. The site's icon script searches the parent after
  // every insertion, so adding them one by one would take quadratic time.
  const present = [...parent.childNodes];
  const added = document.createDocumentFragment();
  children.forEach((child, i) => {
    const reusable = present[i]?.nodeName.toLowerCase() === (child?.tag ?? "#text");
    const node = reusable ? present[i] : createNode(child?.tag, parent);
    if (child?.tag) {
      setAttributes(node, child.attributes);
      patch(node, child.children);
    } else {
      // `condition && h(…)` leaves an empty node, which keeps its siblings in their places.
      const text = child === false ? "" : String(child ?? "");
      if (node.data !== text) node.data = text;
    }
    if (!present[i]) added.append(node);
    else if (!reusable) present[i].replaceWith(node);
  });
  parent.append(added);
  for (const node of present.slice(children.length)) node.remove();
}

function createNode(tag, parent) {
  if (!tag) return document.createTextNode("");
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  return document.createElementNS(namespace, tag);
}

function setAttributes(node, attributes) {
  const before = node.described ?? {};
  node.described = attributes;
  for (const name of Object.keys({ ...before, ...attributes })) {
    const now = attributes[name];
    if (name.startsWith("on")) {
      const listener = (event) => node.described[name]?.(event);
      if (!(name in before)) node.addEventListener(name.slice(2), listener, { passive: false });
    } else if (name === "checked") node.checked = Boolean(now);
    else if (name === "value" || now === before[name]) continue;
    else if (now === undefined) node.removeAttribute(name);
    else node.setAttribute(name, now);
  }
  // Last, because a slider cuts its value down to the limits that it has at the time.
  const typing = node.type === "number" && node === document.activeElement;
  const halfTyped = typing && [Number.NaN, attributes.value].includes(node.valueAsNumber);
  if ("value" in attributes && !halfTyped && node.value !== String(attributes.value)) {
    node.value = attributes.value;
  }
}
