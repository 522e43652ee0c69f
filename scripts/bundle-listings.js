// Trunk's hook: gathers the files that the Library source tab shows, which fetches them when opened.
/// <reference types="node" />

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The files of src/stack/ whose lines appear in events, by folder. */
const LISTED = {
  rcce: ["blocking", "barrier", "gory"],
  ircce: ["isend", "irecv", "queues", "pipelined"],
  nmad: ["send", "receive", "unexpected", "rendezvous", "progress", "shutdown", "order"],
  "nmad/multicast": ["send", "relay"],
  "nmad/onesided": ["origin", "target", "mailbox"],
  "nmad/packet": ["fill", "large", "pool"],
  "nmad/driver": ["cluster", "ircce", "moc"],
  moc: ["send", "receive", "inbox", "ids", "bmalloc", "transfer"],
};

const dist = process.env.TRUNK_STAGING_DIR ?? assert.fail("Trunk runs this script.");
const paths = Object.entries(LISTED).flatMap(([folder, names]) => names.map((name) => `src/stack/${folder}/${name}.rs`));
const listings = paths.map((path) => [path, readFileSync(new URL(`../${path}`, import.meta.url), "utf8")]);
writeFileSync(join(dist, "listings.json"), JSON.stringify(listings));
