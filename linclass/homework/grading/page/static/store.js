// What the server has, and the changes that it has yet to confirm. Those are also kept in the
// browser's storage, so that they outlast the tab and the server.

const TYPING_PAUSE = 400;
const RETRY_PAUSE = 2000;

export const store = {
  state: null,
  names: false,
  unsaved: new Map(), // by what each changes: { change, refusal }
  trouble: "", // why nothing can be saved just now
  kept: true, // whether the browser's storage works
  onchange: () => {},
};

const ownKey = location.pathname.split("/")[1];
const slot = (name) => `${store.state.folder} ${name}`;
let timer;
let queue = Promise.resolve();

function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    store.kept = false;
  }
}

// A restarted server has a new key, which the tab that is opened on it passes to the others.
export function address(path, query = {}) {
  const key = (store.state && inStorage((storage) => storage.getItem(slot("key")))) || ownKey;
  const search = new URLSearchParams(store.names ? { ...query, names: "shown" } : query).toString();
  return `/${key}/${path}${search && `?${search}`}`;
}

class Refusal extends Error {}

export async function request(path, query, change) {
  const options = change ? { method: "POST", body: JSON.stringify(change) } : {};
  let response;
  let body;
  try {
    response = await fetch(address(path, query), {
      ...options,
      signal: AbortSignal.timeout(15_000),
    });
    body = await response.text();
  } catch {
    throw new Error(
      "The server does not answer. Run “linclass homework mark” again on the same folder, " +
        `with --port ${location.port}, and open the address that it prints.`,
    );
  }
  if (response.ok) return JSON.parse(body);
  throw response.status === 400 ? new Refusal(body) : new Error(body);
}

export async function start() {
  store.state = await request("state");
  inStorage((storage) => {
    storage.setItem(slot("key"), ownKey);
    const prefix = slot("unsaved ");
    for (const name of Object.keys(storage).filter((name) => name.startsWith(prefix))) {
      store.unsaved.set(name.slice(prefix.length), { change: JSON.parse(storage.getItem(name)) });
    }
  });
  addEventListener("focus", () => synchronize());
  addEventListener("storage", (event) => event.key === slot("key") && synchronize());
  addEventListener("beforeunload", (event) => store.unsaved.size && event.preventDefault());
  if (store.unsaved.size) synchronize();
}

export function save(target, change, typing = false) {
  store.unsaved.set(target, { change });
  keep(target);
  clearTimeout(timer);
  timer = setTimeout(synchronize, typing ? TYPING_PAUSE : 0);
  store.onchange();
}

export function discard(target) {
  forget(target);
  store.onchange();
}

function keep(target) {
  const { change } = store.unsaved.get(target);
  inStorage((storage) => storage.setItem(slot(`unsaved ${target}`), JSON.stringify(change)));
}

function forget(target) {
  store.unsaved.delete(target);
  inStorage((storage) => storage.removeItem(slot(`unsaved ${target}`)));
}

// One request at a time, so that an older state never replaces a newer one.
export function synchronize() {
  queue = queue.then(async () => {
    try {
      if (!nextToSend()) store.state = await request("state");
      while (nextToSend()) {
        await send(...nextToSend());
        setTimeout(store.onchange);
      }
      store.trouble = "";
    } catch (error) {
      store.trouble = error.message;
      clearTimeout(timer);
      timer = setTimeout(synchronize, RETRY_PAUSE);
    }
    setTimeout(store.onchange);
  });
}

const nextToSend = () => [...store.unsaved].find(([, entry]) => !entry.refusal);

async function send(target, entry) {
  const { change } = entry;
  // The server may save it and die before it replies. A later change must then replace it.
  if (change.tried && change.tried.at(-1) !== change.mark) {
    change.tried.push(change.mark);
    keep(target);
  }
  try {
    const reply = await request("state", {}, change);
    const renewed = (each) => (each.id === reply.student.id ? reply.student : each);
    if (reply.student) store.state.students = store.state.students.map(renewed);
    else store.state = reply;
    if (store.unsaved.get(target) === entry) forget(target);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    entry.refusal = error.message;
    store.state = await request("state");
  }
}
