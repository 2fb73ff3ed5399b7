// Serves the page on loopback: node web/serve.mjs PAGE [PORT]

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

/**
 * Reads the page anew for each request, so a rebuild shows on reloading. Port 0 means any that is free.
 * @param {string} page @param {number} port
 */
export async function serve(page, port) {
  const server = createServer(async (request, response) => {
    const body = request.url?.split("?")[0] === "/" && (await readFile(page).catch(() => null));
    if (!body) return void response.writeHead(404).end("Not found");
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache" }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [page, port = "8000"] = process.argv.slice(2);
  try {
    const { url } = await serve(page, Number(port));
    console.log(`Flambdascope is at ${url} (Ctrl+C stops it)`);
  } catch (error) {
    console.error(`Cannot serve on port ${port}: ${/** @type {Error} */ (error).message}. Try ./dev web PORT.`);
    process.exit(1);
  }
}
