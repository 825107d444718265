import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";
import { grammar } from "./grammar/brain.ts";

const grammarAndLicences: Plugin = {
  name: "grammar-and-licences",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "brain.tmLanguage.json", source: JSON.stringify(grammar) });
    for (const fileName of ["LICENSE-APACHE", "LICENSE-MIT"]) {
      this.emitFile({ type: "asset", fileName, source: readFileSync(`../../${fileName}`) });
    }
  },
};

export default defineConfig(({ command }) => ({
  plugins: [grammarAndLicences],
  // The libraries go into the one file, so the package has no node_modules.
  ssr: command === "build" ? { noExternal: true } : {},
  build: {
    ssr: "src/extension.ts",
    target: "node20",
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
    rolldownOptions: { external: ["vscode"], output: { format: "cjs", entryFileNames: "extension.cjs" } },
  },
  // No test is timed, so this only ends one that hangs.
  test: { testTimeout: 120_000 },
}));
