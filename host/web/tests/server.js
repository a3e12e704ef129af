// The site that SITE names, on a plain file server.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

export const { SITE = "" } = process.env;

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png" };
/** Each file with gzip, as Pages sends it. @type {Map<string, Buffer>} */
const packed = new Map();

/** Serves the site from a folder of the host, as Pages does. */
export async function serve() {
  /** What has been sent, in order. @type {Map<string, Buffer>} */
  const sent = new Map();
  /** Texts that take the place of files. With null, the file is missing. @type {Map<string, string | null>} */
  const changes = new Map();
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.replace(/^\/gomoku\/|\?.*/g, "") || "index.html";
    try {
      const change = changes.get(name);
      if (change === null) throw new Error("missing");
      if (!change && !packed.has(name)) packed.set(name, gzipSync(await readFile(join(SITE, name))));
      const body = change ? gzipSync(change) : /** @type {Buffer} */ (packed.get(name));
      sent.set(name, body);
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}/gomoku/`, sent, changes, stop: () => server.close().closeAllConnections() };
}
