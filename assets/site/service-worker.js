// Keeps one whole version of the site for offline use, and adds the headers that isolate the page.

/**
 * scripts/finish-site.js puts this in front. `files` has the integrity of each file but the page.
 * @typedef {{ version: string, files: Record<string, string> }} Site
 */
const worker = /** @type {ServiceWorkerGlobalScope & { site: Site }} */ (/** @type {unknown} */ (self));
const { version, files } = worker.site;
const { scope } = worker.registration;

const PAGE = "index.html";
// Several copies of the lab may share an origin, and with it the names of caches.
const VERSIONS = `underpass ${scope} version `;
const THIS_VERSION = VERSIONS + version;
const BESIDE = `underpass ${scope} beside`;

/**
 * @param {string} url
 * @returns {string | null} its path within the site
 */
function pathOf(url) {
  const { origin, pathname } = new URL(url);
  const address = origin + pathname;
  return address.startsWith(scope) ? address.slice(scope.length) || PAGE : null;
}

/** @param {Response} response */
function isolating(response) {
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  headers.set("Cross-Origin-Resource-Policy", "cross-origin");
  return new Response(response.body, { status: response.status, headers });
}

/**
 * Fails unless the host's file is of this version, as when an upload is half done.
 * @param {string} path
 */
async function download(path) {
  const response = await fetch(path, { cache: "no-cache", integrity: files[path] });
  // Some hosts add to every page, so that one is known by the version that it names.
  if (!response.ok || (path === PAGE && !(await response.clone().text()).includes(version))) {
    throw new Error(`${path} is not of version ${version}`);
  }
  return isolating(response);
}

async function install() {
  const cache = await caches.open(THIS_VERSION);
  const keep = async (/** @type {string} */ path) => cache.put(path, await download(path));
  await Promise.all([PAGE, ...Object.keys(files)].map(keep));
}

/** The oldest is the one in force, whichever worker serves it. */
async function keptVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(VERSIONS));
}

/** @returns {Promise<boolean>} whether another version was in force */
async function comeIntoForce() {
  const kept = await keptVersions();
  await Promise.all(kept.filter((name) => name !== THIS_VERSION).map((name) => caches.delete(name)));
  return kept.length > 0 && kept[0] !== THIS_VERSION;
}

/**
 * Another tab would start this version's workers under its older page, so this one waits for it.
 * It does not skip waiting: one late request to the older worker makes Chromium put that off for half a minute.
 * @param {MessagePort} asker
 */
async function takeOver(asker) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => pathOf(url) === PAGE).length <= 1;
  asker.postMessage(isAlone && (await comeIntoForce()));
}

/**
 * Lecturers change their lessons without a new version, so a copy serves only while offline.
 * @param {FetchEvent} event
 */
async function freshIfOnline(event) {
  const { request } = event;
  const cache = await caches.open(BESIDE);
  try {
    const response = await fetch(request, { cache: "no-cache" });
    event.waitUntil(response.ok ? cache.put(request, response.clone()) : cache.delete(request));
    return response;
  } catch {
    return (await cache.match(request, { ignoreVary: true })) ?? Response.error();
  }
}

/**
 * @param {FetchEvent} event
 * @param {string} path
 */
async function answer(event, path) {
  const [cacheName = THIS_VERSION] = await keptVersions();
  const kept = await caches.match(path, { cacheName, ignoreVary: true });
  if (kept) return kept;
  // If the cache has been cleared and the host has moved on, the host's version is all there is.
  if (path === PAGE || Object.hasOwn(files, path)) return isolating(await fetch(path, { cache: "no-cache" }));
  return event.request.destination === "" ? freshIfOnline(event) : fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(comeIntoForce().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => event.waitUntil(takeOver(event.ports[0])));
worker.addEventListener("fetch", (event) => {
  const path = pathOf(event.request.url);
  if (path !== null && event.request.method === "GET") event.respondWith(answer(event, path));
});
