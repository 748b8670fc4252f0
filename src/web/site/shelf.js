// The site's networks beside the built-in one: b10, and one from the player's disk. The browser keeps both.

const SHELF = `hoshi-networks ${new URL(".", import.meta.url)}`;
const B10_FILE = "b10.bin";
const B10_BYTES = 11_138_361;

/** Only secure origins have caches, and private windows may refuse them. */
const shelf = async () => caches.open(SHELF);

/**
 * @param {string} name
 * @returns {Promise<Blob | undefined>}
 */
export const kept = (name) => shelf().then(async (cache) => (await cache.match(name))?.blob()).catch(() => undefined);

/**
 * @param {string} name
 * @param {Blob} file
 * @returns {Promise<boolean>} Whether the browser took it.
 */
export const keep = (name, file) => shelf().then((cache) => cache.put(name, new Response(file))).then(() => true, () => false);

/** @param {string} name */
export const forget = (name) => shelf().then((cache) => cache.delete(name)).catch(() => false);

/** @param {(share: number) => void} onProgress */
export async function downloadB10(onProgress) {
  const { ok, body } = await fetch(B10_FILE, { priority: "low" });
  if (!ok || !body) throw new Error("it is not on this site");
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      onProgress(Math.min((bytes += chunk.length) / B10_BYTES, 1));
      next.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counter)).blob();
}
