// This is no module, since a browser loads none from a disk, and that has to be said.
{
  /** @param {string} text */
  const tell = (text) => document.getElementById("news")?.replaceChildren(text);

  if (location.protocol === "file:") {
    tell(
      "A browser does not run the editor straight from a disk. Serve this folder, for instance " +
        "with “python3 -m http.server”, and open the address that it prints.",
    );
  } else if (typeof WebAssembly !== "object") {
    tell("The editor needs WebAssembly, which this browser lacks or has turned off.");
  } else {
    tell("Loading…");
    import("./main.js").catch((error) => {
      tell(`The editor could not be loaded. Reload to try again. (${error})`);
    });
  }
}
