// Getting the editor's module, and a canvas that it can draw on.

import { canvas, element } from "./dom.js";

/** eframe gets the context that is made here. It smooths its own edges, and multisampling is dear. */
export function hasWebGl() {
  const options = { antialias: false, depth: false };
  return (canvas.getContext("webgl2", options) ?? canvas.getContext("webgl", options)) !== null;
}

/**
 * A file of the site.
 * @param {string} name
 */
export async function fetchOwn(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  return response;
}

/** The module as it arrives, counted on the progress bar, and typed whatever the server calls it. */
export async function fetchModule() {
  const [bar, news] = [element("progress", HTMLProgressElement), element("news", HTMLElement)];
  bar.hidden = false;
  bar.value = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      news.textContent = `Loading… ${Math.floor(bar.position * 100)}%`;
      stream.enqueue(chunk);
    },
  });
  const { body } = await fetchOwn("editor_bg.wasm");
  const headers = { "content-type": "application/wasm" };
  return new Response(body?.pipeThrough(counter), { headers });
}
