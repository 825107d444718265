import { once } from "node:events";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base, expect } from "@playwright/test";

const BUILT = process.env.SITE ?? "../../../target/site";
const GOLDEN = "../../games/tests/matches/golden.json";
const SUB_PATH = "/some/course/";
/** All that the plainest of hosts knows. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** A file server with no compression and no headers of note. It adds the path of each request to `asked`. */
async function serve(folder, asked) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    asked.push(pathname);
    const file = join(folder, pathname.slice(SUB_PATH.length) || "index.html");
    const bytes = pathname.startsWith(SUB_PATH) && (await readFile(file).catch(() => undefined));
    if (bytes)
      response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    else response.writeHead(404);
    response.end(bytes || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** The path of the file in a copy of the site whose name, which has a hash in it, matches. */
export function asset(site, pattern) {
  const folder = join(site.folder, "assets");
  const name = readdirSync(folder).find((name) => pattern.test(name));
  return join(folder, name);
}

/** The worker of a page whose engine has started. In it, `headless` plays and verifies matches with no page. */
export async function engineOf(page) {
  const findEngine = async () => {
    for (const worker of page.workers()) {
      if (await worker.evaluate(() => "headless" in globalThis)) return worker;
    }
  };
  await expect.poll(async () => Boolean(await findEngine())).toBe(true);
  return await findEngine();
}

/** Plays the matches that the native build is held to. `play` hands its JSON to `headless.play`. */
export async function expectGoldenHashes(play) {
  const { seed, seconds, matches } = JSON.parse(await readFile(GOLDEN, "utf8"));
  const hashes = [];
  for (const match of matches) {
    hashes.push(await play(JSON.stringify({ ...match, seed, seconds })));
  }
  expect(hashes).not.toEqual([]);
  expect(hashes).toEqual(matches.map(({ hash }) => hash));
}

/**
 * `site` is a copy of the built site, served from a sub-path. Any error in a page fails the test, unless it matches
 * one of `site.expectedErrors`, and so does any request for something outside the site.
 *
 * - `url` ends in a slash. Add `?quality=minimal` to it, or call `open()`.
 * - `folder` is the copy, to add files to or take them from.
 * - `fetched()` gives the files that have been asked for so far.
 * - `watch(context)` holds a further browser profile to the same rules.
 *
 * `servedSite` is the same folder and server with no browser.
 */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
  servedSite: async ({}, use, info) => {
    if (!existsSync(BUILT)) throw new Error(`There is no site in ${BUILT}. Run \`cargo xtask site\`.`);
    const folder = info.outputPath("site");
    cpSync(BUILT, folder, { recursive: true });
    const asked = [];
    const server = await serve(folder, asked);
    const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    await use({
      url,
      folder,
      fetched: () => asked.map((path) => path.slice(SUB_PATH.length) || "index.html"),
    });
    server.closeAllConnections();
    server.close();
    expect(asked.filter((path) => !path.startsWith(SUB_PATH))).toEqual([]);
  },

  site: async ({ servedSite, context, page }, use) => {
    const { url } = servedSite;
    const errors = [];
    const requests = [];
    const expectedErrors = [];
    const watch = (profile) => {
      profile.on("weberror", (webError) => errors.push(webError.error().message));
      profile.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      profile.on("request", (request) => requests.push(request.url()));
    };
    watch(context);
    await use({ ...servedSite, expectedErrors, watch, open: () => page.goto(`${url}?quality=minimal`) });
    expect(errors.filter((error) => !expectedErrors.some((expected) => expected.test(error)))).toEqual([]);
    expect(requests.filter((address) => address.startsWith("http") && !address.startsWith(url))).toEqual([]);
  },
});
