import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The binary carries each file gzipped, and sends it as it is. */
const gzipInPlace: Plugin = {
  name: "gzip-in-place",
  closeBundle() {
    // A packaged crate also has the notices where they can be read.
    copyFileSync("dist/licenses.txt", "PAGE-LICENSES.md");
    for (const entry of readdirSync("dist", { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile()) writeFileSync(path, gzipSync(readFileSync(path), { level: 9 }));
    }
  },
};

/** The site is built with these too. The largest piece is the diagram's layout engine, which is loaded on demand. */
export const build = { chunkSizeWarningLimit: 1600, license: { fileName: "licenses.txt" } };

export default defineConfig({ plugins: [gzipInPlace], build });
