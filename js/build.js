// Bundles the front end into the Python package. With --watch, again after each edit.
import { context } from "esbuild";

const options = {
  outdir: "../canfield_widget/static",
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome111", "firefox120", "safari17"],
  // Flat selectors, each starting with .canfield, cannot reach the rest of the page.
  supported: { nesting: false },
  logLevel: "info",
};

// The widgets load a module. An exported page has a plain script, with no full game in it.
for (const [entry, format] of Object.entries({ widget: "esm", page: "iife" })) {
  const bundler = await context({ ...options, entryPoints: [`src/entries/${entry}.ts`], format });
  if (process.argv.includes("--watch")) {
    await bundler.watch();
  } else {
    await bundler.rebuild();
    await bundler.dispose();
  }
}
