// Runs Python away from the page, so that reading never waits for it.
import places from "./places.js";

const address = (name) => new URL(name, import.meta.url).href;

const LOST = "a download failed. Check your connection";
// Each browser has its own words for a lost connection, and none of them helps a reader.
let isLost = false;
function lost() {
  isLost = true;
  throw new Error(LOST);
}

// Pyodide's own downloads come here too. A refusal may be an old one, from the browser's cache.
const plainFetch = fetch;
self.fetch = async (place, options) => {
  let response = await plainFetch(place, options).catch(lost);
  if (!response.ok) response = await plainFetch(place, { ...options, cache: "reload" }).catch(lost);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${String(place).split("/").pop()}`);
  return response;
};
const bytes = async (name) => new Uint8Array(await (await fetch(address(name))).arrayBuffer().catch(lost));

// Pyodide waits for ever if one of its files does not load, and it needs the server to know WebAssembly's type.
const broken = new Promise((_, reject) => {
  onunhandledrejection = (event) => (event.preventDefault(), reject(event.reason));
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...what) => compile(...what).catch((error) => (reject(error), Promise.reject(error)));
  const compile = async (source, imports) => {
    try {
      const response = await source;
      if (response.headers.get("Content-Type") === "application/wasm") return await instantiate(response, imports);
      return await WebAssembly.instantiate(await response.arrayBuffer(), imports);
    } catch (error) {
      if (error instanceof TypeError) lost();
      throw error;
    }
  };
});

async function start() {
  const [library, pyodide] = await Promise.all([bytes("library.zip"), startPyodide()]);
  pyodide.FS.writeFile("/library.zip", library);
  pyodide.runPython("import sys; sys.path.append('/library.zip')");
  return { pyodide, answer: pyodide.pyimport("pokercourse.book.live.browser").answer };
}

async function startPyodide() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(address(places.python + name)).catch(lost)),
  );
  return loadPyodide({ indexURL: address(places.python), createPyodideModule });
}

const started = Promise.race([start(), broken]);
const extras = {};

async function install(extra) {
  const [archive, { pyodide }] = await Promise.all([bytes(places[extra] ?? `${extra}.zip`), started]);
  pyodide.unpackArchive(archive, "zip", { extractDir: `/${extra}` });
  pyodide.runPython(`import sys; sys.path.append('/${extra}')`);
}

started.then(
  () => postMessage({ started: true }),
  (error) => postMessage({ broken: isLost ? LOST : error.message }),
);

onmessage = async ({ data: { id, call, request, needs } }) => {
  try {
    const [{ answer }] = await Promise.all([started, needs && (extras[needs] ??= install(needs))]);
    postMessage({ id, result: JSON.parse(answer(call, JSON.stringify(request))) });
  } catch (error) {
    extras[needs]?.catch(() => delete extras[needs]); // so that the next try fetches it again
    // The last line of a traceback is the one that says what went wrong.
    postMessage({ id, error: String(error.message ?? error).trim().split("\n").pop() });
  }
};
