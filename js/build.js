// Bundles the front end into the Python package. With --watch, again after each edit.
import { context } from "esbuild";

const bundler = await context({
  entryPoints: { widget: "src/entries/widget.ts" },
  outdir: "../canfield_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: ["chrome111", "firefox120", "safari17"],
  // Flat selectors, each starting with .canfield, cannot reach the rest of the page.
  supported: { nesting: false },
  logLevel: "info",
});

if (process.argv.includes("--watch")) {
  await bundler.watch();
} else {
  await bundler.rebuild();
  await bundler.dispose();
}
