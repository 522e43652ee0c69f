// Functions that page.js runs inside the page.

/** Keeps the memory of the page's module where it can be measured. */
export function keepMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...words) => {
    const made = await instantiate(...words);
    globalThis.moduleMemory = made.instance.exports.memory;
    return made;
  };
}

/** Typing ten thousand lines at once would keep Chromium busy for minutes. */
export function paste(editor, text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}

/** Seconds from a press of `button`, which turns into Stop, until it is back and the page is laid out. */
export async function timePress(button) {
  const [name, start] = [button.textContent, performance.now()];
  await new Promise((done) => {
    const observer = new MutationObserver(() => button.textContent === name && done(observer.disconnect()));
    observer.observe(button, { childList: true, characterData: true, subtree: true });
    button.click();
  });
  document.body.getBoundingClientRect();
  return (performance.now() - start) / 1000;
}

/** Seconds from a press of `button` until the page shows `text`. */
export async function timeUntil(button, text) {
  const start = performance.now();
  button.click();
  while (!document.body.textContent.includes(text)) {
    if (performance.now() - start > 120_000) throw new Error(`The page does not say "${text}".`);
    await new Promise((done) => setTimeout(done, 5));
  }
  return (performance.now() - start) / 1000;
}

/** Seconds for two workers to copy `bytes` to and fro once over a `MessageChannel`. */
export async function postMessageRoundTrip([bytes, rounds]) {
  const source = `onmessage = ({ data: leads, ports: [port] }) => {
    let left = ${rounds}, start;
    port.onmessage = ({ data }) => {
      start ??= performance.now();
      if (leads && left-- === 0) postMessage(performance.now() - start);
      else port.postMessage(data);
    };
    if (leads) port.postMessage(new Uint8Array(${bytes}));
  };`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const [first, second] = [new Worker(url), new Worker(url)];
  const { port1, port2 } = new MessageChannel();
  first.postMessage(true, [port1]);
  second.postMessage(false, [port2]);
  const { data } = await new Promise((resolve) => (first.onmessage = resolve));
  first.terminate();
  second.terminate();
  return data / 1000 / rounds;
}
