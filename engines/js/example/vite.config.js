export default {
  base: "./",
  // Files in the public folder keep their names, by which a level finds its tuning and its art.
  publicDir: "../../../levels",
  // The package is linked from the folder above, not installed.
  server: { fs: { allow: [".."] } },
  // Phaser is one module of that size.
  build: { chunkSizeWarningLimit: 2000 },
};
