/** @import { DataFile, Download } from "./types.js" */

/**
 * One of the site's own files.
 * @type {(file: DataFile, onProgress: (progress: Download) => void) => Promise<ArrayBuffer>}
 */
export async function download({ name, title, bytes }, onProgress) {
  const progress = { title, bytes, received: 0, isOver: false };
  const counter = new TransformStream({
    transform(part, stream) {
      progress.received += part.length;
      onProgress(progress);
      stream.enqueue(part);
    },
  });
  try {
    onProgress(progress);
    const response = await fetch(name);
    if (!response.ok) throw new Error(`the host has no ${name}`);
    if (!response.headers.has("Content-Encoding")) progress.bytes ??= Number(response.headers.get("Content-Length"));
    const whole = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    if (bytes && whole.byteLength !== bytes) throw new Error(`${name} has the wrong size`);
    return whole;
  } finally {
    onProgress({ ...progress, isOver: true });
  }
}
