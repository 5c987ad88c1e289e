// A figure describes its elements afresh after every change. `patch` updates the page to match,
// and keeps the elements themselves, so that the focus and a drag survive.

/** An element. A string among its children is always text, and never markup. */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children: children.flat(Infinity) };
}

export function patch(parent, children) {
  children.forEach((child, i) => {
    let node = parent.childNodes[i];
    if (node?.nodeName.toLowerCase() !== (child?.tag ?? "#text")) {
      const fresh = createNode(child?.tag, parent);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    if (child?.tag) {
      setAttributes(node, child.attributes);
      patch(node, child.children);
    } else {
      // `condition && h(…)` leaves an empty node, which keeps its siblings in their places.
      const text = child === false ? "" : String(child ?? "");
      if (node.data !== text) node.data = text;
    }
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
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
