import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/setup.ts",
    // No test may reach a public server.
    env: { MATRYOSHKA_CUMIDA_URL: "off", MATRYOSHKA_GEO_URL: "off", MATRYOSHKA_GEO_SEARCH_URL: "off" },
    // Vitest would leave a core free, and many tests mostly wait for a server.
    maxWorkers: "100%",
    testTimeout: 180_000,
    hookTimeout: 300_000,
  },
});
