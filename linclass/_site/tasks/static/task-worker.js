// Python runs here, off the page's thread, so that the page can stop it.
async function load(folder) {
  const [{ loadPyodide }, { default: createPyodideModule }, response] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
    fetch(`${folder}linclass.zip`, { cache: "no-cache" }),
  ]);
  const pyodide = await loadPyodide({ indexURL: folder, createPyodideModule });
  pyodide.setStdin({ error: true });
  pyodide.unpackArchive(await response.arrayBuffer(), "zip");
  return pyodide.pyimport("runner");
}

let runner;

// Pyodide leaves some failed downloads to this event, and then waits for ever.
addEventListener("unhandledrejection", ({ reason }) => postMessage({ failure: String(reason) }));

addEventListener("message", async ({ data: { folder, code, name } }) => {
  try {
    runner ??= await load(folder);
    postMessage({ started: true });
    const result = runner.run(code, name, (printed) => postMessage({ printed }));
    postMessage({ result: JSON.parse(result) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});
