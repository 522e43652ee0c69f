// Runs before the lab: brings the service worker up to date, and then starts the page or reloads it.

const SCOPE = new URL("./", import.meta.url).href;
/** For the host to say whether it has a newer version. After that the saved one starts. */
const ANSWER_MS = 1000;
/** For a whole version to arrive. */
const DOWNLOAD_MS = 20_000;
/** In the history entry across a reload of our own, so that there is never a second. */
const RELOADED = "reloaded for the service worker";

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {ServiceWorker} worker
 * @param {ServiceWorkerState} state
 * @returns {Promise<boolean>} whether it got there in time
 */
async function reaches(worker, state) {
  const settled = new Promise((resolve) => {
    const look = () => [state, "activated", "redundant"].includes(worker.state) && resolve(null);
    worker.addEventListener("statechange", look);
    look();
  });
  await Promise.race([settled, pause(DOWNLOAD_MS)]);
  return worker.state === state || worker.state === "activated";
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<boolean>} whether a newer version has taken over
 */
async function update(registration) {
  await Promise.race([registration.update().catch(() => {}), pause(ANSWER_MS)]);
  const newer = registration.installing ?? registration.waiting;
  if (!newer || !(await reaches(newer, "installed"))) return false;
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  newer.postMessage("take over", [port2]);
  // The worker that `trunk serve` offers gives no answer, and takes over by itself.
  return Boolean(await Promise.race([answer, reaches(newer, "activated")]));
}

async function register() {
  return navigator.serviceWorker.register(`${SCOPE}service-worker.js`, { updateViaCache: "none" });
}

/** @returns {Promise<boolean>} whether the page must load again, through the service worker */
async function needsReload() {
  const known = await navigator.serviceWorker.getRegistration();
  if (known?.scope === SCOPE && known.active) {
    // A forced reload goes past the service worker, and so loses its headers.
    return (await update(known)) || !(crossOriginIsolated || navigator.serviceWorker.controller);
  }
  if (crossOriginIsolated) return false;
  const { installing, waiting, active } = await register();
  const first = installing ?? waiting ?? active;
  return first !== null && reaches(first, "activated");
}

/** A sandboxed frame has no origin, and so may start workers only from blobs, which have no folder. */
function startWorkersFromBlobs() {
  const inFolder = (/** @type {string} */ folder) => {
    const { importScripts: load, fetch: get } = self;
    self.importScripts = (path) => load(new URL(path, folder));
    self.fetch = (path) => get(new URL(String(path), folder));
  };
  window.Worker = class extends Worker {
    /** @param {string | URL} path */
    constructor(path) {
      const code = `(${inFolder})(${JSON.stringify(SCOPE)}); importScripts(${JSON.stringify(path)});`;
      super(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    }
  };
}

async function start() {
  if (origin === "null") startWorkersFromBlobs();
  try {
    await import(`${SCOPE}start.js`);
  } catch (error) {
    const loading = document.querySelector(".loading");
    loading?.replaceChildren(`Underpass could not start (${error}). Check the connection, and reload.`);
  }
}

// A frame cannot isolate itself. Without HTTPS or storage, each use of the service worker fails.
const isFramed = window !== window.top;
const hasReloaded = history.state === RELOADED;
if (!isFramed && !hasReloaded && (await needsReload().catch(() => false))) {
  history.replaceState(RELOADED, "");
  location.reload();
} else {
  if (hasReloaded) history.replaceState(null, "");
  await start();
  if (!isFramed) register().catch(() => {});
}
