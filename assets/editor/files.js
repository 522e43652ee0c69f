// Files between the learner's disk and the page, as src/ui/disk.rs asks for them.

/** @typedef {{ name: string, bytes: Uint8Array }} DataFile */

/**
 * Rejects with a sentence.
 * @param {File[]} files
 * @param {number} mostBytes
 * @returns {Promise<DataFile[]>}
 */
async function read(files, mostBytes) {
  if (files.reduce((total, file) => total + file.size, 0) > mostBytes) {
    throw `That is more than the folder’s limit of ${mostBytes >> 20} MiB, which is in Settings.`;
  }
  const readOne = async (/** @type {File} */ file) => {
    const buffer = await file.arrayBuffer().catch(() => {
      throw `\`${file.name}\` cannot be read. If it is a folder, give the files in it.`;
    });
    return { name: file.name, bytes: new Uint8Array(buffer) };
  };
  return Promise.all(files.map(readOne));
}

/**
 * @param {number} mostBytes
 * @returns {Promise<DataFile[]>}
 */
export async function chooseFiles(mostBytes) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return read(Array.from(input.files ?? []), mostBytes);
}

/** @param {DragEvent} event */
export function carriesFiles(event) {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

/**
 * @param {DragEvent} event
 * @param {number} mostBytes
 */
export function droppedFiles(event, mostBytes) {
  return read(Array.from(event.dataTransfer?.files ?? []), mostBytes);
}

/**
 * Where the clipboard is denied, as in a frame, the selected text can still be copied by key.
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>} whether its text is on the clipboard
 */
export async function copyField(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    return false;
  }
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
