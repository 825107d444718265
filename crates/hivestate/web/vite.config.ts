import { defineConfig } from "vite";

export default defineConfig({
  // The largest piece is the diagram's layout engine, which is loaded on demand.
  build: { chunkSizeWarningLimit: 1600 },
});
