// Trunk's last hook: gives the page its styles and its content security policy, and the site its service worker.
/// <reference types="node" />

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  // Views place things with `style` attributes, and the editor makes its own style sheet.
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "frame-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** What the lab itself loads. Anything else is for the host, or is a lecturer's to change. */
const IS_CODE = /\.(js|json|wasm|css|woff2|svg)$/;

/** Removes a service worker that a built site has left at the address of `trunk serve`. */
const NO_SERVICE_WORKER = "self.skipWaiting();\nself.registration.unregister();\n";

const dist = process.env.TRUNK_STAGING_DIR ?? assert.fail("Trunk runs this script.");
const read = (/** @type {string} */ path) => readFileSync(join(dist, path));
const write = (/** @type {string} */ path, /** @type {string} */ text) => writeFileSync(join(dist, path), text);
const source = (/** @type {string} */ name) => readFileSync(new URL(`../assets/site/${name}`, import.meta.url), "utf8");
const digest = (/** @type {string | Buffer} */ data) => createHash("sha256").update(data);

/** @returns {Record<string, string>} */
function integrities() {
  const paths = readdirSync(dist, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => IS_CODE.test(path) && statSync(join(dist, path)).isFile());
  return Object.fromEntries(
    files.map((path) => [path.replaceAll(sep, "/"), `sha256-${digest(read(path)).digest("base64")}`]),
  );
}

/** @returns {string} the name of the one style sheet, which changes with its text */
function bundleStyles() {
  const entryPoints = [fileURLToPath(new URL("../assets/styles/index.css", import.meta.url))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, minify: true, external: ["*.woff2"], write: false }).outputFiles;
  const name = `styles-${digest(text).digest("hex").slice(0, 16)}.css`;
  write(name, text);
  return name;
}

let page = read("index.html").toString().replace("</title>", `$&<link rel="stylesheet" href="./${bundleStyles()}" />`);
const inline = [...page.matchAll(/<script(?![^>]*\bsrc=)[^>]*>(.*?)<\/script>/gs)];
// Only `trunk serve` adds this one, and fills it in as it serves. It must come before the policy.
const autoreload = inline.find(([, code]) => code.includes("__TRUNK_ADDRESS__"));
const [loader, ...others] = inline.filter((script) => script !== autoreload);
assert.deepEqual(others, [], "The content security policy forbids inline scripts.");

write("start.js", `${loader[1].trim()}\n`);
page = page.replace(loader[0], `<script type="module" src="./${autoreload ? "start" : "boot"}.js"></script>`);
let head = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
if (autoreload) {
  page = page.replace(autoreload[0], "");
  head = autoreload[0] + head;
  write("service-worker.js", NO_SERVICE_WORKER);
} else {
  write("boot.js", source("boot.js"));
  const [files, code] = [integrities(), source("service-worker.js")];
  const version = digest(JSON.stringify([head, page, files, code])).digest("hex").slice(0, 16);
  head += `<meta name="underpass-version" content="${version}" />`;
  write("service-worker.js", `self.site = ${JSON.stringify({ version, files }, null, 2)};\n\n${code}`);
}
const [charset] = page.match(/<meta charset[^>]*>/) ?? assert.fail("index.html names its charset.");
write("index.html", page.replace(charset, () => charset + head));
