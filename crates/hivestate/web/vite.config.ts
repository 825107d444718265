import { defineConfig } from "vite";

export default defineConfig({
  // Three.js is most of the bundle, and the first screen needs it.
  build: { chunkSizeWarningLimit: 1000 },
});
