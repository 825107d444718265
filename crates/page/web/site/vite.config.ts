/** The static site: the same page, with the engine beside it. `cargo xtask site` builds the engine, and then runs this. */

import { createHash } from "node:crypto";
import { appendFileSync, copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultClientConditions, defineConfig, type HtmlTagDescriptor, type Plugin } from "vite";
import { build } from "../vite.config.ts";

const HERE = import.meta.dirname;
const TARGET = join(HERE, "../../../../target");
const ENGINE = join(TARGET, "site-build/engine");
const SITE = join(TARGET, "site");

const EARLY_NOTICE = `<section id="early" role="status">
      <h2>Loading Hivestate…</h2>
      <p><noscript>Hivestate needs JavaScript to draw its games.</noscript></p>
      <button type="button" hidden>Load it again</button>
    </section>`;

/** The policy of `crates/server/src/assets.rs`, but for `frame-ancestors`, which only a header can give. */
function contentPolicy(script: string, style: string): string {
  const allow = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return [
    "default-src 'self'",
    `script-src 'self' ${allow(script)}`,
    `style-src 'self' ${allow(style)}`,
    "img-src 'self' data:",
    "style-src-attr 'unsafe-inline'",
    "base-uri 'none'",
  ].join("; ");
}

/** They come before the page's own tags. */
function earlyTags(engineFile: string): HtmlTagDescriptor[] {
  const script = readFileSync(join(HERE, "early.js"), "utf8");
  const style = readFileSync(join(HERE, "early.css"), "utf8");
  return [
    // A browser looks for this only in the first kilobyte.
    { tag: "meta", attrs: { charset: "utf-8" } },
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: contentPolicy(script, style) },
    },
    { tag: "script", attrs: { "data-engine": engineFile }, children: script },
    { tag: "style", children: style },
  ];
}

/** Vite leaves out the libraries of a worker. This one has no licence file, but its script begins with the notice. */
function unpackersNotice(): string {
  const script = readFileSync(new URL(import.meta.resolve("xz-decompress")), "utf8");
  const notice = /^\/\*!(.*?)\*\//s.exec(script)?.[1];
  if (!notice) throw new Error("xz-decompress no longer begins with its licence notice");
  return `\n## xz-decompress (MIT)\n${notice}\n`;
}

function engine(): Plugin {
  let engineFile = "";
  return {
    name: "engine",
    buildStart() {
      const source = readFileSync(join(ENGINE, "engine.wasm.xz"));
      // No host takes a name like this for an encoding, which it would ask the browser to undo.
      engineFile = this.getFileName(this.emitFile({ type: "asset", name: "engine.bin", source }));
    },
    transformIndexHtml(pageHtml) {
      const withOneCharset = pageHtml.replace(/<meta charset[^>]*>\s*/, "");
      const html = withOneCharset.replace(/<noscript>.*<\/noscript>/, EARLY_NOTICE);
      return { html, tags: earlyTags(engineFile) };
    },
    writeBundle() {
      copyFileSync(join(HERE, "courses.txt"), join(SITE, "courses.txt"));
      appendFileSync(join(SITE, "licenses.txt"), unpackersNotice());
      appendFileSync(join(SITE, "licenses.txt"), readFileSync(join(ENGINE, "licenses.txt")));
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [engine()],
  resolve: {
    conditions: ["site", ...defaultClientConditions],
    alias: { "engine-bindings": join(ENGINE, "engine.js") },
  },
  build: { ...build, outDir: SITE, emptyOutDir: true },
});
