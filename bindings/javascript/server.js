// Serves the built playground to this machine alone, compressed as a web host would.
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const types = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// index.html has the same, but a worker heeds only the one that comes with its own script.
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'";

/** By their paths in an address. They are read beforehand, so no request can name a file outside the folder. */
function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => extname(name) in types);
  return new Map(names.map((name) => {
    const plain = readFileSync(join(folder, name));
    return [`/${name}`, { type: types[extname(name)], plain, packed: gzipSync(plain) }];
  }));
}

function respond(files, request, response) {
  const [path] = request.url.split("?");
  const file = files.get(path === "/" ? "/index.html" : path);
  if (!file) return response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
  const packs = /\bgzip\b/.test(request.headers["accept-encoding"] ?? "");
  const body = packs ? file.packed : file.plain;
  response.writeHead(200, {
    "Cache-Control": "no-cache",
    "Content-Length": body.length,
    "Content-Security-Policy": policy,
    "Content-Type": file.type,
    "Vary": "Accept-Encoding",
    ...(packs && { "Content-Encoding": "gzip" }),
  }).end(body);
}

/** Port 0 is any that is free. */
export function serve(folder, port) {
  const files = filesIn(folder);
  const server = createServer((request, response) => respond(files, request, response));
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ server, address: `http://127.0.0.1:${server.address().port}/` });
    });
  });
}
